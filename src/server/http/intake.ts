// How a route takes in a request: its permit, its body and its query string.
import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { z } from 'zod';
import { validate } from '../../engine/checks.ts';
import { within } from '../../engine/concurrency.ts';
import type { Engine } from '../../engine/engine.ts';
import type { ServiceMetrics } from '../../engine/monitoring.ts';
import { optionsFor, type RequestOptions, shapeFor, valueSchemaOf } from '../../engine/options.ts';
import type { RequestContext } from '../../engine/page-reader.ts';
import { type Payload, readPayload, type SizeLimit } from '../../engine/pages/payload.ts';
import { overloaded, Problem } from '../../engine/problem.ts';
import type { Settings } from '../../engine/settings.ts';
import type { ModelStore } from '../../engine/storage/model-store.ts';
import type { Deadline, TrainingChecker } from '../../engine/training/thread.ts';
import type { Trainer } from '../../engine/training/trainer.ts';
import { requestTimeout } from './error-handler.ts';
import type { RequestTracker } from './request-tracker.ts';

/** What routes are given. */
export interface Services {
  readonly settings: Settings;
  readonly engine: Engine;
  readonly tracker: RequestTracker;
  readonly metrics: ServiceMetrics;
  readonly models: ModelStore;
  readonly checker: TrainingChecker;
  readonly trainer: Trainer;
}

/** What stands in `request.body`. */
export interface Upload {
  readonly kind: 'html' | 'json';
  readonly stream: Readable;
}

/** Browsers and systems disagree on its name. A page's own bytes tell whether it is one. */
const MHTML_TYPES = ['multipart/related', 'message/rfc822', 'application/x-mimearchive'];
const MEDIA_TYPES = { html: ['text/html', 'application/xhtml+xml', ...MHTML_TYPES], json: ['application/json'] };

export function acceptUploads(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  for (const kind of ['html', 'json'] as const) {
    app.addContentTypeParser(MEDIA_TYPES[kind], (_request, stream, done) =>
      done(null, { kind, stream } satisfies Upload),
    );
  }
}

export interface AdmittedRequest {
  readonly context: Required<RequestContext>;
  /** Reads the body within the request's deadline, which `timeoutMs` can shorten. */
  read(upload: Upload, limit: SizeLimit, timeoutMs?: number): Promise<Payload>;
  /** Counts an answer's bytes until the client has read them. */
  holdAnswer(bytes: number): void;
}

/**
 * Lets in a request that has a body, and holds its permit until it ends.
 * Throws `overloaded`.
 */
export function admit({ settings, engine, tracker }: Services, reply: FastifyReply): AdmittedRequest {
  if (tracker.draining) throw overloaded('The service is shutting down.');
  const { startedAt, ended, onEnd } = tracker.follow(reply);
  const permit = engine.admission.enter();
  onEnd(permit.leave);
  const context = { startedAt, signal: ended, reserve: permit.reserve };
  return {
    context,
    read: ({ stream }, limit, timeoutMs) =>
      within(engine.timeLeft(context, timeoutMs), ended, (signal) =>
        readPayload(stream, reply.request.headers, { ...context, ...limit, signal }),
      ).catch((error) => Promise.reject(error instanceof Problem ? error : requestTimeout())),
    holdAnswer(bytes) {
      permit.hold(bytes);
      // A client that does not read its answer must not keep its permit for ever.
      const unread = setTimeout(() => reply.request.raw.socket.destroy(), settings.requestTimeoutMs);
      onEnd(() => clearTimeout(unread));
    },
  };
}

/** For the routes that take JSON only. `deadline` is what is left of the request's time. */
export async function receiveJson(
  services: Services,
  reply: FastifyReply,
  limit: SizeLimit,
): Promise<{ json: Payload; deadline: Deadline }> {
  const { context, read } = admit(services, reply);
  const upload = reply.request.body as Upload | undefined;
  if (upload?.kind === 'html') throw new Problem('unsupported-media-type', 'Set Content-Type to application/json.');
  const json = upload && (await read(upload, limit));
  if (!json?.bytes.length) throw new Problem('invalid-request', 'The body is empty. Send JSON.');
  return { json, deadline: { timeLeftMs: services.engine.timeLeft(context), signal: context.signal } };
}

export const extractQuerySchema = z.strictObject(shapeFor('query'));

const VALUE_SCHEMAS = new Map(optionsFor('query').map(([name, option]) => [name, valueSchemaOf(option)]));

/** A list is a repeated key, so a list of one arrives as a string. */
function fromText(name: string, text: string): unknown {
  const schema = VALUE_SCHEMAS.get(name);
  if (schema instanceof z.ZodArray) return [text];
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(text).data ?? text;
  return schema instanceof z.ZodNumber && /^\d*\.?\d+$/.test(text) ? Number(text) : text;
}

/**
 * The options of a page that is posted as it is.
 * Throws `invalid-request`.
 */
export function optionsOfQuery(query: object): RequestOptions {
  const typed = Object.entries(query).map(([name, value]) => [
    name,
    typeof value === 'string' ? fromText(name, value) : value,
  ]);
  return validate(extractQuerySchema, Object.fromEntries(typed));
}
