// Results as text. One page is written as POST /extract answers it. Among many, each row says which page it is from.
import { type CsvLayout, csvHeader, csvLines } from '../../engine/formats/csv.ts';
import { formatAnswer } from '../../engine/formats/index.ts';
import { ndjsonLines } from '../../engine/formats/ndjson.ts';
import { hasFailed, type PageOutcome } from '../../engine/outcome.ts';
import type { OutputFormat } from './flags.ts';
import { tableOf } from './table.ts';

export interface OutputLayout {
  readonly start?: string;
  /** Stands between two pages that have text. */
  readonly between?: string;
  readonly end?: string;
  page(source: string, result: PageOutcome): string;
}

export interface LayoutOptions {
  readonly many: boolean;
  /** Whether records have their markup. */
  readonly html: boolean;
  /** For a table, in cells. */
  readonly width: number;
}

const JSON_ARRAY: OutputLayout = {
  start: '[\n',
  between: ',\n',
  end: '\n]\n',
  page: (source, result) => JSON.stringify(hasFailed(result) ? { source, problem: result } : { source, ...result }),
};

export function layoutOf(format: OutputFormat, { many, html, width }: LayoutOptions): OutputLayout {
  if (format === 'json' && many) return JSON_ARRAY;
  const csv: CsvLayout = { lead: ['source', 'pageUrl'], html };
  return {
    start: format === 'csv' && many ? csvHeader(csv) : undefined,
    between: format === 'table' ? '\n' : undefined,
    page(source, result) {
      if (hasFailed(result)) return '';
      if (format === 'table') return tableOf(source, result, width);
      if (!many) return formatAnswer(result, format) + (format === 'json' ? '\n' : '');
      const pageUrl = result.url;
      return format === 'csv' ? csvLines(result, csv, [source, pageUrl]) : ndjsonLines(result, { source, pageUrl });
    },
  };
}
