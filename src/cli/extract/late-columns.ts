// A list's rows leave before its last page has shown which columns it has. A file is therefore written again at the end.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { DetailColumns } from '../../core/templates/items.ts';
import type { Answer, AnswerRecord } from '../../core/types.ts';
import { csvHeader, csvLines, csvOf, csvText } from '../../engine/formats/csv.ts';
import type { RowLayout } from '../../engine/formats/layout.ts';
import type { OutputLayout } from './output.ts';

/** No key of a page can be this. */
const LATER = '*';
/** Item pages can each have labels of their own. So many stay in their one column of JSON. */
const MOST_LATER_KEYS = 1000;

/** The keys of `fields`, or of `details.fields`: those that the header has, and those that came after it had left. */
class GrowingKeys {
  readonly first: string[] = [];
  readonly later = new Set<string>();

  folded(fields: AnswerRecord['fields']): AnswerRecord['fields'] {
    const later = Object.entries(fields).filter(([key, text]) => text !== null && !this.first.includes(key));
    for (const [key] of later) if (this.later.size < MOST_LATER_KEYS) this.later.add(key);
    return later.length === 0 ? fields : { ...fields, [LATER]: JSON.stringify(Object.fromEntries(later)) };
  }
}

/**
 * The CSV of a list that is followed. Its header leaves with the first page, so the columns that later pages bring share
 * one more, as JSON. A file is written again at the end, with a column for each, and without the details that never vary.
 */
export class GrowingCsv {
  private readonly layout: RowLayout;
  private readonly keys = { fields: new GrowingKeys(), details: new GrowingKeys() };
  private readonly details = new DetailColumns();
  private hasRows = false;

  constructor(layout: RowLayout) {
    this.layout = layout;
  }

  header(): string {
    return csvHeader(this.withKeys());
  }

  lines(answer: Answer, lead: readonly (string | null)[]): string {
    this.details.add(answer.regions);
    if (!this.hasRows) {
      this.keys.fields.first.push(...new Set(answer.regions.flatMap(({ columns }) => columns)));
      this.keys.details.first.push(...(answer.regions.at(0)?.detailColumns ?? []));
    }
    this.hasRows ||= answer.regions.length > 0;
    const regions = answer.regions.map((region) => ({
      ...region,
      records: region.records.map((record) => this.folded(record)),
    }));
    return csvLines({ regions }, this.withKeys(), lead);
  }

  async *widened(path: string): AsyncGenerator<string> {
    const { parse } = await import('csv-parse');
    const rows: AsyncIterable<string[]> = pipeline(createReadStream(path), parse({ bom: true }), () => {});
    let columns: ReturnType<GrowingCsv['columnsFor']>[] | undefined;
    for await (const cells of rows) {
      const isHeader = columns === undefined;
      columns ??= cells.map((name) => this.columnsFor(name));
      const row = columns.flatMap(({ names, cellsOf }, i) => (isHeader ? names : cellsOf(cells[i])));
      yield isHeader ? csvOf(row, []) : csvText([row]);
    }
  }

  /** The columns that take this one's place in the file. */
  private columnsFor(name: string): { names: string[]; cellsOf(cell: string): string[] } {
    const [, group, key] = /^(fields|details)\.(.*)$/s.exec(name) ?? [];
    const varies = (own: string): boolean => group !== 'details' || this.details.varies(own);
    const later = key === LATER ? this.keys[group as 'fields' | 'details'].later : undefined;
    if (later === undefined || later.size >= MOST_LATER_KEYS)
      return varies(key) ? { names: [name], cellsOf: (cell) => [cell] } : { names: [], cellsOf: () => [] };
    const keys = [...later].filter(varies);
    function cellsOf(cell: string): string[] {
      const texts = new Map<string, string>(Object.entries(JSON.parse(cell || '{}')));
      return keys.map((own) => texts.get(own) ?? '');
    }
    return { names: keys.map((own) => `${group}.${own}`), cellsOf };
  }

  private withKeys(): RowLayout {
    const { layout, keys } = this;
    return {
      ...layout,
      keys: [...keys.fields.first, LATER],
      details: layout.details && [...keys.details.first, LATER],
    };
  }

  private folded(record: AnswerRecord): AnswerRecord {
    const { fields, details } = record;
    const item =
      details && 'fields' in details ? { ...details, fields: this.keys.details.folded(details.fields) } : details;
    return { ...record, fields: this.keys.fields.folded(fields), details: item };
  }
}

/** A line of NDJSON, or one of JSON that holds a record alone. */
const RECORD_LINE = /^(,?)(\{"(?:source|xpaths)":.*)$/s;
const DETAIL_COLUMNS = /"detailColumns":\[(?:"(?:[^"\\]|\\.)*",?)*\]/g;

/** A file of JSON or NDJSON, with these keys in all its details. */
async function* withDetailColumns(path: string, columns: DetailColumns): AsyncGenerator<string> {
  const keys = `"detailColumns":${JSON.stringify(columns.all)}`;
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const lines: string[] = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) {
      const [, comma, record] = RECORD_LINE.exec(line) ?? [];
      yield `${record ? comma + JSON.stringify(columns.settled(JSON.parse(record))) : line.replace(DETAIL_COLUMNS, () => keys)}\n`;
    }
  }
  yield rest;
}

/** For one list in JSON or NDJSON. */
export function settlingDetails(layout: OutputLayout): OutputLayout {
  const columns = new DetailColumns();
  return {
    ...layout,
    list(source, options) {
      const write = layout.list(source, options);
      return (step, mark) => {
        if ('page' in step) columns.add(step.page.regions);
        return write(step, mark);
      };
    },
    rewritten: (path) => withDetailColumns(path, columns),
  };
}
