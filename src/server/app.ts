import swagger, { type StaticDocumentSpec } from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import fastify, { type FastifyInstance, LogController } from 'fastify';
import { Engine } from '../engine/engine.ts';
import { addProbes, createMetrics } from '../engine/monitoring.ts';
import { Problem } from '../engine/problem.ts';
import type { Settings } from '../engine/settings.ts';
import type { Storage } from '../engine/storage/storage.ts';
import { TrainingChecker } from '../engine/training/thread.ts';
import { Trainer } from '../engine/training/trainer.ts';
import { clientErrorHandler, errorHandler } from './http/error-handler.ts';
import { acceptUploads, type Services } from './http/intake.ts';
import { RequestTracker, requestId } from './http/request-tracker.ts';
import { openApiDocument, openApiYaml } from './openapi/document.ts';
import { extractRoute } from './routes/extract.ts';
import { playgroundRoutes } from './routes/playground/index.ts';
import { modelRoutes, trainRoutes } from './routes/training.ts';

/** Everything that the page needs comes from this service. */
const POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

async function docsRoutes(app: FastifyInstance): Promise<void> {
  let yaml: string | undefined;
  app.get('/openapi.yaml', async (_request, reply) => {
    yaml ??= openApiYaml();
    return reply.type('application/yaml; charset=utf-8').send(yaml);
  });

  await app.register(swagger, { mode: 'static', specification: { document: openApiDocument() } as StaticDocumentSpec });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    staticCSP: POLICY,
    theme: { title: 'skoga API' },
    uiConfig: { layout: 'BaseLayout' },
  });
}

/** How often Node looks for requests that arrive too slowly. */
const SLOW_CHECK_MS = 1000;
/** Room for `name@revision`, and for telling a client that its name is too long. */
const LONGEST_PARAMETER = 1000;

interface AppOptions {
  readonly settings: Settings;
  /** Closed with the app. */
  readonly storage: Storage;
  /** Where the log goes. Default: standard output. */
  readonly logStream?: { write(line: string): void };
}

declare module 'fastify' {
  interface FastifyInstance {
    /** Refuses new work, lets the requests and the job in progress end, and closes. `close` alone cuts them off. */
    drain(): Promise<void>;
  }
}

/** The whole service, not yet listening. Its threads start at once, so it has to be closed. */
export function buildApp({ settings, storage, logStream }: AppOptions): FastifyInstance {
  const { models } = storage;
  const engine = new Engine({ settings, models });
  const metrics = createMetrics(engine);
  const tracker = new RequestTracker(metrics);

  const handleError = errorHandler(tracker);
  // Routes time their own uploads. Node's limit comes a little later, for slow headers and for bodies nobody reads.
  const requestTimeout = settings.requestTimeoutMs + SLOW_CHECK_MS;
  const app = fastify({
    logger: { level: settings.logLevel, stream: logStream },
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: requestId,
    requestTimeout,
    http: { requestTimeout, headersTimeout: requestTimeout, connectionsCheckingInterval: SLOW_CHECK_MS },
    // Starting threads on a crowded machine can take longer than fastify's ten seconds.
    pluginTimeout: 0,
    routerOptions: { maxParamLength: LONGEST_PARAMETER },
    forceCloseConnections: true,
    return503OnClosing: false,
    frameworkErrors: handleError,
    clientErrorHandler,
  });
  const checker = new TrainingChecker(settings);
  const trainer = new Trainer(settings, storage, metrics.registry, app.log);
  const services: Services = { settings, engine, tracker, metrics, models, checker, trainer };

  app.setErrorHandler(handleError);
  app.setNotFoundHandler(({ method, url }) => {
    throw new Problem('not-found', `There is no ${method} ${url.split('?')[0]}. Pages go to POST /extract.`);
  });
  app.addHook('onRequest', async (_request, reply) => {
    tracker.follow(reply);
    if (tracker.draining) reply.header('connection', 'close');
  });
  app.addHook('onReady', () => engine.ready());
  app.addHook('onReady', async () => {
    await storage.removeDrafts?.().catch((err) => app.log.warn({ err }, 'half-written files were not removed'));
    await trainer.start();
  });
  app.addHook('onClose', async () => {
    await Promise.all([engine.close(), checker.close(), trainer.close()]);
    await storage.close();
  });
  app.decorate('drain', async () => {
    await Promise.all([tracker.drain(settings.drainTimeoutMs), trainer.drain(settings.drainTimeoutMs)]);
    await app.close();
  });

  acceptUploads(app);
  // The port opens only once the workers have the model.
  addProbes(app, metrics.registry, async () => {
    if (tracker.draining) return 'The service is shutting down.';
    return engine.pool.threads === 0 ? 'No worker is running.' : undefined;
  });
  app.register(extractRoute, services);
  app.register(trainRoutes, services);
  app.register(modelRoutes, services);
  app.register(docsRoutes);
  app.register(playgroundRoutes, services);
  return app;
}
