// What extracts the pages: threads of this process, or the workers of a queue.

import { Engine } from '../../engine/engine.ts';
import { createLoader } from '../../engine/loading/create-loader.ts';
import type { PageOutcome } from '../../engine/outcome.ts';
import { asProblem } from '../../engine/problem.ts';
import type { ExtractRequest } from '../../engine/request.ts';
import { DEFAULT_MODEL_NAME } from '../../engine/served-model.ts';
import { batchSettings, type Environment, readSettings } from '../../engine/settings.ts';
import { readQueueSettings } from '../../queue/settings.ts';
import type { ExtractFlags, Refuse } from './flags.ts';
import { isAddress } from './folders.ts';
import { findModel, isModelFile } from './model.ts';

const PAGES_A_THREAD = 4;
const PAGES_IN_QUEUE = 128;

/** The runner chooses the model. */
export type RunnerRequest = Omit<ExtractRequest, 'model'>;

export interface Runner {
  /** How many pages to give it at once. */
  readonly width: number;
  /** Never rejects for a fault of the page. */
  extract(request: RunnerRequest): Promise<PageOutcome>;
  close(): Promise<void>;
}

export interface RunnerOptions {
  /** The inputs on the command line itself. */
  readonly typed: readonly string[];
  readonly flags: ExtractFlags;
  readonly environment: Environment;
  readonly refuse: Refuse;
  readonly notify: (line: string) => void;
}

type StartRunner = (manyPages: boolean) => Promise<Runner>;

async function resultOf(engine: Engine, request: ExtractRequest): Promise<PageOutcome> {
  try {
    return JSON.parse(new TextDecoder().decode((await engine.run(request)).body));
  } catch (error) {
    const problem = asProblem(error).body();
    // There is no log to keep a bug's details, and nobody to hide them from.
    return problem.code === 'internal' ? { ...problem, detail: `This is a bug in skoga: ${error}` } : problem;
  }
}

async function planThreads({ typed, flags, environment, refuse }: RunnerOptions): Promise<StartRunner> {
  const given = readSettings(environment);
  const model = await findModel(given, flags.model).catch(({ message }: Error) => refuse(message));
  // A host that the user typed is meant, private or not. Redirects and the lines of --urls are guarded as ever.
  const typedHosts = typed
    .filter((input) => isAddress(input) && URL.canParse(input))
    .map((url) => new URL(url).hostname);
  return async (manyPages) => {
    const workers = manyPages ? given.workers : 1;
    const width = flags.concurrency ?? PAGES_A_THREAD * workers;
    const settings = { ...batchSettings(given, width), workers, fetchAllow: [...given.fetchAllow, ...typedHosts] };
    const engine = new Engine({ settings, models: { resolve: async () => model }, loader: createLoader(settings) });
    await engine.ready();
    return {
      width,
      extract: (request) => resultOf(engine, { ...request, model: model.name }),
      close: () => engine.close(),
    };
  };
}

/** A stored model is pinned, so that a whole run uses one revision. The default is whichever the workers have. */
async function modelForWorkers({
  flags: { model = DEFAULT_MODEL_NAME },
  environment,
  refuse,
}: RunnerOptions): Promise<string> {
  if (model.split('@')[0] === DEFAULT_MODEL_NAME) return model;
  const { name, revision } = await findModel(readSettings(environment), model).catch(({ message }: Error) =>
    refuse(message),
  );
  return `${name}@${revision}`;
}

async function planQueue(options: RunnerOptions): Promise<StartRunner> {
  const { flags, environment, refuse, notify } = options;
  if (flags.model !== undefined && isModelFile(flags.model)) {
    refuse('Workers cannot read a model file. Store it with PUT /models/NAME, and give its name.');
  }
  const settings = readQueueSettings(environment);
  const model = await modelForWorkers(options);
  const width = flags.concurrency ?? PAGES_IN_QUEUE;
  return async () => {
    const { QueueClient } = await import('../../queue/client.ts');
    const client = await QueueClient.open(settings, notify);
    return { width, extract: (request) => client.extract({ ...request, model }), close: () => client.close() };
  };
}

/** Finds what is wrong with the flags before any input is read. The runner starts once the inputs are known. */
export async function planRunner(options: RunnerOptions): Promise<StartRunner> {
  return options.flags.queue ? planQueue(options) : planThreads(options);
}
