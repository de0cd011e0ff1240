// What must hold of an example's records, whichever way they were given.

import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { contains, type Page } from '../../dom/page.ts';
import { Paths } from '../../dom/paths.ts';
import { Refusal } from '../../refusal.ts';
import { REGION } from '../../segment/skoga/labels.ts';
import { goldLabelsOf, type Marking } from '../gold-labels.ts';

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

/** Throws a `bad-example` refusal for the first fault. */
export function checkMarking(analysis: PageAnalysis, marking: Marking): void {
  const { page, content } = analysis.tree;
  const records = marking.regions.flat();
  for (const nodes of records) {
    if (nodes.length === 0) throw badExample('A record has no paths. Give each at least one.');
    if (nodes.every((node) => content[node] === 0)) {
      throw badExample(
        `The record at ${placeOf(page, nodes[0])} holds no text or picture that a reader sees. Leave it out, or send the rendered page.`,
      );
    }
  }

  const parts = records.flatMap((nodes, record) => nodes.map((node) => ({ node, record })));
  parts.sort((a, b) => a.node - b.node);
  let outer = parts[0];
  for (const part of parts.slice(1)) {
    if (!contains(page, outer.node, part.node)) outer = part;
    else if (part.record !== outer.record) {
      const place = placeOf(page, part.node);
      const fault = part.node === outer.node ? 'is in two records' : `lies inside ${placeOf(page, outer.node)}`;
      throw badExample(`Records overlap: ${place} ${fault}. Name each record once, and a comment without its replies.`);
    }
  }

  if (records.length > 0 && !goldLabelsOf(analysis, marking).labels.includes(REGION)) {
    throw badExample(
      `The record at ${placeOf(page, records[0][0])} is all that the page shows. Name the items of a list.`,
    );
  }
}
