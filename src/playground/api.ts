// The service, as the playground calls it. Paths are relative, so it also works under a proxy's prefix.

import type { Options } from '../core/options.ts';
import type { Warning } from '../core/types.ts';
import type { ServedAnswer, StopReason } from '../engine/answer.ts';

/** How a page's lists are found. */
export interface MethodSettings extends Pick<Options, 'method' | 'clues' | 'source'> {
  readonly model?: string;
}

/** How a page's bytes are come by, and become text. */
export interface ReadingSettings {
  readonly charset?: string;
  readonly render?: 'always';
}

export interface ExtractBody extends Options, MethodSettings, ReadingSettings {
  readonly html?: string;
  readonly maxPages?: number;
  readonly details?: boolean;
}

/** How the user's own file is stored, where that is not as plain UTF-8. */
export interface StoredForm {
  readonly isGzip?: boolean;
  readonly charset?: string;
}

export interface ListEnding {
  readonly stopped: StopReason;
  readonly nextPage: string | null;
  readonly unreadDetails?: number;
  readonly problem?: { readonly detail: string };
}

export interface ListedModel {
  readonly name: string;
  readonly active: string | null;
  /** Oldest first. */
  readonly revisions: readonly { readonly revision: string; readonly createdAt: string | null }[];
}

/** A page that a model keeps, and what it was taught there. */
export interface ListedExample {
  readonly id: string;
  readonly url: string | null;
  readonly title: string | null;
  readonly records: number;
  readonly fields: readonly string[];
  readonly createdAt: string;
}

/** A problem that the service named, or the lack of an answer. */
const problem = (code: string, detail: string): Error => Object.assign(new Error(detail), { code });

export const codeOf = (error: unknown): string => Object(error).code;

export const needsKey = (error: unknown): boolean => ['unauthorized', 'forbidden'].includes(codeOf(error));

function noAnswer(): never {
  throw problem('no-answer', 'The service did not answer. Check that it is running, and try again.');
}

/** The key that requests carry. It stays in this tab's memory. */
export const credentials = { key: '' };

interface Call {
  /** A blob goes as it is, under its own type, and any other content as JSON. */
  readonly content?: object;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly signal?: AbortSignal;
  readonly key?: string;
}

export async function send(method: string, path: string, given: Call = {}): Promise<Response> {
  const { content, query = {}, signal, key = credentials.key } = given;
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  const headers = new Headers(key ? { authorization: `Bearer ${key}` } : {});
  const body =
    content === undefined || content instanceof Blob
      ? content
      : new Blob([JSON.stringify(content)], { type: 'application/json' });
  const address = search.size > 0 ? `${path}?${search}` : path;
  const response = await fetch(address, { method, headers, body, signal }).catch(noAnswer);
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const { code, detail }: { code?: string; detail?: string } = await response.json().catch(() => ({}));
  if (code === undefined && response.status >= 500) noAnswer();
  throw problem(code ?? 'unknown', detail ?? `A proxy before the service answered ${response.status}.`);
}

export const call = async <Answer>(...request: Parameters<typeof send>): Promise<Answer> =>
  (await send(...request)).json().catch(noAnswer);

/** Reads a list's pages, each as it comes. */
export async function follow(
  content: ExtractBody,
  onPage: (page: ServedAnswer) => void,
  onPause: (ms: number) => void,
  signal: AbortSignal,
): Promise<ListEnding> {
  const { body } = await send('POST', 'playground/follow', { content, signal });
  const reader = (body ?? noAnswer()).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ; ) {
    const { value = noAnswer() } = await reader.read().catch(noAnswer);
    const lines = (rest + value).split('\n');
    rest = lines.pop() as string;
    for (const line of lines) {
      signal.throwIfAborted();
      const { page, pauseMs, end } = JSON.parse(line);
      if (end) return end;
      if (page) onPage(page);
      else onPause(pauseMs);
    }
  }
}

export const modelPath = (name: string): string => `models/${encodeURIComponent(name)}`;

export const listModels = async (): Promise<ListedModel[]> =>
  (await call<{ models: ListedModel[] }>('GET', 'models')).models;

export const listExamples = async (name: string): Promise<ListedExample[]> =>
  (await call<{ examples: ListedExample[] }>('GET', `${modelPath(name)}/examples`)).examples;

export const samplePath = (name: string): string => `playground/files/playground/samples/${name}.html`;

// Training jobs.

const POLL_MS = 300;
const RETRY_MS = 1000;

export interface TrainingBody {
  readonly name: string;
  readonly base?: string;
  readonly examples: readonly object[];
  /** The kept examples to forget. */
  readonly drop: readonly string[];
}

export interface TrainingJob {
  readonly id: string;
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  /** From 0 to 1. */
  readonly progress: number;
  /** `previous` is the revision that was active before. */
  readonly result: { readonly previous: string | null; readonly warnings: readonly Warning[] } | null;
  readonly error: { readonly detail: string } | null;
}

/** `crypto.randomUUID` exists only on https and localhost. */
const newId = (): string =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** The signal cuts it short, once. */
const pause = (ms: number, signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal.addEventListener('abort', resolve, { once: true });
  });

/**
 * Follows a job to a known end, whatever the network does. Undefined once the signal has cancelled it, which may come
 * too late. `onProgress` gets no job while the service does not answer: the job may be running all the same.
 */
export async function runTraining(
  request: TrainingBody,
  signal = new AbortController().signal,
  onProgress?: (job?: TrainingJob) => void,
): Promise<TrainingJob | undefined> {
  // The same id again gives the same job.
  const id = newId();
  let job: TrainingJob | undefined;
  const byId = (method: string): Promise<TrainingJob> => call(method, `train/${id}`);
  const ask = (): Promise<TrainingJob> => {
    if (!signal.aborted) return job ? byId('GET') : call('POST', 'train', { content: { ...request, id, add: true } });
    return byId('DELETE').catch((error) => (codeOf(error) === 'conflict' ? byId('GET') : Promise.reject(error)));
  };
  for (;;) {
    try {
      job = await ask();
    } catch (error) {
      if (job === undefined && signal.aborted && codeOf(error) === 'not-found') return undefined;
      if (!['no-answer', ...(job ? ['overloaded', 'store-unavailable'] : [])].includes(codeOf(error))) throw error;
      onProgress?.();
      await pause(RETRY_MS, signal);
      continue;
    }
    if (job.status === 'cancelled') return undefined;
    if (job.status === 'failed') throw new Error(job.error?.detail);
    if (job.result) return job;
    onProgress?.(job);
    await pause(POLL_MS, signal);
  }
}
