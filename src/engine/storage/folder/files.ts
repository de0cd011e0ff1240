// The few file operations that the data folder needs. A fault of the disk becomes `store-unavailable`.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeRefusal } from '../../problem.ts';

/** Something of the wrong kind in a file's place, such as a stray file among the models' folders, counts as nothing. */
const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'EISDIR']);

/** A process that holds a lock, and has written nothing for so long, is taken for dead. */
const LOCK_STALE_MS = 10_000;
const LOCK_WAIT_MS = 50;

/** For what holds pages, which may be from behind a login. */
export const OWNER_ONLY = 0o600;

function unavailable({ code }: NodeJS.ErrnoException): never {
  throw storeRefusal(`The folder SKOGA_DATA_DIR cannot be used (${code}). Check its permissions and free space.`);
}

const unlessAbsent = (error: NodeJS.ErrnoException): undefined =>
  ABSENT.has(error.code ?? '') ? undefined : unavailable(error);

export const readIfAny = (path: string): Promise<Buffer | undefined> => readFile(path).catch(unlessAbsent);

export const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(unlessAbsent)) ?? [];

export const removeIfAny = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true }).catch(unlessAbsent);

export const move = (from: string, to: string): Promise<void> => rename(from, to).catch(unavailable);

export const moveIfAny = (from: string, to: string): Promise<void> => rename(from, to).catch(unlessAbsent);

/** Whether it is what `writeWhole` or `withLock` leaves when the process dies. */
export const isDraft = (name: string): boolean => name.endsWith('.tmp');

const newLockIn = (root: string): string => join(root, `.${randomUUID()}.tmp`);

export const locksIn = async (root: string): Promise<string[]> =>
  (await namesIn(root)).filter((name) => name.startsWith('.') && isDraft(name)).map((name) => join(root, name));

/** It is renamed first, so that its holder loses all of it at once. */
export async function breakLock(lock: string): Promise<void> {
  const broken = newLockIn(dirname(lock));
  await moveIfAny(lock, broken);
  await removeIfAny(broken);
}

/**
 * Runs the work while no other process does so in `root`. Each makes a hidden folder there, and holds the lock if it
 * then sees no other. The work must change files only by renaming them out of that folder or into it. So a holder
 * whose lock was broken can change nothing more, however long it was stalled, and its work starts again.
 */
export async function withLock<Value>(root: string, work: (lock: string) => Promise<Value>): Promise<Value> {
  for (; ; await sleep(Math.random() * LOCK_WAIT_MS)) {
    const lock = newLockIn(root);
    await mkdir(lock, { recursive: true }).catch(unavailable);
    let others: string[] = [];
    try {
      others = (await locksIn(root)).filter((other) => other !== lock);
      if (others.length === 0) return await work(lock);
    } catch (error) {
      if (await stat(lock).catch(unlessAbsent)) throw error;
    } finally {
      await removeIfAny(lock);
    }
    for (const other of others) {
      const found = await stat(other).catch(unlessAbsent);
      if (found && Math.abs(Date.now() - found.mtimeMs) > LOCK_STALE_MS) await breakLock(other);
    }
  }
}

/** Makes a rename outlast a power cut, so that an index is never on the disk before the file that it names. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** Whenever the process dies, the file is the old one or the new one. One writer a path at a time. */
export async function writeWhole(
  path: string,
  content: string | Uint8Array,
  { mode = 0o666, draft = `${path}.${process.pid}.tmp` }: { mode?: number; draft?: string } = {},
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(draft, 'w', mode);
    try {
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
    await syncFolder(dirname(path));
  } catch (error) {
    await Promise.allSettled([rm(draft)]);
    unavailable(error as NodeJS.ErrnoException);
  }
}
