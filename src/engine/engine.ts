// Runs requests for the server, the queue and the command, each for one page or for a whole list.
import { isListRun } from './answer.ts';
import type { ListContext } from './following/pooled.ts';
import { type ListStep, numbered } from './following/steps.ts';
import { PageReader, type RequestContext, type RunContext } from './page-reader.ts';
import { asBuffer, type Payload } from './pages/payload.ts';
import { type ExtractRequest, extractRequestOf, parseJson, withPasswordAsHeader } from './request.ts';
import { DEFAULT_MODEL_NAME } from './served-model.ts';
import type { Extraction } from './workers/extraction.ts';

/** JSON up to this size takes about a millisecond to parse, which is less than a second turn in the queue. */
const SMALL_JSON_BYTES = 64 * 1024;
const START_TIMEOUT_MS = 60_000;
const TIMEOUT_KEY = '"timeoutMs"';

/** A JSON request's deadline decides whether it is worth parsing. Inside a string, the key's quotes would be escaped. */
function timeoutIn({ bytes }: Payload): number | undefined {
  const json = asBuffer(bytes);
  const at = json.lastIndexOf(TIMEOUT_KEY);
  const value = at < 0 ? undefined : /^"\w+"\s*:\s*([\d.e+]+)/i.exec(json.toString('latin1', at, at + 64))?.[1];
  return Number(value) || undefined;
}

/** Before the page is loaded, so that a wrong schema costs no fetch. With a page, the thread checks it. */
async function checkSchemaOf(request: ExtractRequest): Promise<void> {
  if (request.page || (request.schema ?? request.columns) === undefined) return;
  (await import('../core/fields/schema/check.ts')).checkSchema(request);
}

/** Its methods throw a `Problem`, unless there is a bug. */
export class Engine extends PageReader {
  /** Resolves when every thread is up and has the default model. */
  async ready(): Promise<void> {
    const model = await this.models.resolve(DEFAULT_MODEL_NAME);
    const load = (): Promise<string> => this.pool.run('loadModel', model, { timeoutMs: START_TIMEOUT_MS });
    await Promise.all(Array.from({ length: this.settings.workers }, load));
  }

  /** Parses and checks a JSON request: a large or compressed one in a worker. */
  async read(json: Payload, context: RequestContext = {}): Promise<ExtractRequest> {
    if (json.bytes.length <= SMALL_JSON_BYTES && !json.encoding) return extractRequestOf(parseJson(json.bytes));
    const options = { ...this.runOptions(json, context, timeoutIn(json)), prepares: true };
    return this.pool.run('readRequest', { json, maxPageBytes: this.settings.maxPageBytes }, options);
  }

  /** The whole answer: of one page or, with `maxPages` or `details`, of as many as the request's deadline allows. */
  async run(given: ExtractRequest, context: RunContext = {}): Promise<Extraction> {
    const request = withPasswordAsHeader(given);
    await checkSchemaOf(request);
    const { url } = request;
    if (!isListRun(request)) return this.readPage({ ...request, url: url && numbered(url, 1) }, context);
    return (await import('./following/pooled.ts')).runList(this, request, context);
  }

  /** A list's pages as they come, each with a deadline of its own. A page that fails ends the list, and throws nothing. */
  async *follow(request: ExtractRequest, context: ListContext = {}): AsyncGenerator<ListStep> {
    await checkSchemaOf(request);
    yield* (await import('./following/pooled.ts')).listSteps(this, withPasswordAsHeader(request), context);
  }
}
