// The file that --out names: never one that the command reads, and never half of anything.
import { randomBytes } from 'node:crypto';
import { accessSync, type BigIntStats, constants, fstatSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { copyFile, type FileHandle, open, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { PAGE_OR_ARCHIVE } from './extract/entries.ts';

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

const CHARACTERS_A_WRITE = 256 * 1024;
/** These name a stream of this process, also where the shell has sent that to a file. */
const OWN_STREAM = /^\/(?:dev\/(?:stdout|stderr|fd\/)|proc\/)/;

/** `today.csv` gives `today.partial.csv`. */
export function partialPath(name: string): string {
  const extension = extname(name);
  return `${name.slice(0, name.length - extension.length)}.partial${extension}`;
}

/**
 * Written in pieces, each whole or not at all. They go to a draft, which gets the file's name at `commit`, so that
 * even a process that is killed leaves no half under that name. A pipe or a device is written directly.
 */
export class OutputFile {
  readonly name: string;
  readonly isStream: boolean;
  readonly replacesContent: boolean;
  /** The file that is there already, behind any link. */
  private readonly old: { readonly path: string; readonly mode: number } | undefined;
  /** Where the pieces go. */
  private path: string;
  private file: FileHandle | undefined;
  private length = 0;

  /** Touches nothing, but throws now where it is plain that writing would fail. */
  constructor(name: string) {
    this.name = this.path = name;
    try {
      const stats = statSync(name, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new Error('it is a folder');
      accessSync(stats ? name : dirname(name), constants.W_OK);
      this.isStream = stats !== undefined && (!stats.isFile() || OWN_STREAM.test(name));
      this.old = stats && !this.isStream ? { path: realpathSync(name), mode: stats.mode & 0o777 } : undefined;
      this.replacesContent = this.old !== undefined && stats?.size !== 0;
    } catch (cause) {
      throw new Error(`Cannot write ${name} (${messageOf(cause)}).`, { cause });
    }
  }

  /** One at a time. */
  async write(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    try {
      this.file ??= await this.open();
      await this.file.appendFile(bytes);
      this.length += bytes.length;
    } catch (cause) {
      if (!this.isStream) await this.file?.truncate(this.length).catch(() => {});
      throw new Error(`Cannot write ${this.name} (${messageOf(cause)}).`, { cause });
    }
  }

  async commit(): Promise<void> {
    await this.write('');
    if (this.replacesContent) await this.file?.sync();
    await this.file?.close();
    if (this.isStream) return;
    const target = this.old?.path ?? this.name;
    const copy = async (): Promise<void> => {
      await copyFile(this.path, target).catch((cause) => {
        throw new Error(`Cannot write ${this.name} (${messageOf(cause)}). The output is in ${this.path}.`, { cause });
      });
      await rm(this.path);
    };
    // A link to a file that is yet to be made, and a file that is mounted into a container by itself, can be written
    // and not replaced.
    if (lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) await copy();
    else await rename(this.path, target).catch(copy);
  }

  /** Leaves an old file as it is. Gives the path of the pieces written, if they are worth keeping and there are any. */
  async abandon(keepPieces: boolean): Promise<string | undefined> {
    await this.file?.close();
    if (this.file === undefined || this.isStream) return undefined;
    if (!keepPieces || this.length === 0) return rm(this.path).then(() => undefined);
    const partial = partialPath(this.name);
    return rename(this.path, partial).then(
      () => partial,
      () => this.path,
    );
  }

  /** For content that is of no use in part. Where it fails, an old file stays as it is. */
  async writeWhole(content: string | AsyncIterable<string>): Promise<void> {
    try {
      let text = '';
      for await (const piece of typeof content === 'string' ? [content] : content) {
        text += piece;
        if (text.length < CHARACTERS_A_WRITE) continue;
        await this.write(text);
        text = '';
      }
      await this.write(text);
    } catch (error) {
      await this.abandon(false);
      throw error;
    }
    await this.commit();
  }

  private async open(): Promise<FileHandle> {
    if (this.isStream) return open(this.name, 'a');
    const { path: target = this.name, mode } = this.old ?? {};
    const openDraftIn = async (folder: string): Promise<FileHandle> => {
      this.path = join(folder, `${basename(target).slice(0, 50)}.${randomBytes(4).toString('hex')}.tmp`);
      const draft = await open(this.path, 'ax', mode);
      // Past the umask. Some file systems have no modes.
      if (mode !== undefined) await draft.chmod(mode).catch(() => {});
      return draft;
    };
    return openDraftIn(dirname(target)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'EACCES' || error.code === 'EROFS' ? openDraftIn(tmpdir()) : Promise.reject(error),
    );
  }
}
