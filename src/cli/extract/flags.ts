// The flags of `skoga extract`, as commander hands them over.
import type { Method, Scope } from '../../core/options.ts';
import type { SettingFlags } from '../setting-flags.ts';

export const OUTPUT_FORMATS = ['table', 'json', 'ndjson', 'csv'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface ExtractFlags extends SettingFlags {
  readonly urls?: string;
  readonly format?: OutputFormat;
  readonly out?: string;
  readonly scope?: Scope;
  readonly include?: readonly string[];
  readonly quiet?: boolean;
  readonly model?: string;
  readonly method?: Method;
  readonly clue?: readonly string[];
  readonly terms?: readonly string[];
  readonly pattern?: readonly string[];
  readonly url?: string;
  readonly charset?: string;
  readonly locale?: string;
  readonly currency?: string;
  readonly timezone?: string;
  readonly now?: string;
  readonly header?: readonly string[];
  readonly timeoutMs?: string;
  readonly concurrency?: number;
  readonly queue?: boolean;
}

/** Ends the command for a fault of its command line. */
export type Refuse = (fault: string) => never;
