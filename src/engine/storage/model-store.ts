// Named models and their revisions, on any storage backend.

import { LRUCache } from 'lru-cache';
import { isProblem, Problem } from '../problem.ts';
import { DEFAULT_MODEL_NAME, type ModelSource, type ServedModel, servedModel } from '../served-model.ts';
import type { TrainingResult } from './job-record.ts';
import {
  type ExampleSummary,
  exampleIdOf,
  exampleKeyOf,
  formatIndex,
  IndexCache,
  type KeptExample,
  MODEL_NAME,
  MODEL_NAME_RULE,
  type ModelChange,
  type ModelIndex,
  parseReference,
  type RevisionEntry,
  readIndex,
  type StorageBackend,
  sha256Of,
  withExamples,
} from './model-index.ts';

/** A model as GET /models shows it. */
export interface ModelSummary {
  readonly name: string;
  readonly active: string | null;
  readonly readOnly: boolean;
  /** Oldest first. */
  readonly revisions: readonly Pick<RevisionEntry, 'revision' | 'createdAt' | 'source' | 'base'>[];
}

/** A checked model, as `formatModel` writes it. */
export interface ModelBytes {
  readonly revision: string;
  readonly file: Uint8Array;
}

interface Provenance {
  readonly source: 'trained' | 'imported';
  /** The `name@revision` that was adapted. */
  readonly base: string | null;
  /** Those to keep with the revision, oldest first. */
  readonly examples?: readonly KeptExample[];
  /** The id of the job that trained it. */
  readonly job?: string;
  /** What `examples(name)` gave when the job began, or null for nothing. If that has changed, `add` throws `conflict`. */
  readonly buildsOn?: ExampleList | null;
}

/** A revision's examples, as GET /models/NAME/examples shows them. */
export interface ExampleList {
  readonly name: string;
  readonly revision: string;
  /** What they were learnt on top of. For a revision that kept none, it is that revision. */
  readonly base: string | null;
  /** Oldest first. */
  readonly examples: readonly ExampleSummary[];
}

type Edited = { index: ModelIndex } & Pick<ModelChange, 'added' | 'dropped'>;
/** Undefined removes the model. */
type Edit = (index: ModelIndex | undefined) => Edited | undefined;

const unknownModel = (reference: string): Problem =>
  new Problem('unknown-model', `There is no model ${JSON.stringify(reference.slice(0, 200))}. GET /models lists them.`);

const entryOf = (index: ModelIndex | undefined, revision?: string | null): RevisionEntry | undefined =>
  index?.revisions.find((entry) => entry.revision === revision);

function summaryOf(name: string, { active, revisions }: ModelIndex): ModelSummary {
  const shown = revisions.map(({ revision, createdAt, source, base }) => ({ revision, createdAt, source, base }));
  return { name, active, readOnly: false, revisions: shown };
}

/** Those of the pinned revision, or else of the active one, or else of the newest. */
function examplesOf(name: string, index: ModelIndex | undefined, pinned?: string): ExampleList | null {
  const entry = entryOf(index, pinned ?? index?.active ?? index?.revisions.at(-1)?.revision);
  if (entry === undefined) return null;
  const { revision, kept = { base: `${name}@${revision}`, examples: [] } } = entry;
  const examples = kept.examples.flatMap((id) => index?.examples?.find((summary) => summary.id === id) ?? []);
  return { name, revision, base: kept.base, examples };
}

const idsOf = (list: ExampleList | null): string | undefined =>
  list ? [list.revision, ...list.examples.map(({ id }) => id)].join() : undefined;

function withoutRevision(index: ModelIndex, revision: string): Edited {
  const change = withExamples({ ...index, revisions: index.revisions.filter((entry) => entry.revision !== revision) });
  return { ...change, dropped: [...change.dropped, revision] };
}

/** Throws unless a model of this name may be written. */
export function checkWritable(name: string): void {
  if (!MODEL_NAME.test(name)) throw new Problem('invalid-request', `A model's name ${MODEL_NAME_RULE}.`);
  if (name === DEFAULT_MODEL_NAME) {
    throw new Problem('conflict', `The model "${name}" is read-only. Choose another name.`);
  }
}

/** Its methods throw a `Problem`. `default` ships with the release, and is never stored. */
export class ModelStore implements ModelSource {
  private readonly backend: StorageBackend;
  private readonly builtIn: ServedModel;
  private readonly indexes: IndexCache;
  /** By `name@revision`. Requests that arrive together share one read. */
  private readonly files: LRUCache<string, ServedModel, () => Promise<ServedModel>>;

  constructor(backend: StorageBackend, builtIn: ServedModel, cacheBytes: number) {
    this.backend = backend;
    this.builtIn = builtIn;
    this.indexes = new IndexCache(backend);
    this.files = new LRUCache({
      maxSize: cacheBytes,
      // A file that is larger than the whole cache is kept too, alone.
      sizeCalculation: ({ file }) => Math.min(file.length, cacheBytes),
      fetchMethod: (_reference, _stale, { context: load }) => load(),
      // A read whose entry is evicted or replaced meanwhile still serves those who wait for it.
      ignoreFetchAbort: true,
    });
  }

  async resolve(reference: string): Promise<ServedModel> {
    const { name, revision: pinned } = parseReference(reference) ?? {};
    if (name === undefined) throw unknownModel(reference);
    if (name === DEFAULT_MODEL_NAME) {
      if (pinned === undefined || pinned === this.builtIn.revision) return this.builtIn;
      throw unknownModel(reference);
    }
    let index = await this.indexes.get(name);
    // Only the store can say that a revision is not there: another replica may just have added it.
    if (index && !entryOf(index, pinned ?? index.active)) index = await this.indexes.current(name);
    const revision = pinned ?? index?.active;
    if (revision === null) {
      const advice = `Promote one with PUT /models/${name}/active, or ask for "${name}@REVISION".`;
      throw new Problem('unknown-model', `The model "${name}" has no active revision. ${advice}`);
    }
    const entry = entryOf(index, revision);
    if (entry === undefined) throw unknownModel(reference);
    return this.files.forceFetch(`${name}@${entry.revision}`, { context: () => this.load(name, entry) });
  }

  /** Has the next `resolve` of this model see what other replicas have written up to now. */
  expire(reference: string): void {
    this.indexes.expire(reference.split('@')[0]);
  }

  /** `default` first, and the rest by name. */
  async list(): Promise<ModelSummary[]> {
    const { name, revision } = this.builtIn;
    const revisions = [{ revision, createdAt: null, source: 'built-in', base: null }];
    const summaries: ModelSummary[] = [{ name, active: revision, readOnly: true, revisions }];
    for (const name of (await this.backend.names()).sort()) {
      if (name === DEFAULT_MODEL_NAME) continue;
      try {
        const index = await this.indexes.current(name);
        if (index) summaries.push(summaryOf(name, index));
      } catch (error) {
        // Asking again tells one model that cannot be read from a store that has gone down.
        if (isProblem(error, 'store-unavailable')) await this.backend.names();
        else if (!isProblem(error, 'unknown-model')) throw error;
        summaries.push(summaryOf(name, { active: null, revisions: [] }));
      }
    }
    return summaries;
  }

  /**
   * A revision that is there already keeps its history and its examples, and has its file written again, which mends a
   * damaged one.
   */
  async add(
    name: string,
    { revision, file }: ModelBytes,
    { source, base, examples, job: id, buildsOn }: Provenance,
    activate: boolean,
  ): Promise<{ model: ModelSummary; created: boolean; previous: string | null }> {
    const sha256 = sha256Of(file);
    const kept = examples && { base, examples: examples.map(({ summary }) => summary.id) };
    let created = false;
    let previous: string | null = null;
    const model = await this.change(name, (index) => {
      const { active = null, revisions: known = [] } = index ?? {};
      const old = entryOf(index, revision);
      created = index === undefined;
      // A job that lost the store's answer, or its process, may have stored the revision already.
      if (index && old?.job && old.job.id === id) {
        previous = old.job.previous;
        return { index };
      }
      if (buildsOn !== undefined && idsOf(buildsOn) !== idsOf(examplesOf(name, index)))
        throw new Problem('conflict', `"${name}" was changed while the job ran.`);
      previous = active;
      const job = id === undefined ? undefined : { id, previous, isNew: old === undefined };
      const entry = { revision, createdAt: new Date().toISOString(), source, base, kept, ...old, sha256, job };
      const revisions = old ? known.map((other) => (other === old ? entry : other)) : [...known, entry];
      const change = withExamples({ ...index, active: activate ? revision : active, revisions }, examples);
      return { ...change, added: [...change.added, { key: revision, file }] };
    });
    this.files.set(`${name}@${revision}`, servedModel(name, revision, file));
    return { model, created, previous };
  }

  /** Takes back what this job's `add` did. Throws `conflict` where a later change would go with it. */
  async undo(name: string, id: string, { revision, previous, activated }: TrainingResult): Promise<ModelSummary> {
    if (activated && previous) await this.checkWhole(name, previous);
    return this.change(name, (index) => {
      const refusal = (cause: string): Problem => new Problem('conflict', `${cause}, so nothing was taken back.`);
      const job = entryOf(index, revision)?.job;
      if (!index || job?.id !== id || (index.active === revision) !== activated)
        throw refusal(`The model "${name}" has been changed since this training`);
      const active = activated ? job.previous : index.active;
      if (active !== null && !entryOf(index, active))
        throw refusal(`The earlier revision of "${name}" has been removed`);
      if (!job.isNew) return { index: { ...index, active } };
      return index.revisions.length > 1 ? withoutRevision({ ...index, active }, revision) : undefined;
    });
  }

  /** Those of `name@revision`, or of the active revision, or of the newest where none is active. */
  async examples(reference: string): Promise<ExampleList> {
    const { name, revision: pinned } = parseReference(reference) ?? {};
    if (name === DEFAULT_MODEL_NAME) {
      const { revision } = await this.resolve(reference);
      return { name, revision, base: `${name}@${revision}`, examples: [] };
    }
    const list = name !== undefined && examplesOf(name, await this.indexes.current(name), pinned);
    if (!list) throw unknownModel(reference);
    return list;
  }

  async example(name: string, summary: ExampleSummary): Promise<KeptExample> {
    const file = await this.backend.file(name, exampleKeyOf(summary.id));
    return { summary, file: file && exampleIdOf(file) === summary.id ? file : undefined };
  }

  async activate(name: string, revision: string): Promise<ModelSummary> {
    checkWritable(name);
    await this.checkWhole(name, revision);
    return this.change(name, (index) => {
      if (!index || !entryOf(index, revision)) throw unknownModel(`${name}@${revision}`);
      return { index: { ...index, active: revision } };
    });
  }

  /** A whole model, or with `name@revision` one revision that is not active. */
  async remove(reference: string): Promise<void> {
    const { name, revision } = parseReference(reference) ?? { name: reference };
    checkWritable(name);
    if (revision === undefined) {
      const removed = await this.backend.remove(name);
      this.indexes.set(name, undefined);
      if (!removed) throw unknownModel(name);
      return;
    }
    await this.change(name, (index) => {
      if (!index || !entryOf(index, revision)) throw unknownModel(reference);
      if (index.active === revision) {
        throw new Problem('conflict', `"${reference}" is active. Promote another revision first, or remove "${name}".`);
      }
      return withoutRevision(index, revision);
    });
  }

  /** Starts again whenever another writer comes between the read and the write. */
  private async change(name: string, edit: Edit): Promise<ModelSummary> {
    checkWritable(name);
    for (;;) {
      const stored = await readIndex(this.backend, name);
      const edited = edit(stored?.index);
      if (edited === undefined) {
        if (!(await this.backend.remove(name, stored?.text))) continue;
        this.indexes.set(name, undefined);
        return summaryOf(name, { active: null, revisions: [] });
      }
      const { index, ...files } = edited;
      const text = formatIndex(index);
      if (await this.backend.commit(name, { expected: stored?.text, index: text, ...files })) {
        this.indexes.set(name, { text, index });
        return summaryOf(name, index);
      }
    }
  }

  /** A revision whose file is damaged must not replace one that works. */
  private async checkWhole(name: string, revision: string): Promise<void> {
    const entry = entryOf(await this.indexes.current(name), revision);
    if (entry) this.files.set(`${name}@${revision}`, await this.load(name, entry));
  }

  private async load(name: string, { revision, sha256 }: RevisionEntry): Promise<ServedModel> {
    const file = await this.backend.file(name, revision);
    if (file && sha256Of(file) === sha256) return servedModel(name, revision, file);
    throw new Problem(
      'unknown-model',
      `The stored file of "${name}@${revision}" is missing or damaged. Import or train it again, or promote another revision.`,
    );
  }
}
