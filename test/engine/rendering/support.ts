import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { folderStorage } from '../../../src/engine/storage/storage.ts';
import { buildApp } from '../../../src/server/app.ts';
import { postJson, scratchFolder, testSettings } from '../../support/app.ts';
import { findProgram } from '../../support/programs.ts';
import { teas } from './site.ts';

/** Only the name is allowed, so the guard refuses a server that is addressed as 127.0.0.1. */
export const RENDERING = {
  SKOGA_BROWSER: findProgram('chromium'),
  SKOGA_FETCH_ALLOW: 'localhost',
  SKOGA_RENDER_TIMEOUT_MS: '80000',
};

export const html = (page) => (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page);
export const json = (value) => (response) =>
  response
    .writeHead(200, { 'content-type': 'application/json', 'access-control-allow-origin': '*' })
    .end(JSON.stringify(value));
export const redirect =
  (location, headers = {}) =>
  (response) =>
    response.writeHead(302, { location, ...headers }).end();

export const render = (app, url, options = {}) => postJson(app, { url, render: 'always', ...options });
export const titlesOf = (response) => {
  const { regions, detail } = response.json();
  return regions?.flatMap(({ records }) => records.map(({ title }) => title)) ?? detail;
};
export const names = (from, count = 6) => teas(from, count).map(({ name }) => name);

/** A site on loopback for the enclosing block, which notes what it is asked. Each WebSocket is sent `greeting`. */
export function notingSite(host = 'localhost') {
  const handlers = new Map();
  const sockets = new Set();
  const site = {
    origin: '',
    connections: 0,
    requests: [],
    greeting: JSON.stringify(teas(1)),
    asked: (path) => site.requests.filter(({ url }) => url.split('?')[0] === path),
    serve(handler, path = `/page-${handlers.size}`) {
      handlers.set(path, handler);
      return site.origin + path;
    },
  };
  const server = createServer((request, response) => {
    site.requests.push(request);
    (handlers.get(request.url.split('?')[0]) ?? ((response) => response.writeHead(404).end()))(response, request);
  });
  server.on('connection', (socket) => {
    site.connections++;
    sockets.add(socket.on('error', () => {}));
  });
  server.on('upgrade', (request, socket) => {
    site.requests.push(request);
    const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    const text = Buffer.from(site.greeting);
    socket.write(
      `HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    socket.write(Buffer.concat([Buffer.of(0x81, 126, text.length >> 8, text.length & 255), text]));
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.origin = `http://${host}:${server.address().port}`;
  });
  afterAll(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return site;
}

/** An app for the enclosing block whose settings are known only once its tests begin. */
export function lateApp(environment) {
  let app: ReturnType<typeof buildApp>;
  const folder = scratchFolder();
  beforeAll(async () => {
    const settings = testSettings({ ...RENDERING, SKOGA_DATA_DIR: folder, ...(await environment()) });
    app = buildApp({ settings, storage: folderStorage(settings) });
  });
  afterAll(async () => {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return { inject: (request) => app.inject(request) };
}

/** A Chromium that is free to reach loopback, as another's remote browser would be. */
export async function remoteBrowser(port = 0) {
  const profile = mkdtempSync(join(tmpdir(), 'skoga-browser-'));
  const flags = [
    ...['--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking'],
    '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--remote-debugging-port=${port}`,
    `--user-data-dir=${profile}`,
    'about:blank',
  ];
  const child = spawn(findProgram('chromium'), flags, { stdio: ['ignore', 'ignore', 'pipe'], detached: true });
  const closed = once(child, 'close');
  let log = '';
  const ws = await new Promise<string>((resolve) =>
    child.stderr.on('data', (chunk) => {
      log += chunk;
      const address = /listening on (ws:\S+)\n/.exec(log)?.[1];
      if (address) resolve(address);
    }),
  );
  const http = `http://${new URL(ws).host}`;
  return {
    ws,
    http,
    pages: async () => (await (await fetch(`${http}/json/list`)).json()).filter(({ url }) => url.startsWith('http')),
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
      await closed;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** The browsers that this process has started for rendering. */
export const ownBrowsers = () =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .split('\n')
    .filter((line) => line.includes('--remote-debugging-pipe'))
    .map((line) => line.trim().split(/\s+/, 2).map(Number))
    .filter(([, parent]) => parent === process.pid)
    .map(([pid]) => pid);
