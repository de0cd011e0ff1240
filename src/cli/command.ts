// What commands share: their exit statuses, flags that may be repeated, standard output, and the handling of Ctrl-C.
import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { harmless } from './terminal.ts';

/** The exit statuses of every command. */
export const EXIT = {
  done: 0,
  /** Some of the work failed, or all of it. */
  failed: 1,
  /** The command line is wrong, and nothing was done. */
  usage: 2,
} as const;

/** Ends the command for a fault of its command line. */
export function refuse(fault: string): never {
  console.error(`error: ${harmless(fault)}`);
  throw new CommanderError(EXIT.usage, 'skoga.refused', fault);
}

/** Resolves when the text has left this process. A failure ends the process, in main.ts. */
export function print(text: string): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(process.stdout.isTTY ? harmless(text) : text, resolve));
}

/** For commander: gathers the values of a flag that may be given more than once. */
export const repeatable = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Whoever reads the output may have stopped reading. */
const FINISH_MS = 30_000;
/** Under npx one Ctrl-C arrives twice. */
const ECHO_MS = 1000;

/**
 * Gives `work` a promise that resolves at a signal. When the work has then ended, so does the process, by that signal.
 * Another signal ends it at once.
 */
export async function interruptible(work: (interrupted: Promise<void>) => Promise<void>): Promise<void> {
  let received: { signal: (typeof SIGNALS)[number]; at: number } | undefined;
  let interrupt = (): void => {};
  const interrupted = new Promise<void>((resolve) => {
    interrupt = resolve;
  });

  function onSignal(signal: (typeof SIGNALS)[number]): void {
    received ??= { signal, at: performance.now() };
    if (performance.now() - received.at > ECHO_MS) end();
    setTimeout(end, FINISH_MS);
    interrupt();
  }

  function end(): void {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    if (received === undefined) return;
    const { signal } = received;
    // Last of the exit listeners, among which is the one that ends a browser. The status is for a container's first
    // process, which outlives its own signal.
    process.once('exit', () => process.kill(process.pid, signal));
    process.exit(128 + constants.signals[signal]);
  }

  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    await work(interrupted);
  } catch (error) {
    if (received === undefined) throw error;
    console.error(`skoga: ${harmless((error as Error).message)}`);
  } finally {
    end();
  }
}
