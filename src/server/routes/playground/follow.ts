// POST /playground/follow: a JSON request of /extract in, and a line out for each page as it is read. /extract itself
// answers only at the end, and within one deadline. Closing the connection ends the run.
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { CONTENT_TYPES } from '../../../engine/answer.ts';
import { jsonLimit } from '../../../engine/pages/payload.ts';
import { Problem } from '../../../engine/problem.ts';
import { receiveJson, type Services } from '../../http/intake.ts';
import { requireApiKey } from '../../http/keys.ts';

async function* linesOf(steps: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const step of steps) yield `${JSON.stringify(step)}\n`;
}

export function followRoute(app: FastifyInstance, services: Services): void {
  const { settings, engine } = services;
  app.post('/playground/follow', { onRequest: requireApiKey(settings) }, async (_request, reply) => {
    const { json, deadline } = await receiveJson(services, reply, jsonLimit(settings.maxPageBytes));
    const context = { signal: deadline.signal };
    const request = await engine.read(json, context);
    if (request.url === undefined) throw new Problem('invalid-request', 'Send the list\'s address as "url".');
    const lines = Readable.from(linesOf(engine.follow(request, context)), { objectMode: false });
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
