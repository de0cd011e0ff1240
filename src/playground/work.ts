// Runs one piece of work at a time: shows that it is in progress, and how it failed.
import { ApiError, hasCode } from './api.ts';
import type { KeyDialog } from './controls/key.ts';
import { byId, say, watchFocus } from './dom.ts';
import { messageOf } from './wording.ts';

type WorkTask = (signal: AbortSignal) => Promise<void>;

/** By the code of a failure to get a page. */
const NEXT_STEPS: Readonly<Record<string, string>> = {
  'fetch-failed': 'If your browser can open the page, copy its HTML from there.',
  'not-html': 'Open the list in your browser, and save or copy it as HTML. Unpack an archive first.',
};

export class Work {
  private readonly main = byId('main', 'workspace');
  private readonly failure = byId('p', 'failure');
  private readonly keys: KeyDialog;
  private running = new AbortController();
  private latest = Promise.resolve();

  constructor(keys: KeyDialog) {
    this.keys = keys;
  }

  /** Newer work ends older work, whose answer would otherwise arrive on top of it. */
  run(task: WorkTask): Promise<void> {
    this.latest = this.perform(task);
    return this.latest;
  }

  /** Resolves once the work in progress has ended. */
  settled(): Promise<void> {
    return this.latest;
  }

  private async perform(task: WorkTask): Promise<void> {
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    const catchFocus = watchFocus();
    say(this.failure);
    this.main.ariaBusy = 'true';
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) this.fail(error, () => this.run(task));
    }
    if (signal.aborted) return;
    this.main.ariaBusy = 'false';
    catchFocus(this.failure.hasChildNodes() ? this.failure : byId('p', 'summary'));
  }

  /** Where a key would help, it asks for one, and then tries again. */
  fail(error: unknown, retry?: () => void): void {
    if (retry && error instanceof ApiError && error.needsKey) {
      const run = (): void => this.keys.ask('API key', retry);
      say(this.failure, 'This service needs an API key.', { label: 'Enter it', run });
      run();
    } else if (hasCode(error, ...Object.keys(NEXT_STEPS))) {
      const paste = { label: 'Paste the page', run: () => byId('button', 'paste-open').click() };
      say(this.failure, `${messageOf(error)} ${NEXT_STEPS[(error as ApiError).code]}`, paste);
    } else say(this.failure, messageOf(error));
    // On a phone, its cause may be a screen's height below.
    this.failure.scrollIntoView({ block: 'nearest' });
  }
}
