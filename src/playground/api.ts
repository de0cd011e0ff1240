// The service, as the playground calls it. Paths are relative, so it also works under a proxy's prefix.

import type { Options } from '../core/options.ts';
import type { Warning } from '../core/types.ts';
import type { ServedAnswer, StopReason } from '../engine/answer.ts';
import type { OpenedPage } from '../engine/pages/dom-snapshot.ts';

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

/** With `isLink`, the value is the address of the link round the node. `width` chooses among the texts round it. */
export interface ClickRequest {
  readonly xpath: string;
  readonly isLink: boolean;
  readonly width?: number;
}

/** A click, with the `key` of its column where its template is wanted, or by key the texts that columns show. */
export type PlaceRequest =
  | { readonly click: ClickRequest & { readonly key?: string } }
  | { readonly shown: Readonly<Record<string, readonly (string | null)[]>> };

/** The texts that a click may mean, from the narrowest to the widest, and the index of the whole value. */
export interface Widths {
  readonly texts: readonly string[];
  readonly whole: number;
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

export interface Access {
  /** Which of the service's keys was sent. */
  readonly key: 'admin' | 'api' | null;
  readonly hasApiKey: boolean;
  readonly hasAdminKey: boolean;
  readonly renders: boolean;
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

export interface TrainingExample {
  readonly html: string;
  readonly url?: string;
  readonly regions: readonly { readonly records: readonly { readonly xpaths: readonly string[] }[] }[];
  readonly fields?: Readonly<Record<string, readonly unknown[]>>;
}

export interface TrainingBody {
  readonly name: string;
  readonly base?: string;
  readonly examples: readonly TrainingExample[];
  /** The kept examples to forget. */
  readonly drop?: readonly string[];
}

export interface TrainingJob {
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  /** From 0 to 1. */
  readonly progress: number;
  readonly result: {
    /** The revision that was active before. */
    readonly previous: string | null;
    readonly warnings: readonly Warning[];
  } | null;
  readonly error: { readonly detail: string } | null;
}

/** A problem that the service named, or the lack of an answer. */
export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, detail: string) {
    super(detail);
    this.code = code;
  }

  get needsKey(): boolean {
    return this.code === 'unauthorized' || this.code === 'forbidden';
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code);

function noAnswer(): never {
  throw new ApiError('no-answer', 'The service did not answer. Check that it is running, and try again.');
}

function queryOf(fields: Readonly<Record<string, string | undefined>>): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

async function* linesOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = '';
  for (let chunk = await reader.read().catch(noAnswer); !chunk.done; chunk = await reader.read().catch(noAnswer)) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split('\n');
    rest = lines.pop() as string;
    yield* lines;
  }
}

export class Api {
  key = '';

  access(key: string): Promise<Access> {
    return this.json('GET', 'playground/access', { key });
  }

  open(
    page: URL | Blob,
    { charset, render }: ReadingSettings,
    signal: AbortSignal,
  ): Promise<OpenedPage & { nextPage?: string; warnings?: Warning[]; form?: StoredForm }> {
    const content = page instanceof URL ? { url: page } : page;
    return this.json('POST', `playground/open?${queryOf({ charset, render })}`, { content, signal });
  }

  async sample(name: string, signal: AbortSignal): Promise<string> {
    return (await this.send('GET', samplePath(name), { signal })).text();
  }

  extract(content: ExtractBody, signal: AbortSignal): Promise<ServedAnswer> {
    return this.json('POST', 'extract', { content, signal });
  }

  /** The answer for these lists, each of which is its records' paths. */
  read({ model, ...request }: ExtractBody, lists: readonly string[][][], signal: AbortSignal): Promise<ServedAnswer> {
    return this.json('POST', `playground/read?${queryOf({ model })}`, { content: { ...request, lists }, signal });
  }

  /** Where values stand in the records of this list. */
  place<Answer>(
    { model, ...request }: ExtractBody,
    list: string[][],
    asked: PlaceRequest,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const content = { ...request, lists: [list], ...asked };
    return this.json('POST', `playground/place?${queryOf({ model })}`, { content, signal });
  }

  async follow(content: ExtractBody, onPage: (page: ServedAnswer) => void, signal: AbortSignal): Promise<ListEnding> {
    const { body } = await this.send('POST', 'playground/follow', { content, signal });
    for await (const line of linesOf(body ?? noAnswer())) {
      signal.throwIfAborted();
      const { page, end } = JSON.parse(line);
      if (end) return end;
      onPage(page);
    }
    return noAnswer();
  }

  async models(): Promise<ListedModel[]> {
    return (await this.json<{ models: ListedModel[] }>('GET', 'models')).models;
  }

  async examples(name: string): Promise<ListedExample[]> {
    return (await this.json<{ examples: ListedExample[] }>('GET', `${modelPath(name)}/examples`)).examples;
  }

  activate(name: string, revision: string): Promise<ListedModel> {
    return this.json('PUT', `${modelPath(name)}/active`, { content: { revision } });
  }

  async remove(name: string): Promise<void> {
    await this.send('DELETE', modelPath(name));
  }

  /** The same `id` again gives the same job. */
  train(id: string, request: TrainingBody): Promise<TrainingJob> {
    return this.json('POST', 'train', { content: { ...request, id, add: true } });
  }

  job(id: string): Promise<TrainingJob> {
    return this.json('GET', `train/${id}`);
  }

  cancel(id: string): Promise<TrainingJob> {
    return this.json('DELETE', `train/${id}`);
  }

  /** Gives the model as it then is. */
  undo(id: string): Promise<ListedModel> {
    return this.json('POST', `train/${id}/undo`);
  }

  private async json<Answer>(...call: Parameters<Api['send']>): Promise<Answer> {
    return (await this.send(...call)).json().catch(noAnswer);
  }

  /** A blob goes as it is, under its own type, and any other content as JSON. */
  private async send(
    method: string,
    path: string,
    { content, signal, key = this.key }: { content?: object; signal?: AbortSignal; key?: string } = {},
  ): Promise<Response> {
    const headers = new Headers(key ? { authorization: `Bearer ${key}` } : {});
    const body =
      content === undefined || content instanceof Blob
        ? content
        : new Blob([JSON.stringify(content)], { type: 'application/json' });
    const response = await fetch(path, { method, headers, body, signal }).catch(noAnswer);
    if (response.ok) return response;
    // A proxy's error page is not JSON.
    const { code, detail }: { code?: string; detail?: string } = await response.json().catch(() => ({}));
    if (code === undefined && response.status >= 500) noAnswer();
    throw new ApiError(code ?? 'unknown', detail ?? `A proxy before the service answered ${response.status}.`);
  }
}

const modelPath = (reference: string): string => `models/${encodeURIComponent(reference)}`;

export const samplePath = (name: string): string => `playground/files/playground/samples/${name}.html`;
