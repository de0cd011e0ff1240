// The empty document that the playground draws an untrusted page into. Its headers say what that page may do.
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { validate } from '../../../engine/checks.ts';

/** No wildcard, and nothing that could end a policy's directive. */
const ORIGIN = /^https?:\/\/[a-z0-9.-]+(:\d+)?$/;

const querySchema = z.strictObject({
  /** Old pages are laid out in quirks mode, which only a document without a doctype has. */
  mode: z.enum(['standards', 'quirks'], 'must be "standards" or "quirks"'),
  /** Where styles, fonts and pictures may come from. */
  origins: z
    .string('must be given once')
    .transform((list) => list.split(' ').filter(Boolean))
    .refine((origins) => origins.every((origin) => ORIGIN.test(origin)), 'must be origins, with spaces between'),
});

function policyFor(origins: readonly string[]): string {
  const sources = ['data:', ...origins].join(' ');
  return [
    // No scripts, forms, popups or refreshes. The playground may reach in, since nothing in here can reach out.
    'sandbox allow-same-origin',
    "default-src 'none'",
    `style-src 'unsafe-inline' ${sources}`,
    `img-src ${sources}`,
    `font-src ${sources}`,
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join('; ');
}

export function frameRoute(app: FastifyInstance): void {
  app.get('/playground/frame', async ({ query }, reply) => {
    const { mode, origins } = validate(querySchema, query);
    return reply
      .type('text/html; charset=utf-8')
      .headers({
        'content-security-policy': policyFor(origins),
        'referrer-policy': 'no-referrer',
        'x-dns-prefetch-control': 'off',
      })
      .send(mode === 'quirks' ? '<html></html>' : '<!doctype html>');
  });
}
