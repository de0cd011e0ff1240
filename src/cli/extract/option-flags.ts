// The engine's options as flags, and back. They are checked once, so that a wrong one does not fail every page.
import { Option } from 'commander';
import { z } from 'zod';
import {
  type FlagDeclaration,
  type OptionDeclaration,
  optionsFor,
  shapeFor,
  valueSchemaOf,
} from '../../engine/options.ts';
import { repeatable } from '../command.ts';
import type { Refuse } from './flags.ts';

const commandSchema = z.object(shapeFor('command'));

export type CommandOptions = z.output<typeof commandSchema>;

interface OptionFlag {
  readonly flag: Option;
  readonly read: NonNullable<FlagDeclaration['read']>;
}

function flagOf(name: string, option: OptionDeclaration, declared: FlagDeclaration): OptionFlag {
  const schema = valueSchemaOf(option);
  const [isList, isNumber] = [schema instanceof z.ZodArray, schema instanceof z.ZodNumber];
  const {
    usage = `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} <${isNumber ? 'number' : 'value'}>`,
    help = option.help,
    repeated = isList,
    read = (texts) => (isList ? texts : isNumber ? Number(texts[0]) : texts[0]),
  } = declared;
  const flag = new Option(usage, repeated ? `${help}; may be repeated` : help);
  if (repeated) flag.argParser(repeatable);
  if (schema instanceof z.ZodEnum) flag.choices(schema.options.map(String));
  return { flag: flag.helpGroup(option.heading ?? 'Finding records:'), read };
}

/** By the option's name. */
const FLAGS = new Map(
  optionsFor('command').map(([name, option]) => [
    name,
    (option.flags ?? [{}]).map((declared) => flagOf(name, option, declared)),
  ]),
);

export const OPTION_FLAGS: readonly Option[] = [...FLAGS.values()].flat().map(({ flag }) => flag);

function givenFor(flags: readonly OptionFlag[], parsed: Readonly<Record<string, string | string[]>>): unknown {
  const values = flags
    .filter(({ flag }) => parsed[flag.attributeName()] !== undefined)
    .map(({ flag, read }) => read([parsed[flag.attributeName()]].flat()));
  return values.length > 1 ? values.flat() : values[0];
}

function explain({ path, message }: z.core.$ZodIssue): string {
  const names = FLAGS.get(String(path[0]))?.map(({ flag }) => flag.long) ?? [];
  return `${names.join(', ').replace(/, (?=[^,]+$)/, ' or ')} ${message}.`;
}

/** The checks that only the core can make. Few runs need them, so they load late. */
async function checkInCore(options: CommandOptions): Promise<void> {
  if (options.schema || options.columns) (await import('../../core/fields/schema/check.ts')).checkSchema(options);
  if (options.clues) (await import('../../core/segment/clue/clues.ts')).matchersOf(options.clues);
}

/** `parsed` is what commander made of the flags. */
export async function optionsOf(parsed: object, refuse: Refuse): Promise<CommandOptions> {
  try {
    const given = Object.fromEntries([...FLAGS].map(([name, flags]) => [name, givenFor(flags, { ...parsed })]));
    if (given.clues && given.method === 'skoga') throw new Error('--method skoga uses no clue.');
    const { data, error } = commandSchema.safeParse(given.clues ? { ...given, method: 'clue' } : given);
    if (error) throw new Error(error.issues.map(explain).join(' '));
    await checkInCore(data);
    return data;
  } catch (error) {
    return refuse((error as Error).message);
  }
}
