// Ctrl-C and its like, for a command that has its output to finish first.
import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Whoever reads the output may have stopped reading. */
const FINISH_MS = 5000;

/**
 * Gives `work` a promise that resolves at a signal. When the work has then ended, so does the process, by that signal.
 * A second one changes nothing, since under npx Ctrl-C arrives twice.
 */
export async function interruptible(work: (interrupted: Promise<void>) => Promise<void>): Promise<void> {
  let received: (typeof SIGNALS)[number] | undefined;
  let interrupt = (): void => {};
  const interrupted = new Promise<void>((resolve) => {
    interrupt = resolve;
  });

  function onSignal(signal: (typeof SIGNALS)[number]): void {
    received ??= signal;
    setTimeout(end, FINISH_MS);
    interrupt();
  }

  function end(): void {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    if (received === undefined) return;
    process.kill(process.pid, received);
    // A container's first process outlives its own signal.
    process.exit(128 + constants.signals[received]);
  }

  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    await work(interrupted);
  } finally {
    if (received === undefined) end();
    // After a failure has been reported.
    else setImmediate(end);
  }
}
