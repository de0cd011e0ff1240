// Brings the two forms of POST /extract, JSON and a page with a query string, to one shape.
import type { FastifyRequest } from 'fastify';
import { PostedPage } from './body-parsers.ts';
import type { PageSource } from './page-text.ts';
import { Problem, pageTooLarge } from './problem.ts';
import { type ExtractFields, extractBodySchema, extractQuerySchema } from './schemas.ts';
import { validate } from './validate.ts';

export interface ExtractRequest extends ExtractFields {
  readonly page: PageSource;
}

export function readExtractRequest({ body, query }: FastifyRequest, maxPageBytes: number): ExtractRequest {
  if (body === undefined) {
    throw new Problem('invalid-request', 'The body is empty. Send a page as text/html, or JSON such as {"html": "…"}.');
  }
  if (body instanceof PostedPage) return { ...validate(extractQuerySchema, query), page: body };

  const [misplaced] = Object.keys(query as object);
  if (misplaced !== undefined) {
    throw new Problem('invalid-request', `"${misplaced}" is in the query string. With JSON, fields go in the body.`);
  }
  const { html, ...fields } = validate(extractBodySchema, body);
  if (Buffer.byteLength(html) > maxPageBytes) throw pageTooLarge(maxPageBytes);
  return { ...fields, page: html };
}
