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
import { countOf, type KeyMatch, type KeyRanker, Matching } from './match.ts';
import { Readings } from './readings.ts';

type Data = Record<string, DataValue>;

export interface SchemaRows {
  readonly mapping: NonNullable<AnswerRegion['mapping']>;
  /** The required keys that most records lack. */
  readonly unfilled: readonly string[];
  dataAt(record: number): Data;
}

export interface UserSchema {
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

/** Undefined where the request has none. Throws a `Refusal` that names the key at fault. */
export function schemaOf(options: SchemaOptions, model: { readonly keys: KeyRanker }): UserSchema | undefined {
  const keys = checkSchema(options);
  if (!keys) return undefined;
  let asked: AskedKey[] | undefined;
  const budget = patternBudget();
  return {
    required: keys.filter(({ isRequired }) => isRequired).map(({ name }) => name),
    rowsOf(region, table, rows, earlier) {
      asked ??= askedKeys(keys, table.metadata.lexicon);
      const matching = new Matching(region, new Readings(new TableCandidates(table, rows)), budget);
      const matches = matching.match(asked, () => model.keys, earlier).map(({ match }) => match);
      const sources = matches.map((match) => (match ? { from: match.from, confidence: match.confidence } : null));
      return {
        mapping: Object.fromEntries(keys.map(({ name }, i) => [name, sources[i]])),
        unfilled: keys.filter(({ isRequired }, i) => isRequired && !isFilled(matches[i])).map(({ name }) => name),
        dataAt: (record) => dataAt(keys, matches, record),
      };
    },
  };
}
