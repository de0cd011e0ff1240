// The indexes of the models in use. They are read again so often that another replica's change shows within a second,
// and while the store is slow or down, the last that was read stands.
import { settledWithin } from '../deadline.ts';
import { isProblem } from '../problem.ts';
import type { StorageBackend } from './backend.ts';
import { type ModelIndex, readIndex, type StoredIndex } from './model-index.ts';

const FRESH_MS = 400;
/** How long a request waits for the store when there is an older index to go by. */
const STORE_WAIT_MS = 300;

interface CachedIndex {
  stored?: StoredIndex;
  askedAt: number;
  /** The read in progress. The second promise also resolves after `STORE_WAIT_MS`. */
  reading?: { readonly whole: Promise<void>; readonly brief: Promise<unknown> };
}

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
