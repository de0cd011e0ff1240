// An answer as the text that a client receives.
import type { Answer } from '../core/answer.ts';
import { csvHeader, csvLayout, csvLines } from './csv.ts';
import { ndjsonLines } from './ndjson.ts';

export { type CsvLayout, csvHeader, csvLayout, csvLines } from './csv.ts';
export { jsonPieces } from './json.ts';
export { ndjsonLines } from './ndjson.ts';

export const FORMATS = ['json', 'ndjson', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export const CONTENT_TYPES: Readonly<Record<Format, string>> = {
  json: 'application/json; charset=utf-8',
  ndjson: 'application/x-ndjson; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
};

/** JSON keeps whatever keys the answer carries beside its own. The other formats hold the records alone. */
export function formatAnswer<Whole extends Answer>(answer: Whole, format: Format): string {
  if (format === 'json') return JSON.stringify(answer);
  if (format === 'ndjson') return ndjsonLines(answer);
  const layout = csvLayout(answer);
  return csvHeader(layout) + csvLines(answer, layout);
}
