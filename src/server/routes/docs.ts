import swagger, { type StaticDocumentSpec } from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { openApiDocument, openApiYaml } from '../openapi/document.ts';

/** Everything that the page needs comes from this service. */
const POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

export async function docsRoutes(app: FastifyInstance): Promise<void> {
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
