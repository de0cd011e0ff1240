// Runs one piece of work at a time: shows that it is in progress, and how it failed.
import { codeOf, needsKey } from './api.ts';
import { askKey } from './controls/key.ts';
import { PASTE } from './controls/sources.ts';
import { byId, messageOf, say, watchFocus } from './dom.ts';

type WorkTask = (signal: AbortSignal) => Promise<void>;

/** By the code of a failure to get a page. */
const NEXT_STEPS: Readonly<Record<string, string>> = {
  'fetch-failed': 'If your browser can open the page, copy its HTML from there.',
  'not-html': 'Open the list in your browser, and save or copy it as HTML. Unpack an archive first.',
};

const main = byId('main', 'workspace');
const failure = byId('p', 'failure');
let running = new AbortController();
/** Resolves once the work in progress has ended. */
export let latest = Promise.resolve();

/** Newer work ends older work, whose answer would otherwise arrive on top of it. */
export function run(task: WorkTask): Promise<void> {
  latest = perform(task);
  return latest;
}

async function perform(task: WorkTask): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const catchFocus = watchFocus();
  say(failure);
  main.ariaBusy = 'true';
  try {
    await task(signal);
  } catch (error) {
    if (!signal.aborted) fail(error, () => run(task));
  }
  if (signal.aborted) return;
  main.ariaBusy = 'false';
  catchFocus(failure.hasChildNodes() ? failure : byId('p', 'summary'));
}

/** Where a key would help, it asks for one, and then tries again. */
export function fail(error: unknown, retry?: () => void): void {
  if (retry && needsKey(error)) {
    const run = (): void => askKey('API key', retry);
    say(failure, 'This service needs an API key.', { label: 'Enter it', run });
    run();
  } else if (codeOf(error) in NEXT_STEPS) say(failure, `${messageOf(error)} ${NEXT_STEPS[codeOf(error)]}`, PASTE);
  else say(failure, messageOf(error));
  // On a phone, its cause may be a screen's height below.
  failure.scrollIntoView({ block: 'nearest' });
}
