// npm run bench -- speed [FOLDER] [--quick] [--only lists|items|templates|sizes]
// The warm time of a default extraction against `cheerio.load` alone, on a folder of ID.html.gz pages: its list pages, its
// pages about one thing, and each ID-2 by the templates of ID-1. A page without labels counts as a list.
// The two take turns, each in a process of its own, so that each pays for its own garbage. Forcing a collection
// between turns would not do: it makes V8 throw away optimised code.
// Last, pages about one thing are timed against list pages of the same size.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { extract, extractFromList } from '../dist/core/extract.js';
import { defaultModel } from '../dist/engine/models.js';
import { cpuTime, median, reportRatio } from './measuring.ts';

const TARGETS = { lists: 0.5, items: 0.35, templates: 0.35 };
const ITEM_TARGET = 1;
const MOST_PAIRS = 100;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 12;
const BASELINE = 'cheerio.load';
const SERIALISING = 'JSON.stringify';

/** Charges the time since the last lap to a name. */
type Lap = (name: string) => void;
type Kind = keyof typeof TARGETS;
/** Reads a page's file, and gives what is timed. */
type Side = (file: string, kind: Kind) => (lap: Lap) => void;
type Times = Map<string, number>;
/** A side's CPU time by stage, and its whole time by the clock. */
type Turn = [laps: [string, number][], clock: number];

// Decoding gives flat strings, so neither side pays to flatten its input.
const htmlOf = (file: string): string => gunzipSync(readFileSync(file)).toString();

const baseline: Side = (file) => {
  const html = htmlOf(file);
  return (lap) => {
    load(html);
    lap(BASELINE);
  };
};

const ours: Side = (file, kind) => {
  const [html, model] = [htmlOf(file), defaultModel()];
  const first = kind === 'templates' && extractFromList(htmlOf(file.replace(/-2(?=\.html)/, '-1')), { model }, []);
  return (onStage) => {
    const options = { model, onStage };
    // Shown apart, so that work put off in unflattened strings cannot hide.
    JSON.stringify(first ? extractFromList(html, options, first.templates).answer : extract(html, options));
    onStage(SERIALISING);
  };
};

function isOfKind(file: string, kind: Kind): boolean {
  const path = file.replace(/html\.gz$/, 'json');
  if (!existsSync(path)) return kind === 'lists';
  const { item, regions } = JSON.parse(readFileSync(path, 'utf8'));
  if (kind === 'items') return item !== undefined;
  return regions?.length > 0 && (kind === 'lists' || file.endsWith('-2.html.gz'));
}

const SIDES: Record<string, Side> = { baseline, ours };

function pageFiles(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => file.endsWith('.html.gz'))
    .sort()
    .map((file) => join(folder, file));
}

/** One side's milliseconds a page. */
function turn(pages: readonly ReturnType<Side>[]): Turn {
  const times: Times = new Map();
  const started = performance.now();
  let last = cpuTime();
  const lap: Lap = (name) => {
    const now = cpuTime();
    times.set(name, (times.get(name) ?? 0) + (now - last) / pages.length);
    last = now;
  };
  for (const run of pages) run(lap);
  return [[...times], performance.now() - started];
}

function report(rounds: readonly Times[], target: number): void {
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
  reportRatio('CPU time', mean(stages) / mean([BASELINE]), target);
}

async function compare(kind: Kind): Promise<void> {
  const flags = [...process.argv.slice(2), '--only', kind, '--side'];
  const players = Object.keys(SIDES).map((side) => fork(process.argv[1], [...flags, side]));
  for (const player of players) player.on('exit', (code) => code === 0 || process.exit(1));
  const measured: Times[] = [];
  const clockRatios: number[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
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
  report(measured, TARGETS[kind]);
  reportRatio(`By the clock, with ${SERIALISING}`, median(clockRatios), TARGETS[kind]);
}

/** Each page about one thing is paired with the unused list page that is nearest in size. */
function compareSizes(items: readonly string[], lists: string[]): void {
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
  options: { quick: { type: 'boolean' }, only: { type: 'string' }, side: { type: 'string' } },
  allowPositionals: true,
});
const [folder = '../shared/corpus/dev'] = positionals;
const all = pageFiles(folder);
/** Few pages have a first page beside them, so all of those count. */
const filesOf = (kind: Kind): string[] =>
  all.filter((file) => isOfKind(file, kind)).filter((_, i) => !values.quick || kind === 'templates' || i % 3 === 0);
const isAsked = (name: string): boolean => (values.only ?? name) === name;
if (all.length === 0) {
  console.error(`${folder} holds no ID.html.gz pages. Name a folder that does: npm run bench -- speed FOLDER`);
  process.exitCode = 1;
} else if (values.side) {
  const [side, kind] = [SIDES[values.side], values.only as Kind];
  const pages = filesOf(kind).map((file) => side(file, kind));
  process.on('message', () => process.send?.(turn(pages)));
} else {
  for (const kind of (Object.keys(TARGETS) as Kind[]).filter(isAsked)) {
    const { length } = filesOf(kind);
    console.log(`${kind}: ${length} pages, CPU time, the mean of ${ROUNDS} rounds after ${WARM_UP_ROUNDS} to warm up`);
    if (length > 0) await compare(kind);
  }
  if (isAsked('sizes')) compareSizes(filesOf('items').map(htmlOf), filesOf('lists').map(htmlOf));
}
