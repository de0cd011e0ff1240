// A model's index: its revisions, which of them is active, and the examples that they keep.
// docs/training.md describes the stored format.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { settledWithin } from '../concurrency.ts';
import { isProblem, Problem } from '../problem.ts';

export interface ModelChange {
  /** The index as it was read, or undefined if there was none. */
  readonly expected: string | undefined;
  readonly index: string;
  readonly added?: readonly { readonly key: string; readonly file: Uint8Array }[];
  readonly dropped?: readonly string[];
}

/**
 * What the model store needs of the place where it keeps things. A model has an index, and a file for each revision and
 * each kept example. A file's key is its revision, or `ID.example`. Names and keys have been checked.
 * Every method may throw `store-unavailable`.
 */
export interface StorageBackend {
  /** It may also name models that have neither an index nor a revision, and so do not exist. */
  names(): Promise<string[]>;
  index(name: string): Promise<string | undefined>;
  /** Those that have a file, whatever the index says. */
  revisions(name: string): Promise<string[]>;
  file(name: string, key: string): Promise<Uint8Array | undefined>;
  /**
   * Whole or not at all, even if the process is killed. False, and no change, if the index is not the expected one,
   * whichever process changed it.
   */
  commit(name: string, change: ModelChange): Promise<boolean>;
  /** False, and no change, if there is no such model, or `expected` is given and is not its index. */
  remove(name: string, expected?: string): Promise<boolean>;
}

// What a model may be called. A name is part of a path, of a Redis key and of a header, and is safe in all three.
export const MODEL_NAME = /^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$/;
export const MODEL_NAME_RULE =
  'must be 1 to 100 letters, digits, dots, hyphens or underscores, starting with a letter or digit';
export const REVISION = /^[0-9a-f]{12}$/;
export const EXAMPLE_ID = /^[0-9a-f]{16}$/;

interface Reference {
  readonly name: string;
  /** Without it, the active one is meant. */
  readonly revision?: string;
}

/** Reads `name` or `name@revision`. Undefined where the name can be no model's. */
export function parseReference(reference: string): Reference | undefined {
  const [name, revision, ...rest] = reference.split('@');
  return MODEL_NAME.test(name) && rest.length === 0 ? { name, revision } : undefined;
}

const FORMAT = 'skoga-model-index';
const VERSION = 1;

// Loose, so that fields which a later release adds survive this one's writes.
const revisionSchema = z.looseObject({
  revision: z.string().regex(REVISION),
  /** Of the file, so that damage is found without parsing it. */
  sha256: z.string(),
  createdAt: z.string().nullable(),
  source: z.string(),
  base: z.string().nullable(),
  /** What learns this revision again: the ids of its examples, oldest first, and their base. */
  kept: z.looseObject({ base: z.string().nullable(), examples: z.array(z.string().regex(EXAMPLE_ID)) }).optional(),
  /** Where a job stored it last: its id, the revision that was active before, and whether this one was new then. */
  job: z.looseObject({ id: z.string(), previous: z.string().nullable(), isNew: z.boolean() }).optional(),
});
const exampleSchema = z.looseObject({
  id: z.string().regex(EXAMPLE_ID),
  url: z.string().nullable(),
  title: z.string().nullable(),
  records: z.number(),
  fields: z.array(z.string()),
  createdAt: z.string(),
});
const indexSchema = z.looseObject({
  active: z.string().nullable(),
  revisions: z.array(revisionSchema),
  examples: z.array(exampleSchema).optional(),
});
const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.number() });

export type RevisionEntry = z.output<typeof revisionSchema>;
export type ExampleSummary = z.output<typeof exampleSchema>;
export type ModelIndex = z.output<typeof indexSchema>;

export const sha256Of = (file: Uint8Array): string => createHash('sha256').update(file).digest('hex');

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** In ASCII, whatever the pages' titles hold. */
export const formatIndex = (index: ModelIndex): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...index }, null, 2).replace(/[\x7f-\uffff]/g, escaped)}\n`;

/** Undefined where it is damaged. */
function parseIndex(name: string, text: string): ModelIndex | undefined {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const version = envelopeSchema.safeParse(json).data?.version ?? 0;
  if (version > VERSION) {
    throw new Problem(
      'unknown-model',
      `The model "${name}" was stored by a later release of skoga. Upgrade to use it.`,
    );
  }
  return version === VERSION ? indexSchema.safeParse(json).data : undefined;
}

async function isWhole(file: Uint8Array, revision: string): Promise<boolean> {
  // It brings the whole core, which only the threads otherwise need.
  const { ModelError, parseModel } = await import('../../core/models/model-file.ts');
  try {
    return parseModel(new TextDecoder().decode(file)).revision === revision;
  } catch (error) {
    if (error instanceof ModelError) return false;
    throw error;
  }
}

/** The files are complete in themselves, so a lost index loses only which one was active, and their history. */
async function recoverIndex(backend: StorageBackend, name: string, files: readonly string[]): Promise<ModelIndex> {
  const revisions: RevisionEntry[] = [];
  for (const revision of files) {
    const file = await backend.file(name, revision);
    if (file === undefined || !(await isWhole(file, revision))) continue;
    revisions.push({ revision, sha256: sha256Of(file), createdAt: null, source: 'recovered', base: null });
  }
  return { active: null, revisions };
}

interface StoredIndex {
  /** Undefined where it is missing. */
  readonly text: string | undefined;
  /** The revisions that had a file, where it was recovered from those. */
  readonly recoveredFrom?: string;
  readonly index: ModelIndex;
}

/** Undefined where there is no such model. `known` saves the work where nothing has changed. */
export async function readIndex(
  backend: StorageBackend,
  name: string,
  known?: StoredIndex,
): Promise<StoredIndex | undefined> {
  const text = await backend.index(name);
  if (text !== undefined && text === known?.text) return known;
  const index = text === undefined ? undefined : parseIndex(name, text);
  if (index) return { text, index };
  const files = (await backend.revisions(name)).sort();
  if (text === undefined && files.length === 0) return undefined;
  const recoveredFrom = files.join();
  return {
    text,
    recoveredFrom,
    index: recoveredFrom === known?.recoveredFrom ? known.index : await recoverIndex(backend, name, files),
  };
}

/** The examples that revisions were learnt from. Each has one file, which all the revisions that keep it share. */
export interface KeptExample {
  readonly summary: ExampleSummary;
  /** Undefined where it is missing or damaged. */
  readonly file: Uint8Array | undefined;
}

export const exampleIdOf = (file: Uint8Array): string => sha256Of(file).slice(0, 16);

/** What a model file has as its `keptExamples`. */
export const keptHashOf = (base: string | null, examples: readonly KeptExample[]): string =>
  exampleIdOf(Buffer.from(JSON.stringify([base, ...examples.map(({ summary }) => summary.id)])));

export const exampleKeyOf = (id: string): string => `${id}.example`;

/** The index with the summaries of just those examples that a revision keeps, and the files to write and remove. */
export function withExamples(
  index: ModelIndex,
  examples: readonly KeptExample[] = [],
): { index: ModelIndex } & Required<Pick<ModelChange, 'added' | 'dropped'>> {
  const wanted = new Set(index.revisions.flatMap(({ kept }) => kept?.examples ?? []));
  const known = new Set(index.examples?.map(({ id }) => id));
  const all = [...(index.examples ?? []), ...examples.flatMap(({ summary }) => (known.has(summary.id) ? [] : summary))];
  return {
    index: { ...index, examples: wanted.size > 0 ? all.filter(({ id }) => wanted.has(id)) : undefined },
    added: examples.flatMap(({ summary, file }) => (file ? { key: exampleKeyOf(summary.id), file } : [])),
    dropped: all.flatMap(({ id }) => (wanted.has(id) ? [] : exampleKeyOf(id))),
  };
}

const FRESH_MS = 400;
/** How long a request waits for the store when there is an older index to go by. */
const STORE_WAIT_MS = 300;

interface CachedIndex {
  stored?: StoredIndex;
  askedAt: number;
  /** The read in progress. The second promise also resolves after `STORE_WAIT_MS`. */
  reading?: { readonly whole: Promise<void>; readonly brief: Promise<unknown> };
}

/**
 * The indexes of the models in use. They are read again so often that another replica's change shows within a second,
 * and while the store is slow or down, the last that was read stands.
 */
export class IndexCache {
  private readonly backend: StorageBackend;
  private readonly entries = new Map<string, CachedIndex>();

  constructor(backend: StorageBackend) {
    this.backend = backend;
  }

  /** Undefined where there is no such model, which is never remembered. */
  async get(name: string): Promise<ModelIndex | undefined> {
    const entry = this.entries.get(name) ?? { askedAt: Number.NEGATIVE_INFINITY };
    this.entries.set(name, entry);
    if (!entry.reading && performance.now() - entry.askedAt > FRESH_MS) {
      const whole = this.refresh(name, entry);
      entry.reading = { whole, brief: settledWithin(STORE_WAIT_MS, whole) };
    }
    await (entry.stored ? entry.reading?.brief : entry.reading?.whole);
    return entry.stored?.index;
  }

  /** As the store has it now. Unlike `get`, it throws while the store is down. */
  async current(name: string): Promise<ModelIndex | undefined> {
    return (await readIndex(this.backend, name, this.entries.get(name)?.stored))?.index;
  }

  /** After a change by this process. A read in progress is left to fill an entry that no longer counts. */
  set(name: string, stored: StoredIndex | undefined): void {
    if (stored) this.entries.set(name, { stored, askedAt: performance.now() });
    else this.entries.delete(name);
  }

  /** Has the next `get` ask the store. */
  expire(name: string): void {
    const stored = this.entries.get(name)?.stored;
    if (stored) this.entries.set(name, { stored, askedAt: Number.NEGATIVE_INFINITY });
    else this.entries.delete(name);
  }

  private async refresh(name: string, entry: CachedIndex): Promise<void> {
    entry.askedAt = performance.now();
    try {
      entry.stored = await readIndex(this.backend, name, entry.stored);
    } catch (error) {
      if (!isProblem(error, 'store-unavailable')) entry.stored = undefined;
      if (!entry.stored) throw error;
    } finally {
      entry.reading = undefined;
      if (!entry.stored && this.entries.get(name) === entry) this.entries.delete(name);
    }
  }
}
