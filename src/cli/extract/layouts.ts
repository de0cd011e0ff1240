// Results as text. One page, or one list, is written as POST /extract answers it. Each row of a list, and each among many
// pages, says which page it is from.
import type { Options } from '../../core/options.ts';
import { DetailColumns } from '../../core/templates/items.ts';
import type { AnswerRegion } from '../../core/types.ts';
import { countRecords, INCOMPLETE, LIST_COLUMNS, type ServedAnswer } from '../../engine/answer.ts';
import { type ListStep, ListTotals } from '../../engine/following/steps.ts';
import { formatAnswer, ndjsonLines } from '../../engine/formats/answer-text.ts';
import { csvHeader, csvLines } from '../../engine/formats/csv.ts';
import { rowLayout } from '../../engine/formats/layout.ts';
import { hasFailed, type PageOutcome } from '../../engine/problem.ts';
import type { OutputFormat } from './flags.ts';
import { GrowingCsv, rewrite, withDetailColumns } from './late-columns.ts';
import { tableOf } from './terminal-table.ts';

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

/** Writes the regions of a list. One that comes in parts stays open: its records have a line each, and its other keys follow. */
class RegionWriter {
  private hasRegions = false;
  private open: { readonly place: number; readonly region: AnswerRegion } | undefined;

  add({ regions, waiting }: ServedAnswer): string {
    let text = '';
    for (const [place, region] of regions.entries()) {
      if (waiting !== undefined && region.records.length === 0) continue;
      const continues = this.open?.place === place;
      if (!continues) text += this.close();
      if (this.hasRegions) text += ',';
      this.hasRegions = true;
      if (waiting === undefined) {
        text += JSON.stringify(region);
        continue;
      }
      text += `${continues ? '' : '{"records":[\n'}${region.records.map((record) => `${JSON.stringify(record)}\n`).join(',')}`;
      this.open = { place, region };
    }
    return waiting ? text : text + this.close();
  }

  close(): string {
    const { open } = this;
    this.open = undefined;
    return open ? `],${JSON.stringify({ ...open.region, records: undefined }).slice(1)}` : '';
  }
}

function jsonLayout(many: boolean): OutputLayout {
  /** Of the list whose regions are being written. */
  let open: ListTotals | undefined;
  let regions = new RegionWriter();
  const closing = (): string => (open ? `${regions.close()}],${JSON.stringify(open).slice(1)}${many ? '' : '\n'}` : '');
  return {
    start: () => (many ? '[\n' : ''),
    between: ',\n',
    end: () => closing() + (many ? '\n]\n' : ''),
    page(source, result) {
      if (many) return JSON.stringify(hasFailed(result) ? { source, problem: result } : { source, ...result });
      return hasFailed(result) ? '' : `${formatAnswer(result, 'json')}\n`;
    },
    list(source) {
      return (step) => {
        const continues = open !== undefined;
        if (!continues) regions = new RegionWriter();
        open ??= new ListTotals();
        open.add(step);
        if ('end' in step) {
          const text = closing();
          open = undefined;
          return { text, continues };
        }
        const { url, model, revision } = step.page;
        const head = JSON.stringify({ source: many ? source : undefined, url, model, revision }).slice(0, -1);
        return { text: (continues ? '' : `${head},"regions":[`) + regions.add(step.page), continues };
      };
    },
  };
}

/** For one list in JSON or NDJSON. */
function settlingDetails(layout: OutputLayout): OutputLayout {
  const columns = new DetailColumns();
  return {
    ...layout,
    list(source, options) {
      const write = layout.list(source, options);
      return (step, isIncomplete) => {
        if ('page' in step) columns.add(step.page.regions);
        return write(step, isIncomplete);
      };
    },
    finish: (path) => rewrite(path, withDetailColumns(path, columns)),
  };
}

export function layoutOf(
  { format, width }: LayoutOptions,
  run: Options & { readonly maxPages?: number; readonly details?: boolean },
  many: boolean,
): OutputLayout {
  const hasDetails = run.details && !many;
  if (format === 'json') return hasDetails ? settlingDetails(jsonLayout(many)) : jsonLayout(many);
  if (format === 'table') {
    const tables = byPage((_, answer) => tableOf(answer.url as string, { ...answer, nextPage: null }, width));
    return { ...byPage((source, answer) => tableOf(source, answer, width)), list: tables.list, between: '\n' };
  }
  if (!many && run.maxPages === undefined) return byPage((_, answer) => formatAnswer(answer, format, run));
  const layout = rowLayout(run, LIST_COLUMNS);
  if (format === 'ndjson') {
    const lines = markedRows((source, answer, own) =>
      ndjsonLines(answer, { source, pageUrl: answer.url }, rowLayout(own, LIST_COLUMNS)),
    );
    return hasDetails && !layout.data ? settlingDetails(lines) : lines;
  }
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
    finish: (path) => rewrite(path, csv.widened(path)),
  };
}
