// The playground. What lies under /playground/ serves that page alone, and is no part of the API.
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../services.ts';
import { fileRoutes } from './files.ts';
import { frameRoute } from './frame.ts';
import { openRoute } from './open.ts';

export async function playgroundRoutes(app: FastifyInstance, services: Services): Promise<void> {
  await fileRoutes(app);
  frameRoute(app);
  openRoute(app, services);
}
