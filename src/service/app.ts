import fastify, { type FastifyInstance } from 'fastify';
import type { Model } from '../core/skoga/model.ts';
import { registerBodyParsers } from './body-parsers.ts';
import { errorHandler } from './error-handler.ts';
import { Problem } from './problem.ts';
import { extractRoute } from './routes/extract.ts';
import { healthRoute } from './routes/health.ts';
import type { Settings } from './settings.ts';

export interface AppOptions {
  readonly settings: Settings;
  readonly model: Model;
}

/** The whole service, not yet listening. */
export function buildApp({ settings, model }: AppOptions): FastifyInstance {
  const handleError = errorHandler(settings);
  const app = fastify({ logger: { level: settings.logLevel }, frameworkErrors: handleError });
  app.setErrorHandler(handleError);
  app.setNotFoundHandler(({ method, url }) => {
    throw new Problem('not-found', `There is no ${method} ${url.split('?')[0]}. Pages go to POST /extract.`);
  });
  registerBodyParsers(app, settings);
  app.register(healthRoute);
  app.register(extractRoute, { settings, model });
  return app;
}
