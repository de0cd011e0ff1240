// What a sample of both outputs shows: which columns name a record, and which parts of links differ from run to run.
import { FIELD, familyOf, type Row } from './rows.ts';

/** A value that more records of the sample share says little about any of them. */
const MOST_SHARING = 20;
const TELLING_LENGTH = 40;
const MOST_KEY_COLUMNS = 12;
/** The share that counts as all, since a list may show a record twice, or change one. */
const NEARLY_ALL = 0.9;
/** Likely names of a key, best first. */
const KEY_NAMES = [/\b(?:id|sku|isbn|ean|gtin|code|ref|reference)$/, /\b(?:url|link|href)\b/, /\b(?:title|name)\b/];
const NO_KEY = /^(?:text|currency|availability)$|\b(?:image|photo|price|cost|rating)\b|\b(?:rank|pos|position|place)$/;
const AMOUNT = /^\P{L}{0,3}\d[\d\s.,]*(?:\P{N}{0,12})$/u;
const LINK = /^(?:https?:\/)?\/\S+$/;

/** A record of the newer output, and the one of the older that is most like it. */
export type RowMatch = readonly [before: Row, after: Row];

const wordsOf = (name: string): string => name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

const valuesOf = (row: Row): string[] =>
  [...row].flatMap(([name, cell]) => (cell ? `${familyOf(name)}=${LINK.test(cell) ? cell.split('?')[0] : cell}` : []));

/** Each of `sample` with the row of `older` that shares the most with it. A long and rare value counts most. */
export function matchesOf(sample: readonly Row[], older: Iterable<Row>): RowMatch[] {
  if (sample.length === 0) return [];
  const holders = new Map<string, number[]>();
  for (const [i, row] of sample.entries()) {
    for (const value of valuesOf(row)) holders.get(value)?.push(i) ?? holders.set(value, [i]);
  }
  const best = new Map<number, { score: number; row: Row }>();
  for (const row of older) {
    const scores = new Map<number, number>();
    for (const value of valuesOf(row)) {
      const sharing = holders.get(value) ?? [];
      if (sharing.length > MOST_SHARING) continue;
      const weight = Math.min(value.length - value.indexOf('='), TELLING_LENGTH) / sharing.length;
      for (const i of sharing) scores.set(i, (scores.get(i) ?? 0) + weight);
    }
    for (const [i, score] of scores) if (score > (best.get(i)?.score ?? 0)) best.set(i, { score, row });
  }
  return [...best].map(([i, { row }]) => [row, sample[i]]);
}

/** By the place of a path segment, or the name of a parameter. */
function partsOf(link: string): Map<number | string, string> {
  const [path, ...pairs] = link.split(/(?=[?&#;])/);
  const named = pairs.map((pair) => pair.replace('?', '&')).map((pair) => [pair.split('=')[0], pair] as const);
  return new Map<number | string, string>([...path.split(/(?=\/)/).entries(), ...named]);
}

const joined = (parts: ReturnType<typeof partsOf>, without: ReadonlySet<number | string>): string =>
  [...parts]
    .flatMap(([place, part]) => (without.has(place) ? [] : part))
    .join('')
    .replace('&', '?');

const linksLike = (name: string, link: string): string => `${familyOf(name)} ${/^https?:\/\/[^/?#]*/.exec(link) ?? ''}`;

/** Takes from a row's links the parts that differ in every link of their column and host, unless those tell them apart. */
export function linkSteadier(matches: readonly RowMatch[]): (row: Row) => Row {
  const groups = new Map<string, [string, string][]>();
  for (const [before, after] of matches) {
    for (const [name, link] of after) {
      const [old = '', group] = [before.get(name), LINK.test(link) && linksLike(name, link)];
      if (!group || !LINK.test(old) || linksLike(name, old) !== group) continue;
      groups.get(group)?.push([old, link]) ?? groups.set(group, [[old, link]]);
    }
  }
  const passing = new Map<string, Set<number | string>>();
  for (const [group, links] of groups) {
    const parts = links.map((pair) => pair.map(partsOf));
    const differing = new Map<number | string, number>();
    for (const [a, b] of parts) {
      for (const place of new Set([...a.keys(), ...b.keys()]))
        if (a.get(place) !== b.get(place)) differing.set(place, (differing.get(place) ?? 0) + 1);
    }
    const places = new Set(
      [...differing].flatMap(([place, n]) => (n > 1 && n >= NEARLY_ALL * links.length ? place : [])),
    );
    const lasting = new Set(parts.map(([a, b]) => joined(a, places) === joined(b, places) && joined(b, places)));
    lasting.delete(false);
    if (places.size > 0 && 2 * lasting.size > new Set(links.map(([, link]) => link)).size) passing.set(group, places);
  }
  if (passing.size === 0) return (row) => row;
  return (row) =>
    new Map(
      [...row].map(([name, cell]) => {
        const places = LINK.test(cell) && passing.get(linksLike(name, cell));
        return [name, places ? joined(partsOf(cell), places) : cell];
      }),
    );
}

/** A row, and the site or file within which its key must be its own. */
export interface ScopedRow {
  readonly row: Row;
  readonly scope: string;
}

interface FoundKey {
  readonly columns: readonly string[];
  /** How many of the matches it pairs. */
  readonly paired: number;
}

/** The likeliest column, or two, that tells the records of each sample apart and stays the same in the matches. */
export function keyFrom(
  samples: readonly ScopedRow[][],
  matches: readonly RowMatch[],
  names: readonly string[],
): FoundKey | undefined {
  const rows = samples.flat().map(({ row }) => row);
  const mostly = (name: string, pattern: RegExp): boolean =>
    2 * rows.filter((row) => pattern.test(row.get(name) ?? '')).length > rows.length;
  function rankOf(name: string): number {
    const named = KEY_NAMES.findIndex((pattern) => pattern.test(wordsOf(name)));
    if (named >= 0) return named;
    // An amount may be the same in two records by chance. People put a number that names the record first.
    const isAmount = mostly(name, AMOUNT) && (name !== names[0] || name.startsWith(FIELD));
    return KEY_NAMES.length + Number(isAmount);
  }
  const ranked = names
    .filter((name) => !NO_KEY.test(wordsOf(name)) && mostly(name, /./))
    .map((name) => ({ name, rank: rankOf(name) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_KEY_COLUMNS);
  const leading = ranked.filter(({ rank }) => rank <= KEY_NAMES.length).map(({ name }) => name);
  const cellsOf = (row: Row, columns: readonly string[]): string =>
    columns.map((name) => row.get(name) ?? '').join('\n');
  const tellsApart = (columns: readonly string[]): boolean =>
    samples.every(
      (sample) =>
        new Set(sample.map(({ row, scope }) => scope + cellsOf(row, columns))).size >= NEARLY_ALL * sample.length,
    );
  const keys = [
    ...leading.map((name) => [name]),
    ...leading.flatMap((first, i) => ranked.slice(i + 1).map(({ name }) => [first, name])),
  ]
    .filter(tellsApart)
    .map((columns) => ({
      columns,
      paired: matches.filter(([a, b]) => cellsOf(a, columns) === cellsOf(b, columns)).length,
    }));
  const most = Math.max(...keys.map(({ paired }) => paired));
  return keys.find(({ paired }) => 2 * paired > most);
}
