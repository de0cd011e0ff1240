// All the computing that a request needs: decode, extract, serialise. It knows nothing of HTTP.
import { extract } from '../core/extract.ts';
import type { Options } from '../core/options.ts';
import type { Limits } from '../core/page/limits.ts';
import type { Model } from '../core/skoga/model.ts';
import { type PageSource, pageText } from './page-text.ts';

/** Plain data, which survives a structured clone. */
export interface ExtractionTask {
  readonly page: PageSource;
  readonly modelName: string;
  readonly options: Options;
  readonly limits: Limits;
}

/** The answer's JSON. */
export function runExtraction({ page, modelName, options, limits }: ExtractionTask, model: Model): string {
  const answer = extract(pageText(page), { ...options, model, limits });
  return JSON.stringify({ url: options.url ?? null, model: modelName, revision: model.revision, ...answer });
}
