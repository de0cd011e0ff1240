// An answer as the text that a client receives.
import type { Answer } from '../../core/types.ts';
import { csvHeader, csvLayout, csvLines } from './csv.ts';
import { jsonPieces } from './json.ts';
import type { Format } from './names.ts';
import { ndjsonLines } from './ndjson.ts';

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
