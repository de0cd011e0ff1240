import type { FastifyInstance } from 'fastify';

export async function playgroundRoutes(app: FastifyInstance): Promise<void> {
  app.get('/', async (_request, reply) => reply.redirect('/docs'));
}
