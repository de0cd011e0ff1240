// `skoga extract`: inputs become pages, a runner extracts them, and the results are written in order.
import { countRecords, INCOMPLETE, isListRun, LIMITED, meansUnread } from '../../engine/answer.ts';
import { isNumbered, MOST_PAGES_FOLLOWED, wholePages } from '../../engine/following/steps.ts';
import { hasFailed, type PageOutcome } from '../../engine/problem.ts';
import { type ExtractRequest, withPasswordAsHeader } from '../../engine/request.ts';
import { readSettings, type Settings } from '../../engine/settings.ts';
import { interruptible, refuse } from '../command.ts';
import { type FileName, overwriteFault, partialPath } from '../output-file.ts';
import { environmentOf } from '../setting-flags.ts';
import { entriesOf, type InputPage, isAddress, STANDARD_INPUT } from './entries.ts';
import { type ExtractFlags, optionsOf } from './flags.ts';
import { inOrder } from './in-order.ts';
import { pagesOf, readAddresses } from './inputs.ts';
import { layoutOf } from './layouts.ts';
import { destinationOf, Output, type OutputLayout, type OutputPart } from './output.ts';
import { detailsReportOf, type Gap, type PageReport, RunReport } from './report.ts';
import { modelFiles, queueRunner, type Runner, runModels, threadRunner } from './runner.ts';

/** On its way into a queue a page is compressed, encoded and serialised. */
const COPIES_OF_A_PAGE = 4;
const STANDARD_INPUT_FD = 0;
const ONE_HEADER =
  'A CSV has one header, so a line of --urls cannot have "schema", "columns" or "include". Use the flags, or NDJSON.';

interface ExtractRun {
  readonly runner: Runner;
  readonly layout: OutputLayout;
  readonly report: RunReport;
  readonly many: boolean;
  readonly isTable: boolean;
  /** Whether the flags' `maxPages` is the user's own, and not the bound of --follow. */
  readonly hasMaxPages: boolean;
}

function requestOf({ payload, url, capturedAt, fields }: InputPage, options: ExtractRequest): ExtractRequest {
  // Either is a whole schema, so the line's takes the place of the flags' in both forms.
  const own = fields?.schema || fields?.columns ? { schema: undefined, columns: undefined, ...fields } : fields;
  if (payload === undefined)
    return { ...options, maxPages: options.maxPages ?? (own?.details ? 1 : undefined), url, ...own };
  const saved = {
    ...options,
    page: payload,
    url: url ?? options.url,
    now: options.now ?? capturedAt,
    headers: undefined,
  };
  // Each page of an archive has its own address, and its list's other pages are in there too.
  return url === undefined && options.url !== undefined ? saved : { ...saved, maxPages: undefined, details: undefined };
}

/** Keeps the text alone, which is a small part of the memory that the result takes. */
function pagePart(page: InputPage, result: PageOutcome, request: ExtractRequest, run: ExtractRun): OutputPart {
  const { source, position = 0, warning, payload, oneOfMany } = page;
  if (hasFailed(result)) {
    const told = { source, position, gap: 'unread', records: 0, warnings: [], problem: result } as const;
    return textPart(run.layout.failure?.(source, result) ?? '', told, run);
  }
  const [records, warnings] = [countRecords(result), result.warnings.concat(warning ?? [])];
  // Most pages of a crawl hold no list, and that says nothing of the crawl.
  const isEmpty = records === 0 && result.total !== 0 && !(payload && oneOfMany);
  const gap = warnings.some(meansUnread) ? 'unread' : isEmpty ? 'empty' : undefined;
  const text = run.layout.page(
    source,
    { ...result, warnings },
    request,
    gap === 'unread' ? INCOMPLETE : result.truncated ? LIMITED : '',
  );
  return textPart(text, { source, position, gap, records, warnings }, run);
}

function textPart(text: string, told: PageReport, { report }: ExtractRun): OutputPart {
  return { text: () => text, bytes: 2 * text.length, tell: () => report.add(told) };
}

/** Hands each page to `early`, and gives the list's end. */
async function listParts(
  page: InputPage,
  request: ExtractRequest,
  run: ExtractRun,
  early: (part: OutputPart) => Promise<void>,
): Promise<OutputPart> {
  const { runner, layout, report, many, isTable, hasMaxPages } = run;
  const { source, position = 1, fields } = page;
  const write = layout.list(source, request);
  // A run that started at a later page's address would not count on from there.
  const canResume = !isNumbered(request.url ?? '');
  let [continues, records] = [false, 0];
  let last: OutputPart | undefined;
  const steps = runner.follow(request);
  // A table's columns are as wide as its whole page needs.
  for await (const step of isTable ? wholePages(steps) : steps) {
    if ('page' in step) {
      const { url, warnings, waiting } = step.page;
      // The records that wait are on this page, so a run that goes on must start with it.
      const nextPage = !canResume ? null : waiting ? url : step.page.nextPage;
      const count = countRecords(step.page);
      records += count;
      const details = request.details ? detailsReportOf(step.page, records, request, many) : undefined;
      const told = { source: url ?? source, position: position - 1, records: count, warnings, nextPage, details };
      const bytes = 2 * JSON.stringify(step).length;
      await early({ text: () => write(step, ''), continues, bytes, tell: () => report.add(told) });
      continues = true;
    } else if (step.end.problem && !continues) {
      last = pagePart(page, step.end.problem, request, run);
    } else {
      const { complete, stopped, unreadDetails } = step.end;
      const isOwnEnd = records === request.limit || (stopped === 'max-pages' && (hasMaxPages || fields?.maxPages));
      const gap: Gap | undefined = complete || (isOwnEnd && !unreadDetails) ? undefined : 'unread';
      const mark = complete ? '' : gap ? INCOMPLETE : LIMITED;
      const told = { ...step.end, source, records, gap, canResume };
      last = { text: () => write(step, mark), continues, bytes: 0, tell: () => report.listEnded(told) };
    }
  }
  return last as OutputPart;
}

async function* resumed<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first;
  yield* rest;
}

async function* filesRead(named: readonly string[], flags: ExtractFlags, settings: Settings): AsyncGenerator<FileName> {
  yield* modelFiles(settings, flags.model);
  if (flags.schema !== undefined) yield flags.schema;
  for await (const { name } of entriesOf(named)) {
    if (!isAddress(name)) yield name === STANDARD_INPUT ? STANDARD_INPUT_FD : name;
  }
}

async function keepInputs(...args: Parameters<typeof overwriteFault>): Promise<void> {
  const fault = await overwriteFault(...args);
  if (fault) refuse(fault);
}

export async function runExtract(typed: readonly string[], flags: ExtractFlags): Promise<void> {
  const named = flags.urls === undefined ? typed : [...typed, flags.urls];
  if (named.indexOf(STANDARD_INPUT) !== named.lastIndexOf(STANDARD_INPUT)) refuse('- can be given only once.');
  const environment = environmentOf(flags);
  const settings = readSettings(environment);
  const out = flags.out === '-' ? undefined : flags.out;
  const written = out === undefined ? [process.stdout.fd] : [out, partialPath(out)];
  for (const file of written) await keepInputs(file, filesRead(named, flags, settings));
  const destination = destinationOf(out, flags.format);
  const given = await optionsOf(flags);
  const maxPages = given.maxPages ?? (flags.follow ? MOST_PAGES_FOLLOWED : given.details ? 1 : undefined);
  if (isListRun({ ...given, maxPages })) {
    if (given.scope === 'item') refuse('An item is no list, so --scope item goes with neither --follow nor --details.');
    if (given.url === undefined && !typed.every(isAddress))
      refuse('A list is followed from an address. Give one, or name that of a saved first page with --url.');
  }
  const models = runModels(settings, flags.queue);
  const options = { ...given, maxPages, model: await models.pin(flags.model) };
  // A host that the user typed is meant, private or not. Redirects and the lines of --urls are guarded as ever.
  const meant = [...typed, (maxPages && given.url) || ''].filter((input) => isAddress(input) && URL.canParse(input));
  const fetchAllow = [...settings.fetchAllow, ...meant.map((url) => new URL(url).hostname)];

  const lines = flags.urls === undefined ? [] : await readAddresses(flags.urls);
  const requests = lines.filter((line) => typeof line !== 'string');
  for (const model of new Set(requests.flatMap((line) => line.model ?? []))) {
    for (const file of written) await keepInputs(file, modelFiles(settings, model));
  }
  for (const line of requests) {
    if (destination.format === 'csv' && (line.schema ?? line.columns ?? line.include)) refuse(ONE_HEADER);
    if (line.model) Object.assign(line, { model: await models.pin(line.model) });
  }

  const report = new RunReport(flags.quiet);
  const pages = pagesOf(typed, lines, { ...settings, onPageless: (kind) => report.passOver(kind) });
  let runner: Runner | undefined;
  try {
    // Every input gives a page or a problem, and the first shows whether there can be more.
    const first: InputPage = (await pages.next()).value;
    const many = first.oneOfMany === true || flags.urls !== undefined;
    runner = flags.queue
      ? await queueRunner(environment, (line) => report.bar.log(line), flags.concurrency)
      : await threadRunner({ ...settings, fetchAllow }, models, many, flags.concurrency);
    report.total = lines.length;
    if (many && !flags.quiet) for await (const _ of entriesOf(typed)) report.total++;
    const layout = await layoutOf(destination, options, many);
    const hasMaxPages = given.maxPages !== undefined || !flags.follow;
    const run = { runner, layout, report, many, isTable: destination.format === 'table', hasMaxPages };
    const output = new Output(destination, layout, report);
    const bounds = {
      width: runner.width,
      maxBytes: settings.maxBufferedBytes / COPIES_OF_A_PAGE,
      itemBytes: ({ payload }: InputPage) => payload?.bytes.length ?? 0,
      resultBytes: ({ bytes }: OutputPart) => bytes,
    };
    async function extract(page: InputPage, early: (part: OutputPart) => Promise<void>): Promise<OutputPart> {
      const request = withPasswordAsHeader(requestOf(page, options));
      if (!page.problem && request.maxPages !== undefined) return listParts(page, request, run, early);
      return pagePart(page, page.problem?.body() ?? (await run.runner.extract(request)), request, run);
    }
    await interruptible(async (interrupted) => {
      let isFinished = false;
      try {
        const all = inOrder(resumed(first, pages), bounds, extract, (part) => output.add(part));
        isFinished = await Promise.race([all.then(() => true), interrupted.then(() => false)]);
      } finally {
        await output.close(isFinished, many);
      }
      if (!isFinished) report.interrupted();
      else if (many || maxPages !== undefined) report.summarise();
    });
  } finally {
    report.bar.clear();
    await pages.return(undefined);
    await runner?.close();
  }
}
