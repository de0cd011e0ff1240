// What a worker thread can be asked to do. Each thread loads all that this file imports.
import type { ServedModel } from '../models.ts';
import { jsonLimit, type Payload } from '../payload.ts';
import { pageTooLarge } from '../problem.ts';
import { decompress } from './decompress.ts';
import { type ExtractionTask, runExtraction } from './extraction.ts';
import { tidyAfter } from './heap.ts';
import { ModelCache } from './model-cache.ts';
import { task } from './outcome.ts';

const MOST_MODELS = 32;
const models = new ModelCache(MOST_MODELS);

export const loadModel = task((model: ServedModel) => models.get(model).revision);

export const extractPage = task(
  (extraction: ExtractionTask) => {
    const started = performance.now();
    try {
      return runExtraction(extraction, models.get(extraction.model));
    } finally {
      tidyAfter(performance.now() - started);
    }
  },
  ({ body }) => body,
);

export const readRequest = task(
  async ({ json, maxPageBytes }: { json: Payload; maxPageBytes: number }) => {
    const bytes = decompress(json, jsonLimit(maxPageBytes), 'client');
    if (bytes === undefined) throw pageTooLarge(maxPageBytes);
    // The schemas bring zod, which most workers never need.
    const { extractRequestOf, parseJson } = await import('../extract-request.ts');
    return extractRequestOf(parseJson(bytes));
  },
  ({ page }) => page?.bytes,
);
