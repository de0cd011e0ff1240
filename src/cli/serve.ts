import { Command } from 'commander';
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
