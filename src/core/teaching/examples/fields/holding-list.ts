// The records of an example that gives only values of fields: the list that holds them.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../faults.ts';
import { listsFromNodes, markingFromSamples } from '../samples/samples.ts';
import { PageSearch } from '../samples/search.ts';
import type { ReadList } from './read-list.ts';
import { type GivenField, matchesOf } from './search.ts';

const MOST_PLACES = 5;

/** How loosely the lists hold the values. Infinite where one is missing, or those of a field are all in one record. */
function loosenessIn(lists: readonly ReadList[], fields: readonly GivenField[]): number {
  let sum = 0;
  for (const { key, values } of fields) {
    const holders = new Set<number>();
    for (const value of values) {
      const matches = lists.flatMap((list) =>
        matchesOf(list, key, value).map(({ record, looseness }) => ({
          node: list.table.records[record].from,
          looseness,
        })),
      );
      sum += Math.min(...matches.map(({ looseness }) => looseness));
      for (const { node } of matches) holders.add(node);
    }
    if (holders.size < Math.min(2, new Set(values.map(({ text }) => text)).size)) return Number.POSITIVE_INFINITY;
  }
  return sum;
}

/** From one text alone, the list is that of the nodes on its path. */
function listRound(analysis: PageAnalysis, text: string): Marking['regions'][number] | undefined {
  const { tree, naming } = analysis;
  for (const { first } of new PageSearch(analysis).find(text).slice(0, MOST_PLACES)) {
    const node = tree.bottom[first];
    const next = naming.kind.indexOf(naming.kind[node], tree.page.end[node]);
    const other = next >= 0 ? next : naming.kind.lastIndexOf(naming.kind[node], node - 1);
    const [list] = other > 0 ? listsFromNodes(analysis, node, other) : [];
    if (list) return list;
  }
  return undefined;
}

/** `found` are the lists that the model finds, the main ones first. Only where none will do is a list inferred. */
export function listHolding(
  analysis: PageAnalysis,
  fields: readonly GivenField[],
  found: readonly ReadList[],
): Marking['regions'] {
  const main = found.filter(({ region }) => region.role === 'main');
  const choices = [main, ...found.slice(main.length).map((list) => [list])].filter((lists) => lists.length > 0);
  const loosenesses = choices.map((lists) => loosenessIn(lists, fields));
  const least = Math.min(...loosenesses);
  if (least < Number.POSITIVE_INFINITY)
    return choices[loosenesses.indexOf(least)].map(({ region }) => region.records.map(({ nodes }) => nodes));

  const search = new PageSearch(analysis);
  const shown = fields.map(({ values }) =>
    values.map(({ text }) => text).filter((text) => search.find(text).length > 0),
  );
  const [texts] = shown.map((all) => [...new Set(all)]).sort((a, b) => b.length - a.length);
  if (texts.length > 1) return markingFromSamples(analysis, texts);
  for (const text of shown.flat()) {
    const list = listRound(analysis, text);
    if (list) return [list];
  }
  const [{ text } = { text: '' }] = fields.flatMap(({ values }) => values);
  throw badExample(
    `No list in the page's markup holds ${quote(text)}. Copy text that the HTML holds before any script runs, or give "records" too.`,
  );
}
