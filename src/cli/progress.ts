// Progress on standard error. It has no timer and draws only when it is told of progress, so it serves work that
// blocks the event loop too.
import { clip, printable } from './terminal.ts';

const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';
/** Work that ends sooner shows nothing. */
const FIRST_DRAW_MS = 500;
const REDRAW_MS = 100;
/** Off a terminal every drawing is a line in somebody's log. */
const LOG_LINE_MS = 5000;

interface ProgressOptions {
  /** Draws nothing. `log` still writes. */
  readonly quiet?: boolean;
  readonly stream?: { write(text: string): unknown; readonly isTTY?: boolean; readonly columns?: number };
  /** In milliseconds. */
  readonly clock?: () => number;
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export class ProgressBar {
  private readonly stream: Required<ProgressOptions>['stream'];
  private readonly clock: () => number;
  private readonly redraws: boolean;
  private readonly startedAt: number;
  private nextDrawAt: number;
  private visible = false;

  constructor({ quiet = false, stream = process.stderr, clock = () => performance.now() }: ProgressOptions = {}) {
    this.stream = stream;
    this.clock = clock;
    this.redraws = stream.isTTY === true;
    this.startedAt = clock();
    this.nextDrawAt = quiet ? Number.POSITIVE_INFINITY : this.startedAt + (this.redraws ? FIRST_DRAW_MS : LOG_LINE_MS);
  }

  /** `done` is the share of the work from 0 to 1, where that is known. With `isOpen`, more work may follow it. Cheap enough to call for every item. */
  update(text: string, done?: number, isOpen = false): void {
    const now = this.clock();
    if (now < this.nextDrawAt) return;
    this.nextDrawAt = now + (this.redraws ? REDRAW_MS : LOG_LINE_MS);
    const line = printable(done === undefined ? text : this.bar(text, Math.min(Math.max(done, 0), 1), now, isOpen));
    // A line that wraps could not be drawn over.
    this.stream.write(this.redraws ? CLEAR_LINE + clip(line, (this.stream.columns || 80) - 1) : `${line}\n`);
    this.visible = this.redraws;
  }

  /** Writes a line that stays. */
  log(line: string): void {
    this.clear();
    this.stream.write(`${printable(line)}\n`);
  }

  /** Call it when the work ends, and before anything else writes to the terminal. */
  clear(): void {
    if (this.visible) this.stream.write(CLEAR_LINE);
    this.visible = false;
  }

  private bar(text: string, done: number, now: number, isOpen: boolean): string {
    const filled = '#'.repeat(Math.floor(done * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const left = done > 0 && done < 1 ? `, ${duration(((now - this.startedAt) * (1 - done)) / done)} left` : '';
    if (isOpen) return text + left.replace(', ', ', at least ');
    return `[${filled}] ${String(Math.floor(100 * done)).padStart(3)}% ${text}${left}`;
  }
}
