// Models in a folder: `NAME/index.json`, and `NAME/REVISION.json` beside it. A change takes effect when the index is
// renamed into place, so a revision's file is written before that and removed after it.
import { join } from 'node:path';
import type { ModelChange, StorageBackend } from '../backend.ts';
import { MODEL_NAME, REVISION } from '../names.ts';
import { isDraft, namesIn, oneAtATime, readIfAny, removeIfAny, removeWhole, writeWhole } from './files.ts';

const INDEX = 'index';

/** Some file systems take `Shop` and `shop` for one name, so the first is kept as `+shop`. */
const folderNameOf = (name: string): string => name.replace(/[A-Z]/g, (capital) => `+${capital.toLowerCase()}`);
const modelNameOf = (folder: string): string => folder.replace(/\+([a-z])/g, (_, letter) => letter.toUpperCase());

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

  file(name: string, revision: string): Promise<Uint8Array | undefined> {
    return readIfAny(this.pathOf(name, revision));
  }

  commit(name: string, { expected, index, added, dropped }: ModelChange): Promise<boolean> {
    return this.inTurn(async () => {
      if ((await this.index(name)) !== expected) return false;
      const isNew = added && !(await this.revisions(name)).includes(added.revision);
      if (added) await writeWhole(this.pathOf(name, added.revision), added.file);
      await writeWhole(this.pathOf(name, INDEX), index).catch(async (error) => {
        if (isNew && (await this.index(name)) === expected) await removeIfAny(this.pathOf(name, added.revision));
        throw error;
      });
      if (dropped) await removeIfAny(this.pathOf(name, dropped));
      return true;
    });
  }

  remove(name: string): Promise<boolean> {
    return this.inTurn(async () => {
      if ((await this.index(name)) === undefined && (await this.revisions(name)).length === 0) return false;
      await removeWhole(this.folderOf(name));
      return true;
    });
  }

  /** Only for the process that writes the folder: to any other, a draft may be a write in progress. */
  removeDrafts(): Promise<void> {
    return this.inTurn(async () => {
      const hidden = (await namesIn(this.root)).filter((name) => name.startsWith('.') && isDraft(name));
      for (const name of hidden) await removeIfAny(join(this.root, name));
      for (const folder of (await this.names()).map((name) => this.folderOf(name))) {
        for (const file of (await namesIn(folder)).filter(isDraft)) await removeIfAny(join(folder, file));
      }
    });
  }

  private folderOf(name: string): string {
    return join(this.root, folderNameOf(name));
  }

  private pathOf(name: string, stem: string): string {
    return join(this.folderOf(name), `${stem}.json`);
  }
}
