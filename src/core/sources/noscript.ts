// Discourse and its like send an empty shell, and the posts only as the text of a `noscript` element.
import type { Page } from '../dom/page.ts';
import { type Facts, sourceOf } from '../fields/page/facts.ts';

/** A tracking pixel or a plea to enable scripts has fewer. */
const FEWEST_TAGS = 12;

/** The largest `noscript` that could hold a list, with its markup. */
export function noscriptContent(page: Page, { noscripts }: Facts): { node: number; html: string } | undefined {
  let best: { node: number; html: string } | undefined;
  for (const node of noscripts) {
    const html = sourceOf(page, node);
    if (html.length > (best?.html.length ?? 0) && html.split('<', FEWEST_TAGS + 1).length > FEWEST_TAGS)
      best = { node, html };
  }
  return best;
}
