// `skoga extract`: inputs become pages, a runner extracts them, and the results are written in order.

import { countRecords, isListRun, meansUnread } from '../../engine/answer.ts';
import { isNumbered, MOST_PAGES_FOLLOWED, wholePages } from '../../engine/following/steps.ts';
import { hasFailed, type PageOutcome } from '../../engine/problem.ts';
import { withPasswordAsHeader } from '../../engine/request.ts';
import { readSettings, type Settings } from '../../engine/settings.ts';
import { interruptible } from '../command.ts';
import { type FileName, overwriteFault, partialPath } from '../output-file.ts';
import { ProgressBar } from '../progress.ts';
import { environmentOf } from '../setting-flags.ts';
import { countEntries, entriesOf, type InputPage, isAddress, type LineRequest, STANDARD_INPUT } from './entries.ts';
import type { ExtractFlags, Refuse } from './flags.ts';
import { inOrder } from './in-order.ts';
import { pagesOf, readAddresses } from './inputs.ts';
import { layoutOf, type OutputLayout } from './layouts.ts';
import { type CommandOptions, optionsOf } from './option-flags.ts';
import { type Destination, destinationOf, Output, type OutputPart, outPathOf } from './output.ts';
import { detailsReportOf, type Gap, type PageReport, RunReport } from './report.ts';
import { modelFiles, planRunner, type Runner, type RunnerRequest } from './runner.ts';

/** On its way into a queue a page is compressed, encoded and serialised. */
const COPIES_OF_A_PAGE = 4;
const STANDARD_INPUT_FD = 0;

/** What waits for its turn to be written. */
interface Done extends OutputPart {
  readonly bytes: number;
  tell(report: RunReport): void;
}

const itemBytes = ({ payload }: InputPage): number => payload?.bytes.length ?? 0;
const resultBytes = ({ bytes }: Done): number => bytes;

function requestOf({ payload, url, capturedAt, fields }: InputPage, options: CommandOptions): RunnerRequest {
  // Either is a whole schema, so the line's takes the place of the flags' in both forms.
  const own = fields?.schema || fields?.columns ? { schema: undefined, columns: undefined, ...fields } : fields;
  if (payload === undefined)
    return { ...options, maxPages: options.maxPages ?? (own?.details ? 1 : undefined), url, ...own };
  // Each page of an archive has its own address, and its list's other pages are in there too.
  const maxPages = url === undefined && options.url !== undefined ? options.maxPages : undefined;
  return {
    ...options,
    page: payload,
    url: url ?? options.url,
    now: options.now ?? capturedAt,
    headers: undefined,
    maxPages,
    details: maxPages === undefined ? undefined : options.details,
  };
}

function gapIn(result: PageOutcome, { payload, oneOfMany }: InputPage): Gap | undefined {
  if (hasFailed(result) || result.warnings.some(meansUnread)) return 'unread';
  // Most pages of a crawl hold no list, and that says nothing of the crawl.
  const isOfCrawl = payload !== undefined && oneOfMany;
  return countRecords(result) === 0 && result.total !== 0 && !isOfCrawl ? 'empty' : undefined;
}

/** Keeps the text alone, which is a small part of the memory that the result takes. */
function pageDone(page: InputPage, given: PageOutcome, request: RunnerRequest, layout: OutputLayout): Done {
  const { source, position = 0, warning } = page;
  const result = warning && !hasFailed(given) ? { ...given, warnings: [...given.warnings, warning] } : given;
  const gap = gapIn(result, page);
  const told: PageReport = hasFailed(result)
    ? { source, position, gap, records: 0, warnings: [], problem: result }
    : { source, position, gap, records: countRecords(result), warnings: result.warnings };
  return textDone(layout.page(source, result, request, gap === 'unread'), told);
}

function textDone(text: string, told: PageReport): Done {
  const { records, gap } = told;
  return { piece: () => ({ text }), records, gap, bytes: 2 * text.length, tell: (report) => report.add(told) };
}

/** Hands each page to `early`, and gives the list's end. */
async function listDone(
  page: InputPage,
  request: RunnerRequest,
  { runner, hasMaxPages, destination, many }: ExtractRun,
  layout: OutputLayout,
  early: (done: Done) => Promise<void>,
): Promise<Done> {
  const { source, position = 1, fields } = page;
  const write = layout.list(source, request);
  // A run that started at a later page's address would not count on from there.
  const canResume = !isNumbered(request.url ?? '');
  let [hasPage, records] = [false, 0];
  let last: Done | undefined;
  // A table's columns are as wide as its whole page needs.
  const steps = runner.follow(request);
  for await (const step of destination.format === 'table' ? wholePages(steps) : steps) {
    if ('page' in step) {
      const { url, warnings, waiting } = step.page;
      // The records that wait are on this page, so a run that goes on must start with it.
      const nextPage = !canResume ? null : waiting ? url : step.page.nextPage;
      const count = countRecords(step.page);
      const details = request.details ? detailsReportOf(step.page, records + count, request, many) : undefined;
      const told = { source: url ?? source, position: position - 1, records: count, warnings, nextPage, details };
      const bytes = 2 * JSON.stringify(step).length;
      [hasPage, records] = [true, records + count];
      await early({
        piece: () => write(step),
        records: count,
        isEarly: true,
        bytes,
        tell: (report) => report.add(told),
      });
    } else if (step.end.problem && !hasPage) {
      last = pageDone(page, step.end.problem, request, layout);
    } else {
      const { complete, stopped, unreadDetails } = step.end;
      const isOwnEnd = records === request.limit || (stopped === 'max-pages' && (hasMaxPages || fields?.maxPages));
      const gap: Gap | undefined = complete || (isOwnEnd && !unreadDetails) ? undefined : 'unread';
      const told = { ...step.end, source, records, gap, canResume };
      const piece = () => write(step, gap === 'unread');
      last = { piece, records: 0, gap, bytes: 0, tell: (report) => report.listEnded(told) };
    }
  }
  return last as Done;
}

async function* resumed<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first;
  yield* rest;
}

interface ExtractRun {
  readonly options: CommandOptions;
  readonly destination: Destination;
  readonly bar: ProgressBar;
  readonly report: RunReport;
  readonly runner: Runner;
  readonly many: boolean;
  /** Whether `options.maxPages` is the user's own, and not the bound of --follow. */
  readonly hasMaxPages: boolean;
  /** Of pages in progress and results that wait for their turn. */
  readonly maxBytes: number;
}

async function extractAll(pages: AsyncIterable<InputPage>, run: ExtractRun, interrupted: Promise<void>): Promise<void> {
  const { options, destination, bar, report, runner, many, maxBytes } = run;
  const layout = layoutOf(destination, options, many);
  const output = new Output(destination, layout, bar, many);

  async function extract(page: InputPage, early: (done: Done) => Promise<void>): Promise<Done> {
    const request = withPasswordAsHeader(requestOf(page, options));
    if (page.problem) return pageDone(page, page.problem.body(), request, layout);
    if (request.maxPages === undefined) return pageDone(page, await runner.extract(request), request, layout);
    return listDone(page, request, run, layout, early);
  }

  async function deliver(done: Done): Promise<void> {
    if (await output.add(done)) done.tell(report);
  }

  let isFinished = false;
  try {
    const all = inOrder(pages, { width: runner.width, maxBytes, itemBytes, resultBytes }, extract, deliver);
    isFinished = await Promise.race([all.then(() => true), interrupted.then(() => false)]);
  } finally {
    await output.close(isFinished);
  }
  if (!isFinished) report.interrupted();
  else if (many || options.maxPages !== undefined) report.summarise();
}

async function* filesRead(named: readonly string[], flags: ExtractFlags, settings: Settings): AsyncGenerator<FileName> {
  yield* modelFiles(settings, flags.model);
  if (flags.schema !== undefined) yield flags.schema;
  for await (const { name } of entriesOf(named)) {
    if (!isAddress(name)) yield name === STANDARD_INPUT ? STANDARD_INPUT_FD : name;
  }
}

const ONE_HEADER =
  'A CSV has one header, so a line of --urls cannot have "schema", "columns" or "include". Use the flags, or NDJSON.';
const choosesColumns = ({ schema, columns, include }: LineRequest): boolean =>
  (schema ?? columns ?? include) !== undefined;

export async function runExtract(typed: readonly string[], flags: ExtractFlags, refuse: Refuse): Promise<void> {
  const named = flags.urls === undefined ? typed : [...typed, flags.urls];
  if (named.indexOf(STANDARD_INPUT) !== named.lastIndexOf(STANDARD_INPUT)) refuse('- can be given only once.');
  const environment = environmentOf(flags);
  const settings = readSettings(environment);
  const out = outPathOf(flags) ?? process.stdout.fd;
  for (const written of typeof out === 'string' ? [out, partialPath(out)] : [out]) {
    const fault = await overwriteFault(written, filesRead(named, flags, settings));
    if (fault) refuse(fault);
  }
  const destination = destinationOf(flags, refuse);
  const given = await optionsOf(flags, refuse);
  const options = {
    ...given,
    maxPages: given.maxPages ?? (flags.follow ? MOST_PAGES_FOLLOWED : given.details ? 1 : undefined),
  };
  if (options.scope === 'item' && isListRun(options))
    refuse('An item is no list, so --scope item goes with neither --follow nor --details.');
  if (isListRun(options) && options.url === undefined && !typed.every(isAddress)) {
    refuse('A list is followed from an address. Give one, or name that of a saved first page with --url.');
  }
  const bar = new ProgressBar({ quiet: flags.quiet });
  const startRunner = await planRunner({ typed, flags, environment, refuse, notify: (line) => bar.log(line) });

  const lines = flags.urls === undefined ? [] : await readAddresses(flags.urls, refuse);
  const requests = lines.filter((line) => typeof line !== 'string');
  const models = new Set(requests.flatMap(({ model }) => model ?? []));
  const lineFault =
    (await overwriteFault(
      out,
      [...models].flatMap((model) => modelFiles(settings, model)),
    )) ?? (destination.format === 'csv' && requests.some(choosesColumns) ? ONE_HEADER : undefined);
  if (lineFault) refuse(lineFault);
  const report = new RunReport(bar, flags.quiet);
  const pages = pagesOf(typed, lines, {
    maxPageBytes: settings.maxPageBytes,
    onPageless: (kind) => report.passOver(kind),
  });
  let runner: Runner | undefined;
  try {
    // Every input gives a page or a problem, and the first shows whether there can be more.
    const first: InputPage = (await pages.next()).value;
    const many = first.oneOfMany === true || flags.urls !== undefined;
    runner = await startRunner({ many, named: models });
    if (many && !flags.quiet) report.total = (await countEntries(typed)) + lines.length;
    const run = {
      options,
      destination,
      bar,
      report,
      runner,
      many,
      hasMaxPages: given.maxPages !== undefined || !flags.follow,
      maxBytes: settings.maxBufferedBytes / COPIES_OF_A_PAGE,
    };
    await interruptible((interrupted) => extractAll(resumed(first, pages), run, interrupted));
  } finally {
    bar.clear();
    await pages.return(undefined);
    await runner?.close();
  }
}
