// What extracts the pages: threads of this process, or the workers of a queue.
import { setMaxListeners } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { answerIn } from '../../engine/answer.ts';
import { Engine } from '../../engine/engine.ts';
import { DEFAULT_DELAY_MS, Hosts } from '../../engine/following/hosts.ts';
import type { Session } from '../../engine/following/session.ts';
import { type ListStep, stepsOf } from '../../engine/following/steps.ts';
import { asProblem, type PageOutcome, type ProblemBody } from '../../engine/problem.ts';
import type { ExtractRequest } from '../../engine/request.ts';
import {
  DEFAULT_MODEL_NAME,
  DEFAULT_MODEL_PATH,
  type ModelSource,
  type ServedModel,
  servedModel,
  shippedModel,
} from '../../engine/served-model.ts';
import { batchSettings, type Environment, type Settings } from '../../engine/settings.ts';
import { refuse } from '../command.ts';

const PAGES_A_THREAD = 4;
const PAGES_IN_QUEUE = 128;

function isModelFile(reference: string): boolean {
  if (reference === DEFAULT_MODEL_NAME) return false;
  return /[/\\]|\.json$/i.test(reference) || (existsSync(reference) && statSync(reference).isFile());
}

/** The files that `findModel` may read. */
export function modelFiles({ dataDir }: Settings, reference = DEFAULT_MODEL_NAME): string[] {
  if (isModelFile(reference)) return [reference];
  const folder = join(dataDir, 'models');
  const isStored = reference !== DEFAULT_MODEL_NAME && existsSync(folder);
  const stored = isStored ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [DEFAULT_MODEL_PATH, ...stored.map((file) => join(folder, file))];
}

/** What --model names: a file, or a model that the service has stored. */
async function findModel(settings: Settings, reference: string): Promise<ServedModel> {
  if (reference === DEFAULT_MODEL_NAME) return shippedModel();
  if (isModelFile(reference)) {
    const { revision } = (await import('../../engine/models.ts')).readModel(reference);
    return servedModel(parse(reference).name, revision, readFileSync(reference));
  }
  const storage = await (await import('../../engine/storage/storage.ts')).openStorage(settings);
  return storage.models.resolve(reference).finally(() => storage.close());
}

/** Each is found once, so that a whole run uses one revision. The queue's default is whichever its workers have. */
export function runModels(
  settings: Settings,
  isForQueue = false,
): ModelSource & { pin(name?: string): Promise<string> } {
  const found = new Map<string, ServedModel>();
  return {
    /** Gives the `name@revision` that requests then ask for. */
    async pin(reference = DEFAULT_MODEL_NAME): Promise<string> {
      if (isForQueue && isModelFile(reference)) {
        refuse('Workers cannot read a model file. Store it with PUT /models/NAME, and give its name.');
      }
      if (isForQueue && reference.split('@')[0] === DEFAULT_MODEL_NAME) return reference;
      const model =
        found.get(reference) ?? (await findModel(settings, reference).catch(({ message }: Error) => refuse(message)));
      const pinned = `${model.name}@${model.revision}`;
      found.set(reference, model).set(pinned, model);
      return pinned;
    },
    /** An engine starts its threads with `default`, which stands here for the run's own. */
    resolve: async (reference: string) => found.get(reference) ?? [...found.values()][0],
  };
}

export interface Runner {
  /** How many pages to give it at once. */
  readonly width: number;
  /** Never rejects for a fault of the page. */
  extract(request: ExtractRequest): Promise<PageOutcome>;
  follow(request: ExtractRequest): AsyncIterable<ListStep>;
  close(): Promise<unknown>;
}

/** There is no log to keep a bug's details, and nobody to hide them from. */
function problemOf(error: unknown): ProblemBody {
  const problem = asProblem(error).body();
  return problem.code === 'internal' ? { ...problem, detail: `This is a bug in skoga: ${error}` } : problem;
}

/** With `many` inputs, addresses are paced and tried again. */
export async function threadRunner(
  settings: Settings,
  models: ModelSource,
  many: boolean,
  concurrency?: number,
): Promise<Runner> {
  const workers = many ? settings.workers : 1;
  const width = concurrency ?? PAGES_A_THREAD * workers;
  const engine = new Engine({ settings: { ...batchSettings(settings, width), workers }, models });
  await engine.ready();

  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  let opened: Promise<Session> | undefined;
  const session = (): Promise<Session> =>
    (opened ??= import('../../engine/following/session.ts').then(({ Session }) => new Session(engine.hosts)));
  async function run({ url, ...request }: ExtractRequest): ReturnType<Engine['run']> {
    if (!many || request.page || url === undefined) return engine.run({ ...request, url });
    return (await session()).retrying({ ...request, url }, { signal }, (visit) =>
      engine.run({ ...request, url }, { signal, visit }),
    );
  }
  return {
    width,
    extract: (request) => run(request).then(answerIn, problemOf),
    async *follow(request) {
      let problem: ProblemBody | undefined;
      const onFailure = (error: unknown): unknown => (problem = problemOf(error));
      for await (const step of engine.follow(request, { signal, onFailure, session: await session() })) {
        yield 'end' in step && problem ? { end: { ...step.end, problem } } : step;
      }
    },
    close() {
      closing.abort();
      return Promise.all([engine.close(), opened?.then((own) => own.close())]);
    },
  };
}

export async function queueRunner(
  environment: Environment,
  notify: (line: string) => void,
  width = PAGES_IN_QUEUE,
): Promise<Runner> {
  const settings = (await import('../../queue/settings.ts')).readQueueSettings(environment);
  const client = await (await import('../../queue/client.ts')).QueueClient.open(settings, notify);
  // No worker knows what the others fetch, so the jobs are paced as they are sent.
  const hosts = new Hosts();
  async function extract(request: ExtractRequest): Promise<PageOutcome> {
    const { url, page, delayMs = DEFAULT_DELAY_MS } = request;
    if (url !== undefined && page === undefined) await hosts.turn(new URL(url), delayMs);
    return client.extract(request);
  }
  async function* follow(request: ExtractRequest): AsyncGenerator<ListStep> {
    yield* stepsOf(await extract(request), request.url as string);
  }
  return { width, extract, follow, close: () => client.close() };
}
