import { execFileSync } from 'node:child_process';
import { Turns } from '../../../src/engine/concurrency.ts';
import { Renderer } from '../../../src/engine/rendering/renderer.ts';
import { extract } from '../../../src/index.ts';
import { expectProblem, testApp, testSettings, until } from '../../support/app.ts';
import { describeWith } from '../../support/programs.ts';
import { shell, teas } from './site.ts';
import {
  html,
  json,
  lateApp,
  names,
  notingSite,
  ownBrowsers,
  RENDERING,
  remoteBrowser,
  render,
  titlesOf,
} from './support.ts';

const site = notingSite();
const page = (script) => site.serve(html(shell(script)));

beforeAll(() => site.serve(json(teas(1)), '/teas'));

/** Resolves when the page is in the browser, waiting for a list that never comes. */
async function stalled(start) {
  let isAsked = false;
  const hang = site.serve(() => {
    isAsked = true;
  });
  const response = start(`load('${hang}')`);
  await until(() => isAsked);
  return { response };
}

test('turns go in order of arrival, and one that is given up is passed over', async () => {
  const turns = new Turns(1);
  const order = [];
  const controllers = [0, 1, 2, 3].map(() => new AbortController());
  const tasks = controllers.map(async ({ signal }, i) => {
    await turns.take(signal);
    order.push(i);
    turns.release();
  });
  controllers[1].abort();
  await Promise.allSettled(tasks);
  expect([order, turns.taken]).toEqual([[0, 2, 3], 0]);
});

describe('a path that is no browser', () => {
  const app = testApp({ ...RENDERING, SKOGA_BROWSER: '/no/such/secret/chromium' });

  test('is named by its setting alone', async () => {
    const response = await render(app, page(''));
    expectProblem(response, 502, 'render-failed', 'SKOGA_BROWSER did not start', { retryable: false });
    expect(response.body).not.toContain('secret');
  });
});

describeWith('chromium')('a browser that the service starts', () => {
  const renderer = new Renderer(testSettings({ ...RENDERING, SKOGA_MAX_RENDERS: '1', SKOGA_WORKER_HEAP_MB: '64' }));
  const recordsOf = ({ bytes }) => extract(Buffer.from(bytes)).regions[0]?.records ?? [];
  const inspect = async (page) => ({ records: recordsOf(page).length, nextPage: null });
  const run = (script, context = {}) =>
    renderer.render({ url: page(script) }, { timeLeftMs: 200_000, inspect, ...context });
  const problemOf = (rendering) => rendering.catch((problem) => problem.body());
  const expectServes = async () => expect((await run(`load('/teas')`)).batches).toEqual([6]);
  beforeAll(expectServes);
  beforeEach(() => until(() => renderer.open === 0));
  afterAll(() => renderer.close());

  test('has every feature disabled that Playwright disables', () => {
    const line = execFileSync('ps', ['-ww', '-o', 'args=', '-p', String(ownBrowsers()[0])], { encoding: 'utf8' });
    const [theirs, ours] = [...line.matchAll(/--disable-features=(\S+)/g)].slice(-2).map(([, all]) => all.split(','));
    expect(ours).toEqual(expect.arrayContaining(theirs));
  });

  test('gives a list that never settles as it stands when the time is up, with a warning', async () => {
    const timeUp = new AbortController();
    let looks = 0;
    const script = `let n = 0; setInterval(() => show([{ name: 'Thé ' + ++n, path: '/tea/' + n, price: n }]), 50)`;
    const rendered = await run(script, {
      signal: timeUp.signal,
      inspect: (page) => {
        if (++looks > 4) timeUp.abort();
        return inspect(page);
      },
    });
    expect(recordsOf(rendered.page).map(({ title }) => title)).toEqual(names(1, rendered.batches[0]));
    expect(rendered).toMatchObject({
      stopped: 'deadline',
      warnings: [{ code: 'render-incomplete', message: expect.stringContaining('still at work') }],
    });
  });

  test('times out on a script that never ends, and serves the next page', async () => {
    const before = ownBrowsers();
    expect(await problemOf(run('for (;;);', { timeLeftMs: 3000 }))).toMatchObject({
      status: 504,
      code: 'render-timeout',
    });
    await expectServes();
    expect(ownBrowsers()).toEqual(before);
  });

  test('fails a page that fills its heap, and nothing else', async () => {
    const before = ownBrowsers();
    const problem = await problemOf(run('for (const all = []; ; ) all.push(Array(10_000).fill(0.5))'));
    expect(problem).toMatchObject({ code: 'render-failed', detail: expect.stringContaining('crashed in the browser') });
    expect(ownBrowsers()).toEqual(before);
  });

  test('refuses a page that has waited half its time for a turn, and is replaced when it is killed', async () => {
    const { response } = await stalled((script) => problemOf(run(script)));
    expect(await problemOf(run('', { timeLeftMs: 100 }))).toMatchObject({ status: 503, code: 'overloaded' });
    const waiting = expectServes();
    const [killed] = ownBrowsers();
    process.kill(killed, 'SIGKILL');
    expect(await response).toMatchObject({ status: 502, code: 'render-failed', retryable: true });
    await waiting;
    expect(ownBrowsers().map((pid) => pid === killed)).toEqual([false]);
  });

  test('is ended and replaced when it hangs', async () => {
    const [hung] = ownBrowsers();
    process.kill(hung, 'SIGSTOP');
    await expectServes();
    expect(ownBrowsers().map((pid) => pid === hung)).toEqual([false]);
  });

  test('ends when it is closed', async () => {
    await renderer.close();
    expect(ownBrowsers()).toEqual([]);
  });
});

describeWith('chromium')('a remote browser', () => {
  let browser: Awaited<ReturnType<typeof remoteBrowser>>;
  const app = lateApp(async () => {
    browser = await remoteBrowser();
    return { SKOGA_BROWSER: browser.ws };
  });
  afterAll(() => browser.kill());

  test('keeps no page, and fails its requests plainly once it is gone', async () => {
    expect(titlesOf(await render(app, page(`load('/teas')`)))).toEqual(names(1));
    await until(async () => (await browser.pages()).length === 0);
    const { response } = await stalled((script) => render(app, page(script)));
    expect(await browser.pages()).toHaveLength(1);
    await browser.kill();
    expectProblem(await response, 502, 'render-failed', 'Try again');
  });
});

describe('an address that is no browser', () => {
  const app = lateApp(() => ({ SKOGA_BROWSER: `${site.origin}/?token=secret` }));

  test('is named by its setting alone', async () => {
    const response = await render(app, page(''));
    expectProblem(response, 502, 'render-failed', 'SKOGA_BROWSER cannot be reached (status 404)');
    expect(response.body).not.toContain('secret');
  });
});
