import type { ServedModel } from '../served-model.ts';

/** Model files in memory. Past its size, the one that was used longest ago goes. */
export class FileCache {
  private readonly mostBytes: number;
  private readonly files = new Map<string, ServedModel>();
  private readonly loading = new Map<string, Promise<ServedModel>>();
  private bytes = 0;

  constructor(mostBytes: number) {
    this.mostBytes = mostBytes;
  }

  /** Requests that arrive together share one `load`. */
  async get(name: string, revision: string, load: () => Promise<ServedModel>): Promise<ServedModel> {
    const key = `${name}@${revision}`;
    let model = this.files.get(key);
    if (model === undefined) {
      const loading = this.loading.get(key) ?? load().finally(() => this.loading.delete(key));
      this.loading.set(key, loading);
      model = await loading;
    }
    this.add(model);
    return model;
  }

  add(model: ServedModel): void {
    const key = `${model.name}@${model.revision}`;
    this.drop(key);
    this.files.set(key, model);
    this.bytes += model.file.length;
    for (const oldest of this.files.keys()) {
      if (this.bytes <= this.mostBytes || oldest === key) break;
      this.drop(oldest);
    }
  }

  private drop(key: string): void {
    this.bytes -= this.files.get(key)?.file.length ?? 0;
    this.files.delete(key);
  }
}
