import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../core/refusal.ts';
import { Problem, pageTooLarge } from './problem.ts';
import type { Settings } from './settings.ts';

export type ErrorHandler = (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => void;

/** The one place where anything thrown becomes an answer. */
export function errorHandler(settings: Settings): ErrorHandler {
  return (error, request, reply) => {
    const body = asProblem(error, settings).body();
    if (body.code === 'internal') request.log.error({ err: error }, 'request failed');
    reply.code(body.status).type('application/problem+json').send(body);
  };
}

function asProblem(error: FastifyError, settings: Settings): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal) return new Problem(error.code, error.message);
  // The rest with a 4xx status are fastify's own.
  const status = error.statusCode ?? 500;
  if (status === 413) return pageTooLarge(settings.maxPageBytes);
  if (status === 415)
    return new Problem('unsupported-media-type', 'Set Content-Type to text/html or application/json.');
  if (status >= 400 && status < 500) return new Problem('invalid-request', error.message);
  return new Problem('internal', 'The service failed. Try again, and report the fault if it happens again.');
}
