// One side of a comparison in scaling.ts: a process with a heap of its own, which measures a round whenever it is asked.
import { extract } from '../dist/core/extract.js';
import type { Method } from '../dist/core/options.js';
import { defaultModel } from '../dist/engine/models.js';
import { collectGarbage } from '../dist/engine/workers/heap.js';
import { cpuTimeOf } from './measuring.ts';
import { SHAPES } from './shapes.ts';

export interface Trial {
  readonly shape: string;
  readonly method: Method;
  /** Each page is this many times the shape's size, and a round has this many pages. */
  readonly scale: number;
  readonly pages: number;
  readonly rounds: number;
}

/** The first message, which says that the process is ready. Every later one is a round's milliseconds. */
export interface FirstPage {
  readonly megabytes: number;
  readonly records: number;
}

const { shape, method, scale, pages, rounds }: Trial = JSON.parse(process.argv[2]);
const { size, page } = SHAPES[shape];

/** Through a buffer, so that the string is flat, as a decoded page is. */
const flatPage = (parts: number, first: number): string => Buffer.from(page(parts, first)).toString();

/** The rounds' sizes are a hundredth apart, and their mean is the shape's. */
function pagesOf(round: number): string[] {
  const parts = scale * Math.round(size * (1 + (round - (rounds - 1) / 2) / 100));
  return Array.from({ length: pages }, (_, i) => flatPage(parts, i * parts));
}

function countRecords(html: string): number {
  const { regions } = extract(html, { model: defaultModel(), method, ...(method === 'clue' && { clues: ['price'] }) });
  return regions.reduce((sum, { records }) => sum + records.length, 0);
}

function measureMemory(html: string): FirstPage {
  countRecords(page(size / 10, 0));
  collectGarbage();
  const before = process.memoryUsage.rss();
  const records = countRecords(html);
  return { megabytes: (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20, records };
}

const firstPage = measureMemory(flatPage(size * scale, 0));
const all = Array.from({ length: rounds }, (_, round) => pagesOf(round));
// Round 0 is run once unmeasured, so that neither side pays for compiling.
const runRound = (round: number): void => all[round].forEach(countRecords);
runRound(0);
process.on('message', (round: number) => process.send?.(cpuTimeOf(() => runRound(round))));
process.send?.(firstPage);
