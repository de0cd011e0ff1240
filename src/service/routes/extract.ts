import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Services } from '../app.ts';
import { type ExtractRequest, emptyBody } from '../extract-request.ts';
import type { RequestContext } from '../extractor.ts';
import { acceptedFormat, answerHeaders } from '../http/answer-headers.ts';
import { requireApiKey } from '../http/keys.ts';
import type { Upload } from '../http/upload.ts';
import { jsonLimit } from '../payload.ts';
import { overloaded, Problem, pageTooLarge } from '../problem.ts';
import { extractQuerySchema } from '../schemas.ts';
import { validate } from '../validate.ts';
import { tidyAfterSending } from '../workers/heap.ts';

/** Without its password and query, which may be secret. */
function loggable(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}

export async function extractRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { settings, extractor, admission, traffic, metrics } = services;
  const { maxPageBytes } = settings;
  const tooLarge = (): Problem => pageTooLarge(maxPageBytes);

  async function receive({ body, query }: FastifyRequest, context: Required<RequestContext>): Promise<ExtractRequest> {
    const upload = body as Upload | undefined;
    if (upload === undefined) throw emptyBody();
    if (upload.kind === 'html') {
      const fields = validate(extractQuerySchema, query);
      const timeLeft = extractor.timeLeft(context, fields.timeoutMs);
      return { ...fields, page: await upload.read(timeLeft, { ...context, limit: maxPageBytes, tooLarge }) };
    }
    const [misplaced] = Object.keys(query as object);
    if (misplaced !== undefined) {
      throw new Problem('invalid-request', `"${misplaced}" is in the query string. With JSON, fields go in the body.`);
    }
    const json = await upload.read(extractor.timeLeft(context), {
      ...context,
      limit: jsonLimit(maxPageBytes),
      tooLarge,
    });
    const request = await extractor.read(json, context);
    // A compressed body holds more than was reserved for it.
    if (json.encoding) context.reserve(request.page?.bytes.length ?? 0);
    return request;
  }

  app.post('/extract', { onRequest: requireApiKey(settings) }, async (request, reply) => {
    if (traffic.draining) throw overloaded('The service is shutting down.');
    const { startedAt, ended, onEnd, notes } = traffic.follow(reply);
    const place = admission.enter();
    onEnd(place.leave);
    const context = { startedAt, signal: ended, reserve: place.reserve };

    const received = await receive(request, context);
    if (received.url) notes.url = loggable(received.url);
    const format = received.format ?? acceptedFormat(request.headers.accept);
    const extraction = await extractor.run({ ...received, format }, context);
    metrics.countPage(extraction);
    const { body, model, revision, pageBytes, records } = extraction;
    Object.assign(notes, { model: `${model}@${revision}`, pageBytes, records });

    // A client that does not read its answer must not keep its place for ever.
    const { length } = body;
    place.hold(length);
    const unread = setTimeout(() => request.raw.socket.destroy(), settings.requestTimeoutMs);
    onEnd(() => clearTimeout(unread));
    onEnd(() => tidyAfterSending(length));
    return reply.headers(answerHeaders(extraction, format)).send(body);
  });
}
