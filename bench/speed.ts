// npm run bench -- speed [FOLDER] [--quick] [--types]
// The warm time of a default extraction against `cheerio.load` alone, on a folder of ID.html.gz pages.
// The two take turns, each in a process of its own, so that each pays for its own garbage. Forcing a collection
// between turns would not do: it makes V8 throw away optimised code.
// Last, pages about one thing are timed against list pages of the same size. --types does only that.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { extract } from '../dist/core/extract.js';
import { defaultModel } from '../dist/engine/models.js';
import { cpuTime, median, reportRatio } from './measuring.ts';

const TARGET = 0.4;
const CLOCK_TARGET = 0.5;
const FIELDS_TARGET = 0.15;
const ITEM_TARGET = 1;
const MOST_PAIRS = 100;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 12;
const BASELINE = 'cheerio.load';
const SERIALISING = 'JSON.stringify';

/** Charges the time since the last lap to a name. */
type Lap = (name: string) => void;
type Side = (html: string, lap: Lap) => void;
type Times = Map<string, number>;
/** A side's CPU time by stage, and its whole time by the clock. */
type Turn = [laps: [string, number][], clock: number];

const baseline: Side = (html, lap) => {
  load(html);
  lap(BASELINE);
};

const ours: Side = (html, lap) => {
  const answer = extract(html, { model: defaultModel(), onStage: lap });
  // Shown apart, so that work put off in unflattened strings cannot hide.
  JSON.stringify(answer);
  lap(SERIALISING);
};

const SIDES: Record<string, Side> = { baseline, ours };

function pageFiles(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => file.endsWith('.html.gz'))
    .sort()
    .map((file) => join(folder, file));
}

/** One side's milliseconds a page. */
function turn(side: Side, pages: readonly string[]): Turn {
  const times: Times = new Map();
  const started = performance.now();
  let last = cpuTime();
  const lap: Lap = (name) => {
    const now = cpuTime();
    times.set(name, (times.get(name) ?? 0) + (now - last) / pages.length);
    last = now;
  };
  for (const html of pages) side(html, lap);
  return [[...times], performance.now() - started];
}

function report(rounds: readonly Times[]): void {
  const stages = [...rounds[0].keys()].filter((name) => name !== BASELINE && name !== SERIALISING);
  const sum = (round: Times, names: string[]): number => names.reduce((ms, name) => ms + (round.get(name) ?? 0), 0);
  // Not the median, which would leave out the rounds in which a full garbage collection falls.
  const mean = (names: string[]): number => rounds.reduce((ms, round) => ms + sum(round, names), 0) / rounds.length;
  const row = (label: string, names: string[]): void => {
    const ms = mean(names).toFixed(2);
    const ratio = (mean(names) / mean([BASELINE])).toFixed(3);
    const share = stages.includes(names[0]) ? `${Math.round((100 * mean(names)) / mean(stages))}%` : '';
    console.log(label.padEnd(16) + ms.padStart(10) + ratio.padStart(8) + share.padStart(7));
  };
  console.log(`${'ms a page'.padStart(26)}   ratio  share`);
  row(BASELINE, [BASELINE]);
  row('extract', stages);
  for (const stage of stages) row(`  ${stage}`, [stage]);
  row(SERIALISING, [SERIALISING]);
  const overall = rounds.map((round) => sum(round, stages) / sum(round, [BASELINE]));
  console.log(`Ratio in each round: ${overall.map((ratio) => ratio.toFixed(2)).join(', ')}`);
  reportRatio('CPU time', mean(stages) / mean([BASELINE]), TARGET);
  reportRatio('Fields alone', mean(['fields']) / mean([BASELINE]), FIELDS_TARGET);
}

async function compare(rounds: number): Promise<void> {
  const players = Object.keys(SIDES).map((side) => fork(process.argv[1], [...process.argv.slice(2), '--side', side]));
  for (const player of players) player.on('exit', (code) => code === 0 || process.exit(1));
  const measured: Times[] = [];
  const clockRatios: number[] = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    const turns: Turn[] = [];
    for (const player of players) {
      player.send('go');
      turns.push((await once(player, 'message'))[0]);
    }
    if (round < 0) continue;
    measured.push(new Map(turns.flatMap(([laps]) => laps)));
    clockRatios.push(turns[1][1] / turns[0][1]);
  }
  for (const player of players) player.disconnect();
  report(measured);
  reportRatio(`By the clock, with ${SERIALISING}`, median(clockRatios), CLOCK_TARGET);
}

/** Each page whose labels have an `item` is paired with the unused list page that is nearest in size. */
function compareTypes(files: readonly string[]): void {
  const labelled = files.flatMap((file) => {
    const path = file.replace(/html\.gz$/, 'json');
    const { item, regions } = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
    return item || regions?.length ? { isItem: !!item, html: gunzipSync(readFileSync(file)).toString() } : [];
  });
  const [items, lists] = [true, false].map((wanted) =>
    labelled.flatMap(({ isItem, html }) => (isItem === wanted ? html : [])),
  );
  const step = Math.ceil(items.length / MOST_PAIRS);
  const pairs = items.flatMap((item, i) => {
    const gap = (list: string): number => Math.abs(Math.log(list.length / item.length));
    const [nearest] = i % step === 0 ? lists.sort((a, b) => gap(a) - gap(b)) : [];
    return nearest && gap(nearest) < 0.1 ? [[item, lists.shift() as string]] : [];
  });
  if (pairs.length === 0) return;
  const times = [0, 0];
  for (let round = -1; round < 3; round++) {
    for (const side of [0, 1]) {
      const started = cpuTime();
      for (const pair of pairs) extract(pair[side], { model: defaultModel() });
      if (round >= 0) times[side] += cpuTime() - started;
    }
  }
  reportRatio(
    `A page about one thing, to a list of its size (${pairs.length} pairs)`,
    times[0] / times[1],
    ITEM_TARGET,
  );
}

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, types: { type: 'boolean' }, side: { type: 'string' } },
  allowPositionals: true,
});
const [folder = '../shared/corpus/dev'] = positionals;
const files = pageFiles(folder).filter((_, i) => !values.quick || i % 5 === 0);
if (files.length === 0) {
  console.error(`${folder} holds no ID.html.gz pages. Name a folder that does: npm run bench -- speed FOLDER`);
  process.exitCode = 1;
} else if (values.side) {
  const side = SIDES[values.side];
  // Decoding gives flat strings, so neither side pays to flatten its input.
  const pages = files.map((file) => gunzipSync(readFileSync(file)).toString());
  process.on('message', () => process.send?.(turn(side, pages)));
} else if (values.types) {
  compareTypes(files);
} else {
  console.log(`${files.length} pages, CPU time, the mean of ${ROUNDS} rounds after ${WARM_UP_ROUNDS} to warm up`);
  await compare(ROUNDS);
  compareTypes(files);
}
