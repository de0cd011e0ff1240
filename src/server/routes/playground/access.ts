// GET /playground/access: what the request's key is good for, so that the playground can try a key before it keeps it.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Services } from '../../http/intake.ts';
import { type KeyHook, requireAdminKey, requireApiKey } from '../../http/keys.ts';

const passes = (hook: KeyHook, request: FastifyRequest): Promise<boolean> =>
  hook(request).then(
    () => true,
    () => false,
  );

export function accessRoute(app: FastifyInstance, { settings }: Services): void {
  const [extracting, training] = [requireApiKey(settings), requireAdminKey(settings)];
  const [hasApiKey, hasAdminKey] = [settings.apiKeys.length > 0, settings.adminKeys.length > 0];

  app.get('/playground/access', async (request, reply) => {
    const [extracts, trains] = [await passes(extracting, request), await passes(training, request)];
    const key = hasAdminKey && trains ? 'admin' : hasApiKey && extracts ? 'api' : null;
    reply.header('cache-control', 'no-store');
    return { key, hasApiKey, hasAdminKey, renders: extracts && settings.browser !== undefined };
  });
}
