// When V8 collects garbage: seldom between ordinary pages, and promptly around a huge one.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export const DEFAULT_HEAP_MB = 1024;

const MB = 2 ** 20;
const HEAVY_MS = 500;
/** Of the heap and the typed arrays together. */
const HEAVY_HEAP_BYTES = 192 * MB;
const HEAVY_ANSWER_BYTES = 64 * MB;

let gc: (() => void) | undefined;

/**
 * The calling thread's garbage. Unlike V8's own collections, this one discards the thread's optimised code, which takes
 * about a second of CPU to compile again.
 */
export function collectGarbage(): void {
  if (gc === undefined) {
    setFlagsFromString('--expose-gc');
    gc = runInNewContext('gc') as () => void;
  }
  gc();
}

/**
 * Little outlives a page, so the heaps are small, and V8 would collect them whole every few pages. More growth than
 * this would let a huge page's garbage double the service's memory. It is for the whole process.
 */
export function letHeapsGrow(): void {
  setFlagsFromString('--heap-growing-percent=150');
}

/**
 * Call it between the steps of a page that has taken `ms` so far. V8 sizes a heap by the most that it has lately held,
 * so a huge page would otherwise keep every step's garbage, and leave it to the pages that follow. Time alone is no
 * sign of one: a page is also slow just after a collection, and would force the next.
 */
export function collectIfSlow(ms: number): void {
  if (ms < HEAVY_MS) return;
  const { used_heap_size: heap, external_memory: arrays } = getHeapStatistics();
  if (heap + arrays >= HEAVY_HEAP_BYTES) collectGarbage();
}

/** Call it when an answer has gone out. V8 would keep a huge one until the next comes. */
export function collectAfterSending(bytes: number): void {
  if (bytes >= HEAVY_ANSWER_BYTES) setImmediate(collectGarbage);
}
