// Which of a source's lists an answer holds, and in what order: by `scope`, `region`, `minConfidence` and a schema's
// required keys. A list's rows are read only if it may be among them.

import type { Options } from '../options.ts';
import type { SourceRegion } from '../sources/source.ts';
import type { Warning } from '../types.ts';
import type { RegionRows } from './rows.ts';
import type { SchemaRows } from './schema/schema.ts';

export interface ReadList {
  readonly region: SourceRegion;
  readonly rows: Omit<RegionRows, 'parts'>;
  readonly schemaRows?: SchemaRows;
}

export interface Selection {
  readonly lists: readonly ReadList[];
  readonly warnings: readonly Warning[];
}

/** As the answer shows it. */
export const roundedConfidence = ({ confidence }: SourceRegion): number => Math.round(confidence * 1000) / 1000;

const unfilledOf = ({ schemaRows }: ReadList): readonly string[] => schemaRows?.unfilled ?? [];
const isFilling = (list: ReadList): boolean => unfilledOf(list).length === 0;
const sourcesOf = ({ schemaRows }: ReadList): string[] =>
  Object.values(schemaRows?.mapping ?? {}).flatMap((source) => source?.from ?? []);

/** Any menu has a name and a link, so a runner-up must show more than that, or be pinned. */
const isMenu = (list: ReadList): boolean =>
  list.rows.columns.length < 2 && sourcesOf(list).every((from) => from === 'title' || from === 'url');

/** Of the runner-ups that fill the required keys, the one that fills most others. */
function bestOf(lists: readonly ReadList[]): ReadList[] {
  const filling = lists.filter((list) => isFilling(list) && !isMenu(list));
  return filling.toSorted((a, b) => sourcesOf(b).length - sourcesOf(a).length).slice(0, 1);
}

/** It names what the list that comes nearest lacks. */
function unmatched(lists: readonly ReadList[], required: readonly string[]): Warning {
  const [keys = required] = lists.map(unfilledOf).sort((a, b) => a.length - b.length);
  const names = keys.map((key) => JSON.stringify(key)).join(', ');
  const message = `No list fills the required ${keys.length > 1 ? 'keys' : 'key'} ${names}. Describe or pin ("x-column", "x-css") what the page has, or take the rest out of "required".`;
  return { code: 'schema-unmatched', message };
}

function lowConfidence(dropped: readonly SourceRegion[], least: number): Warning {
  const best = dropped.reduce((most, region) => Math.max(most, roundedConfidence(region)), 0);
  const message = `No list reaches the "minConfidence" of ${least}. The best has ${best}.`;
  return { code: 'low-confidence', message };
}

export function selectLists(
  regions: readonly SourceRegion[],
  { scope, region: place, minConfidence = 0 }: Options,
  required: readonly string[],
  read: (region: SourceRegion) => ReadList,
): Selection {
  const isSure = (region: SourceRegion): boolean => roundedConfidence(region) >= minConfidence;
  const inScope = regions.filter(({ role }) => scope === 'all' || role === 'main');
  const asked = place === undefined ? inScope : inScope.slice(place, place + 1);
  const lists = asked.filter(isSure).map(read);
  const warnings = lists.length === 0 && asked.length > 0 ? [lowConfidence(asked, minConfidence)] : [];
  if (required.length === 0) return { lists, warnings };

  const isFirst = (list: ReadList): boolean => isFilling(list) && (list.region.role === 'main' || place !== undefined);
  const runnerUps = (): ReadList[] =>
    scope === 'all' || place !== undefined
      ? lists
      : regions.filter((region) => region.role !== 'main' && isSure(region)).map(read);
  const first = new Set(lists.some(isFirst) ? lists.filter(isFirst) : bestOf(runnerUps()));
  if (first.size > 0) return { lists: [...first, ...lists.filter((list) => !first.has(list))], warnings: [] };
  const lacking = lists.filter((list) => !isFilling(list));
  return { lists, warnings: warnings.length > 0 ? warnings : [unmatched(lacking, required)] };
}
