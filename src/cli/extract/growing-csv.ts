// The CSV of a list that is followed. Its header leaves with the first page, so the columns that later pages bring share
// one more, as JSON. A file is written again at the end, with a column for each.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import type { Answer, AnswerRecord } from '../../core/types.ts';
import { csvHeader, csvLines, csvText } from '../../engine/formats/csv.ts';
import type { RowLayout } from '../../engine/formats/layout.ts';
import { OutputFile } from '../output-file.ts';

/** No key of a page can be this. */
const LATER = '*';
const ROWS_A_WRITE = 500;

export class GrowingCsv {
  private readonly layout: RowLayout;
  private readonly firstKeys: string[] = [];
  private readonly laterKeys = new Set<string>();
  private hasRows = false;

  constructor(layout: RowLayout) {
    this.layout = layout;
  }

  header(): string {
    return csvHeader(this.withKeys());
  }

  lines(answer: Answer, lead: readonly (string | null)[]): string {
    if (!this.hasRows) this.firstKeys.push(...new Set(answer.regions.flatMap(({ columns }) => columns)));
    this.hasRows ||= answer.regions.length > 0;
    const regions = answer.regions.map((region) => ({
      ...region,
      records: region.records.map((record) => this.folded(record)),
    }));
    return csvLines({ regions }, this.withKeys(), lead);
  }

  /** Where it fails, the file stays as it is, which holds every value too. */
  async widen(path: string): Promise<void> {
    if (!(await stat(path)).isFile()) return;
    const { parse } = await import('csv-parse');
    const [file, keys] = [new OutputFile(path), [...this.laterKeys]];
    let [at, batch]: [number, string[][]] = [-1, []];
    try {
      for await (const cells of pipeline(createReadStream(path), parse({ bom: true }), () => {}) as AsyncIterable<
        string[]
      >) {
        if (at < 0) {
          at = cells.indexOf(`fields.${LATER}`);
          await file.write(csvHeader({ ...this.layout, keys: [...this.firstKeys, ...keys] }));
          continue;
        }
        const later = new Map<string, string>(Object.entries(JSON.parse(cells[at] || '{}')));
        batch.push(cells.toSpliced(at, 1, ...keys.map((key) => later.get(key) ?? '')));
        if (batch.length === ROWS_A_WRITE) await file.write(csvText(batch.splice(0)));
      }
      await file.write(csvText(batch));
    } catch (error) {
      await file.abandon(false);
      throw error;
    }
    await file.commit();
  }

  private withKeys(): RowLayout {
    return { ...this.layout, keys: [...this.firstKeys, LATER] };
  }

  private folded(record: AnswerRecord): AnswerRecord {
    const later = Object.entries(record.fields).filter(([key, text]) => text !== null && !this.firstKeys.includes(key));
    for (const [key] of later) this.laterKeys.add(key);
    if (later.length === 0) return record;
    return { ...record, fields: { ...record.fields, [LATER]: JSON.stringify(Object.fromEntries(later)) } };
  }
}
