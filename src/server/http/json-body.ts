// Admits a request to one of the routes that take JSON only, and reads its body.
import type { FastifyReply } from 'fastify';
import type { Payload } from '../../engine/pages/payload.ts';
import { overloaded, Problem } from '../../engine/problem.ts';
import type { Deadline } from '../../engine/training/checker.ts';
import type { Services } from '../app.ts';
import type { Upload } from './upload.ts';

export interface JsonBody {
  readonly json: Payload;
  /** What is left of the request's time. */
  readonly deadline: Deadline;
}

export async function receiveJson(
  { admission, tracker, engine }: Services,
  reply: FastifyReply,
  limit: number,
  tooLarge: (limit: number) => Problem,
): Promise<JsonBody> {
  if (tracker.draining) throw overloaded('The service is shutting down.');
  const upload = reply.request.body as Upload | undefined;
  if (upload === undefined) throw new Problem('invalid-request', 'The body is empty. Send JSON.');
  if (upload.kind !== 'json') throw new Problem('unsupported-media-type', 'Set Content-Type to application/json.');
  const { startedAt, ended: signal, onEnd } = tracker.follow(reply);
  const { reserve, leave } = admission.enter();
  onEnd(leave);
  const json = await upload.read(engine.timeLeft({ startedAt }), {
    limit,
    tooLarge: () => tooLarge(limit),
    reserve,
    signal,
  });
  if (json.bytes.length === 0) throw new Problem('invalid-request', 'The body is empty. Send JSON.');
  return { json, deadline: { timeLeftMs: engine.timeLeft({ startedAt }), signal } };
}
