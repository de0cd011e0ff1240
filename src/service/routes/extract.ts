import type { FastifyInstance } from 'fastify';
import type { Model } from '../../core/skoga/model.ts';
import { readExtractRequest } from '../extract-request.ts';
import { runExtraction } from '../extraction.ts';
import { Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';

const MODEL_NAME = 'default';

export interface ExtractRouteOptions {
  readonly settings: Settings;
  readonly model: Model;
}

export async function extractRoute(app: FastifyInstance, { settings, model }: ExtractRouteOptions): Promise<void> {
  const pinned = `${MODEL_NAME}@${model.revision}`;

  app.post('/extract', async (request, reply) => {
    const { page, model: wanted, ...fields } = readExtractRequest(request, settings.maxPageBytes);
    const { url, method, clues, scope, include, locale, currency, timezone, now = new Date().toISOString() } = fields;
    const options = { url, method, clues, scope, include, locale, currency, timezone, now };
    if (wanted !== MODEL_NAME && wanted !== pinned) {
      throw new Problem('unknown-model', `There is no model "${wanted}". Ask for "${MODEL_NAME}" or "${pinned}".`);
    }
    const json = runExtraction({ page, modelName: MODEL_NAME, options, limits: settings.limits }, model);
    return reply.type('application/json; charset=utf-8').send(json);
  });
}
