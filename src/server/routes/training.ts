// The routes of training jobs and of models.
import type { FastifyInstance } from 'fastify';
import { validate } from '../../engine/checks.ts';
import { decompress } from '../../engine/pages/decompress.ts';
import { Problem } from '../../engine/problem.ts';
import { parseJson } from '../../engine/request.ts';
import { checkWritable } from '../../engine/storage/model-store.ts';
import {
  ACTIVATE_LIMIT,
  activateBodySchema,
  importQuerySchema,
  modelLimit,
  trainBodyLimit,
} from '../../engine/training/schemas.ts';
import { unpackExample } from '../../engine/training/stored-examples.ts';
import { receiveJson, type Services } from '../http/intake.ts';
import { requireAdminKey, requireApiKey } from '../http/keys.ts';

type JobRoute = { Params: { id: string } };

export async function trainRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { settings, tracker, checker, trainer } = services;
  app.addHook('onRequest', requireAdminKey(settings));

  app.post('/train', async (request, reply) => {
    // `?activate=false`, if it were passed over, would put an untried model into service.
    const [misplaced] = Object.keys(request.query as object);
    if (misplaced !== undefined) {
      throw new Problem('invalid-request', `"${misplaced}" is in the query string. Fields go in the body.`);
    }
    await trainer.checkRoom();
    const { json, deadline } = await receiveJson(services, reply, trainBodyLimit(settings.maxTrainBytes));
    const job = await trainer.submit(await checker.training(json, deadline));
    Object.assign(tracker.follow(reply).notes, { job: job.id, model: job.name });
    return reply.code(202).header('location', `/train/${job.id}`).send(job);
  });

  app.get<JobRoute>('/train/:id', ({ params }) => trainer.read(params.id));

  app.delete<JobRoute>('/train/:id', ({ params }) => trainer.cancel(params.id));

  app.post<JobRoute>('/train/:id/undo', ({ params }) => trainer.undo(params.id));
}

type ModelRoute = { Params: { name: string } };

export async function modelRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { settings, models, checker } = services;
  const reading = { onRequest: requireApiKey(settings) };
  const changing = { onRequest: requireAdminKey(settings) };

  app.get('/models', reading, async () => ({ models: await models.list() }));

  app.get<ModelRoute>('/models/:name', reading, async ({ params }, reply) => {
    models.expire(params.name);
    const { name, revision, file } = await models.resolve(params.name);
    // A copy, since fastify takes shared memory for an object to serialise.
    const body = Buffer.from(file);
    return reply.type('application/json; charset=utf-8').header('skoga-model', `${name}@${revision}`).send(body);
  });

  // The pages may be from behind a login, so only those who may train see them.
  app.get<ModelRoute>('/models/:name/examples', changing, ({ params }) => models.examples(params.name));

  app.get<{ Params: { name: string; id: string } }>('/models/:name/examples/:id', changing, async ({ params }) => {
    const { name, examples } = await models.examples(params.name);
    const summary = examples.find(({ id }) => id === params.id);
    if (!summary) throw new Problem('not-found', `There is no such example. GET /models/${name}/examples lists them.`);
    return unpackExample(await models.example(name, summary));
  });

  app.put<ModelRoute>('/models/:name', changing, async ({ params: { name }, query }, reply) => {
    checkWritable(name);
    const asked = validate(importQuerySchema, query);
    const { json, deadline } = await receiveJson(services, reply, modelLimit(settings.maxModelBytes));
    const imported = await checker.model(json, deadline);
    const activate = asked.activate !== 'false' && imported.activate !== false;
    const { model, created } = await models.add(name, imported, { source: 'imported', base: null }, activate);
    return reply.code(created ? 201 : 200).send({ ...model, revision: imported.revision });
  });

  app.put<ModelRoute>('/models/:name/active', changing, async ({ params: { name } }, reply) => {
    checkWritable(name);
    const { json } = await receiveJson(services, reply, ACTIVATE_LIMIT);
    const bytes = decompress(json, ACTIVATE_LIMIT, 'client');
    const { revision } = validate(activateBodySchema, parseJson(bytes, 'Mend it.'));
    return { ...(await models.activate(name, revision)), revision };
  });

  app.delete<ModelRoute>('/models/:name', changing, async ({ params }, reply) => {
    await models.remove(params.name);
    return reply.code(204).send();
  });
}
