import { types } from 'node:util';
import { extract as runPipeline } from '../core/extract.ts';
import { Refusal } from '../core/refusal.ts';
import type { Answer as Findings } from '../core/types.ts';
import { checkedText, pageText } from '../engine/pages/page-text.ts';
import { weightsOf } from './model.ts';
import { checkOptions, type ExtractOptions } from './options.ts';

/** What POST /extract answers. */
export interface Answer extends Findings {
  url: string | null;
  model: string;
  revision: string;
}

function textOf(page: unknown, charset: string | undefined): string {
  if (typeof page === 'string') return checkedText(page, 'client');
  if (!types.isUint8Array(page)) {
    throw new Refusal('invalid-request', 'The page must be its HTML, as a string or as bytes.');
  }
  return pageText(page, charset, 'client');
}

/**
 * Finds the records of a page, on the calling thread. A page with none has no regions.
 * Throws a `Refusal` for a wrong option, and for a page that is empty, not HTML, or past the limits.
 */
export function extract(html: string | Uint8Array, options: ExtractOptions = {}): Answer {
  const { model, charset, maxNodes, maxDepth, now = new Date().toISOString(), ...asked } = checkOptions(options);
  if (typeof html === 'string' && /^https?:\/\/\S+$/i.test(html)) {
    throw new Refusal('invalid-request', 'This is an address. Fetch the page, and call extract(html, { url }).');
  }
  const weights = weightsOf(model);
  return {
    url: asked.url ?? null,
    model: model?.name ?? 'default',
    revision: weights.revision,
    ...runPipeline(textOf(html, charset), { ...asked, now, model: weights, limits: { maxNodes, maxDepth } }),
  };
}
