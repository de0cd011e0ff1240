// Which of a source's lists an answer holds, and in what order: by `scope`, `region`, `minConfidence`, and how well they
// fill a schema. A list's rows are read only if it may be among them.

import type { Options } from '../options.ts';
import type { SourceRegion } from '../sources/source.ts';
import type { KeySource, Warning } from '../types.ts';
import type { RegionRows } from './rows.ts';
import type { SchemaRows, UserSchema } from './schema/schema.ts';

export interface ReadList {
  readonly region: SourceRegion;
  readonly rows: Omit<RegionRows, 'parts'>;
  readonly schemaRows?: SchemaRows;
  /** For a list that is followed: what its columns are known by on the next page. */
  readonly signatures?: readonly number[];
}

export interface Selection {
  readonly lists: readonly ReadList[];
  readonly warnings: readonly Warning[];
}

/** As the answer shows it. */
export const roundedConfidence = ({ confidence }: SourceRegion): number => Math.round(confidence * 1000) / 1000;

const unfilledOf = ({ schemaRows }: ReadList): readonly string[] => schemaRows?.unfilled ?? [];
const isFilling = (list: ReadList): boolean => unfilledOf(list).length === 0;
const filledBy = ({ schemaRows }: ReadList): number => schemaRows?.filled ?? 0;

/** Unless keys are required, only this many runner-ups are read. */
const MOST_RUNNER_UPS = 3;
/** The share of the keys that a list must be expected to fill, for none to be looked for or for it to be taken. */
const WELL_FILLED = 0.4;
/** A runner-up takes a main list's place where it fills this many times as many keys, and one more. */
const MUCH_BETTER = 1.5;

/** A menu has names and links, and a filter counts too. So a runner-up must fill some other key, or show much else. */
function isMenu({ rows, schemaRows }: ReadList): boolean {
  const isOther = (source: KeySource | null): boolean =>
    source !== null && source.confidence >= 0.5 && source.from !== 'title' && source.from !== 'url';
  const worded = rows.columns.filter((key) => rows.fields.some((row) => /[^\d\s().,]/.test(row[key] ?? '')));
  const sources = Object.values(schemaRows?.mapping ?? {});
  if (sources.some((source) => source?.confidence === 1 && isOther(source))) return false;
  return worded.length < (sources.some(isOther) ? 2 : 3) && rows.columns.length < 3 && !rows.sources.price;
}

/** Of the runner-ups that fill the required keys, the one that fills most. */
function bestOf(lists: readonly ReadList[]): ReadList[] {
  const filling = lists.filter((list) => isFilling(list) && !isMenu(list));
  return filling.toSorted((a, b) => filledBy(b) - filledBy(a)).slice(0, 1);
}

/** The keys that no list has a value for, each with the first list's likeliest columns. */
function columnsUnmatched(lists: readonly ReadList[]): Warning[] {
  const keys = [...(lists[0]?.schemaRows?.unmatched ?? [])].filter(([key]) =>
    lists.every(({ schemaRows }) => schemaRows?.unmatched.has(key)),
  );
  if (keys.length === 0) return [];
  const named = keys.map(
    ([key, likeliest]) =>
      `Nothing fits ${JSON.stringify(key)}${likeliest.length > 0 ? `; the likeliest are ${likeliest.join(', ')}` : ''}.`,
  );
  const message = `${named.join(' ')} If the page has such a value, give it as the key's example (key=value), or pin its column ("x-from").`;
  return [{ code: 'columns-unmatched', message }];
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

function chosenLists(
  regions: readonly SourceRegion[],
  { scope, region: place, minConfidence = 0 }: Options,
  schema: UserSchema | undefined,
  read: (region: SourceRegion) => ReadList,
): Selection {
  const isSure = (region: SourceRegion): boolean => roundedConfidence(region) >= minConfidence;
  const inScope = regions.filter(({ role }) => scope === 'all' || role === 'main');
  const asked = place === undefined ? inScope : inScope.slice(place, place + 1);
  const lists = asked.filter(isSure).map(read);
  const warnings = lists.length === 0 && asked.length > 0 ? [lowConfidence(asked, minConfidence)] : [];
  if (!schema) return { lists, warnings };

  const { required, keys } = schema;
  const isFixed = scope === 'all' || place !== undefined;
  const others = regions.filter((region) => region.role !== 'main' && isSure(region));
  if (required.length === 0) {
    const filled = Math.max(0, ...lists.map(filledBy));
    if (isFixed || filled >= WELL_FILLED * keys) return { lists, warnings };
    const least = Math.max(WELL_FILLED * keys, lists.length > 0 ? MUCH_BETTER * filled + 1 : 0);
    const better = bestOf(others.slice(0, MOST_RUNNER_UPS).map(read)).filter((list) => filledBy(list) >= least);
    return better.length > 0 ? { lists: better, warnings: [] } : { lists, warnings };
  }

  const isFirst = (list: ReadList): boolean => isFilling(list) && (list.region.role === 'main' || place !== undefined);
  const runnerUps = (): ReadList[] => (isFixed ? lists : others.map(read));
  const first = new Set(lists.some(isFirst) ? lists.filter(isFirst) : bestOf(runnerUps()));
  if (first.size > 0) return { lists: [...first, ...lists.filter((list) => !first.has(list))], warnings: [] };
  const lacking = lists.filter((list) => !isFilling(list));
  return { lists, warnings: warnings.length > 0 ? warnings : [unmatched(lacking, required)] };
}

export function selectLists(...request: Parameters<typeof chosenLists>): Selection {
  const { lists, warnings } = chosenLists(...request);
  return { lists, warnings: [...warnings, ...columnsUnmatched(lists)] };
}
