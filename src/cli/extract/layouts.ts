// Results as text. One page is written as POST /extract answers it. Among many, each row says which page it is from.
import { type CsvLayout, csvHeader, csvLines, formatAnswer, ndjsonLines } from '../../formats/index.ts';
import { isProblem, type PageResult } from '../../service/queue/result.ts';
import type { OutputFormat } from './flags.ts';
import { tableOf } from './table.ts';

export interface Layout {
  readonly start?: string;
  /** Stands between two pages that have text. */
  readonly between?: string;
  readonly end?: string;
  page(source: string, result: PageResult): string;
}

export interface LayoutOptions {
  readonly many: boolean;
  /** Whether records have their markup. */
  readonly html: boolean;
  /** For a table, in cells. */
  readonly width: number;
}

const JSON_ARRAY: Layout = {
  start: '[\n',
  between: ',\n',
  end: '\n]\n',
  page: (source, result) => JSON.stringify(isProblem(result) ? { source, problem: result } : { source, ...result }),
};

export function layoutOf(format: OutputFormat, { many, html, width }: LayoutOptions): Layout {
  if (format === 'json' && many) return JSON_ARRAY;
  const csv: CsvLayout = { lead: ['source', 'pageUrl'], html };
  return {
    start: format === 'csv' && many ? csvHeader(csv) : undefined,
    between: format === 'table' ? '\n' : undefined,
    page(source, result) {
      if (isProblem(result)) return '';
      if (format === 'table') return tableOf(source, result, width);
      if (!many) return formatAnswer(result, format) + (format === 'json' ? '\n' : '');
      const pageUrl = result.url;
      return format === 'csv' ? csvLines(result, csv, [source, pageUrl]) : ndjsonLines(result, { source, pageUrl });
    },
  };
}
