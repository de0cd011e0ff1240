// Starts threads. It imports little, so that a command can start one before it has loaded the rest.

import { Piscina } from 'piscina';
import { DEFAULT_HEAP_MB } from './workers/heap.ts';

/** The build's bundle of workers/tasks.ts, which threads run also when this file runs from its source. */
export const EXTRACTION_TASKS = new URL('../../dist/thread/extraction.js', import.meta.url);

export interface ThreadOptions {
  /** A module whose exports are made with `task`. */
  readonly module: URL;
  readonly threads: number;
  readonly heapMb: number;
}

let spare: Piscina | undefined;

export function startThreads({ module, threads, heapMb }: ThreadOptions): Piscina {
  const started = spare;
  spare = undefined;
  if (started && module === EXTRACTION_TASKS && threads === 1 && heapMb === DEFAULT_HEAP_MB) return started;
  void started?.destroy();
  const piscina = new Piscina({
    filename: module.href,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
    // A thread that sleeps in Atomics.wait never collects its garbage.
    atomics: 'disabled',
    recordTiming: false,
  });
  // A thread that dies between tasks is replaced like any other.
  return piscina.on('error', () => {});
}

/** The thread that a single page needs. `startThreads` takes it over, or else ends it. */
export function startSpareThread(): void {
  spare = startThreads({ module: EXTRACTION_TASKS, threads: 1, heapMb: DEFAULT_HEAP_MB });
}
