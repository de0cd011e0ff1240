// npm run bench -- train-load [FOLDER] [--quick]
// The 95th percentile of /extract while training jobs run without a break, against the same service with none.
// These are times on the clock, so they need a quiet machine.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { asHtml, inParallel, readPages, startService } from './load/service.ts';
import { median, result } from './measuring.ts';

const PAGES_A_JOB = 20;
const POLL_MS = 100;
const WARM_UP_ROUNDS = 1;
/** One request at a time, and enough at once to keep every worker busy. */
const LOADS = [1, 2 * availableParallelism()];

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const folder = positionals[0] ?? '../shared/corpus/dev';
const posts = readPages(folder, values.quick ? 3 : 1).map(asHtml);

/** Labelled pages from all over the folder. */
function examplesIn(folder: string): object[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  const labelled = files
    .sort()
    .map((file) => ({ path: join(folder, file), ...JSON.parse(readFileSync(join(folder, file), 'utf8')) }))
    .filter(({ regions }) => regions?.length > 0);
  const every = Math.ceil(labelled.length / PAGES_A_JOB);
  return labelled
    .filter((_, i) => i % every === 0)
    .map(({ path, regions, optional }) => {
      const html = gunzipSync(readFileSync(path.replace(/json$/, 'html.gz'))).toString();
      return { html, regions, optional };
    });
}

const examples = examplesIn(folder);
const jobBody = Buffer.from(JSON.stringify({ name: 'bench', examples }));
const dataDir = mkdtempSync(join(tmpdir(), 'skoga-bench-'));
process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
const service = await startService({ SKOGA_DATA_DIR: dataDir });

async function job(method: string, path: string, body?: Buffer): Promise<{ id: string; status: string }> {
  const headers = body && { 'content-type': 'application/json' };
  const response = await fetch(`${service.origin}/train${path}`, { method, headers, body });
  const answer = (await response.json()) as { id: string; status: string };
  if (!response.ok || answer.status === 'failed') throw new Error(`Training failed: ${JSON.stringify(answer)}`);
  return answer;
}

/** One job always waits behind the one that runs. The checks of those that are sent meanwhile count as load too. */
async function whileTraining<Value>(work: () => Promise<Value>): Promise<Value> {
  const submit = async (): Promise<string> => (await job('POST', '', jobBody)).id;
  const open = [await submit(), await submit()];
  let working = true;
  const feed = async (): Promise<void> => {
    for (; working; await sleep(POLL_MS)) {
      if ((await job('GET', `/${open[0]}`)).status === 'done') open.splice(0, 2, open[1], await submit());
    }
  };
  const stop = (): void => {
    working = false;
  };
  const [value] = await Promise.all([work().finally(stop), feed()]);
  while ((await service.metric('skoga_train_open_jobs')) > 0) await sleep(POLL_MS);
  return value;
}

async function p95(connections: number): Promise<number> {
  const times: number[] = [];
  await inParallel(connections, posts.length, async (i) => {
    const started = performance.now();
    const outcome = await service.extract(posts[i]);
    if (outcome !== '200') throw new Error(`Page ${i} got ${outcome}.`);
    times.push(performance.now() - started);
  });
  return times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)];
}

async function p95s(): Promise<number[]> {
  const found: number[] = [];
  for (const connections of LOADS) found.push(await p95(connections));
  return found;
}

const rounds: { idle: number[]; busy: number[] }[] = [];
for (let i = 0; i < WARM_UP_ROUNDS + (values.quick ? 3 : 5); i++) {
  rounds.push({ idle: await p95s(), busy: await whileTraining(p95s) });
}
rounds.splice(0, WARM_UP_ROUNDS);
const jobs = await service.metric('skoga_train_duration_seconds_count');
const jobSeconds = (await service.metric('skoga_train_duration_seconds_sum')) / jobs;
await service.stop();

console.log(`${posts.length} pages, the median of ${rounds.length} rounds after ${WARM_UP_ROUNDS} to warm up`);
console.log(`${jobs} jobs of ${examples.length} pages ran, for ${jobSeconds.toFixed(1)} s each`);
for (const [load, connections] of LOADS.entries()) {
  const ms = (side: 'idle' | 'busy'): string => median(rounds.map((round) => round[side][load])).toFixed(1);
  const ratio = median(rounds.map(({ idle, busy }) => busy[load] / idle[load]));
  console.log(
    `p95 with ${connections} at a time: ${ms('idle')} ms without a job, ${ms('busy')} ms with one, ${ratio.toFixed(2)} times (at most 2): ${result(ratio <= 2)}`,
  );
}
