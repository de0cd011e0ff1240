// fixtures/models-v2 and fixtures/store-v2 hold what the release that brought version 2 of models wrote. Users have
// stored such files, so they are never written again. Each model was taught on the first page of a site in
// models-v2/pages, and is tried here on the second.
//
// adapted       skoga train seeds-1.html -r 'li.offer:not(.partner)', with the fields latin, grower, sow, price, id, image
// from-nothing  skoga train seeds-1.html --no-base -r '.guides li' -f reading='4 minutes'
// general       skoga train --general, on ten made-up lists like tools.html and two pages like about.html
// store-v2      A service's data folder, with each JSON file gzipped
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describeWith } from '../../support/programs.ts';
import { folderDeployment, redisDeployment } from '../../support/training.ts';

const FIXTURES = fileURLToPath(new URL('../../fixtures', import.meta.url));
const SITE = 'https://seeds.example';
const read = (path) => (path.endsWith('.gz') ? gunzipSync : (bytes) => bytes)(readFileSync(join(FIXTURES, path)));
const page = (name) => String(read(`models-v2/pages/${name}.html`));

const extract = async (service, model, name) =>
  (await service.call('POST', '/extract', { html: page(name), url: `${SITE}/`, model })).json();
const rows = async (service, model, name, valuesOf) =>
  (await extract(service, model, name)).regions.flatMap(({ records }) => records.map(valuesOf));

// The rows from a partner are left out, and the price is the second of the two that a row shows.
const seed = ({ title, price, fields }) => [title, price.amount, fields.grower];
const SEEDS = [
  ['Black Radish', 12.8, 'Stone Croft'],
  ['Sugar Pea', 22.4, 'Long Meadow'],
  ['Sweet Fennel', 18.4, 'Hill Plot'],
  ['Red Onion', 14.4, 'Mill Farm'],
];
const LATIN = ['Raphanus sativus', 'Pisum sativum', 'Foeniculum vulgare', 'Allium cepa'];
const guide = ({ title, fields }) => [title, fields.reading];
const GUIDES = [
  ['Thinning rows', '3 minutes'],
  ['Keeping slugs away', '7 minutes'],
  ['Saving tomato seeds', '5 minutes'],
  ['Labelling jars', '2 minutes'],
];
const fair = ({ title, fields }) => [title, fields.venue];
const FAIRS = [
  ['Herb Morning', 'Totnes'],
  ['Harvest Table', 'Alnwick'],
  ['Bulb Sale', 'Lewes'],
];

describe('a model file of version 2', () => {
  const deployment = folderDeployment();

  async function serving(name, revision) {
    const service = await deployment.app();
    const imported = await service.call('PUT', `/models/${name}`, read(`models-v2/${name}.json.gz`));
    expect(imported.json()).toMatchObject({ name, active: revision });
    return service;
  }

  test('that was adapted keeps its fields, and the rows that it leaves out', async () => {
    const service = await serving('adapted', 'dd35726bbc2a');
    expect(await rows(service, 'adapted', 'seeds-2', seed)).toEqual(SEEDS);
    expect(await rows(service, 'adapted', 'seeds-2', ({ id, fields }) => [id, fields.sow, fields.latin])).toEqual([
      ['L-204', 'July', LATIN[0]],
      ['L-219', 'March', LATIN[1]],
      ['L-226', 'May', LATIN[2]],
      ['L-238', 'February', LATIN[3]],
    ]);
    // It was taught that these rows have no picture.
    const html = page('seeds-2').replace(/<h3><a href="(.*?)">/g, '<img src="$1.jpg" width="200" height="200">$&');
    const images = async (model) =>
      (await service.call('POST', '/extract', { html, url: SITE, model })).json().regions[0].records[0].image;
    expect([await images('default'), await images('adapted')]).toEqual([`${SITE}/seeds/black-radish.jpg`, null]);
  });

  test('that was trained from nothing keeps its list and its field', async () => {
    const service = await serving('from-nothing', 'ef0a221c9a70');
    expect(await rows(service, 'from-nothing', 'seeds-2', guide)).toEqual(GUIDES);
  });

  test('that is general gives the answers that it gave', async () => {
    const service = await serving('general', '19cedab2d66d');
    const outline = async (name) => {
      const { regions, nextPage } = await extract(service, 'general', name);
      return [nextPage, ...regions.map(({ xpath, confidence, records }) => [xpath, confidence, records.length])];
    };
    expect(await Promise.all(['tools', 'seeds-2', 'fairs-2', 'about'].map(outline))).toEqual([
      [`${SITE}/tools?page=2`, ['/html[1]/body[1]/main[1]/ul[1]', 0.931, 5]],
      [null, ['/html[1]/body[1]/main[1]/ol[1]', 0.931, 6]],
      [null, ['/html[1]/body[1]/main[1]/div[1]', 0.849, 3]],
      [null],
    ]);
    const tool = ({ title, url, image, price }) => [title, url, image, price.amount];
    expect(await rows(service, 'general', 'tools', tool)).toEqual([
      ['Maple rake', `${SITE}/tools/maple-rake`, `${SITE}/pictures/maple-rake.jpg`, 14.5],
      ['Tin watering can', `${SITE}/tools/tin-watering-can`, `${SITE}/pictures/tin-watering-can.jpg`, 22],
      ['Jute twine', `${SITE}/tools/jute-twine`, `${SITE}/pictures/jute-twine.jpg`, 3.25],
      ['Clay pot', `${SITE}/tools/clay-pot`, `${SITE}/pictures/clay-pot.jpg`, 6.8],
      ['Steel dibber', `${SITE}/tools/steel-dibber`, `${SITE}/pictures/steel-dibber.jpg`, 9.4],
    ]);
    // The shipped model of that release gave these no body.
    expect(await rows(service, 'general', 'seeds-2', ({ title, price, body }) => [title, price.amount, body])).toEqual([
      ['Black Radish', 1.6, 'Grown by Stone Croft for 3 years'],
      ['Meadow Mix', 6.2, 'Grown by Green Depot for 6 years'],
      ['Sugar Pea', 2.8, 'Grown by Long Meadow for 4 years'],
      ['Sweet Fennel', 2.3, 'Grown by Hill Plot for 4 years'],
      ['Red Onion', 1.8, 'Grown by Mill Farm for 2 years'],
      ['Tall Sunflower', 3.9, 'Grown by Green Depot for 5 years'],
    ]);
  });
});

// "Seeds" was taught seeds-1, then fairs-1, and then one more field of seeds-1, which was not made active.
// "guides" is from-nothing, imported, with fairs-1 added.
const [SEEDS_ONLY, WITH_FAIRS, WITH_BOTANICAL] = ['2941fcd59956', '99e1f3cad9c1', '288cf2d25262'];
const [IMPORTED, GUIDES_AND_FAIRS] = ['ef0a221c9a70', 'cbfab9a45640'];
const JOB = '4e433792-3bd0-4877-9d55-257a4be8540f';

/** Each as its path in the data folder and its content. No job has expired. */
const storedFiles = () =>
  readdirSync(join(FIXTURES, 'store-v2'), { recursive: true })
    .filter((path) => statSync(join(FIXTURES, 'store-v2', path)).isFile())
    .map((path) => [path.replace(/\.gz$/, ''), read(join('store-v2', path))])
    .map(([path, content]) => [
      path,
      path.startsWith('jobs') ? String(content).replace(/"finishedAt":"\d+/, '"finishedAt":"9999') : content,
    ]);

async function expectAllOf(service) {
  const get = async (path) => (await service.call('GET', path)).json();
  const trained = (revision, base = 'default@bd206ea49ef6') => ({ revision, source: 'trained', base });
  expect((await get('/models')).models.slice(1)).toMatchObject([
    {
      name: 'Seeds',
      active: WITH_FAIRS,
      revisions: [trained(SEEDS_ONLY), trained(WITH_FAIRS), trained(WITH_BOTANICAL)],
    },
    {
      name: 'guides',
      active: GUIDES_AND_FAIRS,
      revisions: [{ revision: IMPORTED, source: 'imported' }, trained(GUIDES_AND_FAIRS, `guides@${IMPORTED}`)],
    },
  ]);
  expect(await service.job(JOB)).toMatchObject({
    status: 'done',
    result: { revision: WITH_FAIRS, previous: SEEDS_ONLY },
  });

  const seeds = { url: `${SITE}/seeds`, title: 'Seeds, page 1', records: 5, fields: ['grower', 'price'] };
  const fairs = { url: `${SITE}/fairs`, title: 'Fairs, page 1', records: 4, fields: ['venue'] };
  for (const [model, examples] of Object.entries({
    [`Seeds@${SEEDS_ONLY}`]: [seeds],
    Seeds: [seeds, fairs],
    [`Seeds@${WITH_BOTANICAL}`]: [fairs, { ...seeds, fields: ['grower', 'price', 'botanical'] }],
    [`guides@${IMPORTED}`]: [],
    guides: [fairs],
  }))
    expect([model, (await get(`/models/${model}/examples`)).examples]).toMatchObject([model, examples]);
  expect(await get('/models/Seeds/examples/8a8f8840291f2b22')).toMatchObject({
    html: page('seeds-1'),
    regions: [{ records: [2, 3, 4, 6, 7].map((n) => ({ xpaths: [`/html[1]/body[1]/main[1]/ol[1]/li[${n}]`] })) }],
    fields: { grower: ['Mill Farm', 'Fen Acre'], price: ['19.2'] },
  });

  const botanical = ({ fields }) => fields.botanical;
  for (const model of [`Seeds@${SEEDS_ONLY}`, 'Seeds', `Seeds@${WITH_BOTANICAL}`])
    expect(await rows(service, model, 'seeds-2', seed)).toEqual(SEEDS);
  expect(await rows(service, `Seeds@${WITH_BOTANICAL}`, 'seeds-2', botanical)).toEqual(LATIN);
  for (const model of [`guides@${IMPORTED}`, 'guides'])
    expect(await rows(service, model, 'seeds-2', guide)).toEqual(GUIDES);
  for (const model of ['Seeds', 'guides']) expect(await rows(service, model, 'fairs-2', fair)).toEqual(FAIRS);

  // Adding to a model learns its kept examples again, on top of their base.
  for (const name of ['Seeds', 'guides']) {
    const { error } = await service.train(name, [{ html: page('about'), regions: [] }], { add: true });
    expect([error, await rows(service, name, 'fairs-2', fair)]).toEqual([null, FAIRS]);
  }
  expect(await rows(service, 'Seeds', 'seeds-2', seed)).toEqual(SEEDS);
  expect(await rows(service, 'guides', 'seeds-2', guide)).toEqual(GUIDES);
}

describe('models of version 2 in a folder', () => {
  const deployment = folderDeployment();

  test('have their names, revisions and examples, and all that they were taught', async () => {
    for (const [path, content] of storedFiles()) {
      mkdirSync(dirname(join(deployment.folder, path)), { recursive: true });
      writeFileSync(join(deployment.folder, path), content);
    }
    await expectAllOf(await deployment.app());
  });
});

describeWith('redis-server')('models of version 2 in Redis', () => {
  const deployment = redisDeployment();

  test('have the same, from the keys of that release', async () => {
    await deployment.withClient(async (client) => {
      for (const [path, content] of storedFiles()) {
        const [kind, name, field] = path
          .replace('+s', 'S')
          .replace(/\.json$/, '')
          .split(/[\\/]/);
        if (kind === 'jobs') await client.set(`skoga:job:${name}`, content);
        else await client.multi().sadd('skoga:models', name).hset(`skoga:model:${name}`, field, content).exec();
      }
    });
    await expectAllOf(await deployment.app());
  });
});
