// Every front end gives the same outcome for each way in which a list goes on, ends or fails.
import { follow } from '../src/index.ts';
import { testFolder } from './cli/running.ts';
import { LISTS, ROUTES, startOf } from './engine/following/lists.ts';
import { openShop, recordsOf } from './engine/following/shop.ts';
import { testFleet } from './queue/fleet.ts';
import { postJson, testApp } from './support/app.ts';
import { describeWith } from './support/programs.ts';

const NAMES = Object.keys(LISTS);
const FIELDS = { maxPages: 20, delayMs: 0 };
const FLAGS = ['--follow', '--delay-ms', '0'];
let origin = '';
beforeAll(async () => {
  ({ origin } = await openShop(ROUTES));
});
const urlOf = (name) => origin + startOf(name);

function expectOutcomes(answers) {
  const outcomes = answers.map(({ stopped, complete, total, repeats, warnings, regions }, i) => [
    NAMES[i],
    {
      records: recordsOf({ regions }).length,
      stopped,
      complete,
      total,
      repeats,
      warnings: warnings.map(({ code }) => code),
    },
  ]);
  expect(Object.fromEntries(outcomes)).toEqual(Object.fromEntries(NAMES.map((name) => [name, LISTS[name][1]])));
}

/** All at once, so that the waits between tries overlap. */
const eachList = (read) => Promise.all(NAMES.map((name) => read(urlOf(name))));

describe('/extract', () => {
  const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });

  test('says of each list whether it is whole', async () => {
    expectOutcomes(await eachList(async (url) => (await postJson(app, { url, ...FIELDS })).json()));
  });

  test('says so in the headers of CSV', async () => {
    const { headers } = await postJson(app, { url: urlOf('higher-total'), format: 'csv', ...FIELDS });
    expect(headers).toMatchObject({
      'skoga-stopped': 'more-available',
      'skoga-complete': 'false',
      'skoga-total': '30',
      'skoga-repeats': '0',
    });
  });

  test('gives a single page the address in its Link header, and warns of a form', async () => {
    const single = async (name) => (await postJson(app, { url: urlOf(name) })).json();
    expect((await single('link-header')).nextPage).toBe(urlOf('link-header').replace('page=1', 'page=2'));
    expect(await single('postback')).toMatchObject({ nextPage: null, warnings: [{ code: 'more-available' }] });
    expect(recordsOf(await single('numbers-to-404'))).toHaveLength(10);
  });
});

describe('the command', () => {
  const folder = testFolder();

  test('says of each list whether it is whole', async () => {
    const { status, stdout } = await folder.run(['extract', ...NAMES.map(urlOf), ...FLAGS, '--concurrency', '30']);
    expectOutcomes(JSON.parse(stdout));
    expect(status).toBe(1);
  });

  test.each([
    [['postback', 'short', 'numbers-to-404', 'no-more-results'], 0],
    [['load-more'], 1],
  ])('exits for %j with %d', async (names, expected) => {
    expect((await folder.run(['extract', ...names.map(urlOf), ...FLAGS])).status).toBe(expected);
  });
});

test('the library says of each list whether it is whole', async () => {
  async function read(url) {
    const [list, regions, warnings] = [follow(url, FIELDS), [], []];
    try {
      for await (const page of list) {
        regions.push(...page.regions);
        warnings.push(...page.warnings);
      }
    } catch (error) {
      warnings.push(error);
    }
    return { ...list, regions, warnings };
  }
  expectOutcomes(await eachList(read));
});

describeWith('redis-server')('the queue', () => {
  const fleet = testFleet();

  test('says of each list whether it is whole, and of CSV in the progress of its job', async () => {
    const { startWorker, resultOf, finished, queue } = fleet.open();
    await startWorker();
    expectOutcomes(await eachList((url) => resultOf({ url, ...FIELDS })));
    const { progress } = await finished(await queue.add('page', { url: urlOf('load-more'), format: 'csv', ...FIELDS }));
    expect(progress).toEqual({ stopped: 'more-available', complete: false, total: null, repeats: 0, nextPage: null });
  });
});
