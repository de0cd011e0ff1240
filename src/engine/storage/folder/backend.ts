// Models in a folder: `NAME/index.json`, with `NAME/REVISION.json` and `NAME/ID.example` beside it. A change takes
// effect when the index is renamed into place, so the other files are written before that and removed after it.
// Any number of processes may read and write the folder.
import { join } from 'node:path';
import { oneAtATime } from '../../concurrency.ts';
import { MODEL_NAME, type ModelChange, REVISION, type StorageBackend } from '../model-index.ts';
import {
  breakLock,
  isDraft,
  locksIn,
  move,
  moveIfAny,
  namesIn,
  OWNER_ONLY,
  readIfAny,
  removeIfAny,
  withLock,
  writeWhole,
} from './files.ts';

const INDEX = 'index';

/** Some file systems take `Shop` and `shop` for one name, so the first is kept as `+shop`. */
const folderNameOf = (name: string): string => name.replace(/[A-Z]/g, (capital) => `+${capital.toLowerCase()}`);
const modelNameOf = (folder: string): string => folder.replace(/\+([a-z])/g, (_, letter) => letter.toUpperCase());

const isPage = (key: string): boolean => key.includes('.');
const fileNameOf = (key: string): string => (isPage(key) ? key : `${key}.json`);

export class FolderBackend implements StorageBackend {
  private readonly root: string;
  private readonly inTurn = oneAtATime();

  constructor(root: string) {
    this.root = root;
  }

  async names(): Promise<string[]> {
    return (await namesIn(this.root)).map(modelNameOf).filter((name) => MODEL_NAME.test(name));
  }

  async index(name: string): Promise<string | undefined> {
    return (await readIfAny(this.pathOf(name, INDEX)))?.toString();
  }

  async revisions(name: string): Promise<string[]> {
    const files = await namesIn(this.folderOf(name));
    return files.map((file) => file.replace(/\.json$/, '')).filter((revision) => REVISION.test(revision));
  }

  file(name: string, key: string): Promise<Uint8Array | undefined> {
    return readIfAny(this.pathOf(name, key));
  }

  commit(name: string, { expected, index, added = [], dropped = [] }: ModelChange): Promise<boolean> {
    return this.locked(async (lock) => {
      if ((await this.index(name)) !== expected) return false;
      const present = await namesIn(this.folderOf(name));
      const write = (key: string, content: string | Uint8Array): Promise<void> =>
        writeWhole(this.pathOf(name, key), content, {
          mode: isPage(key) ? OWNER_ONLY : undefined,
          draft: join(lock, key),
        });
      const discard = (key: string): Promise<void> => moveIfAny(this.pathOf(name, key), join(lock, key));
      try {
        for (const { key, file } of added) await write(key, file);
        await write(INDEX, index);
      } catch (error) {
        const strays = (await this.index(name)) === expected ? added : [];
        for (const { key } of strays) if (!present.includes(fileNameOf(key))) await discard(key);
        throw error;
      }
      for (const key of dropped) await discard(key);
      return true;
    });
  }

  remove(name: string, expected?: string): Promise<boolean> {
    return this.locked(async (lock) => {
      const index = await this.index(name);
      if (expected !== undefined && index !== expected) return false;
      if (index === undefined && (await this.revisions(name)).length === 0) return false;
      await move(this.folderOf(name), join(lock, 'removed'));
      return true;
    });
  }

  /** Another process that is writing just then starts its change again. Earlier releases left drafts beside the files. */
  removeDrafts(): Promise<void> {
    return this.inTurn(async () => {
      for (const lock of await locksIn(this.root)) await breakLock(lock);
      for (const folder of (await this.names()).map((name) => this.folderOf(name))) {
        for (const file of (await namesIn(folder)).filter(isDraft)) await removeIfAny(join(folder, file));
      }
    });
  }

  private locked(work: (lock: string) => Promise<boolean>): Promise<boolean> {
    return this.inTurn(() => withLock(this.root, work));
  }

  private folderOf(name: string): string {
    return join(this.root, folderNameOf(name));
  }

  private pathOf(name: string, key: string): string {
    return join(this.folderOf(name), fileNameOf(key));
  }
}
