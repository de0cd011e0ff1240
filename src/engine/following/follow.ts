// Follows one list from page to page, until there is a reason to stop.

import { Refusal } from '../../core/refusal.ts';
import type { Template } from '../../core/templates/template.ts';
import { isListRun } from '../answer.ts';
import type { PageRequest, Visit } from '../loading/loader.ts';
import { asProblem, overloaded, Problem } from '../problem.ts';
import { type DetailReader, detailReader } from './details.ts';
import { type Gate, gateOf, isLate, type ListReader, OutOfBounds, requestFor } from './gate.ts';
import { OutOfTime } from './hosts.ts';
import { addressOf, ListProgress, type ReadPage } from './progress.ts';
import { type ListEnd, type ListStep, numbered, type Stop } from './steps.ts';

/** A script may have counted a press that failed, so another try could skip a page. */
const asFinal = (error: unknown): unknown =>
  error instanceof Problem ? new Problem(error.code, error.message, { ...error.extras, retryable: false }) : error;

function endFor(error: unknown, nextPage: string | null, pagesRead: number, reader: ListReader): Stop {
  if (isLate(error, reader) && pagesRead > 0) return { stopped: 'deadline', nextPage };
  if (error instanceof OutOfBounds) return { stopped: error.reason, nextPage, problem: error.problem?.body() };
  const failure = error instanceof OutOfTime ? overloaded("The time would run out before this host's turn.") : error;
  reader.onFailure?.(failure, pagesRead);
  return { stopped: 'failed', nextPage, problem: asProblem(failure).body() };
}

/** `request.url` must have no password. It holds no page longer than one step, and throws only a `Refusal` of its options, and what `onFailure` does. */
export async function* followList(request: PageRequest, reader: ListReader): AsyncGenerator<ListStep> {
  const { limit: _, maxPages = 1, ...options } = request;
  if (request.scope === 'item' && isListRun(request))
    throw new Refusal(
      'invalid-request',
      'An item is no list, so "scope": "item" goes with neither "maxPages" nor "details".',
    );
  const first = { ...options, url: numbered(request.url, 1) };
  const { session, signal, deadline } = reader;
  const progress = new ListProgress(request);
  let list: readonly Template[] = [];
  let admit: Gate | undefined;
  let details: DetailReader | undefined;
  function ended(stop: Stop): ListEnd {
    const end = progress.end(stop);
    const unreadDetails = details?.unread();
    return details ? { ...end, complete: end.complete && !unreadDetails, unreadDetails } : end;
  }

  for (;;) {
    const { target, pagesRead } = progress;
    const asked = { ...requestFor(target, first), maxPages: maxPages - pagesRead };
    const attempt = (visit: Visit): Promise<ReadPage> =>
      progress
        .checked(reader.read(asked, list, visit))
        .catch((error) => Promise.reject(target.press ? asFinal(error) : error));
    let read: ReadPage;
    try {
      read = await (pagesRead === 0 && reader.readGiven
        ? reader.readGiven()
        : session.retrying(asked, { signal, deadline, admit }, attempt));
    } catch (error) {
      const stop: Stop = progress.isPastEnd(error)
        ? { stopped: 'last-page', nextPage: null }
        : endFor(error, addressOf(target), pagesRead, reader);
      return yield { end: ended(stop) };
    }
    const { page, stop } = progress.add(read);
    admit ??= gateOf(new URL(page.url as string), first, reader);
    if (request.details) details ??= detailReader(first, reader, admit);
    else yield { page };
    const last = (details && (yield* details.partsOf(page))) ?? stop;
    if (last) return yield { end: ended(last) };
    list = read.templates;
  }
}
