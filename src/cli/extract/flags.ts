// The engine's options as flags, and back. They are checked once, so that a wrong one does not fail every page.
import { readFileSync } from 'node:fs';
import { Option } from 'commander';
import { z } from 'zod';
import { BUILT_IN_CLUES } from '../../core/options.ts';
import { isHeaderName } from '../../engine/checks.ts';
import { FINDING, optionsFor, shapeFor, valueSchemaOf } from '../../engine/options.ts';
import { refuse, repeatable } from '../command.ts';
import type { SettingFlags } from '../setting-flags.ts';

export const OUTPUT_FORMATS = ['table', 'json', 'ndjson', 'csv'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

const commandSchema = z.object(shapeFor('command'));
export type CommandOptions = z.output<typeof commandSchema>;

/** What commander makes of the flags. `schema` is the path of a file. */
export interface ExtractFlags
  extends SettingFlags,
    Partial<Record<'urls' | 'out' | 'model' | 'schema' | 'method', string>>,
    Partial<Record<'follow' | 'quiet' | 'queue' | 'robots', boolean>>,
    Partial<Record<'header' | 'clue' | 'terms' | 'pattern', string[]>> {
  readonly format?: OutputFormat;
  readonly concurrency?: number;
}

const repeated = (heading: string, usage: string, help: string): Option =>
  new Option(usage, `${help}; may be repeated`).argParser(repeatable).helpGroup(heading);

export const OPTION_FLAGS: readonly Option[] = [
  ...optionsFor('command').flatMap(([name, option]) => {
    if (option.flag === undefined) return [];
    const schema = valueSchemaOf(option);
    if (schema instanceof z.ZodArray || name === 'headers') return repeated(...option.flag);
    const [heading, usage, help] = option.flag;
    const flag = new Option(usage, help).helpGroup(heading);
    if (schema instanceof z.ZodEnum) return flag.choices(schema.options.map(String));
    return schema instanceof z.ZodNumber ? flag.argParser(Number) : flag;
  }),
  repeated(FINDING, '--clue <name>', `every record holds a ${BUILT_IN_CLUES.join(', ')}`),
  repeated(FINDING, '--terms <list>', 'every record holds one of these comma-separated terms'),
  repeated(FINDING, '--pattern <regex>', 'every record holds a match of this'),
];

function cluesOf({ clue = [], terms = [], pattern = [] }: ExtractFlags): unknown[] {
  if (!clue.every((name) => BUILT_IN_CLUES.some((known) => known === name))) {
    refuse(`--clue must be one of ${BUILT_IN_CLUES.join(', ')}. For your own, use --terms or --pattern.`);
  }
  const lists = terms.map((list) => ({ terms: list.split(',').flatMap((term) => term.trim() || []) }));
  return [...clue, ...lists, ...pattern.map((own) => ({ pattern: own }))];
}

function headerOf(line: string): [string, string] {
  const [name, value] = line.split(/:(.*)/s).map((part) => part.trim());
  if (!name || value === undefined) refuse('--header must be a name and a value, as in "Accept-Language: de".');
  if (!isHeaderName(name)) refuse('--header takes User-Agent, Accept-Language, Cookie or Authorization.');
  return [name, value];
}

function jsonIn(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    refuse(`--schema must be a file of JSON: ${(error as Error).message}`);
  }
}

function explain({ path: [name], message }: z.core.$ZodIssue): string {
  const usage = optionsFor('command').find(([own]) => own === name)?.[1].flag?.[1];
  return `${usage?.match(/--\S+/) ?? '--clue, --terms or --pattern'} ${message}.`;
}

export async function optionsOf(flags: ExtractFlags): Promise<CommandOptions> {
  const clues = cluesOf(flags);
  if (clues.length > 0 && flags.method === 'skoga') refuse('--method skoga uses no clue.');
  const { data: options, error } = commandSchema.safeParse({
    ...flags,
    ...(clues.length > 0 && { clues, method: 'clue' }),
    schema: flags.schema === undefined ? undefined : jsonIn(flags.schema),
    headers: flags.header && Object.fromEntries(flags.header.map(headerOf)),
    robots: flags.robots ? undefined : false,
  });
  if (error) refuse(error.issues.map(explain).join(' '));
  try {
    // Only the core can make these checks. Few runs need them, so they load late.
    if (options.schema || options.columns) (await import('../../core/fields/schema/check.ts')).checkSchema(options);
    if (options.clues) (await import('../../core/segment/clue/clues.ts')).matchersOf(options.clues);
  } catch (fault) {
    refuse((fault as Error).message);
  }
  return options;
}
