// What a worker thread can be asked to do. Each thread loads all that this file imports.

import { decompress } from '../pages/decompress.ts';
import { jsonLimit, type Payload } from '../pages/payload.ts';
import { pageTooLarge } from '../problem.ts';
import type { ServedModel } from '../served-model.ts';
import { type ExtractionTask, runExtraction } from './extraction.ts';
import { collectIfSlow } from './heap.ts';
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
      collectIfSlow(performance.now() - started);
    }
  },
  ({ body }) => body,
);

export const readRequest = task(
  async ({ json, maxPageBytes }: { json: Payload; maxPageBytes: number }) => {
    const bytes = decompress(json, jsonLimit(maxPageBytes), 'client');
    if (bytes === undefined) throw pageTooLarge(maxPageBytes);
    // The schemas bring zod, which most workers never need.
    const { extractRequestOf, parseJson } = await import('../request.ts');
    return extractRequestOf(parseJson(bytes));
  },
  ({ page }) => page?.bytes,
);
