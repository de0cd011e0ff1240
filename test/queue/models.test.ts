import { until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import { CARDS, clientOf, STORIES, shopPage } from '../support/training.ts';
import { testFleet } from './fleet.ts';

describeWith('redis-server')('a model trained through a replica', () => {
  const { folder, open } = testFleet();
  const html = shopPage('Coffee');
  const fleet = {};
  const countOf = ({ regions }) => regions.flatMap(({ records }) => records).length;
  const train = async (example) => (await fleet.replica.train('shop', [example], { base: null })).result.revision;
  beforeAll(async () => {
    Object.assign(fleet, open());
    const [{ origin }] = await Promise.all([folder.listen('serve', { env: fleet.env }), fleet.startWorker()]);
    fleet.replica = clientOf(origin);
  });

  test('serves from a running worker, as does its next revision, and the first stays for those who pin it', async () => {
    const first = await train(STORIES);
    const answer = await fleet.resultOf({ html, model: 'shop' });
    expect([answer.model, answer.revision, countOf(answer)]).toEqual(['shop', first, 4]);

    const second = await train(CARDS);
    await until(async () => (await fleet.resultOf({ html, model: 'shop' })).revision === second);
    expect(countOf(await fleet.resultOf({ html, model: 'shop' }))).toBe(6);
    expect(countOf(await fleet.resultOf({ html, model: `shop@${first}` }))).toBe(4);
  });

  test.each([[[]], [['--queue']]])('is found by `extract %j`, and a wrong name stops it at once', async (flags) => {
    const revision = await train(STORIES);
    const run = (model) => folder.run(['extract', '--model', model, ...flags], { env: fleet.env, input: html });
    const answer = JSON.parse((await run('shop')).stdout);
    expect([answer.revision, countOf(answer)]).toEqual([revision, 4]);
    expect(await run('lost')).toMatchObject({ status: 2, stderr: expect.stringContaining('"lost"') });
  });
});
