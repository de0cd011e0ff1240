// npm run bench -- scaling [SHAPE...]
// What ten times the page costs in CPU time and peak memory. Each page is measured in a process of its own.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import type { Answer } from '../dist/core/answer.js';
import { extract } from '../dist/core/extract.js';
import { METHODS, type Method } from '../dist/core/options.js';
import { defaultModel } from '../dist/default-model.js';
import { collectGarbage } from '../dist/service/workers/heap.js';
import { cpuTimeOf, median, verdict } from './measuring.ts';
import { SHAPES, table } from './shapes.ts';

const GROWTH = 10;
const TARGET = 12;
const ROUNDS = 3;
const TABLE = 'table';
const ROWS = 50_000;
const COLUMNS = 10;

interface Trial {
  readonly shape: string;
  readonly method: Method;
  readonly scale: number;
}

interface Cost {
  readonly ms: number;
  readonly megabytes: number;
  readonly records: number;
}

const run = (html: string, method: Method): Answer =>
  extract(html, { model: defaultModel(), method, ...(method === 'clue' && { clues: ['price'] }) });

function measure({ shape, method, scale }: Trial): Cost {
  const { size, page } = SHAPES[shape];
  const html = Buffer.from(page(size * scale)).toString();
  run(page(size / GROWTH), method);
  collectGarbage();
  const before = process.memoryUsage.rss();
  const records = run(html, method).regions.reduce((sum, region) => sum + region.records.length, 0);
  const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20;
  // The small page is repeated, so that both sizes do equal work and meet their share of garbage collections.
  const repeats = GROWTH / scale;
  const round = (): void => {
    for (let i = 0; i < repeats; i++) run(html, method);
  };
  return { ms: median(Array.from({ length: ROUNDS }, () => cpuTimeOf(round))) / repeats, megabytes, records };
}

function measureApart(trial: Trial): Cost {
  const args = [process.argv[1], '--trial', JSON.stringify(trial)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

function compare(shape: string, method: Method): void {
  const [small, large] = [1, GROWTH].map((scale) => measureApart({ shape, method, scale }));
  const growth = (key: keyof Cost, unit: string): string => {
    const ratio = large[key] / small[key];
    const range = `${Math.round(small[key])} to ${Math.round(large[key])} ${unit}`;
    return `${range.padStart(18)} ${ratio.toFixed(1).padStart(5)}x ${verdict(ratio <= TARGET).padEnd(6)}`;
  };
  const records = `${small.records} to ${large.records} records`;
  console.log(`${shape.padEnd(16)}${method.padEnd(6)}${growth('ms', 'ms')}${growth('megabytes', 'MB')}  ${records}`);
}

function checkTable(): void {
  const html = table(ROWS, COLUMNS);
  let texts: string[] = [];
  const ms = cpuTimeOf(() => {
    texts = run(html, 'skoga').regions.flatMap(({ records }) => records.map(({ text }) => text));
  });
  const whole = texts.length === ROWS && texts.every((text, row) => text.startsWith(`Tea ${row} `));
  const outcome = `${texts.length} records in ${Math.round(ms)} ms`;
  console.log(`A table of ${ROWS} rows and ${COLUMNS} columns comes back whole: ${verdict(whole)} (${outcome})`);
}

const { values, positionals } = parseArgs({ options: { trial: { type: 'string' } }, allowPositionals: true });
const known = [...Object.keys(SHAPES), TABLE];
if (values.trial) {
  console.log(JSON.stringify(measure(JSON.parse(values.trial))));
} else if (positionals.some((shape) => !known.includes(shape))) {
  console.error(`The shapes are: ${known.map((shape) => `"${shape}"`).join(', ')}.`);
  process.exitCode = 1;
} else {
  console.log(`${GROWTH} times the page. Target: at most ${TARGET} times the CPU time and the memory.`);
  for (const shape of positionals.length > 0 ? positionals : known) {
    if (shape === TABLE) checkTable();
    else for (const method of METHODS) compare(shape, method);
  }
}
