// What a browser cannot do with a page: fetch another site's, parse it as the service does, and read the fields of
// records that the user clicked. The keys, limits and admission are those of /extract.

import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { CONTENT_TYPES } from '../../../engine/answer.ts';
import { address, validate } from '../../../engine/checks.ts';
import { within } from '../../../engine/concurrency.ts';
import { jsonLimit, pageLimit, type SizeLimit } from '../../../engine/pages/payload.ts';
import { Problem } from '../../../engine/problem.ts';
import { emptyBody, parseJson } from '../../../engine/request.ts';
import { Pool, type RunOptions } from '../../../engine/workers/pool.ts';
import {
  type AdmittedRequest,
  admit,
  optionsOfQuery,
  receiveJson,
  type Services,
  type Upload,
} from '../../http/intake.ts';
import { requireApiKey } from '../../http/keys.ts';
import type * as Tasks from './tasks.ts';

/** Threads run the build's bundle of tasks.ts, also when this file runs from its source. */
const TASKS = new URL('../../../../dist/thread/playground.js', import.meta.url);
const ADDRESS_BODY: SizeLimit = {
  limit: 64 * 1024,
  tooLarge: () => new Problem('too-large', 'Send only an address as JSON, and a page as text/html.'),
};

const addressSchema = z.strictObject({ url: address }, 'must be a JSON object such as {"url": "…"}');

function uploadOf({ body }: FastifyRequest): Upload {
  if (body === undefined) throw emptyBody();
  return body as Upload;
}

export function pageRoutes(app: FastifyInstance, services: Services): void {
  const { settings, engine, models } = services;
  const { limits, maxPageBytes, maxAnswerBytes, extractTimeoutMs, workerHeapMb } = settings;
  const guarded = { onRequest: requireApiKey(settings) };
  // Most services never show their playground, so its thread starts with the first page.
  let pool: Pool<typeof Tasks> | undefined;
  app.addHook('onClose', async () => pool?.close());

  async function answer(
    reply: FastifyReply,
    { context, holdAnswer }: AdmittedRequest,
    run: (threads: Pool<typeof Tasks>, options: RunOptions) => Promise<Uint8Array>,
  ): Promise<FastifyReply> {
    const body = await within(engine.timeLeft(context), context.signal, (signal) => {
      pool ??= new Pool({ module: TASKS, threads: 1, heapMb: workerHeapMb });
      return run(pool, { timeoutMs: extractTimeoutMs, signal });
    });
    holdAnswer(body.length);
    return reply.type(CONTENT_TYPES.json).send(body);
  }

  async function receive(
    upload: Upload,
    { context, read }: AdmittedRequest,
    renders: boolean,
  ): Promise<Tasks.Received> {
    if (upload.kind === 'html') return { page: await read(upload, pageLimit(maxPageBytes)) };
    const asked = validate(addressSchema, parseJson((await read(upload, ADDRESS_BODY)).bytes));
    return renders ? engine.render(asked, context) : engine.load(asked, context);
  }

  // A page's bytes or address in, its text and tree out.
  app.post('/playground/open', guarded, async (request, reply) => {
    const { charset, render } = optionsOfQuery(request.query as object);
    const admitted = admit(services, reply);
    const { page, url, nextPage, warnings } = await receive(uploadOf(request), admitted, render === 'always');
    const input = { page, url, nextPage, warnings, charset, limits, maxPageBytes };
    return answer(reply, admitted, (threads, options) =>
      threads.run('openPage', input, { ...options, transfer: page.bytes }),
    );
  });

  // A JSON request of /extract with the paths of its `lists` in. Out come the answer for those, or places in the first.
  for (const [route, name] of [
    ['read', 'readLists'],
    ['place', 'placeValue'],
  ] as const) {
    app.post(`/playground/${route}`, guarded, async (request, reply) => {
      const model = await models.resolve(optionsOfQuery(request.query as object).model);
      const admitted = admit(services, reply);
      const json = await admitted.read(uploadOf(request), jsonLimit(maxPageBytes));
      const input = { json, model, limits, maxPageBytes, maxAnswerBytes };
      return answer(reply, admitted, (threads, options) =>
        threads.run(name, input, { ...options, transfer: json.bytes }),
      );
    });
  }
}

/**
 * A JSON request of /extract in, and a line out for each page as it is read, or for a pause that the site asks for.
 * /extract itself answers only at the end, and within one deadline. Closing the connection ends the run.
 */
export function followRoute(app: FastifyInstance, services: Services): void {
  const { settings, engine } = services;
  app.post('/playground/follow', { onRequest: requireApiKey(settings) }, async (_request, reply) => {
    const { json, deadline } = await receiveJson(services, reply, jsonLimit(settings.maxPageBytes));
    const context = { signal: deadline.signal };
    const request = await engine.read(json, context);
    if (request.url === undefined) throw new Problem('invalid-request', 'Send the list\'s address as "url".');
    async function* linesOf(): AsyncGenerator<string> {
      const onPause = (pauseMs: number): unknown => lines.push(`${JSON.stringify({ pauseMs })}\n`);
      for await (const step of engine.follow(request, { ...context, onPause })) yield `${JSON.stringify(step)}\n`;
    }
    const lines = Readable.from(linesOf(), { objectMode: false });
    // A client that does not read its pages must not keep its permit for ever.
    let unread: NodeJS.Timeout | undefined;
    lines.on('pause', () => {
      unread ??= setTimeout(() => reply.raw.destroy(), settings.requestTimeoutMs);
    });
    for (const event of ['resume', 'close']) {
      lines.on(event, () => {
        clearTimeout(unread);
        unread = undefined;
      });
    }
    // Without the second header, nginx holds the lines back.
    return reply.headers({ 'content-type': CONTENT_TYPES.ndjson, 'x-accel-buffering': 'no' }).send(lines);
  });
}
