// The playground. What lies under /playground/ serves that page alone, and is no part of the API.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { validate } from '../../../engine/checks.ts';
import { Problem } from '../../../engine/problem.ts';
import type { Services } from '../../http/intake.ts';
import { requireAdminKey, requireApiKey } from '../../http/keys.ts';
import { followRoute, pageRoutes } from './pages.ts';

/** A browser needs compiled code, also when this file runs from its source. */
const DIST = new URL('../../../../dist/', import.meta.url);
/** Its own files, as the build left them, and the modules that it shares with the service. */
const SERVED = /^(?:(?:playground|core|engine\/formats)(?:\/[\w-]+)+|engine\/answer)\.[a-z]+$/;
/** The import map of index.html names it. */
const CSV_LIBRARY = createRequire(import.meta.url).resolve('csv-stringify/browser/esm/sync');

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  // The samples are pages to extract, and never pages of this origin.
  '.html': 'text/plain',
};

/** An import map can only be inline, so the policy names it by its hash. A parser reads every line end as LF. */
function pagePolicy(page: string): string {
  const importMap = /<script type="importmap">(.*?)<\/script>/s.exec(page)?.[1] ?? '';
  return [
    "default-src 'none'",
    `script-src 'self' 'sha256-${createHash('sha256').update(importMap.replaceAll('\r', '')).digest('base64')}'`,
    ...['style', 'img', 'connect', 'frame'].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    // No string can become markup.
    "require-trusted-types-for 'script'",
  ].join('; ');
}

function fileRoutes(app: FastifyInstance): void {
  const read = (file: string | URL | false, lack: string): Promise<string> =>
    readFile(file || '', 'utf8').catch(() => Promise.reject(new Problem('not-found', lack)));

  app.get('/', async (_request, reply) => {
    const page = await read(
      new URL('playground/index.html', DIST),
      'The playground has not been built. Run `npm run build`.',
    );
    return reply
      .type('text/html; charset=utf-8')
      .headers({ 'content-security-policy': pagePolicy(page), 'cache-control': 'no-cache' })
      .send(page);
  });

  app.get<{ Params: { '*': string } }>('/playground/files/*', async ({ params }, reply) => {
    const path = params['*'];
    const type = MEDIA_TYPES[extname(path)];
    const file =
      path === 'csv-stringify.js' ? CSV_LIBRARY : type !== undefined && SERVED.test(path) && new URL(path, DIST);
    const content = await read(file, 'The playground has no such file.');
    return reply.type(`${type}; charset=utf-8`).header('cache-control', 'no-cache').send(content);
  });
}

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

function framePolicy(origins: readonly string[]): string {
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

/** The empty document that the playground draws an untrusted page into. Its headers say what that page may do. */
function frameRoute(app: FastifyInstance): void {
  app.get('/playground/frame', async ({ query }, reply) => {
    const { mode, origins } = validate(querySchema, query);
    return reply
      .type('text/html; charset=utf-8')
      .headers({
        'content-security-policy': framePolicy(origins),
        'referrer-policy': 'no-referrer',
        'x-dns-prefetch-control': 'off',
      })
      .send(mode === 'quirks' ? '<html></html>' : '<!doctype html>');
  });
}

/** What a request's key is good for, so that the playground can try a key before it keeps it. */
function accessRoute(app: FastifyInstance, { settings }: Services): void {
  const [extracting, training] = [requireApiKey(settings), requireAdminKey(settings)];
  const [hasApiKey, hasAdminKey] = [settings.apiKeys.length > 0, settings.adminKeys.length > 0];

  app.get('/playground/access', async (request, reply) => {
    const checks = await Promise.allSettled([extracting(request), training(request)]);
    const [extracts, trains] = checks.map(({ status }) => status === 'fulfilled');
    const key = hasAdminKey && trains ? 'admin' : hasApiKey && extracts ? 'api' : null;
    reply.header('cache-control', 'no-store');
    return { key, hasApiKey, hasAdminKey, renders: extracts && settings.browser !== undefined };
  });
}

export async function playgroundRoutes(app: FastifyInstance, services: Services): Promise<void> {
  fileRoutes(app);
  frameRoute(app);
  accessRoute(app, services);
  pageRoutes(app, services);
  followRoute(app, services);
}
