import { defaultModel } from '../../src/default-model.ts';
import { buildApp } from '../../src/service/app.ts';
import { readSettings } from '../../src/service/settings.ts';

/** The real app with the shipped model, closed after the tests of the enclosing block. */
export function testApp(environment: Record<string, string> = {}) {
  const app = buildApp({ settings: readSettings({ LOG_LEVEL: 'silent', ...environment }), model: defaultModel() });
  afterAll(() => app.close());
  return app;
}

export function expectProblem(response, status: number, code: string, detail: string) {
  expect(response.json()).toEqual({
    type: 'about:blank',
    title: expect.any(String),
    status,
    code,
    retryable: status >= 500,
    detail: expect.stringContaining(detail),
  });
  expect(response.statusCode).toBe(status);
  expect(response.headers['content-type']).toMatch(/^application\/problem\+json/);
}
