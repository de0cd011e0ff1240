// Results as text. One page, or one list, is written as POST /extract answers it. Each row of a list, and each among many
// pages, says which page it is from.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import type { Options } from '../../core/options.ts';
import type { Answer, AnswerRecord } from '../../core/types.ts';
import { countRecords, INCOMPLETE, LIST_COLUMNS, type ServedAnswer } from '../../engine/answer.ts';
import { type ListStep, ListTotals } from '../../engine/following/steps.ts';
import { formatAnswer, ndjsonLines } from '../../engine/formats/answer-text.ts';
import { csvHeader, csvLines, csvText } from '../../engine/formats/csv.ts';
import { type RowLayout, rowLayout } from '../../engine/formats/layout.ts';
import { hasFailed, type PageOutcome } from '../../engine/problem.ts';
import { OutputFile } from '../output-file.ts';
import type { OutputFormat } from './flags.ts';
import { tableOf } from './terminal-table.ts';

/** No key of a page can be this. */
const LATER = '*';
const ROWS_A_WRITE = 500;

/**
 * The CSV of a list that is followed. Its header leaves with the first page, so the columns that later pages bring share
 * one more, as JSON. A file is written again at the end, with a column for each.
 */
class GrowingCsv {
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

/** Called at its turn to be written. With `continues`, it belongs with the text before it. */
export type OutputPiece = () => { readonly text: string; readonly continues?: boolean };
/** `isIncomplete` comes with the end of a list that lacks records which the user asked for. */
type ListWriter = (step: ListStep, isIncomplete?: boolean) => ReturnType<OutputPiece>;

export interface OutputLayout {
  /** Asked for once the first text is known. */
  start?(): string;
  /** Stands between two inputs that have text. */
  readonly between?: string;
  /** Makes whole what has been written so far. */
  end?(): string;
  page(source: string, result: PageOutcome, options: Options, isIncomplete: boolean): string;
  list(source: string, options: Options): ListWriter;
  /** Given the file, once that is whole. */
  finish?(path: string): Promise<void>;
}

interface LayoutOptions {
  readonly format: OutputFormat;
  /** For a table, in cells. */
  readonly width: number;
}

type PageText = (source: string, answer: ServedAnswer, options: Options) => string;

/** For the formats that hold records alone, in which a list is its pages. */
function byPage(text: PageText): OutputLayout {
  return {
    page: (source, result, options) => (hasFailed(result) ? '' : text(source, result, options)),
    list: (source, options) => (step) => ({ text: 'page' in step ? text(source, step.page, options) : '' }),
  };
}

const marked = (page: ServedAnswer): ServedAnswer => ({ ...page, url: (page.url ?? '') + INCOMPLETE });

/** The page without its last record, and with that alone. Every region keeps its place in both. */
function splitAtLastRecord(page: ServedAnswer): [ServedAnswer, ServedAnswer] {
  const { regions } = page;
  const last = regions.findLastIndex(({ records }) => records.length > 0);
  const most = regions.map((region, i) => (i === last ? { ...region, records: region.records.slice(0, -1) } : region));
  const rest = regions.map((region, i) => ({ ...region, records: i === last ? region.records.slice(-1) : [] }));
  return [
    { ...page, regions: most },
    { ...page, regions: rest },
  ];
}

/** For rows that have a `pageUrl`. The latest row of a list waits until it is known whether that must be marked. */
function markedRows(text: PageText): OutputLayout {
  let waiting: ((isIncomplete: boolean) => string) | undefined;
  return {
    page: (source, result, options, isIncomplete) =>
      hasFailed(result) ? '' : text(source, isIncomplete ? marked(result) : result, options),
    list:
      (source, options) =>
      (step, isIncomplete = false) => {
        if ('page' in step && countRecords(step.page) === 0) return { text: '' };
        const before = waiting?.(isIncomplete) ?? '';
        waiting = undefined;
        if ('end' in step) return { text: before };
        const [most, last] = splitAtLastRecord(step.page);
        waiting = (mark) => text(source, mark ? marked(last) : last, options);
        return { text: before + text(source, most, options) };
      },
    end: () => waiting?.(true) ?? '',
  };
}

function jsonLayout(many: boolean): OutputLayout {
  /** Of the list whose regions are being written. */
  let open: ListTotals | undefined;
  const closing = (): string => (open ? `],${JSON.stringify(open).slice(1)}${many ? '' : '\n'}` : '');
  return {
    start: () => (many ? '[\n' : ''),
    between: ',\n',
    end: () => closing() + (many ? '\n]\n' : ''),
    page(source, result) {
      if (many) return JSON.stringify(hasFailed(result) ? { source, problem: result } : { source, ...result });
      return hasFailed(result) ? '' : `${formatAnswer(result, 'json')}\n`;
    },
    list(source) {
      let hasRegions = false;
      return (step) => {
        const continues = open !== undefined;
        open ??= new ListTotals();
        open.add(step);
        if ('end' in step) {
          const text = closing();
          open = undefined;
          return { text, continues };
        }
        const { url, model, revision, regions } = step.page;
        const head = JSON.stringify({ source: many ? source : undefined, url, model, revision }).slice(0, -1);
        const before = !continues ? `${head},"regions":[` : hasRegions && regions.length > 0 ? ',' : '';
        hasRegions ||= regions.length > 0;
        return { text: before + JSON.stringify(regions).slice(1, -1), continues };
      };
    },
  };
}

export function layoutOf(
  { format, width }: LayoutOptions,
  run: Options & { readonly maxPages?: number },
  many: boolean,
): OutputLayout {
  if (format === 'json') return jsonLayout(many);
  if (format === 'table') {
    const tables = byPage((_, answer) => tableOf(answer.url as string, { ...answer, nextPage: null }, width));
    return { ...byPage((source, answer) => tableOf(source, answer, width)), list: tables.list, between: '\n' };
  }
  if (!many && run.maxPages === undefined) return byPage((_, answer) => formatAnswer(answer, format, run));
  if (format === 'ndjson') {
    return markedRows((source, answer, own) =>
      ndjsonLines(answer, { source, pageUrl: answer.url }, rowLayout(own, LIST_COLUMNS)),
    );
  }
  const layout = rowLayout(run, LIST_COLUMNS);
  if (many || layout.data) {
    return {
      ...markedRows((source, answer) => csvLines(answer, layout, [source, answer.url])),
      start: () => csvHeader(layout),
    };
  }
  const csv = new GrowingCsv(layout);
  return {
    ...markedRows((source, answer) => csv.lines(answer, [source, answer.url])),
    start: () => csv.header(),
    finish: (path) => csv.widen(path),
  };
}
