// fixtures/store-v1 is a data folder in the first stored format. Every release must read it, so it is never written again.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeWith } from '../../support/programs.ts';
import { folderDeployment, redisDeployment } from '../../support/training.ts';

const FIXTURE = fileURLToPath(new URL('../../fixtures/store-v1', import.meta.url));
const REVISION = 'cbec1cb89054';
const DONE = 'c91ce37e-5b00-4de9-a4da-544ff06ed60f';
const INTERRUPTED = '506d726f-334c-4713-9464-b6a06211ec57';
const stored = (path) => readFileSync(join(FIXTURE, path));
const modelFile = stored(`models/+tea+shop/${REVISION}.json`);

async function expectAllOf(service) {
  expect((await service.call('GET', '/models')).json().models).toContainEqual({
    name: 'TeaShop',
    active: REVISION,
    readOnly: false,
    revisions: [{ revision: REVISION, createdAt: '2026-12-25T20:56:11.927Z', source: 'trained', base: null }],
  });
  expect((await service.call('GET', '/models/TeaShop')).body).toBe(String(modelFile));
  expect(await service.job(DONE)).toMatchObject({
    name: 'TeaShop',
    status: 'done',
    result: { revision: REVISION, examples: { pages: [{ records: 3, before: null, after: 1 }] } },
  });
  expect(await service.ended(INTERRUPTED)).toMatchObject({
    status: 'done',
    result: { examples: { pages: [{ records: 3 }] } },
  });
}

describe('the first format in a folder', () => {
  const deployment = folderDeployment();

  test('gives its model and its finished job, and its interrupted job resumes', async () => {
    cpSync(FIXTURE, deployment.folder, { recursive: true });
    // Or it would have expired.
    const unexpired = { ...JSON.parse(stored(`jobs/${DONE}.json`)), finishedAt: '9999-01-01T00:00:00.000Z' };
    writeFileSync(join(deployment.folder, 'jobs', `${DONE}.json`), JSON.stringify(unexpired));
    await expectAllOf(await deployment.app());
  });
});

describeWith('redis-server')('the first format in Redis', () => {
  const deployment = redisDeployment();

  test('gives the same, from the keys of the first release', async () => {
    await deployment.withClient((client) =>
      client
        .multi()
        .sadd('skoga:models', 'TeaShop')
        .hset('skoga:model:TeaShop', 'index', stored('models/+tea+shop/index.json'), REVISION, modelFile)
        .set(`skoga:job:${DONE}`, stored(`jobs/${DONE}.json`))
        .set(`skoga:job:${INTERRUPTED}`, stored(`jobs/${INTERRUPTED}.json`))
        .set(`skoga:job:${INTERRUPTED}:input`, stored(`jobs/${INTERRUPTED}.input`))
        .rpush('skoga:jobs', INTERRUPTED)
        .exec(),
    );
    await expectAllOf(await deployment.app());
  });
});
