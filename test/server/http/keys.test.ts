import { requireAdminKey } from '../../../src/server/http/keys.ts';
import { expectProblem, listPage, postJson, testApp, testSettings } from '../../support/app.ts';

describe('with API keys', () => {
  const app = testApp({ SKOGA_API_KEY: 'old,new', SKOGA_ADMIN_KEY: 'boss' });

  test.each(['Bearer old', 'Bearer new', 'bearer  new', 'Bearer boss'])('%s may extract', async (authorization) => {
    expect((await postJson(app, { html: listPage() }, { authorization })).statusCode).toBe(200);
  });

  test.each(['', 'Bearer ', 'Bearer ne', 'Bearer old,new', 'Basic new', 'new'])(
    '"%s" may not',
    async (authorization) => {
      const response = await postJson(app, { html: listPage() }, { authorization });
      expectProblem(response, 401, 'unauthorized', 'Authorization: Bearer');
      expect(response.headers['www-authenticate']).toBe('Bearer');
    },
  );

  test.each(['/health', '/ready', '/metrics', '/openapi.yaml', '/docs'])('%s stays open', async (path) => {
    expect((await app.inject(path)).statusCode).toBe(200);
  });
});

describe('the admin rule', () => {
  const both = { SKOGA_API_KEY: 'user', SKOGA_ADMIN_KEY: 'old-boss,boss' };

  test.each([
    [{}, '', 'open'],
    [{ HOST: 'localhost' }, '', 'open'],
    [{ HOST: '::1' }, '', 'open'],
    [{ HOST: '0.0.0.0' }, '', 'forbidden'],
    [{ HOST: '::' }, '', 'forbidden'],
    [{ SKOGA_API_KEY: 'user' }, 'user', 'forbidden'],
    [{ SKOGA_ADMIN_KEY: 'boss' }, '', 'unauthorized'],
    [{ SKOGA_ADMIN_KEY: 'boss', HOST: '0.0.0.0' }, 'boss', 'open'],
    [both, 'boss', 'open'],
    [both, 'user', 'forbidden'],
    [both, 'guess', 'unauthorized'],
  ])('with %j, the key "%s" finds the route %s', async (environment, key, expected) => {
    const check = requireAdminKey(testSettings(environment));
    const outcome = await check({ headers: { authorization: `Bearer ${key}` } }).then(
      () => 'open',
      ({ code }) => code,
    );
    expect(outcome).toBe(expected);
  });
});
