import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { listPage, testSite, until } from '../support/app.ts';
import { SHORT_LIVED } from '../support/programs.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const env = { ...process.env, HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: 'info', SKOGA_WORKERS: '1' };

const boot = (cwd, settings = {}) =>
  spawnSync(process.execPath, [...SHORT_LIVED, 'dist/server/main.js'], {
    cwd,
    env: { ...env, ...settings },
    encoding: 'utf8',
    timeout: 60_000,
  });

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const [, address] = /listening at (http:[^"]+)/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error('The server ended without listening.');
}

test('npm start serves pages, and passes SIGTERM on for a clean stop', async () => {
  const server = spawn('npm', ['start'], { cwd: ROOT, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    const response = await fetch(`${await addressOf(server)}/extract`, {
      method: 'POST',
      headers: { 'content-type': 'text/html' },
      body: readFileSync(join(ROOT, 'test/fixtures/figures/nested-grid.html')),
    });
    expect((await response.json()).regions[0].records).toHaveLength(8);
  } finally {
    server.kill('SIGTERM');
  }
  expect(await exited).toEqual([0, null]);
});

describe('after SIGTERM', () => {
  /** A server that has been told to stop while a client is halfway through its page. */
  async function draining(settings) {
    const server = spawn(process.execPath, [...SHORT_LIVED, 'dist/server/main.js'], {
      cwd: ROOT,
      env: { ...env, SKOGA_REQUEST_TIMEOUT_MS: '3600000', ...settings },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(server, 'exit');
    const address = await addressOf(server);
    const upload = request(`${address}/extract`, { method: 'POST', headers: { 'content-type': 'text/html' } });
    const answered = once(upload, 'response').catch((error) => error);
    upload.write('<h1>Teas</h1>');
    await until(async () => (await (await fetch(`${address}/metrics`)).text()).includes('skoga_open_requests 1'));
    server.kill('SIGTERM');
    return { address, upload, answered, exited };
  }

  test('the service is not ready, refuses new pages, answers the one in progress and exits with 0', async () => {
    const { address, upload, answered, exited } = await draining({ SKOGA_DRAIN_TIMEOUT_MS: '100000' });
    await until(async () => (await fetch(`${address}/ready`)).status === 503);
    const late = await fetch(`${address}/extract`, {
      method: 'POST',
      headers: { 'content-type': 'text/html' },
      body: 'a',
    });
    const health = await fetch(`${address}/health`);
    upload.end(listPage());
    expect([late.status, late.headers.get('retry-after'), health.status]).toEqual([503, '1', 200]);
    expect((await json((await answered)[0])).regions[0].records).toHaveLength(5);
    expect(await exited).toEqual([0, null]);
  });

  test('a request that outlasts the drain is cut off', async () => {
    const { answered, exited } = await draining({ SKOGA_DRAIN_TIMEOUT_MS: '50' });
    expect(await answered).toMatchObject({ code: 'ECONNRESET' });
    expect(await exited).toEqual([0, null]);
  });
});

describe('a port that is taken', () => {
  const site = testSite();

  test('stops the boot', () => {
    expect(boot(ROOT, { PORT: String(site.port) })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('EADDRINUSE'),
    });
  });
});

test('a bad setting stops the boot with its name', () => {
  expect(boot(ROOT, { PORT: 'http' })).toMatchObject({
    status: 1,
    stderr: 'skoga cannot start. PORT must be a whole number from 0 to 65535.\n',
  });
});

test.each([
  ['damaged', (path) => truncateSync(path, 500)],
  ['missing', (path) => rmSync(path)],
])('a %s model file stops the boot with one line that names it', (_case, spoil) => {
  const copy = mkdtempSync(join(tmpdir(), 'skoga-'));
  try {
    for (const name of ['package.json', 'dist', 'weights'])
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    spoil(join(copy, 'weights/default.json'));
    expect(boot(copy)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^skoga cannot start\. Cannot load the model .*default\.json: .+\n$/),
    });
  } finally {
    rmSync(copy, { recursive: true });
  }
});
