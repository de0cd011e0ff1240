// What an orchestrator and a monitor call. These need no key.
import type { FastifyInstance } from 'fastify';
import type { Services } from '../app.ts';
import { overloaded } from '../problem.ts';

export async function operationsRoutes(app: FastifyInstance, { extractor, traffic, metrics }: Services): Promise<void> {
  app.get('/health', async () => ({ status: 'ok' }));

  // The port opens only once the workers have the model.
  app.get('/ready', async () => {
    if (traffic.draining) throw overloaded('The service is shutting down.');
    if (extractor.pool.threads === 0) throw overloaded('No worker is running.');
    return { status: 'ready' };
  });

  app.get('/metrics', async (_request, reply) => {
    const { registry } = metrics;
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
