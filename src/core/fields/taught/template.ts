// Tells whether two lists come from one template, by the markup round their records and inside them.
import { isElement, ROOT } from '../../dom/page.ts';
import type { DomTable } from '../../sources/dom/table.ts';
import { sampleOf } from '../../table/column.ts';
import { stepOf } from './markup.ts';

/** Pairs of a parent and a child, such as `ul.grid>li.card`. */
export interface ListMarkup {
  readonly round: readonly string[];
  /** Those that most records have. */
  readonly inside: readonly string[];
}

const MOST_PAIRS = 60;
const MOST_NODES = 500;
/** A pair without a class is on many sites. */
const PLAIN_PAIR = 0.2;
const SAME_TEMPLATE = 0.5;

export function listMarkupOf({ page, records }: Pick<DomTable, 'page' | 'records'>): ListMarkup {
  const pairOf = (node: number): string => `${stepOf(page, page.parent[node])}>${stepOf(page, node)}`;
  const sample = sampleOf(records);
  const counts = new Map<string, number>();
  for (const { nodes } of sample) {
    const pairs = new Set<string>();
    for (const top of nodes)
      for (let node = top; node < Math.min(page.end[top], top + MOST_NODES); node++)
        if (node > ROOT && isElement(page, node)) pairs.add(pairOf(node));
    for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  const round = new Set<string>();
  for (let at = page.parent[sample[sample.length >> 1].from]; page.parent[at] > ROOT; at = page.parent[at])
    round.add(pairOf(at));
  const inside = [...counts.keys()].filter((pair) => 2 * (counts.get(pair) as number) >= sample.length);
  return { round: [...round].slice(0, MOST_PAIRS), inside: inside.slice(0, MOST_PAIRS) };
}

/** A list may join two templates, such as a few results and the suggestions below: each end then speaks for its own kind. */
export function templatesIn({ page, records }: DomTable): ListMarkup[] {
  const kinds = records.map(({ from }) => stepOf(page, from));
  const ends = [...new Set([kinds[0], kinds.at(-1)])].map((kind) => records.filter((_, i) => kinds[i] === kind));
  return [records, ...(ends.length > 1 ? ends : [])].map((own) => listMarkupOf({ page, records: own }));
}

const weightOf = (pairs: readonly string[]): number =>
  pairs.reduce((sum, pair) => sum + (pair.includes('.') ? 1 : PLAIN_PAIR), 0);

function dice(a: readonly string[], b: readonly string[]): number {
  const all = weightOf(a) + weightOf(b);
  return all === 0 ? 1 : (2 * weightOf(a.filter((pair) => b.includes(pair)))) / all;
}

/** Up to 1, and 0 for lists of different templates. */
export function templateSimilarity(a: ListMarkup, b: ListMarkup): number {
  const inside = dice(a.inside, b.inside);
  // Records that have classes of their own are known wherever they stand.
  const isNamed = a.inside.filter((pair) => pair.includes('.') && b.inside.includes(pair)).length > 1;
  const similarity = isNamed
    ? Math.max(inside, (inside + dice(a.round, b.round)) / 2)
    : inside * dice(a.round, b.round);
  return similarity >= SAME_TEMPLATE ? similarity : 0;
}
