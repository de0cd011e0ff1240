// POST /playground/open: a page's bytes or address in, its text and tree out. A browser can neither fetch another
// site's page nor parse one as the service does. The keys, limits and admission are those of /extract.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { address } from '../../../engine/checks.ts';
import { within } from '../../../engine/deadline.ts';
import { pageLimit, type SizeLimit } from '../../../engine/pages/payload.ts';
import { Problem } from '../../../engine/problem.ts';
import { emptyBody, parseJson } from '../../../engine/request.ts';
import { validate } from '../../../engine/validation.ts';
import { Pool } from '../../../engine/workers/pool.ts';
import { type AdmittedRequest, admit } from '../../http/admit.ts';
import { requireApiKey } from '../../http/keys.ts';
import type { Upload } from '../../http/upload.ts';
import type { Services } from '../../services.ts';
import type * as Tasks from './tasks.ts';

/** Threads run compiled code, also when this file runs from its source. */
const TASKS = new URL('../../../../dist/server/routes/playground/tasks.js', import.meta.url);
const ADDRESS_BODY: SizeLimit = {
  limit: 64 * 1024,
  tooLarge: () => new Problem('too-large', 'Send only an address as JSON, and a page as text/html.'),
};

const addressSchema = z.strictObject({ url: address }, 'must be a JSON object such as {"url": "…"}');

export function openRoute(app: FastifyInstance, services: Services): void {
  const { settings, engine } = services;
  const { limits, maxPageBytes, extractTimeoutMs, workerHeapMb } = settings;
  // Most services never show their playground, so its thread starts with the first page.
  let pool: Pool<typeof Tasks> | undefined;
  app.addHook('onClose', async () => pool?.close());

  async function receive({ body }: FastifyRequest, { context, read }: AdmittedRequest): Promise<Tasks.Received> {
    const upload = body as Upload | undefined;
    if (upload === undefined) throw emptyBody();
    if (upload.kind === 'html') return { page: await read(upload, pageLimit(maxPageBytes)), url: null };
    const json = await read(upload, ADDRESS_BODY);
    return engine.load(validate(addressSchema, parseJson(json.bytes)), context);
  }

  app.post('/playground/open', { onRequest: requireApiKey(settings) }, async (request, reply) => {
    const admitted = admit(services, reply);
    const { context } = admitted;
    const received = await receive(request, admitted);
    const body = await within(engine.timeLeft(context), context.signal, (signal) => {
      pool ??= new Pool({ module: TASKS, threads: 1, heapMb: workerHeapMb });
      const options = { timeoutMs: extractTimeoutMs, signal, transfer: received.page.bytes };
      return pool.run('openPage', { ...received, limits, maxPageBytes }, options);
    });
    admitted.holdAnswer(body.length);
    return reply.type('application/json; charset=utf-8').send(body);
  });
}
