// Lets in a request that has a body, and holds its permit until it ends.
import type { FastifyReply } from 'fastify';
import type { RequestContext } from '../../engine/engine.ts';
import type { Payload, SizeLimit } from '../../engine/pages/payload.ts';
import { overloaded, Problem } from '../../engine/problem.ts';
import type { Deadline } from '../../engine/training/checker.ts';
import type { Services } from '../services.ts';
import type { Upload } from './upload.ts';

export interface AdmittedRequest {
  readonly context: Required<RequestContext>;
  /** Reads the body within the request's deadline, which `timeoutMs` can shorten. */
  read(upload: Upload, limit: SizeLimit, timeoutMs?: number): Promise<Payload>;
  /** Counts an answer's bytes until the client has read them. */
  holdAnswer(bytes: number): void;
}

/** Throws `overloaded`. */
export function admit({ settings, engine, tracker }: Services, reply: FastifyReply): AdmittedRequest {
  if (tracker.draining) throw overloaded('The service is shutting down.');
  const { startedAt, ended, onEnd } = tracker.follow(reply);
  const permit = engine.admission.enter();
  onEnd(permit.leave);
  const context = { startedAt, signal: ended, reserve: permit.reserve };
  return {
    context,
    read: (upload, limit, timeoutMs) => upload.read(engine.timeLeft(context, timeoutMs), { ...context, ...limit }),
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
