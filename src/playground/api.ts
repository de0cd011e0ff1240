// The service, as the playground calls it. Paths are relative, so it also works under a proxy's prefix.

import type { Clue, Method, Scope } from '../core/options.ts';
import type { ServedAnswer } from '../engine/answer.ts';
import type { OpenedPage } from '../engine/pages/dom-snapshot.ts';

export interface MethodSettings {
  readonly method: Method;
  readonly clues?: readonly Clue[];
  readonly model?: string;
}

export interface ExtractBody extends MethodSettings {
  readonly html: string;
  readonly url?: string;
  readonly scope: Scope;
}

export interface TrainingExample {
  readonly html: string;
  readonly regions: readonly { readonly records: readonly { readonly xpaths: readonly string[] }[] }[];
}

export interface TrainingJob {
  readonly id: string;
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  /** From 0 to 1. */
  readonly progress: number;
  /** `after` is the new model's F1 on each example. */
  readonly result: { readonly examples: { readonly pages: readonly { readonly after: number }[] } } | null;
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

export class Api {
  key = '';

  async open(page: URL | Blob, signal: AbortSignal): Promise<OpenedPage> {
    return (await this.send('POST', 'playground/open', page instanceof URL ? { url: page } : page, signal)).json();
  }

  async sample(name: string, signal: AbortSignal): Promise<string> {
    return (await this.send('GET', samplePath(name), undefined, signal)).text();
  }

  async extract(request: ExtractBody, signal: AbortSignal): Promise<ServedAnswer> {
    return (await this.send('POST', 'extract', request, signal)).json();
  }

  async modelNames(): Promise<string[]> {
    const { models }: { models: { name: string }[] } = await (await this.send('GET', 'models')).json();
    return models.map(({ name }) => name);
  }

  async train(name: string, base: string, examples: readonly TrainingExample[]): Promise<TrainingJob> {
    return (await this.send('POST', 'train', { name, base, examples })).json();
  }

  async job(id: string): Promise<TrainingJob> {
    return (await this.send('GET', `train/${encodeURIComponent(id)}`)).json();
  }

  async cancel(id: string): Promise<void> {
    await this.send('DELETE', `train/${encodeURIComponent(id)}`);
  }

  /** A blob goes as it is, under its own type, and any other body as JSON. */
  private async send(method: string, path: string, content?: object, signal?: AbortSignal): Promise<Response> {
    const headers = new Headers(this.key ? { authorization: `Bearer ${this.key}` } : {});
    const body =
      content === undefined || content instanceof Blob
        ? content
        : new Blob([JSON.stringify(content)], { type: 'application/json' });
    const response = await fetch(path, { method, headers, body, signal }).catch(() => {
      throw new ApiError('no-answer', 'The service did not answer. Check that it is running, and try again.');
    });
    if (response.ok) return response;
    // A proxy's error page is not JSON.
    const problem: { code?: string; detail?: string } = await response.json().catch(() => ({}));
    throw new ApiError(problem.code ?? 'unknown', problem.detail ?? `The service answered ${response.status}.`);
  }
}

export const samplePath = (name: string): string => `playground/files/playground/samples/${name}.html`;
