import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '../../src/engine/settings.ts';
import { folderStorage } from '../../src/engine/storage/storage.ts';
import { buildApp } from '../../src/server/app.ts';

/** One thread, and deadlines that a crowded machine still meets. */
export const TEST_ENVIRONMENT = {
  LOG_LEVEL: 'silent',
  SKOGA_WORKERS: '1',
  SKOGA_EXTRACT_TIMEOUT_MS: '100000',
  SKOGA_FETCH_TIMEOUT_MS: '100000',
  SKOGA_REQUEST_TIMEOUT_MS: '100000',
};

export const testSettings = (environment = {}) => readSettings({ ...TEST_ENVIRONMENT, ...environment });

/** A path for a data folder, which nothing has made yet. */
export const scratchFolder = () => join(tmpdir(), `skoga-${randomUUID()}`);

/** The real app with the shipped model and a data folder of its own, closed after the tests of the enclosing block. Its workers run from dist. */
export function testApp(environment: Record<string, string> = {}, options = {}) {
  const folder = scratchFolder();
  const settings = testSettings({ SKOGA_DATA_DIR: folder, ...environment });
  const app = buildApp({ settings, storage: folderStorage(settings), ...options });
  afterAll(async () => {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return app;
}

/** The same on a loopback port. Its address is `app.listeningOrigin`. */
export function listeningApp(environment: Record<string, string> = {}, options = {}) {
  const app = testApp(environment, options);
  beforeAll(() => app.listen({ port: 0, host: '127.0.0.1' }));
  return app;
}

/** A site on loopback for the enclosing block. `serve` adds a page, and returns its address. */
export function testSite() {
  const handlers = new Map();
  const site = {
    port: 0,
    connections: 0,
    serve(handler, path = `/page-${handlers.size}`) {
      handlers.set(path, handler);
      return `http://127.0.0.1:${site.port}${path}`;
    },
  };
  const server = createServer((request, response) => handlers.get(request.url.split('?')[0])(response, request));
  server.on('connection', () => site.connections++);
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.port = server.address().port;
  });
  afterAll(() => {
    server.close();
    server.closeAllConnections();
  });
  return site;
}

/** A page with a list of five products, the first of which reads `NAME 1 $1.50`. */
export function listPage(name = 'Tea') {
  return `<ul>${[1, 2, 3, 4, 5].map((n) => `<li><a href="p${n}">${name} ${n}</a> <b>$${n}.50</b></li>`).join('')}</ul>`;
}

export const postJson = (app, payload, headers = {}) =>
  app.inject({ method: 'POST', url: '/extract', payload, headers });

/** The value of one series in /metrics, such as `skoga_problems_total{code="too-large"}`. */
export async function metric(app, series: string) {
  const lines = (await app.inject('/metrics')).body.split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}

/** Waits until the condition holds. The test's own time limit ends a wait that is in vain. */
export async function until(condition) {
  for (let ms = 10; !(await condition()); ms = Math.min(ms + 10, 100)) await sleep(ms, undefined, { ref: false });
}

export function expectProblem(response, status: number, code: string, detail: string, rest = {}) {
  expect(response.json()).toEqual({
    type: 'about:blank',
    title: expect.any(String),
    status,
    code,
    retryable: status >= 500,
    detail: expect.stringContaining(detail),
    ...rest,
  });
  expect(response.statusCode).toBe(status);
  expect(response.headers['content-type']).toMatch(/^application\/problem\+json/);
}
