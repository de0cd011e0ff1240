// What an orchestrator and a monitor call, on a server and on a queue's worker. These need no key.
import type { FastifyInstance } from 'fastify';
import type { Registry } from 'prom-client';
import { overloaded } from '../problem.ts';

/** `whyNotReady` gives a sentence, or nothing while the process takes pages. */
export function addProbes(
  app: FastifyInstance,
  registry: Registry,
  whyNotReady: () => Promise<string | undefined>,
): void {
  app.get('/health', async () => ({ status: 'ok' }));
  app.get('/ready', async () => {
    const cause = await whyNotReady();
    if (cause !== undefined) throw overloaded(cause);
    return { status: 'ready' };
  });
  app.get('/metrics', async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()));
}
