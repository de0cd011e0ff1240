// A schema that the playground writes for one list among several names that list under `x-list`, and gives only it.

import type { Options } from '../options.ts';
import { Refusal } from '../refusal.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import type { RecordSource, SourceRegion } from '../sources/source.ts';
import type { Warning } from '../types.ts';
import { isStoredTemplate, type ListMarkup, markupSimilarity, markupsIn } from './template.ts';

export interface NamedList {
  readonly source: 'dom' | 'json';
  /** Its first record's JSON Pointer, or else that record's path. */
  readonly first: string;
  /** It tells the list on the site's other pages, where the path may differ. */
  readonly markup?: ListMarkup;
}

const ABSENT: Warning = {
  code: 'schema-unmatched',
  message: 'The page does not have the list that the schema names under "x-list".',
};

/** Throws a `Refusal` for a name that is not as the playground writes it. */
export function listNamedIn({ schema }: Options): NamedList | undefined {
  const named = schema?.['x-list'];
  if (named === undefined) return undefined;
  const { source, first, markup } = Object(named);
  if (['dom', 'json'].includes(source) && typeof first === 'string' && isStoredTemplate({ markup }))
    return { source, first, markup };
  throw new Refusal('invalid-request', 'The schema\'s "x-list" is not as the playground writes it. Copy it again.');
}

const withoutIndexes = (pointer: string): string => pointer.replace(/\/\d+(?=\/|$)/g, '/');

/** 0 for another list. */
function likeness(region: SourceRegion, { first, markup }: NamedList): number {
  const { pointer, xpaths } = region.recordAt(0);
  const inPlace = Number((pointer ?? xpaths[0]) === first);
  if (pointer !== undefined) return inPlace + Number(withoutIndexes(pointer) === withoutIndexes(first));
  const table = markup && region.readTable();
  if (!markup || !(table instanceof DomTable)) return inPlace;
  return Math.max(...markupsIn(table).map((other) => markupSimilarity(markup, other))) * (1 + inPlace);
}

/** The source with the named list alone. */
export function withNamedList(source: RecordSource, named: NamedList | undefined): RecordSource {
  if (named === undefined) return source;
  const scores = source.regions.map((region) => likeness(region, named));
  const highest = Math.max(0, ...scores);
  const best = highest > 0 ? source.regions[scores.indexOf(highest)] : undefined;
  return best
    ? { ...source, regions: [{ ...best, role: 'main' }] }
    : { ...source, regions: [], obstacle: source.obstacle ?? ABSENT };
}
