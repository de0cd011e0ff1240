// A user's schema, applied to the lists of one page.

import type { SourceRegion } from '../../sources/source.ts';
import type { Table } from '../../table/table.ts';
import { patternBudget } from '../../text/pattern.ts';
import type { AnswerRegion, DataValue } from '../../types.ts';
import { TableCandidates } from '../candidates/pieces.ts';
import type { RegionRows } from '../rows.ts';
import { type AskedKey, askedKeys } from './asked.ts';
import { checkSchema } from './check.ts';
import type { SchemaKey, SchemaOptions } from './keys.ts';
import { countOf, type KeyMatch, type KeyRanker, Matching, type RankedPair } from './match.ts';
import { Readings } from './readings.ts';

type Data = Record<string, DataValue>;

export interface SchemaRows {
  readonly mapping: NonNullable<AnswerRegion['mapping']>;
  /** The required keys that most records lack. */
  readonly unfilled: readonly string[];
  /** For each key that has no value: the likeliest columns, each with a value. */
  readonly unmatched: ReadonlyMap<string, readonly string[]>;
  /** How many of the keys it can be expected to fill rightly. */
  readonly filled: number;
  dataAt(record: number): Data;
}

export interface UserSchema {
  readonly keys: number;
  readonly required: readonly string[];
  /** A key that has a source in `earlier`, the mapping of another page of the list, keeps it. */
  rowsOf(region: SourceRegion, table: Table, rows: RegionRows, earlier?: AnswerRegion['mapping']): SchemaRows;
}

function dataAt(keys: readonly SchemaKey[], matches: readonly (KeyMatch | undefined)[], record: number): Data {
  const data: Data = {};
  keys.forEach(({ path }, i) => {
    let holder = data;
    for (let depth = 0; depth < path.length - 1; depth++) {
      if (!Object.hasOwn(holder, path[depth])) holder[path[depth]] = {};
      holder = holder[path[depth]] as Data;
    }
    holder[path[path.length - 1]] = matches[i]?.values[record] ?? null;
  });
  return data;
}

const isFilled = (match: KeyMatch | undefined): boolean =>
  match !== undefined && countOf(match.values) * 2 >= match.values.length;

const MOST_LIKELY = 3;
const LONGEST_VALUE = 40;

/** As in `fields.size ("70 m²")`. */
const likeliestOf = (ranked: readonly RankedPair[]): string[] =>
  ranked.slice(0, MOST_LIKELY).map(({ rival: { reading } }) => {
    const [value] = reading.kind === 'address' ? reading.values.values() : [reading.candidate.sample[0].text];
    return `${reading.candidate.from} (${JSON.stringify([...value.slice(0, 2 * LONGEST_VALUE)].slice(0, LONGEST_VALUE).join(''))})`;
  });

/** Undefined where the request has none. Throws a `Refusal` that names the key at fault. */
export function schemaOf(options: SchemaOptions, model: { readonly keys: KeyRanker }): UserSchema | undefined {
  const keys = checkSchema(options);
  if (!keys) return undefined;
  let asked: AskedKey[] | undefined;
  const budget = patternBudget();
  return {
    keys: keys.length,
    required: keys.filter(({ isRequired }) => isRequired).map(({ name }) => name),
    rowsOf(region, table, rows, earlier) {
      asked ??= askedKeys(keys, table.metadata.lexicon);
      const matching = new Matching(region, new Readings(new TableCandidates(table, rows)), budget);
      const results = matching.match(asked, () => model.keys, earlier);
      const matches = results.map(({ match }) => match);
      const counts = matches.map((match) => countOf(match?.values ?? []));
      const sources = matches.map((match) => (match ? { from: match.from, confidence: match.confidence } : null));
      return {
        mapping: Object.fromEntries(keys.map(({ name }, i) => [name, sources[i]])),
        unfilled: keys.filter(({ isRequired }, i) => isRequired && !isFilled(matches[i])).map(({ name }) => name),
        unmatched: new Map(
          keys.flatMap(({ name }, i) => (counts[i] > 0 ? [] : [[name, likeliestOf(results[i].ranked)]])),
        ),
        filled: matches.reduce(
          (sum, match, i) => sum + (match?.confidence ?? 0) * Math.min(1, (2 * counts[i]) / rows.fields.length),
          0,
        ),
        // A closure here would keep the table in memory.
        dataAt: dataAt.bind(undefined, keys, matches),
      };
    },
  };
}
