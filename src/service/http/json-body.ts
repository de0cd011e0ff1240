// Admits a request to one of the routes that take JSON only, and reads its body.
import type { FastifyReply } from 'fastify';
import type { Services } from '../app.ts';
import type { Payload } from '../payload.ts';
import { overloaded, Problem } from '../problem.ts';
import type { Deadline } from '../training/checker.ts';
import type { Upload } from './upload.ts';

export interface JsonBody {
  readonly json: Payload;
  /** What is left of the request's time. */
  readonly deadline: Deadline;
}

export async function receiveJson(
  { admission, traffic, extractor }: Services,
  reply: FastifyReply,
  limit: number,
  tooLarge: (limit: number) => Problem,
): Promise<JsonBody> {
  if (traffic.draining) throw overloaded('The service is shutting down.');
  const upload = reply.request.body as Upload | undefined;
  if (upload === undefined) throw new Problem('invalid-request', 'The body is empty. Send JSON.');
  if (upload.kind !== 'json') throw new Problem('unsupported-media-type', 'Set Content-Type to application/json.');
  const { startedAt, ended: signal, onEnd } = traffic.follow(reply);
  const { reserve, leave } = admission.enter();
  onEnd(leave);
  const json = await upload.read(extractor.timeLeft({ startedAt }), {
    limit,
    tooLarge: () => tooLarge(limit),
    reserve,
    signal,
  });
  if (json.bytes.length === 0) throw new Problem('invalid-request', 'The body is empty. Send JSON.');
  return { json, deadline: { timeLeftMs: extractor.timeLeft({ startedAt }), signal } };
}
