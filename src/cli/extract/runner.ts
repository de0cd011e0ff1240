// What extracts the pages: threads of this process, or the workers of a queue.

import { setMaxListeners } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { answerIn } from '../../engine/answer.ts';
import { Engine } from '../../engine/engine.ts';
import { DEFAULT_DELAY_MS, Hosts } from '../../engine/following/hosts.ts';
import type { Session } from '../../engine/following/session.ts';
import { type ListStep, stepsOf } from '../../engine/following/steps.ts';
import type { PageOutcome } from '../../engine/problem.ts';
import { asProblem, type ProblemBody } from '../../engine/problem.ts';
import type { ExtractRequest } from '../../engine/request.ts';
import {
  DEFAULT_MODEL_NAME,
  DEFAULT_MODEL_PATH,
  type ServedModel,
  servedModel,
  shippedModel,
} from '../../engine/served-model.ts';
import { batchSettings, type Environment, readSettings, type Settings } from '../../engine/settings.ts';
import type { Extraction } from '../../engine/workers/extraction.ts';
import { readQueueSettings } from '../../queue/settings.ts';
import { isAddress } from './entries.ts';
import type { ExtractFlags, Refuse } from './flags.ts';

function isModelFile(reference: string): boolean {
  return /[/\\]|\.json$/i.test(reference) || (existsSync(reference) && statSync(reference).isFile());
}

async function fromFile(path: string): Promise<ServedModel> {
  const { revision } = (await import('../../engine/models.ts')).readModel(path);
  return servedModel(parse(path).name, revision, readFileSync(path));
}

/** The files that `findModel` may read. */
export function modelFiles({ dataDir }: Settings, reference = DEFAULT_MODEL_NAME): string[] {
  if (reference === DEFAULT_MODEL_NAME) return [DEFAULT_MODEL_PATH];
  if (isModelFile(reference)) return [reference];
  const folder = join(dataDir, 'models');
  const stored = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [DEFAULT_MODEL_PATH, ...stored.map((file) => join(folder, file))];
}

/**
 * What --model names: a file, or a model that the service has stored.
 * Found once, so that a whole run uses one revision.
 */
async function findModel(settings: Settings, reference = DEFAULT_MODEL_NAME): Promise<ServedModel> {
  if (reference === DEFAULT_MODEL_NAME) return shippedModel();
  if (isModelFile(reference)) return fromFile(reference);
  const { openStorage } = await import('../../engine/storage/storage.ts');
  const storage = await openStorage(settings);
  try {
    return await storage.models.resolve(reference);
  } finally {
    await storage.close();
  }
}

const PAGES_A_THREAD = 4;
const PAGES_IN_QUEUE = 128;

/** Without a model, it is that of the flags. */
export type RunnerRequest = Omit<ExtractRequest, 'model'> & { readonly model?: string };

export interface Runner {
  /** How many pages to give it at once. */
  readonly width: number;
  /** Never rejects for a fault of the page. */
  extract(request: RunnerRequest): Promise<PageOutcome>;
  follow(request: RunnerRequest): AsyncIterable<ListStep>;
  close(): Promise<void>;
}

interface RunnerOptions {
  /** The inputs on the command line itself. */
  readonly typed: readonly string[];
  readonly flags: ExtractFlags;
  readonly environment: Environment;
  readonly refuse: Refuse;
  readonly notify: (line: string) => void;
}

/** `named` are the models that lines of --urls ask for. */
type StartRunner = (inputs: { readonly many: boolean; readonly named: ReadonlySet<string> }) => Promise<Runner>;

/** There is no log to keep a bug's details, and nobody to hide them from. */
function problemOf(error: unknown): ProblemBody {
  const problem = asProblem(error).body();
  return problem.code === 'internal' ? { ...problem, detail: `This is a bug in skoga: ${error}` } : problem;
}

const pinned = ({ name, revision }: ServedModel): string => `${name}@${revision}`;

const modelNamed = ({ environment, refuse }: RunnerOptions, reference: string | undefined): Promise<ServedModel> =>
  findModel(readSettings(environment), reference).catch(({ message }: Error) => refuse(message));

async function planThreads(options: RunnerOptions): Promise<StartRunner> {
  const { typed, flags, environment } = options;
  const given = readSettings(environment);
  const usual = await modelNamed(options, flags.model);
  // A host that the user typed is meant, private or not. Redirects and the lines of --urls are guarded as ever.
  const typedHosts = [...typed, ((flags.follow || flags.maxPages || flags.details) && flags.url) || '']
    .filter((input) => isAddress(input) && URL.canParse(input))
    .map((url) => new URL(url).hostname);
  return async ({ many, named }) => {
    const found = new Map<string | undefined, ServedModel>([[undefined, usual]]);
    for (const name of named) found.set(name, await modelNamed(options, name));
    const models = new Map([...found.values()].map((model) => [pinned(model), model]));
    const workers = many ? given.workers : 1;
    const width = flags.concurrency ?? PAGES_A_THREAD * workers;
    const settings = { ...batchSettings(given, width), workers, fetchAllow: [...given.fetchAllow, ...typedHosts] };
    const resolve = async (reference: string): Promise<ServedModel> => models.get(reference) ?? usual;
    const engine = new Engine({ settings, models: { resolve } });
    await engine.ready();

    const closing = new AbortController();
    const { signal } = closing;
    setMaxListeners(0, signal);
    let opened: Promise<Session> | undefined;
    function session(): Promise<Session> {
      opened ??= import('../../engine/following/session.ts').then(({ Session }) => new Session(engine.hosts));
      return opened;
    }
    const complete = (request: RunnerRequest): ExtractRequest => ({
      ...request,
      model: pinned(found.get(request.model) ?? usual),
    });
    async function run({ url, ...request }: ExtractRequest): Promise<Extraction> {
      if (!many || request.page || url === undefined) return engine.run({ ...request, url });
      return (await session()).retrying({ ...request, url }, { signal }, (visit) =>
        engine.run({ ...request, url }, { signal, visit }),
      );
    }
    return {
      width,
      extract: (request) => run(complete(request)).then(answerIn, problemOf),
      async *follow(request) {
        let failure: unknown;
        const onFailure = (error: unknown): void => {
          failure = error;
        };
        for await (const step of engine.follow(complete(request), { signal, onFailure, session: await session() })) {
          yield 'end' in step && failure ? { end: { ...step.end, problem: problemOf(failure) } } : step;
        }
      },
      async close() {
        closing.abort();
        await Promise.all([engine.close(), opened?.then((own) => own.close())]);
      },
    };
  };
}

/** A stored model is pinned, so that a whole run uses one revision. The default is whichever the workers have. */
async function modelForWorkers(options: RunnerOptions, model = DEFAULT_MODEL_NAME): Promise<string> {
  if (model !== DEFAULT_MODEL_NAME && isModelFile(model)) {
    options.refuse('Workers cannot read a model file. Store it with PUT /models/NAME, and give its name.');
  }
  return model.split('@')[0] === DEFAULT_MODEL_NAME ? model : pinned(await modelNamed(options, model));
}

async function planQueue(options: RunnerOptions): Promise<StartRunner> {
  const { flags, environment, notify } = options;
  const usual = await modelForWorkers(options, flags.model);
  const settings = readQueueSettings(environment);
  const width = flags.concurrency ?? PAGES_IN_QUEUE;
  return async ({ named }) => {
    const models = new Map<string | undefined, string>();
    for (const name of named) models.set(name, await modelForWorkers(options, name));
    const { QueueClient } = await import('../../queue/client.ts');
    const client = await QueueClient.open(settings, notify);
    // No worker knows what the others fetch, so the jobs are paced as they are sent.
    const hosts = new Hosts();
    async function extract(request: RunnerRequest): Promise<PageOutcome> {
      const { url, page, delayMs = DEFAULT_DELAY_MS } = request;
      if (url !== undefined && page === undefined) await hosts.turn(new URL(url), delayMs);
      return client.extract({ ...request, model: models.get(request.model) ?? usual });
    }
    return {
      width,
      extract,
      async *follow(request) {
        yield* stepsOf(await extract(request), request.url as string);
      },
      close: () => client.close(),
    };
  };
}

/** Finds what is wrong with the flags before any input is read. The runner starts once the inputs are known. */
export async function planRunner(options: RunnerOptions): Promise<StartRunner> {
  return options.flags.queue ? planQueue(options) : planThreads(options);
}
