import type { FastifyInstance } from 'fastify';
import { Problem } from '../../engine/problem.ts';
import { trainBodyLimit } from '../../engine/training/limits.ts';
import { receiveJson } from '../http/admit.ts';
import { requireAdminKey } from '../http/keys.ts';
import type { Services } from '../services.ts';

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
