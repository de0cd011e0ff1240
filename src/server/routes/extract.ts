import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { RequestContext } from '../../engine/engine.ts';
import { extractQuerySchema } from '../../engine/options.ts';
import { jsonLimit } from '../../engine/pages/payload.ts';
import { overloaded, Problem, pageTooLarge } from '../../engine/problem.ts';
import { type ExtractRequest, emptyBody } from '../../engine/request.ts';
import { validate } from '../../engine/validation.ts';
import { collectAfterSending } from '../../engine/workers/heap.ts';
import type { Services } from '../app.ts';
import { acceptedFormat, answerHeaders } from '../http/answer-headers.ts';
import { requireApiKey } from '../http/keys.ts';
import type { Upload } from '../http/upload.ts';

/** Without its password and query, which may be secret. */
function loggable(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}

export async function extractRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { settings, engine, admission, tracker, metrics } = services;
  const { maxPageBytes } = settings;
  const tooLarge = (): Problem => pageTooLarge(maxPageBytes);

  async function receive({ body, query }: FastifyRequest, context: Required<RequestContext>): Promise<ExtractRequest> {
    const upload = body as Upload | undefined;
    if (upload === undefined) throw emptyBody();
    if (upload.kind === 'html') {
      const fields = validate(extractQuerySchema, query);
      const timeLeft = engine.timeLeft(context, fields.timeoutMs);
      return { ...fields, page: await upload.read(timeLeft, { ...context, limit: maxPageBytes, tooLarge }) };
    }
    const [misplaced] = Object.keys(query as object);
    if (misplaced !== undefined) {
      throw new Problem('invalid-request', `"${misplaced}" is in the query string. With JSON, fields go in the body.`);
    }
    const json = await upload.read(engine.timeLeft(context), {
      ...context,
      limit: jsonLimit(maxPageBytes),
      tooLarge,
    });
    const request = await engine.read(json, context);
    // A compressed body holds more than was reserved for it.
    if (json.encoding) context.reserve(request.page?.bytes.length ?? 0);
    return request;
  }

  app.post('/extract', { onRequest: requireApiKey(settings) }, async (request, reply) => {
    if (tracker.draining) throw overloaded('The service is shutting down.');
    const { startedAt, ended, onEnd, notes } = tracker.follow(reply);
    const permit = admission.enter();
    onEnd(permit.leave);
    const context = { startedAt, signal: ended, reserve: permit.reserve };

    const received = await receive(request, context);
    if (received.url) notes.url = loggable(received.url);
    const format = received.format ?? acceptedFormat(request.headers.accept);
    const extraction = await engine.run({ ...received, format }, context);
    metrics.countPage(extraction);
    const { body, model, revision, pageBytes, records } = extraction;
    Object.assign(notes, { model: `${model}@${revision}`, pageBytes, records });

    // A client that does not read its answer must not keep its permit for ever.
    const { length } = body;
    permit.hold(length);
    const unread = setTimeout(() => request.raw.socket.destroy(), settings.requestTimeoutMs);
    onEnd(() => clearTimeout(unread));
    onEnd(() => collectAfterSending(length));
    return reply.headers(answerHeaders(extraction, format)).send(body);
  });
}
