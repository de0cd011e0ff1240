// The words in which a faulty example is refused.
import type { Page } from '../../dom/page.ts';
import { Paths } from '../../dom/paths.ts';
import { Refusal } from '../../refusal.ts';

const LONGEST_QUOTE = 120;
const LONGEST_PATH = 300;

export const badExample = (cause: string): Refusal => new Refusal('bad-example', cause);

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** A node's path, or the end of a long one. */
export function placeOf(page: Page, node: number): string {
  const path = new Paths(page).of(node);
  return path.length > LONGEST_PATH ? `…${path.slice(-LONGEST_PATH)}` : path;
}
