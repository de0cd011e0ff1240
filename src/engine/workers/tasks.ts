// What a worker thread can be asked to do. Each thread loads all that this file imports.

import { LRUCache } from 'lru-cache';
import type { Model } from '../../core/models/model.ts';
import { parseServed } from '../models.ts';
import { decompress } from '../pages/decompress.ts';
import { jsonLimit, type Payload } from '../pages/payload.ts';
import type { ServedModel } from '../served-model.ts';
import { type ExtractionTask, runExtraction } from './extraction.ts';
import { collectIfSlow } from './heap.ts';
import { task } from './outcome.ts';

const MOST_MODELS = 32;
const parsed = new LRUCache<string, Model, ServedModel>({
  max: MOST_MODELS,
  memoMethod: (_revision, _stale, { context }) => parseServed(context),
});
const modelOf = (served: ServedModel): Model => parsed.memo(served.revision, { context: served });

export const loadModel = task((model: ServedModel) => modelOf(model).revision);

export const extractPage = task(
  (extraction: ExtractionTask) => {
    const started = performance.now();
    try {
      return runExtraction(extraction, modelOf(extraction.model));
    } finally {
      collectIfSlow(performance.now() - started);
    }
  },
  ({ body }) => body,
);

export const readRequest = task(
  async ({ json, maxPageBytes }: { json: Payload; maxPageBytes: number }) => {
    const bytes = decompress(json, jsonLimit(maxPageBytes), 'client');
    // The schemas bring zod, which most workers never need.
    const { extractRequestOf, parseJson } = await import('../request.ts');
    return extractRequestOf(parseJson(bytes));
  },
  ({ page }) => page?.bytes,
);
