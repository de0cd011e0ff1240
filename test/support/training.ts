import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { formatModel } from '../../src/core/models/model-file.ts';
import { adapt } from '../../src/core/teaching/adapt.ts';
import { exampleFrom } from '../../src/core/teaching/examples/example-from.ts';
import { openStorage } from '../../src/engine/storage/storage.ts';
import { buildApp } from '../../src/server/app.ts';
import { scratchFolder, TEST_ENVIRONMENT, testSettings, until } from './app.ts';
import { describeWith, SHORT_LIVED } from './programs.ts';
import { testRedis } from './redis.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A shop's page. The default model finds its six cards, and not the four links in its sidebar. */
export function shopPage(name = 'Tea') {
  const card = (n) =>
    `<li class="card"><a href="/p/10${n}"><img src="${n}.jpg"></a><h3><a href="/p/10${n}">${name} of the garden ${n}</a></h3><b class="price">$${n}.50</b></li>`;
  const link = (n) => `<li><a href="/read/${n}">${name} story ${n}</a></li>`;
  return `<h1>${name}</h1><main><ul class="grid">${[1, 2, 3, 4, 5, 6].map(card).join('')}</ul></main>
    <aside><h4>Stories</h4><ul class="stories">${[1, 2, 3, 4].map(link).join('')}</ul></aside>`;
}

/** For a test that may have to wait for a lock to run out. In the others none does, however slow the machine. */
export const SHORT_LOCK = { SKOGA_TRAIN_LOCK_MS: '2000' };

export const CARDS = { html: shopPage(), records: 'li.card' };
export const STORIES = { html: shopPage(), records: '.stories li' };

/** A small model that finds the example's records, as its revision and the bytes of its file. */
export function modelOf({ html, ...spec }) {
  const model = adapt([exampleFrom(html, spec)], null);
  return { revision: model.revision, file: Buffer.from(formatModel(model)) };
}

/** Calls a service. An answer has the fields that `expectProblem` reads. */
export function clientOf(origin: string) {
  async function call(method: string, path: string, payload?, headers = {}) {
    const isRaw = payload === undefined || typeof payload === 'string' || payload instanceof Uint8Array;
    const response = await fetch(origin + path, {
      method,
      headers: payload === undefined ? headers : { 'content-type': 'application/json', ...headers },
      body: isRaw ? payload : JSON.stringify(payload),
    });
    const body = await response.text();
    return {
      statusCode: response.status,
      headers: Object.fromEntries(response.headers),
      body,
      json: () => JSON.parse(body),
    };
  }
  const client = {
    call,
    inject: (path) => call('GET', path),
    async submit(name, examples, fields = {}) {
      const response = await call('POST', '/train', { name, examples, ...fields });
      if (response.statusCode !== 202) throw new Error(response.body);
      return response.json().id;
    },
    job: async (id) => (await call('GET', `/train/${id}`)).json(),
    async ended(id) {
      await until(async () => (await client.job(id)).finishedAt);
      return client.job(id);
    },
    train: async (name, examples, fields = {}) => client.ended(await client.submit(name, examples, fields)),
    /** How many records the model finds on another page of the shop, or the code of the error. */
    async records(model) {
      const answer = (await call('POST', '/extract', { html: shopPage('Coffee'), model })).json();
      return answer.code ?? answer.regions.flatMap(({ records }) => records).length;
    },
  };
  return client;
}

/** A page that does not arrive until `release` is called, which keeps a job running. `asked` counts its requests. */
export function heldPage(site) {
  const waiting = [];
  let released = false;
  const send = (response) => response.setHeader('content-type', 'text/html').end(shopPage());
  const page = {
    asked: 0,
    /** Connections that are still open. */
    open: 0,
    example: {
      records: '.stories li',
      headers: { cookie: 'session=hush' },
      url: site.serve((response) => {
        page.asked++;
        page.open++;
        response.on('close', () => page.open--);
        released ? send(response) : waiting.push(response);
      }),
    },
    release() {
      released = true;
      for (const response of waiting) send(response);
    },
  };
  return page;
}

/** Starts services, in this process or in their own, on one store. Each test finds it empty, and its services are ended. */
function deploymentOf(storeSettings, empty) {
  let closers = [];
  let isShared = false;
  const environment = (own) => ({
    SKOGA_FETCH_ALLOW: '127.0.0.1',
    SKOGA_TRAIN_LOCK_MS: '3600000',
    SKOGA_REDIS_TIMEOUT_MS: '100000',
    ...storeSettings(),
    ...own,
  });
  async function clear() {
    await Promise.all(closers.map((close) => close()));
    closers = [];
    await empty();
  }
  afterEach(() => (isShared ? undefined : clear()));
  return {
    /** Apps that last for the enclosing block, since starting their threads costs most. Each test finds no model. */
    sharedApps(count: number) {
      const services = [];
      beforeAll(async () => {
        isShared = true;
        services.push(...(await Promise.all(Array.from({ length: count }, () => this.app()))));
      });
      afterEach(async () => {
        const [{ call }] = services;
        const { models } = (await call('GET', '/models')).json();
        for (const { name, readOnly } of models) if (!readOnly) await call('DELETE', `/models/${name}`);
      });
      afterAll(() => {
        isShared = false;
        return clear();
      });
      return services;
    },
    async storage(own = {}) {
      const storage = await openStorage(testSettings(environment(own)));
      closers.push(() => storage.close());
      return storage;
    },
    async app(own = {}, options = {}) {
      const settings = testSettings(environment(own));
      const app = buildApp({ settings, storage: await openStorage(settings), ...options });
      closers.push(() => app.close());
      return { app, ...clientOf(await app.listen({ port: 0, host: '127.0.0.1' })) };
    },
    /** A client of its own `skoga mcp`. */
    async mcp() {
      const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
      const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
      const client = new Client({ name: 'test', version: '0' });
      const command = { command: process.execPath, args: [...SHORT_LIVED, 'dist/cli/main.js', 'mcp'], cwd: ROOT };
      closers.push(() => client.close());
      await client.connect(new StdioClientTransport({ ...command, env: { ...TEST_ENVIRONMENT, ...environment() } }));
      return client;
    },
    /** `end` gives the exit code. `shell` is run first, for its limits. */
    async process(own = {}, shell = ':') {
      const env = { ...TEST_ENVIRONMENT, ...environment(own), PORT: '0', LOG_LEVEL: 'info' };
      const child = spawn(
        'sh',
        ['-c', `${shell}; exec "$0" ${SHORT_LIVED.join(' ')} dist/server/main.js`, process.execPath],
        {
          cwd: ROOT,
          env,
          stdio: ['ignore', 'pipe', 'inherit'],
        },
      );
      const exited = once(child, 'exit');
      const end = async (signal) => {
        child.kill(signal);
        return (await exited)[0];
      };
      closers.push(() => end('SIGKILL'));
      const log = [];
      const origin = await new Promise((resolve, reject) => {
        createInterface(child.stdout).on('line', (line) => {
          log.push(line);
          const [, address] = /listening at (http:[^"]+)/.exec(line) ?? [];
          if (address) resolve(address);
        });
        exited.then(() => reject(new Error('The service ended without listening.')));
      });
      return { end, log, signal: (signal) => child.kill(signal), ...clientOf(origin) };
    },
  };
}

/** For the enclosing block. `dump` gives all that is stored, by key, `spoil` writes over a model's index or file, and `lose` removes it. */
export function folderDeployment() {
  const folder = scratchFolder();
  const files = () => readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return {
    folder,
    ...deploymentOf(
      () => ({ SKOGA_DATA_DIR: folder }),
      () => rmSync(folder, { recursive: true, force: true }),
    ),
    dump: async () =>
      Object.fromEntries(files().map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'latin1')])),
    spoil: async (name, part, content) => writeFileSync(join(folder, 'models', name, `${part}.json`), content),
    lose: async (name, part) => rmSync(join(folder, 'models', name, `${part}.json`)),
  };
}

export function redisDeployment() {
  const redis = testRedis();
  async function withClient(work) {
    const client = new Redis(redis.url);
    try {
      return await work(client);
    } finally {
      client.disconnect();
    }
  }
  const strings = async (client) => {
    const keys = await client.keys('skoga:job:*');
    return Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await client.get(key)])));
  };
  return {
    redis,
    withClient,
    ...deploymentOf(
      () => ({ SKOGA_REDIS_URL: redis.url }),
      async () => {
        await redis.start();
        redis.thaw();
        await withClient((client) => client.flushall());
      },
    ),
    dump: () => withClient(strings),
    spoil: (name, part, content) => withClient((client) => client.hset(`skoga:model:${name}`, part, content)),
    lose: (name, part) => withClient((client) => client.hdel(`skoga:model:${name}`, part)),
  };
}

/** Runs one suite against both stores. */
export function describeEachStore(suite) {
  describe('in a folder', () => suite(folderDeployment()));
  describeWith('redis-server')('in Redis', () => suite(redisDeployment()));
}
