// An answer as the text that a client receives.
import type { Answer } from '../../core/types.ts';
import { csvHeader, csvLayout, csvLines } from './csv.ts';
import { jsonPieces } from './json.ts';
import { ndjsonLines } from './ndjson.ts';

export { type CsvLayout, csvHeader, csvLayout, csvLines } from './csv.ts';
export { ndjsonLines } from './ndjson.ts';

export const FORMATS = ['json', 'ndjson', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export const CONTENT_TYPES: Readonly<Record<Format, string>> = {
  json: 'application/json; charset=utf-8',
  ndjson: 'application/x-ndjson; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
};

/** JSON keeps whatever keys the answer carries beside its own. The other formats hold the records alone. */
export function answerPieces(answer: Answer, format: Format): Iterable<string> {
  if (format === 'json') return jsonPieces(answer);
  if (format === 'ndjson') return [ndjsonLines(answer)];
  const layout = csvLayout(answer);
  return [csvHeader(layout), csvLines(answer, layout)];
}

export function formatAnswer<Whole extends Answer>(answer: Whole, format: Format): string {
  return [...answerPieces(answer, format)].join('');
}
