// CSV and NDJSON. Each row of a list, and each among many pages, says which page it is from.
import { countRecords, INCOMPLETE, LIST_COLUMNS, type ServedAnswer } from '../../engine/answer.ts';
import { formatAnswer, ndjsonLines } from '../../engine/formats/answer-text.ts';
import { csvHeader, csvLines } from '../../engine/formats/csv.ts';
import { type FormatOptions, rowLayout } from '../../engine/formats/layout.ts';
import type { CommandOptions } from './flags.ts';
import { GrowingCsv } from './late-columns.ts';
import type { OutputLayout } from './output.ts';

const marked = (page: ServedAnswer, mark: string): ServedAnswer =>
  mark ? { ...page, url: (page.url ?? '') + mark } : page;

/** The latest row of a list waits until it is known whether that must be marked. */
function markedRows(text: (source: string, answer: ServedAnswer, options: FormatOptions) => string): OutputLayout {
  let waiting: ((mark: string) => string) | undefined;
  return {
    page: (source, answer, options, mark) => text(source, marked(answer, mark), options),
    list: (source, options) => (step, mark) => {
      if ('page' in step && countRecords(step.page) === 0) return '';
      const before = waiting?.(mark) ?? '';
      waiting = undefined;
      if ('end' in step) return before;
      // Every region keeps its place in both parts.
      const { page } = step;
      const last = page.regions.findLastIndex(({ records }) => records.length > 0);
      const most = page.regions.map((own, i) => (i === last ? { ...own, records: own.records.slice(0, -1) } : own));
      const rest = page.regions.map((own, i) => ({ ...own, records: i === last ? own.records.slice(-1) : [] }));
      waiting = (end) => text(source, marked({ ...page, regions: rest }, end), options);
      return before + text(source, { ...page, regions: most }, options);
    },
    end: () => waiting?.(INCOMPLETE) ?? '',
  };
}

export function rowsLayout(format: 'csv' | 'ndjson', run: CommandOptions, many: boolean): OutputLayout {
  if (!many && run.maxPages === undefined) return markedRows((_, answer) => formatAnswer(answer, format, run));
  if (format === 'ndjson') {
    return markedRows((source, answer, own) => ndjsonLines(answer, { source, pageUrl: answer.url }, rowLayout(own)));
  }
  const layout = rowLayout(run, LIST_COLUMNS);
  if (many || layout.data) {
    const rows = markedRows((source, answer) => csvLines(answer, layout, [source, answer.url]));
    return { ...rows, start: () => csvHeader(layout) };
  }
  const csv = new GrowingCsv(layout);
  const rows = markedRows((source, answer) => csv.lines(answer, [source, answer.url]));
  return { ...rows, start: () => csv.header(), rewritten: (path) => csv.widened(path) };
}
