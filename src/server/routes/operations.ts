// What an orchestrator and a monitor call. These need no key.
import type { FastifyInstance } from 'fastify';
import { overloaded } from '../../engine/problem.ts';
import type { Services } from '../app.ts';

export async function operationsRoutes(app: FastifyInstance, { engine, tracker, metrics }: Services): Promise<void> {
  app.get('/health', async () => ({ status: 'ok' }));

  // The port opens only once the workers have the model.
  app.get('/ready', async () => {
    if (tracker.draining) throw overloaded('The service is shutting down.');
    if (engine.pool.threads === 0) throw overloaded('No worker is running.');
    return { status: 'ready' };
  });

  app.get('/metrics', async (_request, reply) => {
    const { registry } = metrics;
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
