// POST /playground/open: a page's bytes or address in, its text and tree out. A browser can neither fetch another
// site's page nor parse one as the service does. The keys, limits and admission are those of /extract.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { within } from '../../../engine/deadline.ts';
import type { RequestContext } from '../../../engine/engine.ts';
import { extractBodySchema } from '../../../engine/options.ts';
import { overloaded, Problem, pageTooLarge } from '../../../engine/problem.ts';
import { emptyBody, parseJson } from '../../../engine/request.ts';
import { validate } from '../../../engine/validation.ts';
import { Pool } from '../../../engine/workers/pool.ts';
import type { Services } from '../../app.ts';
import { requireApiKey } from '../../http/keys.ts';
import type { Upload } from '../../http/upload.ts';
import type * as Tasks from './tasks.ts';

/** Threads run compiled code, also when this file runs from its source. */
const TASKS = new URL('../../../../dist/server/routes/playground/tasks.js', import.meta.url);
/** The JSON holds an address and nothing else. */
const MOST_JSON_BYTES = 64 * 1024;

const addressSchema = z.strictObject(
  { url: extractBodySchema.shape.url.unwrap() },
  'must be a JSON object such as {"url": "…"}',
);

export function openRoute(app: FastifyInstance, { settings, engine, admission, tracker }: Services): void {
  const { limits, maxPageBytes, extractTimeoutMs, workerHeapMb } = settings;
  // Most services never show their playground, so its thread starts with the first page.
  let pool: Pool<typeof Tasks> | undefined;
  app.addHook('onClose', async () => pool?.close());

  async function receive({ body }: FastifyRequest, context: Required<RequestContext>): Promise<Tasks.Received> {
    const upload = body as Upload | undefined;
    if (upload === undefined) throw emptyBody();
    if (upload.kind === 'html') {
      const options = { ...context, limit: maxPageBytes, tooLarge: () => pageTooLarge(maxPageBytes) };
      return { page: await upload.read(engine.timeLeft(context), options), url: null };
    }
    const tooLarge = (): Problem => new Problem('too-large', 'Send only an address as JSON, and a page as text/html.');
    const json = await upload.read(engine.timeLeft(context), { ...context, limit: MOST_JSON_BYTES, tooLarge });
    const { url } = validate(addressSchema, parseJson(json.bytes));
    return within(engine.timeLeft(context), context.signal, (signal) =>
      engine.loader.fetch(url, { signal, reserve: context.reserve }),
    );
  }

  app.post('/playground/open', { onRequest: requireApiKey(settings) }, async (request, reply) => {
    if (tracker.draining) throw overloaded('The service is shutting down.');
    const { startedAt, ended, onEnd } = tracker.follow(reply);
    const permit = admission.enter();
    onEnd(permit.leave);
    const context = { startedAt, signal: ended, reserve: permit.reserve };

    const received = await receive(request, context);
    const body = await within(engine.timeLeft(context), ended, (signal) => {
      pool ??= new Pool({ module: TASKS, threads: 1, heapMb: workerHeapMb });
      const options = { timeoutMs: extractTimeoutMs, signal, transfer: received.page.bytes };
      return pool.run('openPage', { ...received, limits, maxPageBytes }, options);
    });

    // A client that does not read its answer must not keep its permit for ever.
    permit.hold(body.length);
    const unread = setTimeout(() => request.raw.socket.destroy(), settings.requestTimeoutMs);
    onEnd(() => clearTimeout(unread));
    return reply.type('application/json; charset=utf-8').send(body);
  });
}
