// What the playground has to say: a failure, which stays, and a word in passing.
import { ApiError } from '../api.ts';
import { byId } from '../dom.ts';
import type { KeyDialog } from './key.ts';

const TOAST_MS = 5000;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Notices {
  private readonly failure = byId('p', 'failure');
  private readonly toast = byId('p', 'toast');
  private readonly keys: KeyDialog;
  private timer: number | undefined;

  constructor(keys: KeyDialog) {
    this.keys = keys;
  }

  /** Where a key would help, it asks for one, and then tries again. */
  fail(error: unknown, retry?: () => void): void {
    this.failure.textContent = messageOf(error);
    if (error instanceof ApiError && error.needsKey) {
      this.failure.textContent = 'This service needs an API key. Enter it under “API key”.';
      this.keys.ask('API key', error, () => {
        this.clear();
        retry?.();
      });
    }
  }

  clear(): void {
    this.failure.textContent = this.toast.textContent = '';
  }

  tell(words: string): void {
    this.toast.textContent = words;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.toast.replaceChildren(), TOAST_MS);
  }
}
