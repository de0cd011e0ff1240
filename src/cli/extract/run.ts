// `skoga extract`: inputs become pages, a runner extracts them, and the results are written in order.

import { countRecords } from '../../engine/answer.ts';
import { hasFailed, type PageOutcome } from '../../engine/outcome.ts';
import { readSettings } from '../../engine/settings.ts';
import { ProgressBar } from '../progress.ts';
import { environmentOf } from '../setting-flags.ts';
import { readAddresses } from './address-list.ts';
import type { ExtractFlags, Refuse } from './flags.ts';
import { countEntries, STANDARD_INPUT } from './folders.ts';
import { inOrder } from './in-order.ts';
import { pagesOf } from './inputs.ts';
import { layoutOf, type OutputLayout } from './layouts.ts';
import { type CommandOptions, optionsOf } from './option-flags.ts';
import { checkOutput, openOutput } from './output.ts';
import type { InputPage } from './page.ts';
import { type PageReport, RunReport } from './report.ts';
import { planRunner, type Runner, type RunnerRequest } from './runner.ts';

/** On its way into a queue a page is compressed, encoded and serialised. */
const COPIES_OF_A_PAGE = 4;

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
  readonly inputs: readonly string[];
  readonly flags: ExtractFlags;
  readonly options: CommandOptions;
  readonly bar: ProgressBar;
  readonly runner: Runner;
  readonly many: boolean;
  /** Of pages in progress and results that wait for their turn. */
  readonly maxBytes: number;
}

async function extractAll(pages: AsyncIterable<InputPage>, run: ExtractRun): Promise<void> {
  const { inputs, flags, options, bar, runner, many, maxBytes } = run;
  const output = await openOutput(flags);
  const layout = layoutOf(output.format, { many, html: options.include.includes('html'), width: output.width });
  const report = new RunReport(bar, flags.quiet);
  if (many && !flags.quiet) report.total = await countEntries(inputs);

  async function extract(page: InputPage): Promise<Done> {
    const result = page.problem?.body() ?? (await runner.extract(requestOf(page, options)));
    return doneOf(page, result, layout);
  }

  async function write(text = ''): Promise<void> {
    if (output.isTerminal) bar.clear();
    if (text !== '') await output.write(text);
  }

  let separator = '';
  async function deliver(done: Done): Promise<void> {
    if (done.text !== '') {
      await write(separator + done.text);
      separator = layout.between ?? '';
    }
    report.add(done);
  }

  await write(layout.start);
  await inOrder(pages, { width: runner.width, maxBytes, itemBytes, resultBytes }, extract, deliver);
  await write(layout.end);
  await output.close();
  if (many) report.summarise();
}

export async function runExtract(typed: readonly string[], flags: ExtractFlags, refuse: Refuse): Promise<void> {
  const named = flags.urls === undefined ? typed : [...typed, flags.urls];
  if (named.indexOf(STANDARD_INPUT) !== named.lastIndexOf(STANDARD_INPUT)) refuse('- can be given only once.');
  checkOutput(flags, named, refuse);
  const environment = environmentOf(flags);
  const { maxPageBytes, maxBufferedBytes } = readSettings(environment);
  const options = await optionsOf(flags, refuse);
  const bar = new ProgressBar({ quiet: flags.quiet });
  const startRunner = await planRunner({ typed, flags, environment, refuse, notify: (line) => bar.log(line) });

  const inputs = flags.urls === undefined ? typed : [...typed, ...(await readAddresses(flags.urls, refuse))];
  const pages = pagesOf(inputs, maxPageBytes);
  let runner: Runner | undefined;
  try {
    // Every input gives a page or a problem, and the first shows whether there can be more.
    const first: InputPage = (await pages.next()).value;
    const many = first.oneOfMany === true || flags.urls !== undefined;
    runner = await startRunner(many);
    const maxBytes = maxBufferedBytes / COPIES_OF_A_PAGE;
    await extractAll(resumed(first, pages), { inputs, flags, options, bar, runner, many, maxBytes });
  } finally {
    bar.clear();
    await pages.return(undefined);
    await runner?.close();
  }
}
