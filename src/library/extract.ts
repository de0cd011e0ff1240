import { types } from 'node:util';
import { extract as runPipeline } from '../core/extract.ts';
import { Refusal } from '../core/refusal.ts';
import { type ServedAnswer, servedAnswer } from '../engine/answer.ts';
import { checkedText, pageText } from '../engine/pages/page-text.ts';
import { withoutPassword } from '../engine/request.ts';
import { DEFAULT_MODEL_NAME } from '../engine/served-model.ts';
import { weightsOf } from './model.ts';
import { checkOptions, type LibraryOptions } from './options.ts';
import type { AnswerWith, DataOf, ZodSchema } from './schema.ts';

function textOf(page: unknown, charset: string | undefined): string {
  if (typeof page === 'string') return checkedText(page, 'client');
  if (!types.isUint8Array(page)) {
    throw new Refusal('invalid-request', 'The page must be its HTML, as a string or as bytes.');
  }
  return pageText(page, undefined, 'client', charset);
}

/**
 * Finds the records of a page, on the calling thread. A page with none has no regions.
 * Throws a `Refusal` for a wrong option, and for a page that is empty, not HTML, or past the limits.
 */
export function extract<Input>(
  html: string | Uint8Array,
  options: LibraryOptions & { readonly schema: ZodSchema<Input> },
): AnswerWith<DataOf<Input>>;
export function extract(html: string | Uint8Array, options?: LibraryOptions): ServedAnswer;
export function extract(html: string | Uint8Array, options: LibraryOptions = {}): ServedAnswer {
  const { model, charset, maxNodes, maxDepth, now = new Date().toISOString(), ...asked } = checkOptions(options);
  if (typeof html === 'string' && /^https?:\/\/\S+$/i.test(html)) {
    throw new Refusal('invalid-request', 'This is an address. Fetch the page, and call extract(html, { url }).');
  }
  const weights = weightsOf(model);
  const limits = { maxNodes, maxDepth };
  const url = asked.url && withoutPassword(asked.url);
  const answer = runPipeline(textOf(html, charset), { ...asked, url, now, model: weights, limits });
  return servedAnswer(answer, { url }, model ?? { name: DEFAULT_MODEL_NAME, revision: weights.revision });
}
