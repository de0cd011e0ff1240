// A list whose pages an engine reads: as steps for those who can take them, and as one answer for /extract and the queue.

import { DetailColumns } from '../../core/templates/items.ts';
import type { Template } from '../../core/templates/template.ts';
import type { AnswerRegion } from '../../core/types.ts';
import { answerIn, countRecords, LIST_COLUMNS, type ServedAnswer } from '../answer.ts';
import { encodeAll, jsonPieces, ndjsonLines } from '../formats/answer-text.ts';
import { csvHeader, csvLines } from '../formats/csv.ts';
import { answerLayout } from '../formats/layout.ts';
import type { PageRequest, Visit } from '../loading/loader.ts';
import type { PageReader, RunContext } from '../page-reader.ts';
import { asProblem, Problem } from '../problem.ts';
import type { NextButton } from '../rendering/types.ts';
import type { ExtractRequest } from '../request.ts';
import type { Extraction } from '../workers/extraction.ts';
import { followList } from './follow.ts';
import { asItem, type ListReader } from './gate.ts';
import type { ReadPage } from './progress.ts';
import { Session } from './session.ts';
import { type ListStep, ListTotals, numbered, wholePages } from './steps.ts';

export interface ListContext extends RunContext, Pick<ListReader, 'deadline' | 'onFailure'> {
  /** Default: one for this list alone. */
  readonly session?: Session;
  /** For that default session. */
  readonly onPause?: (ms: number) => void;
}

/** Each page is garbage before the next is loaded, so they need the room of the largest. */
function roomForOnePage(reserve: RunContext['reserve']): () => RunContext['reserve'] {
  let largest = 0;
  return () => {
    let used = 0;
    return (bytes) => {
      used += bytes;
      if (used > largest) reserve?.(used - largest);
      largest = Math.max(largest, used);
    };
  };
}

export async function* listSteps(
  engine: PageReader,
  { page, url, ...options }: ExtractRequest,
  { session: shared, deadline, onFailure, onPause, ...context }: ListContext,
): AsyncGenerator<ListStep> {
  if (url === undefined)
    throw new Problem(
      'invalid-request',
      `"${options.details ? 'details' : 'maxPages'}" follows a list from "url". Send that too.`,
    );
  const session = shared ?? new Session(engine.hosts, onPause);
  const nextRoom = roomForOnePage(context.reserve);
  const contextFor = (visit?: Visit): RunContext => ({ ...context, visit, reserve: nextRoom() });
  // A model that is promoted meanwhile must not change the columns.
  let { model, render } = options;
  // The page before stays in the browser for as long as its Next may be pressed.
  let button: NextButton | undefined;
  const onNextButton = (found: NextButton): void => {
    button = found;
  };
  async function read(
    { press, ...asked }: Partial<ExtractRequest & PageRequest>,
    list: readonly Template[],
    visit?: Visit,
  ): Promise<ReadPage> {
    const request = { ...options, ...asked, model, render, limit: undefined, format: 'json' } as const;
    const last = button;
    if (!press) last?.close();
    const extraction = await engine.readPage(
      request,
      { ...contextFor(visit), nextButton: press && last, onNextButton },
      list,
    );
    model = `${extraction.model}@${extraction.revision}`;
    const answer = answerIn(extraction);
    if (answer.rendered) render = 'always';
    return { templates: list, listRegions: 0, ...extraction.ofList, answer, hasNextButton: button !== last };
  }
  const readItem: ListReader['readItem'] = async (asked, fetched, mapping, visit) => {
    const request = { ...asItem({ ...options, ...asked }), model, maxPages: undefined, format: 'json' } as const;
    return answerIn(await engine.readPage({ ...request, fetched, mapping }, contextFor(visit)));
  };
  const load: ListReader['load'] = (request, visit) => engine.load(request, contextFor(visit));
  const readGiven = page && (() => read({ page, url: numbered(url, 1) }, []));
  const reader = { session, signal: context.signal, deadline, onFailure, readGiven, read, readItem, load };
  try {
    yield* followList({ ...options, url }, reader);
  } finally {
    button?.close();
    if (!shared) await session.close();
  }
}

/** Rows are those of the command: each says which list and which page it is from. */
function piecesOf(whole: ServedAnswer, pages: readonly ServedAnswer[], request: ExtractRequest): Iterable<string> {
  const layout = { ...answerLayout(whole, request), lead: LIST_COLUMNS };
  const source = whole.url;
  if (request.format === 'csv')
    return [csvHeader(layout), ...pages.map((page) => csvLines(page, layout, [source, page.url]))];
  if (request.format === 'ndjson') return pages.map((page) => ndjsonLines(page, { source, pageUrl: page.url }, layout));
  return jsonPieces(whole);
}

/** Ends the list at the part of a page whose details `grow` has no room for. That page is where to go on. */
async function* withinRoom(steps: AsyncIterable<ListStep>, grow: (bytes: number) => void): AsyncGenerator<ListStep> {
  let [given, repeats, unreadDetails] = [0, 0, 0];
  for await (const step of steps) {
    if ('end' in step) return yield step;
    const { url: nextPage, total, regions } = step.page;
    const records = regions.flatMap((region) => region.records).filter(({ details }) => details);
    try {
      // The whole record, since its typed fields and `data` may repeat its details.
      grow(records.reduce((sum, record) => sum + Buffer.byteLength(JSON.stringify(record)), 0));
    } catch (error) {
      if (given === 0) throw error;
      const problem = asProblem(error).body();
      return yield { end: { stopped: 'failed', complete: false, nextPage, problem, total, repeats, unreadDetails } };
    }
    given++;
    repeats += step.page.repeats ?? 0;
    unreadDetails += records.filter(({ details }) => details && 'problem' in details).length;
    yield step;
  }
}

function settleDetails(regions: readonly AnswerRegion[]): void {
  const columns = new DetailColumns();
  columns.add(regions);
  for (const region of regions) {
    region.detailColumns = columns.all;
    region.records = region.records.map((record) => columns.settled(record));
  }
}

/** It throws where the first page fails, or there is a bug. After any other failure it answers with the pages so far. */
export async function runList(engine: PageReader, request: ExtractRequest, given: RunContext): Promise<Extraction> {
  const { maxAnswerBytes } = engine.settings;
  const startedAt = given.startedAt ?? performance.now();
  let [pageBytes, answerBytes] = [0, 0];
  function grow(bytes: number): void {
    if (answerBytes + bytes > maxAnswerBytes) {
      const detail = `The answer would have more than ${maxAnswerBytes} bytes. Go on from "nextPage" in another request.`;
      throw new Problem('too-complex', detail);
    }
    given.reserve?.(bytes);
    answerBytes += bytes;
  }
  const steps = listSteps(engine, request, {
    ...given,
    startedAt,
    deadline: engine.timeLeft({ startedAt }, request.timeoutMs) + performance.now(),
    onPage(page) {
      given.onPage?.(page);
      if (page.ofList) grow(page.body.length);
      pageBytes += page.pageBytes;
    },
    onFailure(error, pagesRead) {
      if (pagesRead === 0 || !(error instanceof Problem)) throw error;
    },
  });
  const totals = new ListTotals();
  const read: ServedAnswer[] = [];
  for await (const step of request.details ? wholePages(withinRoom(steps, grow)) : steps) {
    totals.add(step);
    if ('page' in step) read.push(step.page);
  }
  const [{ url, model, revision }, regions] = [read[0], read.flatMap((page) => page.regions)];
  if (request.details) settleDetails(regions);
  const answer = { url, model, revision, ...totals.toJSON(), regions };
  const { nextPage, total, stopped, complete, repeats, unreadDetails } = totals.end;
  return {
    body: encodeAll(piecesOf(answer, read, request), answerBytes),
    model,
    revision,
    nextPage,
    total,
    ending: { stopped, complete, repeats, unreadDetails },
    warningCodes: answer.warnings.map(({ code }) => code),
    pageBytes,
    records: countRecords(answer),
    confidence: regions.at(0)?.confidence,
    stageMs: {},
  };
}
