import { Command } from 'commander';
import { EXIT } from './exit.ts';
import { environmentOf, type SettingFlags, settingFlag } from './setting-flags.ts';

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
