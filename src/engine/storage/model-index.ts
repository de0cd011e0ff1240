// A model's index: its revisions, which of them is active, and the examples that they keep.
// docs/training.md describes the stored format.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { Problem } from '../problem.ts';
import type { StorageBackend } from './backend.ts';
import { EXAMPLE_ID, REVISION } from './names.ts';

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

export interface StoredIndex {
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
