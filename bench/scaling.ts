// npm run bench -- scaling [SHAPE...]
// What ten times the page costs in CPU time and peak memory.
//
// A round is one large page against its ten tenths, so both sides read the same parts. They take turns, since the machine's
// speed drifts. Each round has a slightly different size, since the clue method reads unlike siblings as flat records at one
// size and as multi-part ones at the next, and one pair of sizes would compare two different jobs.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { extract } from '../dist/core/extract.js';
import { METHODS, type Method } from '../dist/core/options.js';
import { defaultModel } from '../dist/engine/models.js';
import { cpuTimeOf, result } from './measuring.ts';
import type { FirstPage, Trial } from './scaling-trial.ts';
import { SHAPES, table } from './shapes.ts';

const GROWTH = 10;
const TARGET = 12;
const ROUNDS = 8;
const TABLE = 'table';
const ROWS = 50_000;
const COLUMNS = 10;

interface Side extends FirstPage {
  readonly child: ChildProcess;
  readonly pages: number;
  /** The mean for a page, once every round has been added. */
  ms: number;
}

async function start(trial: Trial): Promise<Side> {
  const child = fork(new URL('scaling-trial.js', import.meta.url), [JSON.stringify(trial)]);
  child.on('exit', (code) => {
    if (code !== 0) throw new Error(`The trial ${JSON.stringify(trial)} failed.`);
  });
  const [firstPage] = await once(child, 'message');
  return { ...firstPage, child, pages: trial.pages, ms: 0 };
}

async function addRound(side: Side, round: number): Promise<void> {
  side.child.send(round);
  const [ms] = await once(side.child, 'message');
  side.ms += ms / side.pages / ROUNDS;
}

async function compare(shape: string, method: Method): Promise<void> {
  const small = await start({ shape, method, scale: 1, pages: GROWTH, rounds: ROUNDS });
  const large = await start({ shape, method, scale: GROWTH, pages: 1, rounds: ROUNDS });
  for (let round = 0; round < ROUNDS; round++) for (const side of [small, large]) await addRound(side, round);
  for (const { child } of [small, large]) child.disconnect();
  const growth = (key: 'ms' | 'megabytes', unit: string): string => {
    const ratio = large[key] / small[key];
    const range = `${Math.round(small[key])} to ${Math.round(large[key])} ${unit}`;
    return `${range.padStart(18)} ${ratio.toFixed(1).padStart(5)}x ${result(ratio <= TARGET).padEnd(6)}`;
  };
  const records = `${small.records} to ${large.records} records`;
  console.log(`${shape.padEnd(16)}${method.padEnd(6)}${growth('ms', 'ms')}${growth('megabytes', 'MB')}  ${records}`);
}

function checkTable(): void {
  const html = table(ROWS, COLUMNS);
  let texts: string[] = [];
  const ms = cpuTimeOf(() => {
    texts = extract(html, { model: defaultModel() }).regions.flatMap(({ records }) => records.map(({ text }) => text));
  });
  const whole = texts.length === ROWS && texts.every((text, row) => text.startsWith(`Tea ${row} `));
  const outcome = `${texts.length} records in ${Math.round(ms)} ms`;
  console.log(`A table of ${ROWS} rows and ${COLUMNS} columns comes back whole: ${result(whole)} (${outcome})`);
}

const asked = process.argv.slice(2);
const known = [...Object.keys(SHAPES), TABLE];
if (asked.some((shape) => !known.includes(shape))) {
  console.error(`The shapes are: ${known.map((shape) => `"${shape}"`).join(', ')}.`);
  process.exitCode = 1;
} else {
  console.log(`${GROWTH} times the page. Target: at most ${TARGET} times the CPU time and the memory.`);
  for (const shape of asked.length > 0 ? asked : known) {
    if (shape === TABLE) checkTable();
    else for (const method of METHODS) await compare(shape, method);
  }
}
