import type { FastifyInstance } from 'fastify';

export async function healthRoute(app: FastifyInstance): Promise<void> {
  // Probes call this every few seconds, and would drown the log.
  app.get('/health', { logLevel: 'warn' }, async () => ({ status: 'ok' }));
}
