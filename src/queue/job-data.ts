// A job's data: an /extract request in JSON, which may hold the page's bytes in place of its text.
import { z } from 'zod';
import { address, validate } from '../engine/checks.ts';
import { asBuffer } from '../engine/pages/payload.ts';
import { Problem } from '../engine/problem.ts';
import {
  checkJsonSize,
  type ExtractRequest,
  extractBodySchema,
  extractRequestOf,
  withoutPassword,
} from '../engine/request.ts';

const BASE64_ERROR = "must hold the page's bytes in base64";
const NAME_ERROR = 'must be a string of up to 100 characters';
/** Either alphabet, and line breaks. zod's own check decodes the text to see, and refuses both. */
const NOT_BASE64 = /[^\w+/=\r\n-]/;

const name = z.string(NAME_ERROR).max(100, NAME_ERROR).nullish();
const jobSchema = extractBodySchema.extend({
  htmlBase64: z
    .string(BASE64_ERROR)
    .refine((text) => !NOT_BASE64.test(text), BASE64_ERROR)
    .optional(),
  charset: name,
  contentEncoding: name,
});

/** Throws a `Problem`. */
export function requestOf(data: unknown): ExtractRequest {
  if (data instanceof Problem) throw data;
  const { htmlBase64, charset, contentEncoding, ...body } = validate(jobSchema, data);
  const hasText = body.html !== undefined || body.json !== undefined;
  if (htmlBase64 === undefined) {
    if (!contentEncoding && !(charset && hasText)) return extractRequestOf({ ...body, charset: charset || undefined });
    throw new Problem(
      'invalid-request',
      '"charset" and "contentEncoding" describe "htmlBase64". Send that, or neither.',
    );
  }
  if (hasText) throw new Problem('invalid-request', 'Send "htmlBase64", or else "html" or "json", not both.');
  // A copy, since small buffers share their memory.
  const bytes = new Uint8Array(Buffer.from(htmlBase64, 'base64'));
  return { ...body, page: { bytes, charset: charset ?? undefined, encoding: contentEncoding ?? undefined } };
}

/** Data that cannot be parsed gives its problem, for `requestOf` to throw. It quotes nothing, since it is stored. */
export function parseData(text: string): unknown {
  try {
    checkJsonSize(text);
    return JSON.parse(text);
  } catch (error) {
    return error instanceof Problem
      ? error
      : new Problem('invalid-request', "The job's data is not valid JSON. Mend it.");
  }
}

export function dataOf({ page, ...fields }: ExtractRequest): object {
  if (page === undefined) return fields;
  const { bytes, charset, encoding: contentEncoding } = page;
  const htmlBase64 = asBuffer(bytes).toString('base64');
  return { ...fields, htmlBase64, charset: fields.charset ?? charset, contentEncoding };
}

/** All that a finished job keeps of its data, whatever that was: which page it was for. */
export function keptOf(data: unknown): { url?: string } {
  const url = address.safeParse((data as { url?: unknown } | null)?.url).data;
  return url === undefined ? {} : { url: withoutPassword(url) };
}
