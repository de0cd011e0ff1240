// The commands that run until they are stopped. Each loads its service only when it is run.
import { Command } from 'commander';
import { EXIT } from './command.ts';
import { environmentOf, type SettingFlags, settingFlag } from './setting-flags.ts';

export const serveCommand: Command = new Command('serve')
  .description('Runs the HTTP service, with the playground at /. Its other settings are environment variables.')
  .addOption(settingFlag('port', '3000'))
  .addOption(settingFlag('host', '127.0.0.1'))
  .addOption(settingFlag('workers', 'the usable cores'))
  .addOption(settingFlag('dataDir', './data'))
  .action(async (flags: SettingFlags) => {
    const { serve } = await import('../server/serve.ts');
    await serve(environmentOf(flags));
  });

export const workerCommand: Command = new Command('worker')
  .description(
    'Takes pages from the queue on SKOGA_REDIS_URL, and serves /health, /ready and /metrics. ' +
      'Its other settings are environment variables.',
  )
  .addOption(settingFlag('port', '3001'))
  .addOption(settingFlag('host', '127.0.0.1'))
  .addOption(settingFlag('workers', 'the usable cores'))
  .action(async (flags: SettingFlags) => {
    const { work } = await import('../queue/worker.ts');
    try {
      await work(environmentOf(flags));
    } catch (error) {
      console.error(`skoga: ${(error as Error).message}`);
      process.exit(EXIT.failed);
    }
    process.exit(EXIT.done);
  });

export const mcpCommand: Command = new Command('mcp')
  .description(
    'Serves the Model Context Protocol on standard input and output, with the tools extract_records and teach. ' +
      'Its other settings are environment variables.',
  )
  .addOption(settingFlag('workers', '1'))
  .addOption(settingFlag('dataDir', './data'))
  .action(async (flags: SettingFlags) => {
    const { serveMcp } = await import('../mcp/serve.ts');
    const environment = environmentOf(flags);
    // An agent asks for a page at a time, and its server is idle for most of the day.
    await serveMcp({ ...environment, SKOGA_WORKERS: environment.SKOGA_WORKERS || '1' });
  });
