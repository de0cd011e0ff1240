// Where a request's model comes from.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const DEFAULT_MODEL_NAME = 'default';
export const DEFAULT_MODEL_PATH: string = fileURLToPath(new URL('../../weights/default.json', import.meta.url));

export interface ServedModel {
  readonly name: string;
  readonly revision: string;
  /** The model's file in shared memory: a task refers to it, and only a worker that has not seen it reads it. */
  readonly file: Uint8Array;
}

export interface ModelSource {
  /** Takes `name` or `name@revision`, and throws `unknown-model`. Called for every request, so it should cache. */
  resolve(reference: string): Promise<ServedModel>;
}

/** `content` is the model's file, as `formatModel` writes it. */
export function servedModel(name: string, revision: string, content: string | Uint8Array): ServedModel {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const file = new Uint8Array(new SharedArrayBuffer(bytes.length));
  file.set(bytes);
  return { name, revision, file };
}

/** If the file is missing, or `read` finds it damaged, the error names the file and the fault. */
export function fromModelFile<Value>(path: string, read: (content: string) => Value): Value {
  try {
    return read(readFileSync(path, 'utf8'));
  } catch (cause) {
    throw new Error(`Cannot load the model ${path}: ${(cause as Error).message}`, { cause });
  }
}

const revisionIn = (content: string): string => /"revision": "(\w+)"/.exec(content)?.[1] ?? '';

/** Each thread checks it as it starts, so the core need not load here too. */
export const shippedModel = (): ServedModel =>
  fromModelFile(DEFAULT_MODEL_PATH, (content) => servedModel(DEFAULT_MODEL_NAME, revisionIn(content), content));
