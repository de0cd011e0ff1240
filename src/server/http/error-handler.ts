import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { asProblem, PROBLEM_TYPE, Problem } from '../../engine/problem.ts';
import type { RequestTracker } from './request-tracker.ts';

type ErrorHandler = (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => void;

export const requestTimeout = (): Problem =>
  new Problem('request-timeout', 'The request did not arrive whole in time. Send it again, faster.');

/** The one place where anything thrown becomes an answer. */
export function errorHandler(tracker: RequestTracker): ErrorHandler {
  return (error, request, reply) => {
    const problem = fastifyProblem(error, request) ?? asProblem(error);
    const { code, extras } = problem;
    const { notes } = tracker.follow(reply);
    notes.code = code;
    notes.upstreamStatus = extras.upstreamStatus;
    if (code === 'internal') notes.err = error;
    if (code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
    if (code === 'request-timeout') reply.header('connection', 'close');
    if (extras.retryAfter) reply.header('retry-after', extras.retryAfter);
    const body = problem.body();
    reply.code(body.status).type(PROBLEM_TYPE).send(body);
  };
}

function fastifyProblem({ statusCode = 500, message }: FastifyError, { url }: FastifyRequest): Problem | undefined {
  if (statusCode === 415) {
    const types = /^\/(?:train|models)/.test(url) ? 'application/json' : 'text/html or application/json';
    return new Problem('unsupported-media-type', `Set Content-Type to ${types}.`);
  }
  return statusCode >= 400 && statusCode < 500 ? new Problem('invalid-request', message) : undefined;
}

/** Answers what never became a request: headers that are malformed, too long or too slow. */
export function clientErrorHandler(error: NodeJS.ErrnoException, socket: Socket): void {
  const problem =
    error.code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? requestTimeout()
      : new Problem('invalid-request', `The request is not valid HTTP (${error.code}). Send long fields as JSON.`);
  const body = problem.body();
  const json = JSON.stringify(body);
  const head = `HTTP/1.1 ${body.status} ${body.title}\r\nconnection: close\r\ncontent-type: ${PROBLEM_TYPE}`;
  if (socket.writable) socket.write(`${head}\r\ncontent-length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
  socket.destroy();
}
