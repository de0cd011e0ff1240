// Redis and the built command as processes of their own, on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 20;
const LONGEST_WAIT_MS = 20 * 60_000;

export interface Process {
  readonly child: ChildProcess;
  /** What the awaited pattern matched in its output. */
  readonly said: string;
}

const children: ChildProcess[] = [];
const folder = mkdtempSync(join(tmpdir(), 'skoga-bench-'));
process.once('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, maxRetries: 3 });
});

/** Resolves when the output shows `ready`. The output is read on, as a log collector would. */
function start(program: string, args: string[], env: NodeJS.ProcessEnv, ready: RegExp): Promise<Process> {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  return new Promise((resolve, reject) => {
    let output = '';
    child.stdout.on('data', function watch(chunk) {
      output += chunk;
      const [said] = ready.exec(output) ?? [];
      if (said === undefined) return;
      child.stdout.off('data', watch).resume();
      resolve({ child, said });
    });
    child.once('error', reject).once('exit', () => reject(new Error(`${program} did not start.\n${output}`)));
  });
}

export async function stop({ child }: Process, signal: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit');
}

export async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** With an append-only file, as in deploy/. */
export function startRedis(port: number): Promise<Process> {
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--dir', folder, '--save', '', '--appendonly', 'yes'];
  return start('redis-server', args, {}, /Ready to accept connections/);
}

/** With one thread, and otherwise default settings. `said` is its origin. `core` keeps it to that core. */
export function startSkoga(command: 'serve' | 'worker', env: NodeJS.ProcessEnv, core?: number): Promise<Process> {
  const skoga = [process.execPath, 'dist/cli/main.js', command, '--port', '0', '--workers', '1'];
  const [program, ...args] = core === undefined ? skoga : ['taskset', '--cpu-list', String(core), ...skoga];
  return start(program, args, env, /(?<=listening at )http:[^"]+(?=")/);
}

export async function until(condition: () => Promise<boolean>): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Waited in vain for ${condition}`);
    await sleep(POLL_MS);
  }
}
