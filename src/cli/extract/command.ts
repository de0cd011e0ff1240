import { Command, InvalidArgumentError, Option } from 'commander';
import { FINDING, OUTPUT } from '../../engine/options.ts';
import { settingFlag } from '../setting-flags.ts';
import { type ExtractFlags, OPTION_FLAGS, OUTPUT_FORMATS } from './flags.ts';
import { runExtract } from './run.ts';

const MOST_AT_ONCE = 10_000;

function concurrency(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MOST_AT_ONCE) return Number(value);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_AT_ONCE}.`);
}

const EXAMPLES = `
Examples:
  skoga extract https://shop.test/tea
  skoga extract https://shop.test/tea --follow --out today.csv
  skoga extract https://shop.test/books --follow --details --columns name,price:number,isbn --out books.csv
  skoga extract 'https://shop.test/tea?p={page}' --follow
  skoga extract saved.html --url https://shop.test/tea --format csv
  skoga extract crawl.warc.gz pages/ --out records.ndjson

Exit status: 0 when every page was read and every followed list is complete, or ended at your own --max-pages or --limit.
Otherwise 1, and 2 for a wrong command line.`;

export const extractCommand: Command = new Command('extract')
  .description('Finds the records of pages, and writes them in the order of the inputs.')
  .argument('[inputs...]', 'URLs, HTML files, WARC archives (either may be gzipped), folders, or - for standard input')
  .option('--urls <file>', 'also fetch what this file names, one address or JSON request a line; - for standard input')
  .option('--follow', 'read each list to its last page, as one table')
  .optionsGroup(OUTPUT)
  .addOption(
    new Option(
      '-f, --format <name>',
      'by default the extension of --out, else a table on a terminal, else json',
    ).choices(OUTPUT_FORMATS),
  )
  .option('-o, --out <file>', 'write to a file; a run that fails leaves it, and writes NAME.partial.EXT')
  .option('-q, --quiet', 'report failures alone: no progress, warnings or summary')
  .optionsGroup(FINDING)
  .option('-m, --model <file or name>', 'a model file, or the name[@revision] of a stored model');
for (const flag of OPTION_FLAGS) extractCommand.addOption(flag);
extractCommand
  .optionsGroup('Running:')
  .addOption(settingFlag('workers', 'the usable cores'))
  .option('--concurrency <count>', 'pages in progress at once (default: 4 a thread, or 128 with --queue)', concurrency)
  .option('--queue', 'send the pages through the workers on SKOGA_REDIS_URL')
  .addOption(settingFlag('dataDir', './data'))
  .addHelpText('after', EXAMPLES)
  .action(async (inputs: string[], flags: ExtractFlags, command: Command) => {
    const piped = inputs.length === 0 && flags.urls === undefined;
    if (piped && process.stdin.isTTY) command.help({ error: true });
    await runExtract(piped ? ['-'] : inputs, flags);
  });
