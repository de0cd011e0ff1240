// Serves the playground's own files, as the build left them.
import { readdir, readFile } from 'node:fs/promises';
import { extname, sep } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../../../engine/problem.ts';

/** A browser needs compiled code, also when this file runs from its source. */
const DIST = new URL('../../../../dist/', import.meta.url);
/** What the playground imports from outside its folder. */
const SHARED_MODULES = ['core/options.js', 'core/dom/page.js', 'core/dom/paths.js'];

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  // The samples are pages to extract, and never pages of this origin.
  '.html': 'text/plain',
};

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect', 'frame'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can become markup.
  "require-trusted-types-for 'script'",
].join('; ');

export async function fileRoutes(app: FastifyInstance): Promise<void> {
  const own = await readdir(new URL('playground/', DIST), { recursive: true }).catch(() => []);
  const served = new Set([...own.map((name) => `playground/${name.replaceAll(sep, '/')}`), ...SHARED_MODULES]);

  app.get('/', async (_request, reply) => {
    if (own.length === 0) throw new Problem('not-found', 'The playground has not been built. Run `npm run build`.');
    const page = await readFile(new URL('playground/index.html', DIST));
    return reply
      .type('text/html; charset=utf-8')
      .headers({ 'content-security-policy': POLICY, 'cache-control': 'no-cache' })
      .send(page);
  });

  app.get<{ Params: { '*': string } }>('/playground/files/*', async ({ params }, reply) => {
    const path = params['*'];
    const type = MEDIA_TYPES[extname(path)];
    if (!served.has(path) || type === undefined) throw new Problem('not-found', 'The playground has no such file.');
    const content = await readFile(new URL(path, DIST));
    return reply.type(`${type}; charset=utf-8`).header('cache-control', 'no-cache').send(content);
  });
}
