import { testApp } from '../../support/app.ts';

const app = testApp();

test('GET /health says that the service is alive', async () => {
  const response = await app.inject('/health');
  expect([response.statusCode, response.json()]).toEqual([200, { status: 'ok' }]);
});
