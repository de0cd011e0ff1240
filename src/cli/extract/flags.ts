import type { SettingFlags } from '../setting-flags.ts';

export const OUTPUT_FORMATS = ['table', 'json', 'ndjson', 'csv'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface ExtractFlags extends SettingFlags {
  readonly urls?: string;
  readonly url?: string;
  readonly maxPages?: string;
  readonly follow?: boolean;
  readonly details?: boolean;
  /** The path of the schema's file. */
  readonly schema?: string;
  readonly format?: OutputFormat;
  readonly out?: string;
  readonly quiet?: boolean;
  readonly model?: string;
  readonly concurrency?: number;
  readonly queue?: boolean;
}

/** Ends the command for a fault of its command line. */
export type Refuse = (fault: string) => never;
