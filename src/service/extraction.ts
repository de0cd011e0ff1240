// All the computing that a request needs: decode, extract, serialise. It knows nothing of HTTP.
import { extract } from '../core/extract.ts';
import type { Limits } from '../core/page/limits.ts';
import type { Model } from '../core/skoga/model.ts';
import { type PageSource, pageText } from './page-text.ts';

/** Plain data, which survives a structured clone. */
export interface ExtractionTask {
  readonly page: PageSource;
  readonly url: string | null;
  readonly modelName: string;
  readonly include: readonly ('html' | 'labels')[];
  readonly limits: Limits;
}

/** The answer's JSON. */
export function runExtraction({ page, url, modelName, include, limits }: ExtractionTask, model: Model): string {
  const answer = extract(pageText(page), { model, limits, include });
  return JSON.stringify({ url, model: modelName, revision: model.revision, ...answer });
}
