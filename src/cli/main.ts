#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { EXIT } from './command.ts';
import { harmless } from './terminal.ts';

/** Only the command that is asked for is loaded, since each brings libraries that the others do not need. */
const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {
  extract: {
    summary: 'find the records of URLs, files, folders and WARC archives',
    load: async () => (await import('./extract.ts')).extractCommand,
  },
  diff: {
    summary: 'show what changed between two outputs of extract',
    load: async () => (await import('./diff.ts')).diffCommand,
  },
  mcp: {
    summary: 'serve the Model Context Protocol on standard input and output',
    load: async () => (await import('./services.ts')).mcpCommand,
  },
  serve: {
    summary: 'run the HTTP service and its playground',
    load: async () => (await import('./services.ts')).serveCommand,
  },
  worker: {
    summary: 'take pages from a queue on Redis',
    load: async () => (await import('./services.ts')).workerCommand,
  },
  train: {
    summary: 'train a model on labelled pages',
    load: async () => (await import('./train.ts')).trainCommand,
  },
  eval: {
    summary: 'score a model on labelled pages',
    load: async () => (await import('./eval.ts')).evalCommand,
  },
};

const { version } = createRequire(import.meta.url)('../../package.json');
const program = new Command('skoga')
  .description('Turns list pages into rows of data.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride();

const [first, second] = process.argv.slice(2);
const asked = first === 'help' ? second : first;
for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
  const command = name === asked ? await load() : new Command(name);
  program.addCommand(command.copyInheritedSettings(program).summary(summary));
}

// A reader such as `head` closes the pipe when it has enough, and that is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
    if (stream === process.stdout) process.exit();
  });
}

function fail(error: unknown): void {
  // commander has printed its own.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else {
    process.exitCode = EXIT.failed;
    if (process.stderr.writable) console.error(`skoga: ${harmless((error as Error).message)}`);
  }
}

await program.parseAsync().catch(fail);
