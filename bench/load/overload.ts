// One worker is sent 2.5 times the pages that it can take, each with a short deadline. Its capacity is measured before
// and after every round, so that other work on the machine weighs on both sides of the ratio.
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, result } from '../measuring.ts';
import { table } from '../shapes.ts';
import { asHtml, asJson, type Post, type Service, startService } from './service.ts';

const LOAD = 2.5;
const DEADLINE_MS = 1000;
/** Where a page takes more of the deadline than this, as on a busy machine, the deadline grows. */
const LARGEST_PAGE_SHARE = 0.4;
/** A round's length, in deadlines. */
const ROUND_DEADLINES = 8;
const CAPACITY_MS = 2500;
const WARM_UP_ROUNDS = 2;
const SLOW_PAGE_ROWS = 2000;
const LEAST_SHARE = 0.8;
/** A prime, so that any few pages in a row come from all over the folder. */
const STRIDE = 7919;

type NextPost = (timeoutMs?: number) => Post;

const html = (page: Buffer, timeoutMs?: number): Post => ({
  ...asHtml(page),
  query: timeoutMs ? `?timeoutMs=${timeoutMs}` : '',
});

/** Takes the bytes of the page's JSON, since encoding it anew would take time from the service. */
const json = (page: Buffer, timeoutMs?: number): Post => ({
  type: 'application/json',
  body: timeoutMs ? Buffer.concat([page.subarray(0, -1), Buffer.from(`,"timeoutMs":${timeoutMs}}`)]) : page,
});

function inTurn(pages: readonly Buffer[], post: (page: Buffer, timeoutMs?: number) => Post): NextPost {
  let sent = 0;
  return (timeoutMs) => post(pages[(sent++ * STRIDE) % pages.length], timeoutMs);
}

/** Of good answers, a second. */
interface Rates {
  readonly pages: number;
  readonly bytes: number;
}

interface Exchange {
  readonly outcome: string;
  readonly ms: number;
  readonly bytes: number;
}

async function send(service: Service, post: Post): Promise<Exchange> {
  const sent = performance.now();
  return { outcome: await service.extract(post), ms: performance.now() - sent, bytes: post.body.length };
}

function ratesOf(exchanges: readonly Exchange[], started: number): Rates {
  const good = exchanges.filter(({ outcome }) => outcome === '200');
  const seconds = (performance.now() - started) / 1000;
  return { pages: good.length / seconds, bytes: good.reduce((sum, { bytes }) => sum + bytes, 0) / seconds };
}

/** With no deadline, and a page always waiting. */
async function capacity(service: Service, next: NextPost): Promise<Rates> {
  const started = performance.now();
  const exchanges: Exchange[] = [];
  const connection = async (): Promise<void> => {
    while (performance.now() - started < CAPACITY_MS) exchanges.push(await send(service, next()));
  };
  await Promise.all([connection(), connection()]);
  return ratesOf(exchanges, started);
}

/** Sends at a fixed rate, whatever comes back. The time runs to the last answer. */
async function flood(service: Service, next: NextPost, unloaded: Rates) {
  const deadlineMs = Math.round(Math.max(DEADLINE_MS, 1000 / unloaded.pages / LARGEST_PAGE_SHARE));
  const started = performance.now();
  const sent: Promise<Exchange>[] = [];
  for (let due = 0; due < ROUND_DEADLINES * deadlineMs; due += 1000 / (LOAD * unloaded.pages)) {
    const early = started + due - performance.now();
    if (early > 0) await sleep(early);
    sent.push(send(service, next(deadlineMs)));
  }
  const exchanges = await Promise.all(sent);
  return { deadlineMs, exchanges, ...ratesOf(exchanges, started) };
}

async function trial(name: string, next: NextPost, rounds: number): Promise<void> {
  const service = await startService({ SKOGA_WORKERS: '1' });
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await capacity(service, next);
  const unloaded = [await capacity(service, next)];
  const floods: Awaited<ReturnType<typeof flood>>[] = [];
  for (let round = 0; round < rounds; round++) {
    floods.push(await flood(service, next, unloaded[round]));
    unloaded.push(await capacity(service, next));
  }
  const restarts = await service.metric('skoga_worker_restarts_total');
  await service.stop();

  const middle = <Key extends string>(rows: readonly Record<Key, number>[], key: Key, digits = 0): string =>
    median(rows.map((row) => row[key])).toFixed(digits);
  console.log(
    `${name}, timeoutMs=${middle(floods, 'deadlineMs')}: ${middle(unloaded, 'pages', 1)} a second unloaded, ${middle(floods, 'pages', 1)} overloaded, at a load average of ${loadavg()[0].toFixed(1)}`,
  );
  const exchanges = floods.flatMap((round) => round.exchanges);
  for (const outcome of new Set(exchanges.map((exchange) => exchange.outcome))) {
    const alike = exchanges.filter((exchange) => exchange.outcome === outcome);
    console.log(
      `  ${alike.length} × ${outcome}: at the median ${middle(alike, 'bytes')} bytes, after ${middle(alike, 'ms')} ms`,
    );
  }
  // A small page fits a deadline more often, which flatters the count of pages.
  const shares = (of: keyof Rates): number[] =>
    floods.map((rates, i) => (2 * rates[of]) / (unloaded[i][of] + unloaded[i + 1][of]));
  const [share, byRound] = [median(shares('pages')), shares('pages').map((value) => value.toFixed(2))];
  console.log(`  Share of the unloaded bytes a second: ${median(shares('bytes')).toFixed(2)}`);
  console.log(
    `  Share of the unloaded answers a second: ${share.toFixed(2)}, the median of ${byRound.join(', ')} (at least ${LEAST_SHARE}): ${result(share >= LEAST_SHARE)}`,
  );
  console.log(`  Worker restarts: ${restarts} (none): ${result(restarts === 0)}`);
}

export async function overload(pages: readonly Buffer[], rounds: number): Promise<void> {
  const inJson = pages.map((page) => asJson({ html: page.toString() }).body);
  console.log(`One worker at ${LOAD} times its capacity`);
  await trial('Real pages', inTurn(pages, html), rounds);
  await trial('Real pages in JSON', inTurn(inJson, json), rounds);
  await trial('Slow pages', inTurn([Buffer.from(table(SLOW_PAGE_ROWS, 10))], html), rounds);
}
