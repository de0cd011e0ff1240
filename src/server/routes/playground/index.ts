// The playground. What lies under /playground/ serves that page alone, and is no part of the API.
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../http/intake.ts';
import { accessRoute } from './access.ts';
import { fileRoutes } from './files.ts';
import { followRoute } from './follow.ts';
import { frameRoute } from './frame.ts';
import { pageRoutes } from './pages.ts';

export async function playgroundRoutes(app: FastifyInstance, services: Services): Promise<void> {
  await fileRoutes(app);
  frameRoute(app);
  accessRoute(app, services);
  pageRoutes(app, services);
  followRoute(app, services);
}
