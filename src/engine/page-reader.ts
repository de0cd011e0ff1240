// Reads one page: finds the model, fetches or renders the page, and has a thread extract it.

import type { ExtractOptions } from '../core/extract.ts';
import type { Template } from '../core/templates/template.ts';
import { Admission } from './admission.ts';
import { within } from './concurrency.ts';
import { Hosts } from './following/hosts.ts';
import { HttpLoader, type LoadContext, type LoadedPage, type PageRequest } from './loading/loader.ts';
import type { Payload } from './pages/payload.ts';
import { Problem } from './problem.ts';
import { Renderer } from './rendering/renderer.ts';
import type { ButtonContext, RenderedPage } from './rendering/types.ts';
import type { ExtractRequest } from './request.ts';
import { DEFAULT_MODEL_NAME, type ModelSource } from './served-model.ts';
import type { Settings } from './settings.ts';
import { EXTRACTION_TASKS } from './threads.ts';
import type { Extraction, ExtractionTask } from './workers/extraction.ts';
import { Pool, type RunOptions } from './workers/pool.ts';
import type * as Tasks from './workers/tasks.ts';

/** HTML compresses to about a fifth. */
const COMPRESSION_RATIO = 5;

export interface RequestContext extends Omit<LoadContext, 'visit'> {
  /** When the request arrived, by `performance.now()`. Its deadline counts from there. Default: now. */
  readonly startedAt?: number;
}

export interface RunContext extends RequestContext, LoadContext, ButtonContext {
  /** Told of each page that was extracted, of which a followed list has many. */
  readonly onPage?: (page: Extraction) => void;
}

/** For a record's own page, which its list's run has loaded. */
interface ItemRequest extends Pick<ExtractOptions, 'mapping'> {
  readonly fetched?: LoadedPage;
}

type PageLoader = Pick<HttpLoader, 'open' | 'load'>;

export class PageReader {
  readonly settings: Settings;
  readonly loader: PageLoader;
  readonly renderer: Renderer;
  /** A front end takes a permit here for each request that it holds. */
  readonly admission: Admission;
  readonly hosts = new Hosts();
  readonly pool: Pool<typeof Tasks>;
  protected readonly models: ModelSource;

  constructor({ settings, models, loader }: { settings: Settings; models: ModelSource; loader?: PageLoader }) {
    this.settings = settings;
    this.models = models;
    this.loader = loader ?? new HttpLoader(settings);
    this.admission = new Admission(settings);
    this.renderer = new Renderer(settings);
    this.pool = new Pool({ module: EXTRACTION_TASKS, threads: settings.workers, heapMb: settings.workerHeapMb });
  }

  /** The page alone, by the request's deadline. */
  load(request: PageRequest, context: RunContext = {}): Promise<LoadedPage> {
    return within(this.timeLeft(context, request.timeoutMs), context.signal, (signal) =>
      this.loader.load(request, { signal, reserve: context.reserve, visit: context.visit }),
    );
  }

  /** The page as a browser builds it. Its list is extracted meanwhile, to see when that has stopped growing. */
  async render(
    request: Partial<ExtractRequest>,
    given: RunContext = {},
    list?: readonly Template[],
  ): Promise<RenderedPage> {
    const context = { ...given, startedAt: given.startedAt ?? performance.now() };
    const model = await this.models.resolve(request.model ?? DEFAULT_MODEL_NAME);
    const source = request.source === 'json' ? 'json' : 'dom';
    return this.renderer.render(request, {
      ...context,
      timeLeftMs: this.timeLeft(context, request.timeoutMs),
      inspect: (page, url) =>
        this.extract(
          { ...request, url, source, limit: undefined, charset: undefined },
          { page, sender: 'server', model, list },
          context,
        ),
    });
  }

  /** `list` is what the pages before it have shown, where it is one of a list that is followed. */
  async readPage(
    { body, fetched, ...request }: ExtractRequest & Pick<PageRequest, 'body'> & ItemRequest,
    given: RunContext = {},
    list?: readonly Template[],
  ): Promise<Extraction> {
    const context = { ...given, startedAt: given.startedAt ?? performance.now() };
    const { page: posted, url, render } = request;
    const model = await this.models.resolve(request.model);
    if (posted === undefined && url === undefined) {
      throw new Problem('invalid-request', 'Send the page as "html", or its address as "url".');
    }
    const mayRender = render === 'auto' && this.renderer.isSetUp;
    const stageMs: Record<string, number> = {};
    async function timed<Value>(stage: string, work: Promise<Value>): Promise<Value> {
      const started = performance.now();
      const value = await work;
      stageMs[stage] = performance.now() - started;
      return value;
    }

    let extraction: Extraction | undefined;
    let loaded: Partial<LoadedPage> = fetched ?? { url, page: posted };
    // A browser cannot send a POST for us, so it is given the answer to one as if that had been posted.
    if (!loaded.page && (render !== 'always' || body !== undefined)) {
      loaded = await timed('fetch', this.load({ ...request, url: url as string, body }, context));
    }
    const { nextPage } = loaded;
    const isGiven = posted !== undefined || body !== undefined || fetched !== undefined;
    if (loaded.page && render !== 'always') {
      // The thread takes the bytes that it is given.
      const page = mayRender && isGiven ? { ...loaded.page, bytes: new Uint8Array(loaded.page.bytes) } : loaded.page;
      const task = { page, sender: posted ? 'client' : 'server', model, list, nextPage } as const;
      extraction = await this.extract({ ...request, url: loaded.url }, task, context);
    }
    if (extraction === undefined || (mayRender && extraction.warningCodes.includes('script-rendered'))) {
      const asked = isGiven ? { ...request, url: loaded.url, page: loaded.page } : request;
      const { page, url: last, ...rendering } = await timed('render', this.render(asked, context, list));
      const task = { page, sender: 'server', model, list, nextPage, rendering } as const;
      extraction = await this.extract({ ...request, url: last, charset: undefined }, task, context);
    }
    extraction = { ...extraction, stageMs: { ...stageMs, ...extraction.stageMs } };
    context.onPage?.(extraction);
    return extraction;
  }

  /** Of a request's deadline, which its own `timeoutMs` can shorten. */
  timeLeft({ startedAt = performance.now() }: RequestContext, timeoutMs = Number.POSITIVE_INFINITY): number {
    return startedAt + Math.min(timeoutMs, this.settings.requestTimeoutMs) - performance.now();
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.renderer.close()]);
  }

  private async extract(
    { page: _page, model: _model, headers: _headers, format = 'json', timeoutMs, ...asked }: Partial<ExtractRequest>,
    task: Pick<ExtractionTask, 'page' | 'sender' | 'model' | 'list' | 'nextPage' | 'rendering'>,
    context: RequestContext,
  ): Promise<Extraction> {
    const { limits, maxPageBytes, maxAnswerBytes } = this.settings;
    const options = { ...asked, now: asked.now ?? new Date().toISOString() };
    let queue = 0;
    const onStart = (waitedMs: number): void => {
      queue = waitedMs;
    };
    const extraction = await this.pool.run(
      'extractPage',
      { ...task, options, format, limits, maxPageBytes, maxAnswerBytes },
      { ...this.runOptions(task.page, context, timeoutMs), onStart },
    );
    return { ...extraction, stageMs: { queue, ...extraction.stageMs } };
  }

  protected runOptions(
    { bytes, encoding }: Payload,
    context: RequestContext,
    timeoutMs: number | undefined,
  ): RunOptions {
    return {
      timeoutMs: this.settings.extractTimeoutMs,
      signal: context.signal,
      timeLeftMs: this.timeLeft(context, timeoutMs),
      patient: this.settings.batch,
      arrivedAt: context.startedAt,
      bytes: bytes.length * (encoding ? COMPRESSION_RATIO : 1),
      transfer: bytes,
    };
  }
}
