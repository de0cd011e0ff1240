// The candidates that a user's key may take, each with the names that the page gives it. Beside those of the roles, there
// are the columns of `fields`, the typed fields and labelled values; pieces.ts adds what is cut from them.
// A kind is made when a key first asks.

import { sampleOf } from '../../collections.ts';
import { fileEndingOf } from '../../lexicon/looks.ts';
import { unaccented } from '../../lexicon/splitter.ts';
import {
  covers,
  type HeadedColumn,
  type RecordLink,
  type RecordPart,
  type Table,
  type TableCell,
  type TableColumn,
} from '../../table/table.ts';
import { targetOf } from '../../text/addresses.ts';
import { hasDigit, Shape, shapeOf } from '../../text/shape.ts';
import { keyOf } from '../../text/words.ts';
import { FIELD_PATHS, type FieldPath, readerOf, type TypedName } from '../../typed-fields.ts';
import { Keys } from '../names.ts';
import type { RegionRows } from '../rows.ts';
import {
  type Assignment,
  assignmentOf,
  Candidate,
  cellsIn,
  linkCandidates,
  NO_NODE,
  pictureCandidates,
  textCandidates,
} from './candidate.ts';
import { labelled } from './cuts.ts';

/**
 * Where a name comes from. `markup` is the value's own class and `around` a class round it. `before` and `after` are the
 * words beside it, and `within` the names of what it was cut from.
 */
export type NameOrigin = 'taught' | 'header' | 'label' | 'markup' | 'around' | 'before' | 'after' | 'within';
export type CandidateName = readonly [text: string, origin: NameOrigin];

/** A typed field's cell also has its value, which need not be read from the text again. */
export interface ValueCell extends TableCell {
  readonly value?: string | number;
}

type CellReader = (record: number) => ValueCell | undefined;

interface Description {
  readonly origin: string;
  /** As `mapping.from` spells it. */
  readonly from: string;
  readonly names: readonly CandidateName[];
  readonly column?: TableColumn;
  /** What it was cut from. */
  readonly whole?: NamedCandidate;
}

export class NamedCandidate extends Candidate<ValueCell> {
  readonly from: string;
  readonly names: readonly CandidateName[];
  readonly whole: NamedCandidate | undefined;

  constructor(assignment: Assignment, about: Description, records: readonly number[], fill: number, at: CellReader) {
    super(assignment, about.origin, { records, among: records.length / fill, at }, about.column, records.length);
    this.from = about.from;
    this.names = about.names.filter(([text]) => text !== '');
    this.whole = about.whole;
  }
}

/** Candidates are looked for in this many records. */
export const RECORDS_SEEN = 6;
/** An example, or the few values of a sparse column, in this many. */
export const RECORDS_SEARCHED = 200;
export const MOST_OF_A_KIND = 100;
export const LONGEST_LABEL = 30;
export const LONGEST_LINE = 200;
/** The keys that only number the columns which the page does not name. */
const UNNAMED = /^(?:text|link|number|amount|list|column)_\d+$/;

/** Spelt out, so that all cells have one shape in memory and none is slow to copy. */
export function retold(cell: TableCell, text: string, value?: string | number): ValueCell {
  if (text === cell.text && value === undefined) return cell;
  const { record, from, to, templateNode, link, gridColumn, keywords, nearKeywords, isList, label } = cell;
  const shape = shapeOf(text);
  return {
    record,
    from,
    to,
    templateNode,
    link,
    gridColumn,
    keywords,
    nearKeywords,
    isList,
    text,
    shape,
    label,
    before: '',
    after: '',
    value,
  };
}

const BLANK: TableCell = {
  ...{
    record: 0,
    from: -1,
    to: -1,
    templateNode: NO_NODE,
    link: undefined,
    gridColumn: 0,
    keywords: 0,
    nearKeywords: 0,
  },
  ...{ isList: false, text: '', shape: Shape.WORDS, label: '', before: '', after: '' },
};

/** A cell that stands nowhere in its record. */
export const blank = (record: number, text: string, value?: string | number): ValueCell =>
  Object.assign(text === '' ? { ...BLANK } : retold(BLANK, text, value), { record });

/** Only the first few are kept, which are those of the sample. */
function remembered(at: CellReader): CellReader {
  const [records, cells]: [number[], (ValueCell | undefined)[]] = [[], []];
  return (record) => {
    const known = records.indexOf(record);
    if (known >= 0) return cells[known];
    const cell = at(record);
    if (records.length < 2 * RECORDS_SEEN) cells[records.push(record) - 1] = cell;
    return cell;
  };
}

/** The commonest of some texts, where at least half are it. */
export function usualOf(texts: readonly (string | undefined)[]): string {
  return texts.find((text) => text && 2 * texts.filter((other) => other === text).length >= texts.length) ?? '';
}

/** A label is the same in every record but for its ending: `Bad`, `Bäder`. `Full-time`, `Part-time` are values. */
function labelAmong(texts: readonly string[]): string {
  const usual = usualOf(texts);
  const startOf = (text: string): string => unaccented(text.slice(0, 3).toLowerCase());
  return texts.every((text) => text === usual || text === '' || startOf(text) === startOf(usual)) ? usual : '';
}

/** A column goes by its whole header, and by each row of that which no other column has. */
function headerNames({ header, headerLines }: HeadedColumn, all: readonly HeadedColumn[]): CandidateName[] {
  const own = headerLines.filter((line) => all.filter((other) => other.headerLines.includes(line)).length === 1);
  return [header, ...own].map((name) => [name, 'header']);
}

/** A value that a record has under a name of its own, wherever it stands. */
export interface Found {
  readonly place: string;
  readonly cell: TableCell;
  readonly name: CandidateName;
}

export class WholeCandidates {
  readonly table: Table;
  readonly rows: RegionRows;
  private readonly assignment: Assignment;
  protected readonly isThorough: boolean;
  private readonly seen: readonly number[];
  private readonly searched: readonly number[];
  private readonly headed: readonly HeadedColumn[];
  private readonly names = new Map<TableColumn, CandidateName[]>();
  private readonly froms = new Keys();
  private readonly made = new Map<string, NamedCandidate[]>();

  /** `isThorough` is for a candidate that is asked for by name, which even a few records may have. */
  constructor(table: Table, rows: RegionRows, isThorough = false) {
    this.isThorough = isThorough;
    this.table = table;
    this.rows = rows;
    this.assignment = assignmentOf(table);
    this.searched = sampleOf([...table.records.keys()], RECORDS_SEARCHED);
    this.seen = isThorough ? this.searched : sampleOf(this.searched, RECORDS_SEEN);
    this.headed = table.headedColumns() ?? [];
  }

  protected once(kind: string, make: () => NamedCandidate[]): NamedCandidate[] {
    if (!this.made.has(kind)) this.made.set(kind, make());
    return this.made.get(kind) as NamedCandidate[];
  }

  /** None where no record has a value. `isCheap` says that all records may be looked at, where the first few have none. */
  protected candidate(about: Description, read: CellReader, isCheap = false): NamedCandidate[] {
    const at = remembered(read);
    const among = about.whole?.records ?? this.seen;
    let records = among.filter(at);
    let fill = ((about.whole?.fill ?? 1) * records.length) / among.length;
    if (records.length < 2 && isCheap && among.length < this.searched.length) {
      const all = this.searched.filter(read);
      [records, fill] = [[...sampleOf(all, RECORDS_SEEN)], all.length / this.searched.length];
    }
    if (records.length === 0) return [];
    const from = about.from.startsWith('fields.') ? about.from : this.froms.take(about.from);
    return [
      new NamedCandidate(
        this.assignment,
        { origin: about.origin, from, names: about.names, column: about.column, whole: about.whole },
        records,
        fill,
        at,
      ),
    ];
  }

  /** The key of `fields` that shows a column, or else what the column is called. */
  private keyOf(column: TableColumn | undefined): string {
    const { columns, parts } = this.rows;
    if (!column) return 'record';
    return columns[parts.findIndex((own) => own.includes(column))] ?? (keyOf(column.label) || 'other');
  }

  private namesOf(column: TableColumn | undefined): CandidateName[] {
    if (column && !this.names.has(column)) this.names.set(column, this.readNames(column));
    return (column && this.names.get(column)) ?? [];
  }

  private readNames(column: TableColumn): CandidateName[] {
    const { typical, label, sample } = column;
    const beside = (step: number): string =>
      labelAmong(
        sampleOf(sample, 4).map((cell) => {
          const { cells } = this.table.records[cell.record];
          const text = cells[cells.indexOf(cell) + step]?.text ?? '';
          return text.length <= LONGEST_LABEL && !hasDigit(text) ? text : '';
        }),
      );
    const markup = [...this.table.namesOf(column)].filter(Boolean);
    return [
      [label, 'label'],
      [this.headerAt(typical.gridColumn), 'within'],
      ...markup.map((name, i): CandidateName => [name, i === 0 ? 'markup' : 'around']),
      [this.table.iconBefore(typical), 'around'],
      [typical.before || beside(-1), 'before'],
      [typical.after || beside(1), 'after'],
    ];
  }

  /** The typed fields that the roles chose. */
  typed(): NamedCandidate[] {
    return this.once('typed', () =>
      (Object.keys(FIELD_PATHS) as FieldPath[]).flatMap((path) => {
        if (!this.rows.sources[path.split('.', 1)[0] as TypedName]) return [];
        const read = readerOf(path);
        const at = (record: number): ValueCell | undefined => {
          const value = read(this.rows.typed[record]);
          return value === null ? undefined : blank(record, String(value), value);
        };
        return this.candidate({ origin: 'typed', from: path, names: [] }, at, true);
      }),
    );
  }

  /** The columns of `fields`, and the whole cells under a header that are none of them. */
  fields(): NamedCandidate[] {
    return this.once('fields', () => {
      const { columns, parts, fields, taught = [] } = this.rows;
      const places = parts.map(([first]) => first?.typical.gridColumn ?? 0);
      const isAlone = (place: number): boolean => places.filter((other) => other === place).length === 1;
      const field = (
        from: string,
        names: CandidateName[],
        own: readonly TableColumn[],
        texts: (record: number) => unknown,
      ) =>
        this.candidate(
          { origin: 'field', from, names, column: own[0] },
          (record) => {
            const text = texts(record) as string | null | undefined;
            if (!text) return undefined;
            const cells = own.flatMap(({ byRecord }) => byRecord[record] ?? []);
            if (cells.length < 2) return cells[0] ? retold(cells[0], text) : blank(record, text);
            const [from, to] = [Math.min(...cells.map(({ from }) => from)), Math.max(...cells.map(({ to }) => to))];
            return { ...retold(cells.find(({ link }) => link) ?? cells[0], text), from, to };
          },
          true,
        );
      const own = columns.flatMap((key, i) => {
        const whole = isAlone(places[i]) && this.headed.find(({ gridColumn }) => gridColumn === places[i]);
        const names: CandidateName[] = [
          [taught.includes(key) ? key : '', 'taught'],
          ...(whole ? headerNames(whole, this.headed) : []),
          ...this.namesOf(parts[i][0]),
          [UNNAMED.test(key) ? '' : key.replace(/_\d$/, ''), parts[i].length === 0 ? 'label' : 'around'],
        ];
        return field(`fields.${key}`, names, parts[i], (record) => fields[record][key]);
      });
      const wholes = this.headed.flatMap((whole) =>
        isAlone(whole.gridColumn)
          ? []
          : field(
              `header:${keyOf(whole.header)}`,
              headerNames(whole, this.headed),
              whole.columns.length > 0 ? whole.columns : whole.boilerplate,
              (record) => whole.texts[record],
            ),
      );
      return [...own, ...wholes];
    });
  }

  headerAt(place: number | undefined): string {
    return this.headed.find(({ gridColumn }) => gridColumn === place)?.header ?? '';
  }

  /** The headers over nothing. */
  emptyHeaders(): string[] {
    return this.headed.filter(({ header, texts }) => header !== '' && !texts.some(Boolean)).map(({ header }) => header);
  }

  /** What the roles choose among: aligned columns, wrappers, attributes and headings. Also buttons and fixed words. */
  protected shown(): NamedCandidate[] {
    return this.once('shown', () => {
      const { table, assignment } = this;
      const own = textCandidates(assignment).flatMap(({ origin, column, at, typical, record }) => {
        if (origin === 'piece') return [];
        const isField = (field: NamedCandidate): boolean =>
          field.column === column && field.sample.every((cell) => cell === at(cell.record));
        if (origin === 'column' && !this.isThorough && this.fields().some(isField)) return [];
        if (origin === 'column')
          return this.candidate(
            { origin, from: `cell:${this.keyOf(column)}`, names: this.namesOf(column), column },
            at,
            true,
          );
        if (origin === 'group') return this.candidate({ origin, from: 'heading', names: [] }, at);
        if (origin === 'wrapper') {
          const first = cellsIn(table, record, typical)[0];
          const names = this.namesOf(table.columns.find(({ byRecord }) => byRecord[record] === first) ?? column);
          const within = names.map(([text, own]): CandidateName => [text, own === 'markup' ? 'within' : own]);
          return this.candidate({ origin, from: `join:${this.keyOf(column)}`, names: within, column }, at);
        }
        const holder = table.records[record].attributes.find(
          ({ from, name }) => from === typical.from && name === origin,
        );
        const names: CandidateName[] = [
          [origin.startsWith('data-') ? origin.slice(5) : '', 'markup'],
          ...this.namesAt(holder, record),
        ];
        return this.candidate({ origin: 'attribute', from: `attribute:${keyOf(origin)}`, names }, at);
      });
      const fixed = table.boilerplate.slice(0, MOST_OF_A_KIND).flatMap((column) => {
        const about = {
          origin: 'fixed',
          from: `fixed:${keyOf(column.typical.text)}`,
          names: this.namesOf(column),
          column,
        };
        return this.candidate(about, (record) => column.byRecord[record]);
      });
      return [...own, ...fixed];
    });
  }

  /** The names of a link, a picture or an attribute's element: its classes, and the header that it stands under. */
  private namesAt(part: RecordPart | undefined, record: number): CandidateName[] {
    if (!part) return [];
    const [own, around = ''] = part.names.split('|');
    const place = this.table.gridColumnAt?.(part.from) ?? cellsIn(this.table, record, part)[0]?.gridColumn;
    return [
      [own, 'markup'],
      [around, 'around'],
      [this.headerAt(place), 'label'],
    ];
  }

  /** Values that stand in other places in other records, lined up by what `find` calls them. */
  protected linedUp(origin: string, find: (record: number) => Found[]): NamedCandidate[] {
    const found = new Map(this.seen.map((record) => [record, find(record)]));
    const places = new Map<string, { first: Found; records: Set<number> }>();
    for (const [record, all] of found)
      for (const one of all)
        places.get(one.place)?.records.add(record) ?? places.set(one.place, { first: one, records: new Set([record]) });
    // What stands beside a value in only one record is another value, and no label.
    const least = ({ name }: Found): number =>
      name[1] === 'label' || this.isThorough ? 1 : Math.min(2, this.seen.length);
    return [...places]
      .filter(([, { first, records }]) => records.size >= least(first))
      .slice(0, MOST_OF_A_KIND)
      .flatMap(([place, { first }]) =>
        this.candidate(
          { origin, from: `${origin}:${place}`, names: [first.name] },
          (record) => (found.get(record) ?? find(record)).find((one) => one.place === place)?.cell,
        ),
      );
  }

  protected cellsOf(record: number): readonly TableCell[] {
    return this.table.records[record].cells.slice(0, MOST_OF_A_KIND);
  }

  /** `Rooms: 3`, `<i>Rooms</i> 3` and `3 <i>Rooms</i>`. */
  protected labelled(): NamedCandidate[] {
    const isLabel = (cell: TableCell | undefined): boolean =>
      cell?.shape === Shape.WORDS && cell.text.length <= LONGEST_LABEL && cell.label === '' && !cell.link;
    return this.once('labelled', () =>
      this.linedUp('label', (record) =>
        this.cellsOf(record).flatMap((cell, i, cells) => {
          const found: Found[] = [];
          const add = (label: string, origin: NameOrigin, own = cell): unknown =>
            own.text &&
            found.push({ place: (origin === 'after' ? '_' : '') + keyOf(label), cell: own, name: [label, origin] });
          if (cell.label !== '') add(cell.label, 'label');
          else if (isLabel(cells[i - 1])) add(cells[i - 1].text, 'before');
          if (cell.shape >= Shape.MIXED && isLabel(cells[i + 1])) add(cells[i + 1].text, 'after');
          for (const { text, before = '' } of labelled(cell.text, '')) add(before, 'label', retold(cell, text));
          return found;
        }),
      ),
    );
  }

  protected plain(): NamedCandidate[] {
    return [...this.typed(), ...this.fields(), ...this.shown(), ...this.labelled()];
  }

  /** A link's cell has the link's text. */
  private linkCell(record: number, link: RecordLink): TableCell {
    const cells = cellsIn(this.table, record, link);
    const text = cells
      .map((cell) => cell.text)
      .join(' ')
      .slice(0, LONGEST_LINE);
    const own = cells[0] ?? this.table.records[record].cells.find((cell) => covers(cell, link.from));
    return { ...(own ?? blank(record, '')), from: link.from, to: link.to, text: text || own?.text || '', link };
  }

  addresses(): NamedCandidate[] {
    return this.once('addresses', () => {
      const { assignment, table } = this;
      const links = linkCandidates(assignment).flatMap(({ origin, at, typical, record }) =>
        this.candidate(
          { origin, from: `link:${typical.path >>> 0}`, names: this.namesAt(typical, record) },
          (record) => {
            const link = at(record);
            return link && this.linkCell(record, link);
          },
        ),
      );
      const pictures = pictureCandidates(assignment).flatMap(({ origin, at, typical, record }) =>
        this.candidate(
          { origin, from: `picture:${typical.path >>> 0}`, names: this.namesAt(typical, record) },
          (record) => {
            const picture = at(record);
            if (!picture) return undefined;
            const { from, to, path, address: href } = picture;
            return { ...blank(record, ''), from, to, link: { from, to, path, names: '', href } };
          },
        ),
      );
      // `Agenda` and `Minutes` keep their words, and a PDF its ending, wherever they stand.
      const worded = this.linedUp('link-to', (record) =>
        table.records[record].links.slice(0, MOST_OF_A_KIND).flatMap((link): Found[] => {
          if (!targetOf(link.href)) return [];
          const cell = this.linkCell(record, link);
          const words = cell.text.length <= 2 * LONGEST_LABEL ? (cell.text.match(/\p{L}{4,}/gu) ?? []).slice(0, 3) : [];
          const ending = fileEndingOf(link.href ?? '');
          return [...words, ...(ending ? [ending] : [])].map((word) => ({
            place: word.toLowerCase(),
            cell,
            name: [word, 'before'],
          }));
        }),
      );
      return [...this.plain().filter(({ origin }) => origin !== 'wrapper'), ...links, ...pictures, ...worded];
    });
  }

  /** The same text in every record, such as an example that is to be read as the page's values are. */
  constant(text: string, value?: number): NamedCandidate {
    const about = { origin: 'constant', from: '', names: [] };
    return new NamedCandidate(this.assignment, about, [0], 1, (record) => blank(record, text, value));
  }
}
