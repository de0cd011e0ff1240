import { Command, InvalidArgumentError, Option } from 'commander';
import { BUILT_IN_CLUES, INCLUDES, METHODS, SCOPES } from '../core/options.ts';
import { type ExtractFlags, OUTPUT_FORMATS } from './extract/flags.ts';
import { settingFlag } from './setting-flags.ts';

const MOST_AT_ONCE = 10_000;

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function concurrency(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MOST_AT_ONCE) return Number(value);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_AT_ONCE}.`);
}

const EXAMPLES = `
Examples:
  skoga extract https://shop.test/tea
  skoga extract saved.html --url https://shop.test/tea --format csv
  skoga extract crawl.warc.gz pages/ --out records.ndjson

Exit status: 0 when every page was read, 1 when any failed, 2 for a wrong command line.`;

export const extractCommand: Command = new Command('extract')
  .description('Finds the records of pages, and writes them in the order of the inputs.')
  .argument('[inputs...]', 'URLs, HTML files, WARC archives (either may be gzipped), folders, or - for standard input')
  .option('--urls <file>', 'also fetch the addresses in this file, one a line; - for standard input')
  .optionsGroup('Output:')
  .addOption(
    new Option(
      '-f, --format <name>',
      'by default the extension of --out, else a table on a terminal, else json',
    ).choices(OUTPUT_FORMATS),
  )
  .option('-o, --out <file>', 'write to a file')
  .addOption(new Option('--scope <name>', 'all adds the runner-up lists').choices(SCOPES))
  .option('--include <part>', `add ${INCLUDES.join(' or ')}; may be repeated`, repeated)
  .option('-q, --quiet', 'report failures alone: no progress, warnings or summary')
  .optionsGroup('Finding records:')
  .option('-m, --model <file or name>', 'a model file, or the name[@revision] of a stored model')
  .addOption(new Option('--method <name>', 'by default clue if a clue is given, else skoga').choices(METHODS))
  .option('--clue <name>', `every record holds a ${BUILT_IN_CLUES.join(', ')}; may be repeated`, repeated)
  .option('--terms <list>', 'every record holds one of these comma-separated terms; may be repeated', repeated)
  .option('--pattern <regex>', 'every record holds a match of this; may be repeated', repeated)
  .optionsGroup('Reading pages:')
  .option('--url <address>', 'the base for the links of files and standard input')
  .option('--charset <name>', 'of files, archives and standard input, where they declare none or a wrong one')
  .option('--locale <tag>', 'settles ambiguous numbers and dates, as in de-DE')
  .option('--currency <code>', 'settles a bare $, as in CAD')
  .option('--timezone <name>', "of the pages' dates, as in Europe/Paris")
  .option('--now <instant>', 'what relative dates count from (default: the capture time, or the clock)')
  .option('-H, --header <line>', 'send User-Agent, Accept-Language, Cookie or Authorization; may be repeated', repeated)
  .option('--timeout-ms <number>', 'a deadline for each page')
  .optionsGroup('Running:')
  .addOption(settingFlag('workers', 'the usable cores'))
  .option('--concurrency <count>', 'pages in progress at once (default: 4 a thread, or 128 with --queue)', concurrency)
  .option('--queue', 'send the pages through the workers on SKOGA_REDIS_URL')
  .addOption(settingFlag('dataDir', './data'))
  .addHelpText('after', EXAMPLES)
  .action(async (inputs: string[], flags: ExtractFlags, command: Command) => {
    const piped = inputs.length === 0 && flags.urls === undefined;
    if (piped && process.stdin.isTTY) command.help({ error: true });
    const { runExtract } = await import('./extract/run.ts');
    await runExtract(piped ? ['-'] : inputs, flags, (fault) => command.error(`error: ${fault}`));
  });
