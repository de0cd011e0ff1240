import { listPage, postJson, testApp, testSite, until } from '../../support/app.ts';

const lines = [];
const logStream = { write: (line) => lines.push(line) };
const app = testApp({ LOG_LEVEL: 'info', SKOGA_FETCH_ALLOW: '127.0.0.1', SKOGA_API_KEY: 'secret-key' }, { logStream });
app.get('/broken', () => {
  throw new Error('a bug');
});
const site = testSite();

async function logOf(request) {
  lines.length = 0;
  const response = await request();
  await until(() => lines.length > 0);
  return { response, log: lines.map((line) => JSON.parse(line)) };
}

test('a request leaves one line, with its id and no secret', async () => {
  const url = site.serve((response) => response.end(listPage()));
  const fields = {
    url: `${url.replace('//', '//me:secret@')}?token=secret`,
    headers: { cookie: 'a=secret', authorization: 'Bearer secret' },
  };
  const { response, log } = await logOf(() => postJson(app, fields, { authorization: 'Bearer secret-key' }));
  const reqId = response.headers['x-request-id'];
  expect(reqId).toMatch(/^[0-9a-f-]{36}$/);
  expect(log).toMatchObject([{ reqId, method: 'POST', path: '/extract', status: 200, url, records: 5 }]);
  expect(lines.join()).not.toContain('secret');
});

test("a caller's id is kept, unless it is unfit", async () => {
  const idFor = async (id) =>
    (await logOf(() => app.inject({ url: '/none', headers: { 'x-request-id': id } }))).log[0].reqId;
  expect(await idFor('crawl-17')).toBe('crawl-17');
  expect(await idFor('<b> a')).toMatch(/^[0-9a-f-]{36}$/);
});

test("a bug's line has its stack", async () => {
  const { log } = await logOf(() => app.inject('/broken'));
  expect(log).toMatchObject([
    { level: 50, status: 500, code: 'internal', err: { stack: expect.stringContaining('a bug') } },
  ]);
});

test('probes stay out of the log', async () => {
  const { log } = await logOf(() => app.inject('/health').then(() => app.inject('/%zz')));
  expect(log).toMatchObject([{ path: '/%zz', status: 400 }]);
});
