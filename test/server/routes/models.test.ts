import { gzipSync } from 'node:zlib';
import { changedModelSchema, modelListSchema } from '../../../src/server/openapi/training.ts';
import { expectProblem, listeningApp } from '../../support/app.ts';
import { CARDS, clientOf, modelOf, STORIES } from '../../support/training.ts';

const app = listeningApp();
const call = (...request) => clientOf(app.listeningOrigin).call(...request);
const records = (model) => clientOf(app.listeningOrigin).records(model);
const [cards, stories] = [modelOf(CARDS), modelOf(STORIES)];

test('a revision is imported, tried, promoted, rolled back and removed', async () => {
  const first = await call('PUT', '/models/shop', cards.file);
  expect([first.statusCode, await records('shop')]).toEqual([201, 6]);
  expect(changedModelSchema.parse(first.json())).toEqual(first.json());

  const second = await call('PUT', '/models/shop?activate=false', gzipSync(stories.file), {
    'content-encoding': 'gzip',
  });
  expect([second.statusCode, second.json()]).toMatchObject([
    200,
    { active: cards.revision, revision: stories.revision },
  ]);
  expect([await records('shop'), await records(`shop@${stories.revision}`)]).toEqual([6, 4]);

  await call('PUT', '/models/shop/active', { revision: stories.revision });
  expect([await records('shop'), await records(`shop@${cards.revision}`)]).toEqual([4, 6]);
  await call('PUT', '/models/shop/active', { revision: cards.revision });
  expect(await records('shop')).toBe(6);

  expectProblem(await call('DELETE', `/models/shop@${cards.revision}`), 409, 'conflict', 'is active');
  expect((await call('DELETE', `/models/shop@${stories.revision}`)).statusCode).toBe(204);
  expect([await records('shop'), await records(`shop@${stories.revision}`)]).toEqual([6, 'unknown-model']);
  expect((await call('DELETE', '/models/shop')).statusCode).toBe(204);
  expect(await records('shop')).toBe('unknown-model');
});

test('`activate` may stand beside the fields of the model', async () => {
  const response = await call('PUT', '/models/idle', { ...JSON.parse(cards.file), activate: false });
  expect(response.json().active).toBe(null);
  expectProblem(await call('GET', '/models/idle'), 404, 'unknown-model', 'has no active revision');
});

test('the default model is listed, and its export imports as the same revision', async () => {
  const list = (await call('GET', '/models')).json();
  expect(modelListSchema.parse(list)).toEqual(list);
  const [{ name, active, readOnly }] = list.models;
  const exported = await call('GET', '/models/default');
  expect([name, readOnly, exported.headers['skoga-model']]).toEqual(['default', true, `default@${active}`]);
  const respelt = `\uFEFF${JSON.stringify(exported.json(), null, 1).replaceAll('\n', '\r\n')}`;
  expect((await call('PUT', '/models/copy', respelt)).json()).toMatchObject({ revision: active });
  expect((await call('GET', `/models/copy@${active}`)).body).toBe(exported.body);
});

const changed = (fields) => ({ ...JSON.parse(cards.file), ...fields });

test.each([
  ['PUT', '/models/default', cards.file, 409, 'conflict', 'read-only'],
  ['DELETE', '/models/default', undefined, 409, 'conflict', 'read-only'],
  ['PUT', '/models/default/active', { revision: cards.revision }, 409, 'conflict', 'read-only'],
  ['PUT', '/models/..%2F..%2Fescape', cards.file, 400, 'invalid-request', "A model's name must be"],
  ['PUT', `/models/${'n'.repeat(101)}`, cards.file, 400, 'invalid-request', "A model's name must be"],
  ['GET', '/models/..%2Fjobs', undefined, 404, 'unknown-model', 'There is no model'],
  ['DELETE', '/models/none', undefined, 404, 'unknown-model', 'There is no model "none"'],
  ['PUT', '/models/none/active', { revision: cards.revision }, 404, 'unknown-model', 'There is no model'],
  ['PUT', '/models/none/active', { revison: 'a' }, 400, 'invalid-request', 'Unknown field "revison"'],
  ['PUT', '/models/none/active', { revision: 'a'.repeat(5000) }, 413, 'too-large', 'too large'],
  ['PUT', '/models/none?activate=no', cards.file, 400, 'invalid-request', '"activate" must be'],
  ['PUT', '/models/none', undefined, 400, 'invalid-request', 'The body is empty'],
  ['PUT', '/models/none', cards.file.subarray(0, 200), 400, 'invalid-request', 'cut short'],
  ['PUT', '/models/none', `[${'[],'.repeat(1e6)}[]]`, 422, 'too-complex', 'objects and arrays'],
  ['PUT', '/models/none', { name: 'shop' }, 400, 'invalid-request', '"format"'],
  ['PUT', '/models/none', changed({ version: 99 }), 400, 'invalid-request', 'version'],
  ['PUT', '/models/none', changed({ revision: stories.revision }), 400, 'invalid-request', 'changed or damaged'],
])('%s %s is refused (%#)', async (method, path, payload, status, code, detail) => {
  expectProblem(await call(method, path, payload), status, code, detail);
  expect(await records('none')).toBe('unknown-model');
});

describe('past the size of a model', () => {
  const small = listeningApp({ SKOGA_MAX_MODEL_BYTES: '1000' });

  test.each([
    ['as it is', cards.file, {}],
    ['after decompression', gzipSync(' '.repeat(1001)), { 'content-encoding': 'gzip' }],
  ])('an import is refused %s', async (_case, file, headers) => {
    const response = await clientOf(small.listeningOrigin).call('PUT', '/models/shop', file, headers);
    expectProblem(response, 413, 'too-large', 'SKOGA_MAX_MODEL_BYTES');
  });

  test('a job fails', async () => {
    expect((await clientOf(small.listeningOrigin).train('shop', [CARDS])).error.code).toBe('too-large');
  });
});

describe('with keys', () => {
  const keyed = listeningApp({ SKOGA_API_KEY: 'user', SKOGA_ADMIN_KEY: 'boss' });

  test.each([
    ['GET', '/models', [401, 200, 200]],
    ['GET', '/models/default', [401, 200, 200]],
    ['PUT', '/models/shop', [401, 403, 400]],
    ['PUT', '/models/shop/active', [401, 403, 400]],
    ['DELETE', '/models/shop', [401, 403, 404]],
    ['POST', '/train', [401, 403, 400]],
    ['GET', '/train/1', [401, 403, 404]],
    ['DELETE', '/train/1', [401, 403, 404]],
  ])('%s %s answers nobody, a user and the admin with %j', async (method, url, statuses) => {
    const ask = async (key) =>
      (await keyed.inject({ method, url, headers: { authorization: `Bearer ${key}` } })).statusCode;
    expect([await ask('nobody'), await ask('user'), await ask('boss')]).toEqual(statuses);
  });
});
