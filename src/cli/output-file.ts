// The file that --out names: never one that the command reads, and never half of anything.
import { randomBytes } from 'node:crypto';
import { accessSync, type BigIntStats, constants, fstatSync, realpathSync, statSync } from 'node:fs';
import { copyFile, type FileHandle, open, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PAGE_OR_ARCHIVE } from './extract/folders.ts';

/** A path, or the descriptor of a standard stream. */
export type FileName = string | number;

/** Undefined where there is nothing to lose: no file, an empty one, a pipe or a device. */
function contentAt(file: FileName): BigIntStats | undefined {
  try {
    const stats = typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() && stats.size > 0 ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** Why `out` must not be written, if it must not. `--out *.html`, with the file's name forgotten, costs no page either. */
export async function overwriteFault(
  out: FileName,
  read: AsyncIterable<FileName> | Iterable<FileName>,
): Promise<string | undefined> {
  const target = contentAt(out);
  if (target === undefined) return undefined;
  const harm = typeof out === 'number' ? 'The output would go into' : `--out would write over ${out}, which is`;
  if (typeof out === 'string' && [out, realpathSync(out)].some((path) => PAGE_OR_ARCHIVE.test(path))) {
    return `${harm} a page or an input.`;
  }
  for await (const file of read) {
    const { dev, ino } = contentAt(file) ?? {};
    if (dev === target.dev && ino === target.ino) return `${harm} a file that this command reads.`;
  }
  return undefined;
}

const messageOf = (error: unknown): string => (error as Error).message;

/**
 * Written in pieces, each whole or not at all. A new file grows under its own name. An old one stays as it is while
 * they go to a draft, until `commit`.
 */
export class OutputFile {
  private readonly name: string;
  private readonly old: { readonly path: string; readonly mode: number } | undefined;
  private readonly isNew: boolean;
  /** Where the pieces go. */
  private path: string;
  private file: FileHandle | undefined;
  private length = 0;

  /** Touches nothing, but throws now where it is plain that writing would fail. */
  constructor(name: string) {
    const old = contentAt(name);
    this.name = this.path = name;
    this.old = old && { path: realpathSync(name), mode: Number(old.mode) & 0o777 };
    try {
      const stats = statSync(name, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new Error('it is a folder');
      accessSync(stats ? name : dirname(name), constants.W_OK);
      this.isNew = stats === undefined;
    } catch (cause) {
      throw new Error(`Cannot write ${name} (${messageOf(cause)}).`, { cause });
    }
  }

  get replacesContent(): boolean {
    return this.old !== undefined;
  }

  /** One at a time. */
  async write(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    try {
      this.file ??= await this.open();
      await this.file.appendFile(bytes);
      this.length += bytes.length;
    } catch (cause) {
      await this.file?.truncate(this.length).catch(() => {});
      throw new Error(`Cannot write ${this.name} (${messageOf(cause)}).`, { cause });
    }
  }

  async commit(): Promise<void> {
    const { old } = this;
    await this.write('');
    if (old) await this.file?.sync();
    await this.file?.close();
    if (!old) return;
    // A file that is mounted into a container by itself can be written, and not replaced.
    await rename(this.path, old.path).catch(async () => {
      await copyFile(this.path, old.path).catch((cause) => {
        throw new Error(`Cannot write ${this.name} (${messageOf(cause)}). The output is in ${this.path}.`, { cause });
      });
      await rm(this.path);
    });
  }

  /** Leaves an old file as it is. Gives the path of the pieces written, if they are worth keeping and there are any. */
  async abandon(keepPieces: boolean): Promise<string | undefined> {
    await this.file?.close();
    if (keepPieces && this.length > 0) return this.path;
    if (this.file && (this.old || this.isNew)) await rm(this.path);
    return undefined;
  }

  /** For content that comes all at once. */
  async writeWhole(text: string): Promise<void> {
    try {
      await this.write(text);
    } catch (error) {
      await this.abandon(false);
      throw error;
    }
    await this.commit();
  }

  private async open(): Promise<FileHandle> {
    const { old } = this;
    if (!old) return open(this.path, 'a');
    const openDraftIn = async (folder: string): Promise<FileHandle> => {
      this.path = join(folder, `${basename(old.path).slice(0, 50)}.${randomBytes(4).toString('hex')}.tmp`);
      const draft = await open(this.path, 'ax', old.mode);
      // Past the umask. Some file systems have no modes.
      await draft.chmod(old.mode).catch(() => {});
      return draft;
    };
    return openDraftIn(dirname(old.path)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'EACCES' || error.code === 'EROFS' ? openDraftIn(tmpdir()) : Promise.reject(error),
    );
  }
}
