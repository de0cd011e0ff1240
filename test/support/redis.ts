import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './programs.ts';

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/**
 * A real redis-server on loopback for the enclosing block, which belongs in `describeWith('redis-server')`. Its `url` is
 * known once the tests run. It keeps its port and its data (in an append-only file) when it is stopped and started.
 */
export function testRedis() {
  let folder: string;
  let server: ChildProcess | undefined;
  const redis = {
    port: 0,
    url: '',
    /** Resolves when it accepts commands. Does nothing if it runs. */
    async start() {
      if (server) return;
      const options = { port: redis.port, bind: '127.0.0.1', dir: folder, save: '', appendonly: 'yes' };
      const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
      server = spawn(findProgram('redis-server'), flags, { stdio: ['ignore', 'pipe', 'inherit'] });
      let log = '';
      await new Promise((resolve, reject) => {
        server.stdout.on('data', (chunk) => {
          log += chunk;
          if (log.includes('Ready to accept connections')) resolve();
        });
        server.once('exit', () => reject(new Error(`redis-server did not start:\n${log}`)));
      });
    },
    async stop(signal = 'SIGTERM') {
      const stopping = server;
      server = undefined;
      if (stopping?.kill(signal)) await once(stopping, 'exit');
    },
    async restart(signal = 'SIGTERM') {
      await redis.stop(signal);
      await redis.start();
    },
    /** Between these two, connections stay open and nothing answers, as when a network is cut. */
    freeze: () => server.kill('SIGSTOP'),
    thaw: () => server.kill('SIGCONT'),
  };
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'skoga-redis-'));
    redis.port = await freePort();
    redis.url = `redis://127.0.0.1:${redis.port}`;
    await redis.start();
  });
  afterAll(async () => {
    await redis.stop('SIGKILL');
    rmSync(folder, { recursive: true });
  });
  return redis;
}
