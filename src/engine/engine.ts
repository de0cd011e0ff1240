// Runs requests for the server, the queue and the command: finds the model, loads the page, and has a thread extract it.
import { Admission } from './admission.ts';
import { within } from './deadline.ts';
import type { LoadContext, LoadedPage, PageLoader, PageRequest } from './loading/loader.ts';
import type { Payload } from './pages/payload.ts';
import { Problem } from './problem.ts';
import { type ExtractRequest, extractRequestOf, parseJson } from './request.ts';
import { DEFAULT_MODEL_NAME, type ModelSource } from './served-model.ts';
import type { Settings } from './settings.ts';
import type { Extraction } from './workers/extraction.ts';
import { Pool } from './workers/pool.ts';
import type * as Tasks from './workers/tasks.ts';

/** Threads run compiled code, also when this file runs from its source. */
const TASKS = new URL('../../dist/engine/workers/tasks.js', import.meta.url);
/** JSON up to this size takes about a millisecond to parse, which is less than a second turn in the queue. */
const SMALL_JSON_BYTES = 64 * 1024;
const START_TIMEOUT_MS = 60_000;

export interface RequestContext extends LoadContext {
  /** When the request arrived, by `performance.now()`. Its deadline counts from there. Default: now. */
  readonly startedAt?: number;
}

export interface EngineParts {
  readonly settings: Settings;
  readonly models: ModelSource;
  readonly loader: PageLoader;
}

/** Its methods throw a `Problem`, unless there is a bug. */
export class Engine {
  /** A front end takes a permit here for each request that it holds. */
  readonly admission: Admission;
  readonly loader: PageLoader;
  readonly pool: Pool<typeof Tasks>;
  private readonly settings: Settings;
  private readonly models: ModelSource;

  constructor({ settings, models, loader }: EngineParts) {
    this.settings = settings;
    this.models = models;
    this.loader = loader;
    this.admission = new Admission(settings);
    this.pool = new Pool({ module: TASKS, threads: settings.workers, heapMb: settings.workerHeapMb });
  }

  /** Resolves when every thread is up and has the default model. */
  async ready(): Promise<void> {
    const model = await this.models.resolve(DEFAULT_MODEL_NAME);
    const load = (): Promise<string> => this.pool.run('loadModel', model, { timeoutMs: START_TIMEOUT_MS });
    await Promise.all(Array.from({ length: this.settings.workers }, load));
  }

  /** Parses and checks a JSON request: a large or compressed one in a worker. */
  async read(json: Payload, context: RequestContext = {}): Promise<ExtractRequest> {
    if (json.bytes.length <= SMALL_JSON_BYTES && !json.encoding) return extractRequestOf(parseJson(json.bytes));
    const { maxPageBytes, extractTimeoutMs: timeoutMs } = this.settings;
    return within(this.timeLeft(context), context.signal, (signal) =>
      this.pool.run('readRequest', { json, maxPageBytes }, { timeoutMs, signal, transfer: json.bytes }),
    );
  }

  /** The page alone, by the request's deadline. */
  load(request: PageRequest, context: RequestContext = {}): Promise<LoadedPage> {
    return within(this.timeLeft(context, request.timeoutMs), context.signal, (signal) =>
      this.loader.load(request, { signal, reserve: context.reserve }),
    );
  }

  async run(request: ExtractRequest, context: RequestContext = {}): Promise<Extraction> {
    const { page: posted, model: reference, format = 'json', timeoutMs, headers: _headers, ...asked } = request;
    const { limits, maxPageBytes, maxAnswerBytes, extractTimeoutMs } = this.settings;
    return within(this.timeLeft(context, timeoutMs), context.signal, async (signal) => {
      const model = await this.models.resolve(reference);
      const stageMs: Record<string, number> = {};
      let page = posted;
      let { url } = asked;
      if (page === undefined) {
        if (url === undefined)
          throw new Problem('invalid-request', 'Send the page as "html", or its address as "url".');
        const started = performance.now();
        ({ page, url } = await this.loader.load({ ...request, url }, { signal, reserve: context.reserve }));
        stageMs.fetch = performance.now() - started;
      }
      const options = { ...asked, url, now: asked.now ?? new Date().toISOString() };
      const sender = posted ? 'client' : 'server';
      const onStart = (waitedMs: number): void => {
        stageMs.queue = waitedMs;
      };
      const extraction = await this.pool.run(
        'extractPage',
        { page, sender, model, options, format, limits, maxPageBytes, maxAnswerBytes },
        { timeoutMs: extractTimeoutMs, signal, transfer: page.bytes, onStart },
      );
      return { ...extraction, stageMs: { ...stageMs, ...extraction.stageMs } };
    });
  }

  /** Of a request's deadline, which its own `timeoutMs` can shorten. */
  timeLeft({ startedAt = performance.now() }: RequestContext, timeoutMs = Number.POSITIVE_INFINITY): number {
    return startedAt + Math.min(timeoutMs, this.settings.requestTimeoutMs) - performance.now();
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
