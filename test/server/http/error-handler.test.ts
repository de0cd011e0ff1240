import { expectProblem, testApp } from '../../support/app.ts';

const app = testApp();
app.get('/broken', () => {
  throw new Error('private words');
});

test('an unknown route is a not-found that points to the right one', async () => {
  expectProblem(await app.inject('/extract?url=x'), 404, 'not-found', 'no GET /extract. Pages go to POST /extract');
});

test('a malformed address is an invalid request', async () => {
  expectProblem(await app.inject('/%zz'), 400, 'invalid-request', '%zz');
});

test('a bug reveals nothing', async () => {
  const response = await app.inject('/broken');
  expectProblem(response, 500, 'internal', 'Try again');
  expect(response.body).not.toContain('private');
});
