// npm run bench -- speed [FOLDER] [--quick]
// The CPU time of a default extraction against `cheerio.load` alone, on a folder of ID.html.gz pages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { extract } from '../dist/core/extract.js';
import { defaultModel } from '../dist/default-model.js';
import { collectGarbage, cpuTime, median, verdict } from './measuring.ts';

const TARGET = 0.8;
const BASELINE = 'cheerio.load';
const SERIALISING = 'JSON.stringify';

/** Charges the time since the last lap to a name. */
type Lap = (name: string) => void;
type Side = (html: string, lap: Lap) => void;
type Times = Map<string, number>;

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

/** Decoding gives flat strings, so neither side pays to flatten its input. */
function readPages(folder: string, every: number): string[] {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => file.endsWith('.html.gz'))
    .sort()
    .filter((_, i) => i % every === 0)
    .map((file) => gunzipSync(readFileSync(join(folder, file))).toString());
}

/** One side's milliseconds a page. It starts without the other's garbage, and runs in before the clock starts. */
function turn(side: Side, pages: readonly string[]): Times {
  collectGarbage();
  for (let i = 0; i < pages.length; i += 4) side(pages[i], () => {});
  const times: Times = new Map();
  let last = cpuTime();
  const lap: Lap = (name) => {
    const now = cpuTime();
    times.set(name, (times.get(name) ?? 0) + (now - last) / pages.length);
    last = now;
  };
  for (const html of pages) side(html, lap);
  return times;
}

function report(rounds: readonly Times[]): void {
  const stages = [...rounds[0].keys()].filter((name) => name !== BASELINE && name !== SERIALISING);
  const sum = (round: Times, names: string[]): number => names.reduce((ms, name) => ms + (round.get(name) ?? 0), 0);
  const ratios = (names: string[], to: string[]): number[] => rounds.map((round) => sum(round, names) / sum(round, to));
  const row = (label: string, names: string[]): void => {
    const ms = median(rounds.map((round) => sum(round, names))).toFixed(2);
    const ratio = median(ratios(names, [BASELINE])).toFixed(3);
    const share = stages.includes(names[0]) ? `${Math.round(100 * median(ratios(names, stages)))}%` : '';
    console.log(label.padEnd(16) + ms.padStart(10) + ratio.padStart(8) + share.padStart(7));
  };
  console.log(`${'ms a page'.padStart(26)}   ratio  share`);
  row(BASELINE, [BASELINE]);
  row('extract', stages);
  for (const stage of stages) row(`  ${stage}`, [stage]);
  row(SERIALISING, [SERIALISING]);
  const overall = ratios(stages, [BASELINE]);
  console.log(`Ratio in each round: ${overall.map((ratio) => ratio.toFixed(2)).join(', ')}`);
  console.log(`Target, at most ${TARGET} of ${BASELINE}: ${verdict(median(overall) <= TARGET)}`);
}

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const [folder = '../shared/corpus/dev'] = positionals;
const pages = readPages(folder, values.quick ? 5 : 1);
if (pages.length === 0) {
  console.error(`${folder} holds no ID.html.gz pages. Name a folder that does: npm run bench -- speed FOLDER`);
  process.exit(1);
}
const round = (): Times => new Map([...turn(baseline, pages), ...turn(ours, pages)]);
const count = values.quick ? 3 : 5;
console.log(`${pages.length} pages, CPU time, the median of ${count} rounds after one to warm up`);
round();
report(Array.from({ length: count }, round));
