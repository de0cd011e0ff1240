import type { FastifyInstance, FastifyRequest } from 'fastify';
import { CONTENT_TYPES, FORMATS, type Format } from '../../engine/answer.ts';
import { jsonLimit, pageLimit } from '../../engine/pages/payload.ts';
import { Problem } from '../../engine/problem.ts';
import { type ExtractRequest, emptyBody } from '../../engine/request.ts';
import type { Extraction } from '../../engine/workers/extraction.ts';
import { collectAfterSending } from '../../engine/workers/heap.ts';
import { type AdmittedRequest, admit, optionsOfQuery, type Services, type Upload } from '../http/intake.ts';
import { requireApiKey } from '../http/keys.ts';

/** Proxies refuse an answer whose headers pass 4 KB. */
const LONGEST_LINK = 3000;
const NOT_IN_A_URI = /[^\w!#$%&'()*+,./:;=?@[\]~-]+/g;

const FORMAT_OF_TYPE = new Map<string, Format>([
  ...FORMATS.map((format): [string, Format] => [CONTENT_TYPES[format].split(';')[0], format]),
  ['application/ndjson', 'ndjson'],
  ['text/*', 'csv'],
]);

/** The format that the Accept header likes best, and JSON where it names none of them. */
export function acceptedFormat(accept = ''): Format {
  let best: Format = 'json';
  let bestQuality = 0;
  for (const range of accept.toLowerCase().split(',')) {
    const [type, ...parameters] = range.split(';').map((part) => part.trim());
    const quality = Number(parameters.find((parameter) => parameter.startsWith('q='))?.slice(2) ?? 1);
    const format = FORMAT_OF_TYPE.get(type);
    if (format && quality > bestQuality) [best, bestQuality] = [format, quality];
  }
  return best;
}

const percentEncode = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

/** They carry what CSV and NDJSON have no room for. */
export function answerHeaders(extraction: Extraction, format: Format): Record<string, string> {
  const { model, revision, nextPage, warningCodes, total, ending } = extraction;
  const headers: Record<string, string> = { 'content-type': CONTENT_TYPES[format], vary: 'accept' };
  if (format === 'json') return headers;
  headers['skoga-model'] = `${model}@${revision}`;
  if (total !== null) headers['skoga-total'] = String(total);
  if (ending) {
    headers['skoga-stopped'] = ending.stopped;
    headers['skoga-complete'] = String(ending.complete);
    headers['skoga-repeats'] = String(ending.repeats);
    if (ending.unreadDetails !== undefined) headers['skoga-unread-details'] = String(ending.unreadDetails);
  }
  const warnings = new Set(warningCodes);
  // The address is the page's own text, and must not be able to end the header.
  const link = nextPage?.slice(0, LONGEST_LINK + 1).replace(NOT_IN_A_URI, percentEncode);
  if (link && link.length > LONGEST_LINK) warnings.add('next-page-too-long');
  else if (link) headers.link = `<${link}>; rel="next"`;
  if (warnings.size > 0) headers['skoga-warnings'] = [...warnings].join(', ');
  return headers;
}

/** Without its password and query, which may be secret. */
function loggable(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}

export async function extractRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { settings, engine, tracker, metrics } = services;
  const { maxPageBytes } = settings;

  async function receive({ body, query }: FastifyRequest, { context, read }: AdmittedRequest): Promise<ExtractRequest> {
    const upload = body as Upload | undefined;
    if (upload === undefined) throw emptyBody();
    if (upload.kind === 'html') {
      const options = optionsOfQuery(query as object);
      return { ...options, page: await read(upload, pageLimit(maxPageBytes), options.timeoutMs) };
    }
    const [misplaced] = Object.keys(query as object);
    if (misplaced !== undefined) {
      throw new Problem('invalid-request', `"${misplaced}" is in the query string. With JSON, fields go in the body.`);
    }
    const json = await read(upload, jsonLimit(maxPageBytes));
    const request = await engine.read(json, context);
    // A compressed body holds more than was reserved for it.
    if (json.encoding) context.reserve(request.page?.bytes.length ?? 0);
    return request;
  }

  app.post('/extract', { onRequest: requireApiKey(settings) }, async (request, reply) => {
    const admitted = admit(services, reply);
    const { onEnd, notes } = tracker.follow(reply);
    const received = await receive(request, admitted);
    if (received.url) notes.url = loggable(received.url);
    const format = received.format ?? acceptedFormat(request.headers.accept);
    const extraction = await engine.run({ ...received, format }, { ...admitted.context, onPage: metrics.countPage });
    const { body, model, revision, pageBytes, records } = extraction;
    Object.assign(notes, { model: `${model}@${revision}`, pageBytes, records });

    const { length } = body;
    admitted.holdAnswer(length);
    onEnd(() => collectAfterSending(length));
    return reply.headers(answerHeaders(extraction, format)).send(body);
  });
}
