// `skoga extract`: inputs become pages, a runner extracts them, and the results are written in order.

import { countRecords } from '../../engine/answer.ts';
import { hasFailed, type PageOutcome } from '../../engine/outcome.ts';
import { readSettings, type Settings } from '../../engine/settings.ts';
import { interruptible } from '../interruption.ts';
import { type FileName, overwriteFault } from '../output-file.ts';
import { ProgressBar } from '../progress.ts';
import { environmentOf } from '../setting-flags.ts';
import { readAddresses } from './address-list.ts';
import type { ExtractFlags, Refuse } from './flags.ts';
import { countEntries, entriesOf, isAddress, STANDARD_INPUT } from './folders.ts';
import { inOrder } from './in-order.ts';
import { pagesOf } from './inputs.ts';
import { layoutOf, type OutputLayout } from './layouts.ts';
import { modelFiles } from './model.ts';
import { type CommandOptions, optionsOf } from './option-flags.ts';
import { type Destination, destinationOf, Output, outPathOf } from './output.ts';
import type { InputPage } from './page.ts';
import { type PageReport, RunReport } from './report.ts';
import { planRunner, type Runner, type RunnerRequest } from './runner.ts';

/** On its way into a queue a page is compressed, encoded and serialised. */
const COPIES_OF_A_PAGE = 4;
const STANDARD_INPUT_FD = 0;

interface Done extends PageReport {
  readonly text: string;
}

const itemBytes = ({ payload }: InputPage): number => payload?.bytes.length ?? 0;
const resultBytes = ({ text }: Done): number => 2 * text.length;

function requestOf({ payload, url, capturedAt }: InputPage, { charset, ...options }: CommandOptions): RunnerRequest {
  if (payload === undefined) return { ...options, url };
  return {
    ...options,
    page: { ...payload, charset: charset ?? payload.charset },
    url: url ?? options.url,
    now: options.now ?? capturedAt,
    headers: undefined,
  };
}

/** Keeps the text alone, which is a small part of the memory that the result takes. */
function doneOf({ source, position = 0, warning }: InputPage, result: PageOutcome, layout: OutputLayout): Done {
  if (hasFailed(result)) {
    return { source, position, records: 0, warnings: [], problem: result, text: layout.page(source, result) };
  }
  const warnings = warning ? [...result.warnings, warning] : result.warnings;
  const records = countRecords(result);
  return { source, position, records, warnings, text: layout.page(source, { ...result, warnings }) };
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
  /** Of pages in progress and results that wait for their turn. */
  readonly maxBytes: number;
}

/** False if it was interrupted. */
async function extractAll(
  pages: AsyncIterable<InputPage>,
  run: ExtractRun,
  interrupted: Promise<void>,
): Promise<boolean> {
  const { options, destination, bar, report, runner, many, maxBytes } = run;
  const layout = layoutOf(destination.format, {
    many,
    html: options.include.includes('html'),
    width: destination.width,
  });
  const output = new Output(destination, layout, bar);

  async function extract(page: InputPage): Promise<Done> {
    const result = page.problem?.body() ?? (await runner.extract(requestOf(page, options)));
    return doneOf(page, result, layout);
  }

  async function deliver(done: Done): Promise<void> {
    if (await output.add(done.text, done.problem === undefined)) report.add(done);
  }

  try {
    const all = inOrder(pages, { width: runner.width, maxBytes, itemBytes, resultBytes }, extract, deliver);
    return await Promise.race([all.then(() => true), interrupted.then(() => false)]);
  } finally {
    await output.close();
  }
}

async function* filesRead(named: readonly string[], flags: ExtractFlags, settings: Settings): AsyncGenerator<FileName> {
  yield* modelFiles(settings, flags.model);
  for await (const { name } of entriesOf(named)) {
    if (!isAddress(name)) yield name === STANDARD_INPUT ? STANDARD_INPUT_FD : name;
  }
}

export async function runExtract(typed: readonly string[], flags: ExtractFlags, refuse: Refuse): Promise<void> {
  const named = flags.urls === undefined ? typed : [...typed, flags.urls];
  if (named.indexOf(STANDARD_INPUT) !== named.lastIndexOf(STANDARD_INPUT)) refuse('- can be given only once.');
  const environment = environmentOf(flags);
  const settings = readSettings(environment);
  const fault = await overwriteFault(outPathOf(flags) ?? process.stdout.fd, filesRead(named, flags, settings));
  if (fault) refuse(fault);
  const destination = destinationOf(flags, refuse);
  const options = await optionsOf(flags, refuse);
  const bar = new ProgressBar({ quiet: flags.quiet });
  const startRunner = await planRunner({ typed, flags, environment, refuse, notify: (line) => bar.log(line) });

  const inputs = flags.urls === undefined ? typed : [...typed, ...(await readAddresses(flags.urls, refuse))];
  const report = new RunReport(bar, flags.quiet);
  const pages = pagesOf(inputs, { maxPageBytes: settings.maxPageBytes, onRevisit: () => report.revisits++ });
  let runner: Runner | undefined;
  try {
    // Every input gives a page or a problem, and the first shows whether there can be more.
    const first: InputPage = (await pages.next()).value;
    const many = first.oneOfMany === true || flags.urls !== undefined;
    runner = await startRunner(many);
    if (many && !flags.quiet) report.total = await countEntries(inputs);
    const run = {
      options,
      destination,
      bar,
      report,
      runner,
      many,
      maxBytes: settings.maxBufferedBytes / COPIES_OF_A_PAGE,
    };
    await interruptible(async (interrupted) => {
      if (!(await extractAll(resumed(first, pages), run, interrupted))) report.interrupted();
      else if (many) report.summarise();
    });
  } finally {
    bar.clear();
    await pages.return(undefined);
    await runner?.close();
  }
}
