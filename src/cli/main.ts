#!/usr/bin/env node
import { Command } from 'commander';
import { trainCommand } from './train.ts';

const program = new Command('skoga').description('Turns list pages into rows of data').addCommand(trainCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`skoga: ${(error as Error).message}`);
  process.exitCode = 1;
}
