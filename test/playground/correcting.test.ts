import { listeningApp, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import { clickDrawn, clipboard, column, playgroundTabs, press, settled } from './driver.ts';

const TOPICS = [
  'Feeding a starter once a week',
  'Steam without a cast-iron pot',
  'Which flour for bagels?',
  'Scalded rye, step by step',
  'Show us your worst loaf',
];

async function trained(tab) {
  await tab.locator('#toast', { hasText: 'as the model' }).waitFor();
  await settled(tab);
}

describeWith('chromium')('correcting a page', () => {
  const open = playgroundTabs();
  const app = listeningApp();
  const guarded = listeningApp({ SKOGA_API_KEY: 'reader', SKOGA_ADMIN_KEY: 'admin' });
  // It is set up as in a container, but listens on loopback like the others.
  const exposed = listeningApp({ HOST: '0.0.0.0' });

  test('two clicks make a list, and the model trained on it finds that list', async () => {
    const tab = await open(app);
    await press(tab, 'Forum');
    await press(tab, 'Click two records');
    await clickDrawn(tab, '.related li:nth-child(1) a');
    await clickDrawn(tab, '.related li:nth-child(3) small');
    expect(await tab.locator('.outline.record').count()).toBe(5);
    await clickDrawn(tab, '.related li:nth-child(2) a');
    expect(await tab.textContent('#picking-prompt')).toMatch(/^4 records/);
    await clickDrawn(tab, '.related li:nth-child(2) a');

    await press(tab, 'Train on this list');
    await press(tab, 'Train');
    await trained(tab);
    expect(await tab.textContent('#toast')).toContain('It finds the records that you chose.');
    expect([await tab.textContent('#summary'), await column(tab, 'title')]).toEqual(['Found 5 records', TOPICS]);
    expect(await clipboard(tab, 'Copy curl')).toContain('model=crumb-club');

    await tab.reload();
    await press(tab, 'Forum');
    expect(await tab.textContent('#summary')).toBe('Found 6 records');
    await tab.locator('#model').selectOption('crumb-club');
    await settled(tab);
    expect(await column(tab, 'title')).toEqual(TOPICS);
  });

  test('records can be picked by keyboard alone', async () => {
    const tab = await open(app);
    await press(tab, 'Table');
    const enterOn = async (text) => {
      for (let steps = 0; steps < 50 && (await tab.textContent('#picking-cursor')) !== text; steps++) {
        await tab.keyboard.press('ArrowDown');
      }
      await tab.keyboard.press('Enter');
    };
    await tab.getByRole('button', { name: 'Click two records' }).press('Enter');
    await enterOn('06:40');
    await enterOn('Outer Sula');
    await tab.keyboard.press('Escape');
    const rows = await column(tab, 'text');
    expect([rows.length, rows[0]]).toEqual([12, '06:40 Skarvik Little Holm Guillemot 35 min £8.50']);
    expect(await tab.evaluate(() => document.activeElement.textContent)).toBe('Train on this list');
  });

  test('a runner-up is trained on with the admin key, and a second page keeps the first', async () => {
    const tab = await open(guarded);
    await tab.locator('#key').fill('reader');
    await press(tab, 'Use key');
    await tab.getByRole('radio', { name: /Runner-up.*How hot/ }).check();
    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('two words');
    await press(tab, 'Train');
    await tab.locator('#key').fill('admin');
    await press(tab, 'Use key');
    await tab.locator('#train-failure', { hasText: '"name" must be' }).waitFor();
    await tab.getByLabel('Model name').fill('asides');
    await press(tab, 'Train');
    await trained(tab);
    expect((await column(tab, 'title'))[0]).toBe('How hot should the water be?');

    await press(tab, 'Forum');
    await tab.getByRole('radio', { name: /Feeding a starter/ }).check();
    await press(tab, 'Train on this list');
    const [request] = await Promise.all([tab.waitForRequest(/\/train$/), press(tab, 'Train')]);
    const job = await (await request.response()).json();
    await tab.locator('#train-dialog').waitFor({ state: 'hidden' });
    const { result } = (
      await guarded.inject({ url: `/train/${job.id}`, headers: { authorization: 'Bearer admin' } })
    ).json();
    expect(result.examples.pages.map(({ records, after }) => [records, after])).toEqual([
      [4, 1],
      [5, 1],
    ]);
  });

  test('a service without an admin key says what to set', async () => {
    const tab = await open(exposed);
    await press(tab, 'Train on this list');
    await tab.getByRole('checkbox', { name: /^Main list/ }).uncheck();
    expect(await tab.textContent('#train-status')).toContain('this page has no records');
    await press(tab, 'Train');
    await tab.locator('#key-dialog').waitFor();
    expect(await tab.textContent('#key-reason')).toContain('Set SKOGA_ADMIN_KEY');
  });

  test('the progress is shown, and Cancel cancels the job', async () => {
    const tab = await open(app);
    // A real job would be over too soon.
    const job = { id: 'slow', status: 'running', progress: 0.4, result: null, error: null };
    await tab.route(/\/train(\/slow)?$/, (route) => {
      if (route.request().method() === 'DELETE') job.status = 'cancelled';
      return route.fulfill({ json: job });
    });
    await press(tab, 'Train on this list');
    await press(tab, 'Train');
    await tab.locator('progress[value="0.4"]').waitFor();
    await press(tab, 'Cancel');
    await until(() => job.status === 'cancelled');
    expect([await tab.inputValue('#model'), await tab.textContent('#failure')]).toEqual(['default', '']);
  });
});
