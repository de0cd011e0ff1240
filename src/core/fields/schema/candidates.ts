// What a list offers to a schema: its typed fields and its columns.

import { sampleOf } from '../../table/column.ts';
import type { HeadedColumn, Table, TableCell, TableColumn } from '../../table/table.ts';
import { keyOf } from '../../text/words.ts';
import { type FieldPath, type FieldValue, readerOf } from '../../typed-fields.ts';
import type { TypedFields } from '../../types.ts';
import type { RegionRows } from '../rows.ts';
import { type Meaning, meaningOf } from './meaning.ts';

interface Values {
  /** As `mapping` spells it. */
  readonly from: string;
  /** The key of `fields` that shows the values. */
  readonly column: string | null;
  /** By record. */
  values(): readonly FieldValue[];
}

export interface TypedCandidate extends Values {
  readonly kind: 'typed';
  readonly confidence: number;
  /** It only says more about its column, as a currency does, and leaves the column itself to another key. */
  readonly isDetail: boolean;
}

/** Where a column's name comes from, the most telling first. `around` is the markup round its own. */
export type NameOrigin = 'taught' | 'header' | 'label' | 'markup' | 'around';

type Name = readonly [name: string, origin: NameOrigin];

export interface ColumnName extends Meaning {
  readonly origin: NameOrigin;
}

export interface ColumnCandidate extends Values {
  readonly kind: 'column';
  readonly names: readonly ColumnName[];
  readonly isList: boolean;
  /** Some of its texts, from all over the list. */
  sample(): readonly string[];
  /** The cell that shows a record's value, or of several the one with a link. */
  cellAt(record: number): TableCell | undefined;
}

export type KeyCandidate = TypedCandidate | ColumnCandidate;

/** The keys that only number the columns which the page does not name. */
const UNNAMED = /^(?:text|link|number|amount|list|column)_\d+$/;
const DETAIL = /^(?:url|image|id|availability)$|\.(?:max|currency|end|best|count)$/;

/** Undefined where no record has the field. */
export function typedCandidate({ typed, sources }: RegionRows, path: FieldPath): TypedCandidate | undefined {
  const source = sources[path.split('.', 1)[0] as keyof TypedFields];
  const read = readerOf(path);
  if (!source || !typed.some((record) => read(record) !== null)) return undefined;
  return { kind: 'typed', from: path, ...source, isDetail: DETAIL.test(path), values: () => typed.map(read) };
}

function columnCandidate(
  column: string,
  names: readonly Name[],
  parts: readonly TableColumn[],
  values: () => readonly (string | null)[],
): ColumnCandidate {
  const distinct = names.filter(([name], i) => name !== '' && names.findIndex(([other]) => other === name) === i);
  let sample: readonly string[] | undefined;
  return {
    kind: 'column',
    from: `fields.${column}`,
    column,
    names: distinct.map(([name, origin]) => ({ ...meaningOf(name), origin })),
    isList: parts.some((part) => part.typical.templateNode.repeats || part.sample.some(({ isList }) => isList)),
    values,
    sample: () => (sample ??= sampleOf(values().filter((text) => text !== null))),
    cellAt(record) {
      const cells = parts.flatMap(({ byRecord }) => byRecord[record] ?? []);
      return cells.length === 1 ? cells[0] : cells.find(({ link }) => link);
    },
  };
}

/** A column goes by its whole header, and by each row of that which no other column has. */
function headerNames({ header, headerLines }: HeadedColumn, all: readonly HeadedColumn[]): Name[] {
  const own = headerLines.filter((line) => all.filter((other) => other.headerLines.includes(line)).length === 1);
  return [header, ...own].map((name) => [name, 'header']);
}

/** `isData` is for a list in JSON, whose keys are as good as labels. */
export function columnCandidates(table: Table, rows: RegionRows, isData: boolean): ColumnCandidate[] {
  const { columns, parts, fields, taught = [], sources } = rows;
  const headed = (!isData && table.headedColumns()) || [];
  const places = parts.map(([first]) => first?.typical.gridColumn ?? 0);
  const isAlone = (place: number): boolean =>
    places.includes(place) && places.indexOf(place) === places.lastIndexOf(place);
  const own = columns.map((key, i) => {
    const [first] = parts[i];
    const label = first?.label ?? '';
    const whole = isAlone(places[i]) ? headed.find(({ gridColumn }) => gridColumn === places[i]) : undefined;
    const origin = label === '' ? (isData ? 'label' : 'markup') : whole ? 'header' : 'label';
    const around = first && label === '' ? table.namesOf(first) : [];
    const named = UNNAMED.test(key) ? '' : key;
    const names: Name[] = [
      [taught.includes(key) ? key : '', 'taught'],
      ...(whole ? headerNames(whole, headed) : []),
      [label, origin],
      [named, origin],
      ...[named.replace(/_\d$/, ''), ...around].map((name): Name => [name, 'around']),
    ];
    return columnCandidate(key, names, parts[i], () => fields.map((row) => row[key]));
  });
  // A header over several columns, or over links that `fields` leaves out, stands for the whole cell. But `Title` over a
  // title and its summary stands for the title.
  const titlePlace = places[columns.indexOf(sources.title?.column ?? '')];
  const wholes = headed.filter(
    ({ gridColumn, header }) =>
      !isAlone(gridColumn) && !(gridColumn === titlePlace && /^(?:title|name)$/.test(meaningOf(header).text)),
  );
  return own.concat(
    wholes.map((whole) =>
      columnCandidate(
        columns[places.indexOf(whole.gridColumn)] ?? keyOf(whole.header),
        headerNames(whole, headed),
        whole.columns.length > 0 ? whole.columns : whole.boilerplate,
        () => Array.from(whole.texts, (text) => text ?? null),
      ),
    ),
  );
}
