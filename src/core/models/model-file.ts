// The model file: JSON with one line for each feature and each tree. docs/how-it-works.md describes it.

import { ModelError } from '../classifier/feature.ts';
import { isObject } from '../json.ts';
import { migrated, revisionOf, VERSION } from './migrations.ts';
import type { ModelFile, StoredParts } from './model.ts';
import { PART_NAMES, PARTS, type PartName, type Parts } from './parts.ts';

export { ModelError };

const FORMAT = 'skoga-model';
const CUT_SHORT = 'it is not JSON, or it is cut short';

/** Tools that copy JSON may change the order of keys. */
const sorted = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const stored = (parts: Partial<Parts>): StoredParts => JSON.parse(JSON.stringify(parts));

function hashed(parts: StoredParts, keptExamples?: string): ModelFile {
  return { revision: revisionOf(JSON.stringify({ parts, keptExamples }, sorted)), parts, keptExamples };
}

/** A file of what training gave, and of the `kept` parts in whose place it gave nothing. */
export const fileOf = (trained: Partial<Parts>, kept: StoredParts = {}): ModelFile =>
  hashed({ ...kept, ...stored(trained) });

/** The same model, under a revision that no other examples have. */
export const withKeptExamples = ({ parts }: ModelFile, keptExamples: string): ModelFile => hashed(parts, keptExamples);

/** A list has a line for each item, and an object one for each member, unless those are all numbers. */
function linesOf(value: unknown): string {
  if (Array.isArray(value) && value.length > 0) return `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  if (!isObject(value) || Object.values(value).every((one) => typeof one === 'number')) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}: ${linesOf(member)}`);
  return `{\n${members.join(',\n')}\n}`;
}

/** An empty line stands before each of the file's own keys, and nowhere else. */
export function formatModel({ revision, keptExamples, parts }: ModelFile): string {
  const keys = [
    ...Object.entries({ format: FORMAT, version: VERSION, revision, keptExamples }),
    ...PART_NAMES.map((name) => [name, parts[name]]),
  ].filter(([, value]) => value !== undefined);
  return `{\n\n${keys.map(([name, value]) => `"${name}": ${linesOf(value)}`).join(',\n\n')}\n\n}\n`;
}

function checked(parts: StoredParts, isOlder: boolean): Partial<Parts> {
  const names = PART_NAMES.filter((name) => parts[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, PARTS[name](parts[name], { path: name, isOlder })]));
}

/** Reads a file of any version, and checks all of it. Throws a `ModelError` that says what is wrong. */
export function parseModel(text: string): ModelFile {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    throw new ModelError(CUT_SHORT);
  }
  if (!isObject(file) || file.format !== FORMAT) throw new ModelError(`its "format" is not "${FORMAT}"`);
  // A file that is sent to the service may say whether to activate it.
  const { format: _, activate: __, version, revision, keptExamples, ...parts } = file;
  let read: ModelFile;
  if (version === VERSION) {
    for (const name of Object.keys(parts).filter((name) => !PART_NAMES.includes(name as PartName)))
      throw new ModelError(`it has "${name.slice(0, 80)}", which this release does not know`);
    checked(parts, false);
    read = hashed(parts, typeof keptExamples === 'string' ? keptExamples : undefined);
  } else {
    const older = migrated(file);
    read = { ...older, parts: stored(checked(older.parts, true)) };
  }
  if (read.revision !== revision)
    throw new ModelError('its content does not match its "revision", so it was changed or damaged');
  return read;
}

/** For the shipped file, which `formatModel` wrote and a test checks: a part is parsed only when it is first read. */
export function trustedModel(text: string): ModelFile {
  const [, ...members] = text.split('\n\n');
  if (members.pop() !== '}\n') throw new ModelError(CUT_SHORT);
  const file: Record<string, unknown> = {};
  for (const member of members) {
    const start = member.indexOf(':') + 1;
    const get = (): unknown => JSON.parse(member.slice(start, member.endsWith(',') ? -1 : undefined));
    Object.defineProperty(file, member.slice(1, start - 2), { get });
  }
  return { revision: file.revision as string, parts: file };
}
