import { listeningApp, postJson, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import {
  clickDrawn,
  clipboard,
  column,
  downloadedRows,
  drawn,
  expectAccessible,
  openFile,
  playgroundTabs,
  press,
  settled,
  shopPage,
  shownRows,
  TEAS,
  train,
  trained,
} from './driver.ts';

const TOPICS = [
  'Feeding a starter once a week',
  'Steam without a cast-iron pot',
  'Which flour for bagels?',
  'Scalded rye, step by step',
  'Show us your worst loaf',
];

/** A page of search results, where a name with a star is sponsored. */
function resultsPage(names: string) {
  const rows = names.split(' ').map((name, i) => {
    const [kind, label] = name.endsWith('*') ? ['result paid', '<span class="label">Sponsored</span>'] : ['result', ''];
    const title = name.replace('*', '');
    return `<li class="${kind}">${label}<h3><a href="https://find.test/${title}">${title}</a></h3>
      <p>All about ${title}, from ${i + 2} growers and their gardens.</p></li>`;
  });
  return `<!doctype html><title>${names}</title><main><h1>Results</h1><ol>${rows.join('')}</ol></main>`;
}

/** A grid of tables, each a product in three rows that are much alike. */
function gridPage(names: string[]) {
  const part = (name, words) =>
    `<tr><td><a href="https://shop.test/${name}">${words}</a> <span>${name}</span></td></tr>`;
  const card = (name) =>
    `<td><table>${['See', 'Taste', 'Buy'].map((words) => part(name, words)).join('')}</table></td>`;
  const rows = [names.slice(0, 3), names.slice(3)].map((row) => `<tr>${row.map(card).join('')}</tr>`);
  return `<!doctype html><h1>Shop</h1><table id="grid" cellpadding="20">${rows.join('')}</table>`;
}

describeWith('chromium')('correcting a page', () => {
  const open = playgroundTabs();
  const app = listeningApp();
  const models = async () => (await app.inject('/models')).json().models;
  const revisionsOf = async (name) => (await models()).find((model) => model.name === name)?.revisions.length ?? 0;

  test('two clicks make a list, the model trained on it finds that list, and a reload loses nothing', async () => {
    const tab = await open(app);
    await press(tab, 'Forum');
    await press(tab, 'Click two records');
    await clickDrawn(tab, '.related li:nth-child(1) a');
    await clickDrawn(tab, '.related li:nth-child(3) small');
    expect(await tab.locator('.outline.record').count()).toBe(5);
    await clickDrawn(tab, '.related li:nth-child(2) a');
    expect(await tab.textContent('#picking-prompt')).toMatch(/^4 records/);
    expect(await tab.textContent('#summary')).toBe('Your list has 4 records');
    await clickDrawn(tab, '.related li:nth-child(2) a');
    await expectAccessible(tab);

    expect([await column(tab, 'title'), await downloadedRows(tab)]).toEqual([TOPICS, await shownRows(tab)]);
    expect(await tab.innerText('#export-reasons')).toContain('once you have trained on it');
    await press(tab, 'Train on this list');
    // The runner-up with the same records cannot be ticked beside it.
    expect(await tab.locator('#train-lists label', { hasText: TOPICS[0] }).count()).toBe(1);
    // A second Enter does not cancel.
    await tab.keyboard.press('Enter');
    await tab.keyboard.press('Enter');
    await trained(tab);
    expect(await tab.textContent('#train-note')).toContain('It finds the records that you chose.');
    expect([await tab.textContent('#summary'), await column(tab, 'title')]).toEqual(['Found 5 records', TOPICS]);
    expect(await clipboard(tab, 'Copy curl')).toContain('"model":"crumb-club"');

    await tab.reload();
    await settled(tab);
    expect([await tab.inputValue('#model'), await column(tab, 'title')]).toEqual(['crumb-club', TOPICS]);
    await press(tab, 'Train on this list');
    await tab.locator('#train-kept label', { hasText: '5 records' }).waitFor();
  });

  test('records are picked by keyboard alone, and made larger and smaller', async () => {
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
    await settled(tab);
    const rows = await column(tab, 'vessel');
    expect([await tab.textContent('.list:has(:checked) strong'), rows.length, rows[0]]).toEqual([
      'Your list',
      12,
      'Guillemot',
    ]);
    expect(await tab.evaluate(() => document.activeElement.textContent)).toBe('Train on this list');

    await openFile(tab, gridPage(['Sencha', 'Assam', 'Oolong', 'Hojicha', 'Keemun', 'Nilgiri']));
    await press(tab, 'Click two records');
    await clickDrawn(tab, 'a:text-is("See") >> nth=0');
    await clickDrawn(tab, 'a:text-is("See") >> nth=1');
    const counts = [await tab.locator('.outline.record').count()];
    for (const button of ['Larger', 'Larger', 'Larger', 'Smaller']) {
      await press(tab, button);
      counts.push(await tab.locator('.outline.record').count());
    }
    expect(counts).toEqual([18, 6, 2, 2, 6]);
    expect(await drawn(tab, await clipboard(tab, 'Copy selector')).count()).toBe(6);
  });

  test('dropped rows stay out of the next page, and the user is told of those that do not', async () => {
    const tab = await open(app);
    const second = resultsPage('Ceylon Kettles* Nilgiri Yunnan Pots* Gyokuro Matcha');
    await openFile(tab, resultsPage('Cups* Sencha Assam Oolong Tins* Hojicha Keemun'));
    await press(tab, 'Click two records');
    for (const name of ['Cups', 'Sencha', 'Cups']) await clickDrawn(tab, `a:text-is("${name}")`);
    await clickDrawn(tab, 'a:text-is("Tins")');
    await train(tab, 'unpaid');
    await openFile(tab, second);
    expect(await column(tab, 'title')).toEqual(['Ceylon', 'Nilgiri', 'Yunnan', 'Gyokuro', 'Matcha']);

    await press(tab, 'Adjust this list');
    await clickDrawn(tab, 'a:text-is("Yunnan")');
    // The answer of a model that has not learnt the lesson.
    const json = (await postJson(app, { html: second, scope: 'all', model: 'unpaid' })).json();
    await tab.route(/\/extract$/, (route) => route.fulfill({ json }));
    await train(tab, 'unpaid');
    expect(await tab.textContent('#train-note')).toMatch(/it adds 1 row \(“Yunnan”\).* A dropped row has no mark/);
    expect(await column(tab, 'title')).toEqual(['Ceylon', 'Nilgiri', 'Gyokuro', 'Matcha']);
  });

  test('a name keeps its lessons, and Models has the ways back', async () => {
    const tab = await open(app);
    const firstTitle = async (sample) => {
      await press(tab, sample);
      return (await column(tab, 'title'))[0];
    };
    await press(tab, 'Shop');
    await tab.getByRole('radio', { name: /How hot/ }).check();
    await train(tab, 'asides');

    await press(tab, 'Forum');
    await tab.getByRole('radio', { name: /Feeding a starter/ }).check();
    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('asides');
    await tab.locator('#train-kept label', { hasText: '4 records' }).waitFor();
    await expectAccessible(tab);
    await press(tab, 'Train');
    await trained(tab);
    expect([await firstTitle('Shop'), await firstTitle('Forum')]).toEqual(['How hot should the water be?', TOPICS[0]]);

    await press(tab, 'Train on this list');
    await tab.getByRole('checkbox', { name: /kettle-and-leaf/ }).uncheck();
    expect(await tab.textContent('#train-plan')).toContain('It forgets 1 earlier lesson.');
    await press(tab, 'Train');
    await trained(tab);
    const { examples } = (await app.inject('/models/asides/examples')).json();
    expect(examples.map(({ url }) => url)).toEqual(['https://crumb-club.example/t/flat-rye-loaves']);

    const said = (words) => tab.locator('#model-dialog[aria-busy="false"] #model-status', { hasText: words }).waitFor();
    await press(tab, 'Shop');
    await press(tab, 'Models');
    await press(tab, 'Go back: Revision 2');
    await said('is at revision 2');
    await settled(tab);
    expect((await column(tab, 'title'))[0]).toBe('How hot should the water be?');
    const lesson = tab.locator('#model-lessons li', { hasText: /Kettle.*\d \w+ 20\d\d/ });
    await expectAccessible(tab);
    await lesson.getByRole('button').click();
    await said('has forgotten');
    await settled(tab);
    expect([await lesson.count(), (await column(tab, 'title'))[0]]).toEqual([0, 'Spring Sencha']);
    await press(tab, 'Remove this model');
    await press(tab, 'Remove it');
    await said('was removed');
    expect([await revisionsOf('asides'), await tab.inputValue('#model')]).toEqual([0, 'default']);
  });

  test.each([
    ['before the job arrives', false, 'The training was cancelled, and no model has changed.'],
    ['as the job ends', true, 'its revision was taken back'],
  ])('Cancel %s says so, and leaves no revision', async (_name, arrives, words) => {
    const tab = await open(app);
    await openFile(tab, shopPage(TEAS));
    let answer = null;
    await tab.route(/\/train$/, async (route) => {
      const response = arrives && (await route.fetch());
      if (response) await until(() => revisionsOf('cancelled'));
      answer = () => (response ? route.fulfill({ response }) : route.abort());
    });
    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('cancelled');
    await press(tab, 'Train');
    await until(() => answer);
    await expectAccessible(tab);
    await press(tab, 'Cancel');
    await answer();
    await tab.locator('#train-note', { hasText: words }).waitFor();
    expect([await revisionsOf('cancelled'), await tab.inputValue('#model')]).toEqual([0, 'default']);
  });

  test('a tab left open removes its new model only while nobody has added to it', async () => {
    const tab = await open(app);
    await openFile(tab, shopPage(TEAS));
    await train(tab, 'alone');
    await press(tab, 'Remove the new model');
    await tab.locator('#train-note', { hasText: 'was removed' }).waitFor();
    expect((await postJson(app, { html: shopPage(TEAS), model: 'alone' })).json().code).toBe('unknown-model');

    await train(tab, 'shared');
    const examples = [{ html: resultsPage('Ceylon Nilgiri Yunnan'), records: '.result' }];
    await app.inject({ method: 'POST', url: '/train', payload: { name: 'shared', examples, add: true } });
    await until(async () => (await revisionsOf('shared')) === 2);
    await press(tab, 'Remove the new model');
    await tab.locator('#train-note', { hasText: 'nothing was taken back' }).waitFor();
    expect((await app.inject('/models/shared/examples')).json().examples).toHaveLength(2);
  });

  test('a job outlasts a network blip in plain sight, and can be taken back, on a phone too', async () => {
    const tab = await open(app, { viewport: { width: 380, height: 700 } });
    await press(tab, 'Shop');
    await train(tab, 'blip');
    await tab.getByRole('radio', { name: /How hot/ }).check();
    await tab.route(/\/train/, (route) => route.fetch().then(() => route.abort()));
    await press(tab, 'Train on this list');
    await press(tab, 'Train');
    await tab.locator('#train-status', { hasText: 'Still asking' }).waitFor();
    await tab.unrouteAll({ behavior: 'wait' });
    await tab.locator('#train-note', { hasText: 'Go back' }).waitFor();
    expect([await revisionsOf('blip'), (await column(tab, 'title')).length]).toEqual([2, 4]);

    const download = tab.getByRole('button', { name: 'Download CSV' });
    await download.scrollIntoViewIfNeeded();
    const [note, button] = [await tab.locator('#train-note').boundingBox(), await download.boundingBox()];
    expect(note.y + note.height).toBeLessThan(button.y);

    await press(tab, 'Go back to the earlier revision');
    await tab.locator('#train-note', { hasText: 'is back at its earlier revision' }).waitFor();
    expect([await revisionsOf('blip'), (await column(tab, 'title')).length]).toEqual([1, 12]);
  });
});
