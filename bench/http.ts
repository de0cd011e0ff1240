// npm run bench -- http [FOLDER] [--quick]
// The service over loopback: one request at a time against `cheerio.load`, two workers against one, start and rest.
// These are times on the clock, so they need a quiet machine.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { load } from 'cheerio';
import { collectGarbage } from '../dist/engine/workers/heap.js';
import { asHtml, asJson, inParallel, type Post, readPages, type Service, startService } from './load/service.ts';
import { median, result } from './measuring.ts';
import { table } from './shapes.ts';

const CONNECTIONS = 8;
const REST_MS = 2000;
const WARM_UP_ROUNDS = 2;

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const pages = readPages(positionals[0] ?? '../shared/corpus/dev', values.quick ? 5 : 1);
const texts = pages.map(String);
const posted = pages.map(asHtml);
const inJson = texts.map((html) => asJson({ html }));

async function msAPage(work: () => unknown): Promise<number> {
  collectGarbage();
  const started = performance.now();
  await work();
  return (performance.now() - started) / pages.length;
}

const send = (service: Service, posts: readonly Post[], connections: number): Promise<number> =>
  msAPage(() =>
    inParallel(connections, posts.length, async (i) => {
      const outcome = await service.extract(posts[i]);
      if (outcome !== '200') throw new Error(`Page ${i} got ${outcome}.`);
    }),
  );

const two = await startService({ SKOGA_WORKERS: '2' });
await sleep(REST_MS);
const idleMb = (await two.metric('process_resident_memory_bytes')) / 1e6;
const one = await startService({ SKOGA_WORKERS: '1' });

const round = async () => ({
  baseline: await msAPage(() => {
    for (const html of texts) load(html);
  }),
  serial: await send(two, posted, 1),
  serialJson: await send(two, inJson, 1),
  oneWorker: await send(one, posted, CONNECTIONS),
  twoWorkers: await send(two, posted, CONNECTIONS),
});
type Round = Awaited<ReturnType<typeof round>>;

const rounds: Round[] = [];
for (let i = 0; i < WARM_UP_ROUNDS + (values.quick ? 3 : 5); i++) rounds.push(await round());
rounds.splice(0, WARM_UP_ROUNDS);
const ms = (name: keyof Round): number => median(rounds.map((times) => times[name]));
const ratio = (name: keyof Round, to: keyof Round): number => median(rounds.map((times) => times[name] / times[to]));
const perSecond = (name: keyof Round): string => (1000 / ms(name)).toFixed(0);

const ROWS = 50_000;
const tableStarted = performance.now();
const response = await fetch(`${two.origin}/extract`, {
  method: 'POST',
  headers: { 'content-type': 'text/html' },
  body: table(ROWS, 10),
});
const tableSeconds = (performance.now() - tableStarted) / 1000;
const { regions } = (await response.json()) as { regions?: { columns: string[]; records: unknown[] }[] };
const [rows, columns] = [regions?.[0]?.records.length ?? 0, regions?.[0]?.columns.length ?? 0];
await Promise.all([one.stop(), two.stop()]);

console.log(`${pages.length} pages, the median of ${rounds.length} rounds after ${WARM_UP_ROUNDS} to warm up`);
console.log(`cheerio.load: ${ms('baseline').toFixed(2)} ms a page`);
console.log(
  `One at a time as JSON: ${ms('serialJson').toFixed(2)} ms, ${ratio('serialJson', 'baseline').toFixed(2)} of cheerio.load`,
);
const [serial, gain] = [ratio('serial', 'baseline'), ratio('oneWorker', 'twoWorkers')];
const targets: [string, boolean][] = [
  [
    `One at a time as text/html: ${ms('serial').toFixed(2)} ms, ${serial.toFixed(2)} of cheerio.load (at most 1.1)`,
    serial <= 1.1,
  ],
  [
    `Pages a second: ${perSecond('oneWorker')} with one worker, ${perSecond('twoWorkers')} with two, ${gain.toFixed(2)} times (at least 1.5)`,
    gain >= 1.5,
  ],
  [`Ready after ${two.readyMs.toFixed(0)} ms (within 1500)`, two.readyMs <= 1500],
  [`Idle with two workers: ${idleMb.toFixed(0)} MB (under 200)`, idleMb < 200],
  [
    `A table of ${ROWS} × 10: status ${response.status}, ${rows} × ${columns} in ${tableSeconds.toFixed(1)} s`,
    rows === ROWS && columns === 10,
  ],
];
for (const [target, met] of targets) console.log(`${target}: ${result(met)}`);
