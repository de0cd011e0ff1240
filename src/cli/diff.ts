import { Command, Option } from 'commander';
import { harmless } from './terminal.ts';

/** As `diff` has them. */
const STATUS = { same: 0, different: 1, trouble: 2 } as const;

const EXAMPLES = `
Examples:
  skoga diff yesterday.csv today.csv
  skoga diff old.json new.ndjson --key title --ignore fields.views --format ndjson

Exit status: 0 when nothing changed, 1 when something did, 2 for trouble,
as when no change was found but the newer run failed to read a source.`;

const columnList = (list: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...list.split(',').flatMap((name) => name.trim() || []),
];

export const diffCommand: Command = new Command('diff')
  .description('Shows the records that were added, removed and changed between two outputs of skoga extract.')
  .argument('<old>', 'JSON, NDJSON or CSV; - for standard input')
  .argument('<new>', 'the same, in any of those formats')
  .option(
    '-k, --key <columns>',
    'pair records by these (default: id, else url, else the columns that tell them apart)',
    columnList,
  )
  .option('--ignore <columns>', 'a difference in these is no change', columnList)
  .addOption(new Option('-f, --format <name>', 'text is for people').choices(['text', 'ndjson']).default('text'))
  .addHelpText('after', EXAMPLES)
  .action(async (before: string, after: string, flags) => {
    const { runDiff } = await import('./diff/run.ts');
    try {
      // Set at once, since a reader such as `head` may end the process early.
      const isWhole = await runDiff(before, after, flags, () => {
        process.exitCode = STATUS.different;
      });
      process.exitCode ??= isWhole ? STATUS.same : STATUS.trouble;
    } catch (error) {
      process.exitCode = STATUS.trouble;
      console.error(`skoga: ${harmless((error as Error).message)}`);
    }
  });
