// A worker's HTTP routes, for an orchestrator and a monitor.
import type { FastifyInstance } from 'fastify';
import type { Registry } from 'prom-client';
import { asProblem, overloaded, Problem } from '../engine/problem.ts';

/** `whyNotReady` gives a sentence, or nothing while the worker takes pages. */
export function addProbes(app: FastifyInstance, registry: Registry, whyNotReady: () => string | undefined): void {
  app.get('/health', async () => ({ status: 'ok' }));
  app.get('/ready', async () => {
    const cause = whyNotReady();
    if (cause !== undefined) throw overloaded(cause);
    return { status: 'ready' };
  });
  app.get('/metrics', async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()));
  app.setNotFoundHandler(() => {
    throw new Problem('not-found', 'A worker answers only /health, /ready and /metrics. The API is `skoga serve`.');
  });
  app.setErrorHandler((error, _request, reply) => {
    const body = asProblem(error).body();
    reply.code(body.status).type('application/problem+json; charset=utf-8').send(body);
  });
}
