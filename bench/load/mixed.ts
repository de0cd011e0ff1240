// Real pages over 32 connections, with one request in 20 hostile, against two workers with default settings.
import { Worker } from 'node:worker_threads';
import { median, result } from '../measuring.ts';
import { hostileRequests, startSite } from './hostile.ts';
import { asHtml, asJson, inParallel, startService } from './service.ts';

const CONNECTIONS = 32;
const HOSTILE_EVERY = 20;
const SAMPLE_MS = 250;
const GOOD = 'good pages';
const OVERLOADED = '503 overloaded';
/** How much the memory of the last quarter may exceed that of the second, at the median. */
const FLAT = 1.15;

export async function mixedLoad(pages: readonly Buffer[], requests: number): Promise<void> {
  const site = await startSite(pages);
  const hostile = Object.entries(hostileRequests(site));
  // Each page is posted, posted as JSON, and fetched.
  const good = pages.flatMap((page, i) => [
    asHtml(page),
    asJson({ html: page.toString() }),
    asJson({ url: `${site.origin}/page/${i}` }),
  ]);

  const service = await startService({ SKOGA_WORKERS: '2', SKOGA_FETCH_ALLOW: '127.0.0.1' });
  const healthMs: number[] = [];
  const prober = new Worker(new URL('./prober.js', import.meta.url), { workerData: service.origin });
  prober.on('message', (ms) => healthMs.push(ms));
  const memoryMb: number[] = [];
  let sent = 0;
  const sampler = setInterval(async () => {
    // After the last request only dripping servers are left, and the quiet would flatter the figures.
    if (sent < requests) memoryMb.push((await service.metric('process_resident_memory_bytes')) / 1e6);
    else void prober.terminate();
  }, SAMPLE_MS);

  const outcomes = new Map([GOOD, ...hostile.map(([kind]) => kind)].map((kind) => [kind, new Map<string, number>()]));
  const started = performance.now();
  await inParallel(CONNECTIONS, requests, async (i) => {
    const [kind, { post }] =
      i % HOSTILE_EVERY === 0 ? hostile[(i / HOSTILE_EVERY) % hostile.length] : [GOOD, { post: good[i % good.length] }];
    sent++;
    const outcome = await service.extract(post).catch((error) => `no answer (${error.code})`);
    const counts = outcomes.get(kind) as Map<string, number>;
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  });
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampler);
  await prober.terminate();
  const restarts = await service.metric('skoga_worker_restarts_total');
  const exitCode = await service.stop();
  site.close();

  console.log(
    `${requests} requests over ${CONNECTIONS} connections in ${seconds.toFixed(0)} s, with ${restarts} worker restarts`,
  );
  for (const [kind, counts] of outcomes) {
    console.log(`  ${kind.padEnd(26)}${[...counts].map(([outcome, count]) => `${count} × ${outcome}`).join(', ')}`);
  }

  const onlyEndsIn = (kind: string, allowed: readonly string[]): boolean =>
    [...(outcomes.get(kind)?.keys() ?? [])].every((outcome) => outcome === OVERLOADED || allowed.includes(outcome));
  const served = (outcomes.get(GOOD)?.get('200') ?? 0) / (requests - Math.ceil(requests / HOSTILE_EVERY));
  const p99 = healthMs.toSorted((a, b) => a - b)[Math.floor(0.99 * healthMs.length)];
  const quarters = [0, 1, 2, 3].map((i) =>
    median(memoryMb.slice((i * memoryMb.length) / 4, ((i + 1) * memoryMb.length) / 4)),
  );
  const peak = memoryMb.reduce((a, b) => Math.max(a, b));
  const targets: [string, boolean][] = [
    [
      `Good pages served: ${(100 * served).toFixed(2)}% (at least 99%, the rest 503)`,
      served >= 0.99 && onlyEndsIn(GOOD, ['200']),
    ],
    ['Hostile requests end as stated', hostile.every(([kind, { outcomes }]) => onlyEndsIn(kind, outcomes))],
    [`One process throughout, exit code ${exitCode}`, exitCode === 0],
    [`/health at p99: ${p99.toFixed(1)} ms (under 100)`, p99 < 100],
    [`Peak memory: ${peak.toFixed(0)} MB (under 1000)`, peak < 1000],
    [
      `Median memory by quarter: ${quarters.map((mb) => mb.toFixed(0)).join(', ')} MB (the last at most ${FLAT} of the second)`,
      quarters[3] <= FLAT * quarters[1],
    ],
  ];
  for (const [target, met] of targets) console.log(`${target}: ${result(met)}`);
}
