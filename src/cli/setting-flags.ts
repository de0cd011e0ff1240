// Flags that stand for environment variables, and outrank them. The settings' own schema checks both.
import { InvalidArgumentError, Option } from 'commander';
import { type Environment, readSettings } from '../engine/settings.ts';

const FLAGS = {
  port: { flag: '-p, --port <number>', variable: 'PORT', help: 'the port to listen on' },
  host: { flag: '--host <address>', variable: 'HOST', help: 'the address to listen on' },
  workers: { flag: '-w, --workers <count>', variable: 'SKOGA_WORKERS', help: 'extraction threads' },
  dataDir: { flag: '--data-dir <folder>', variable: 'SKOGA_DATA_DIR', help: 'where trained models are kept' },
} as const;

export type SettingFlags = Partial<Record<keyof typeof FLAGS, string>>;

/** `byDefault` is for the help alone. */
export function settingFlag(name: keyof typeof FLAGS, byDefault: string): Option {
  const { flag, variable, help } = FLAGS[name];
  return new Option(flag, `${help} (default: ${variable}, or ${byDefault})`).argParser((value) => {
    try {
      readSettings({ [variable]: value });
      return value;
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message.replace(variable, 'It'));
    }
  });
}

/** This process's environment, with the flags in it. */
export function environmentOf(flags: SettingFlags): Environment {
  const environment = { ...process.env };
  for (const [name, { variable }] of Object.entries(FLAGS)) {
    environment[variable] = flags[name as keyof SettingFlags] ?? environment[variable];
  }
  return environment;
}
