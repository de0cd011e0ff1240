// No lesson is lost, whoever else uses the store. Each test has two replicas or more.
import { expectProblem, testSite, until } from '../../support/app.ts';
import { CARDS, describeEachStore, heldPage, modelOf, STORIES, shopPage } from '../../support/training.ts';

const site = testSite();
/** The default gets these right already, so one more of them leaves the weights as they are. */
const lesson = (name) => ({ html: `<title>${name}</title>${shopPage(name)}`, records: 'li.card' });
const teach = (service, name, page, fields = {}) => service.train(name, [lesson(page)], { add: true, ...fields });
const undo = (service, { id }) => service.call('POST', `/train/${id}/undo`);
const kept = async (service, model) => (await service.call('GET', `/models/${model}/examples`)).json().examples;
const titles = async (service, model) => (await kept(service, model)).map(({ title }) => title);
const stored = async (service, name) =>
  (await service.call('GET', '/models')).json().models.find((model) => model.name === name);

describeEachStore((store) => {
  test('processes that teach one name at once lose no lesson', async () => {
    const [service, ...agents] = await Promise.all([store.app(), store.mcp(), store.mcp()]);
    // Each job has read what the name keeps before any of them gets its page.
    const pages = [heldPage(site), heldPage(site), heldPage(site)];
    const ends = [
      service.train('shop', [pages[2].example], { add: true }).then(({ error }) => error),
      ...agents.map(async (agent, i) => {
        const { isError, content } = await agent.callTool({
          name: 'teach',
          arguments: { name: 'shop', ...pages[i].example },
        });
        return isError ? content : null;
      }),
    ];
    await Promise.race([until(() => pages.every(({ asked }) => asked > 0)), ...ends]);
    for (const page of pages) page.release();
    expect(await Promise.all(ends)).toEqual([null, null, null]);
    const urls = (await kept(service, 'shop')).map(({ url }) => url);
    expect(urls.sort()).toEqual(pages.map(({ example }) => example.url).sort());
  });

  describe('with two replicas', () => {
    const pair = store.sharedApps(2);

    test("a revision's examples never change, although others give the same weights", async () => {
      const [a, b] = pair;
      const first = (await teach(a, 'shop', 'Tea')).result;
      const both = (await teach(b, 'shop', 'Jam')).result;
      const [, jam] = await kept(a, 'shop');
      const forgotten = await a.train('shop', [], { add: true, drop: [jam.id] });
      expect(await titles(b, 'shop')).toEqual(['Tea']);
      await b.call('PUT', '/models/shop/active', { revision: forgotten.result.previous });
      expect(await titles(a, 'shop')).toEqual(['Tea', 'Jam']);
      expect((await a.call('GET', `/models/shop/examples/${jam.id}`)).json().html).toBe(lesson('Jam').html);

      await a.train('shop', [lesson('Rice')], { keep: true, activate: false });
      expect(await titles(b, 'shop')).toEqual(['Tea', 'Jam']);
      await a.train('shop', [lesson('Tea')]);
      expect(await titles(b, 'shop')).toEqual([]);
      const exported = (await b.call('GET', `/models/shop@${both.revision}`)).body;
      for (const name of ['shop', 'copy'])
        expect((await a.call('PUT', `/models/${name}`, exported)).json().revision).toBe(both.revision);
      expect(await titles(b, `shop@${first.revision}`)).toEqual(['Tea']);
      expect(await titles(b, `shop@${both.revision}`)).toEqual(['Tea', 'Jam']);
    });

    test.each([{ add: true }, { base: 'shop' }])('a job with %j builds on what is imported as it runs', async (how) => {
      const [a, b] = pair;
      await b.call('PUT', '/models/shop', modelOf(CARDS).file);
      const page = heldPage(site);
      const id = await a.submit('shop', [page.example], how);
      await until(() => page.asked > 0);
      const { revision } = (await b.call('PUT', '/models/shop', modelOf(STORIES).file)).json();
      page.release();
      expect((await a.ended(id)).result).toMatchObject({ base: `shop@${revision}`, previous: revision });
    });

    test('an undo takes back only what its job did', async () => {
      const [a, b] = pair;
      const mine = await teach(a, 'shop', 'Tea');
      const theirs = await teach(b, 'shop', 'Jam');
      const latest = await teach(b, 'shop', 'Rice');
      const whole = await stored(b, 'shop');
      for (const job of [mine, theirs]) expectProblem(await undo(a, job), 409, 'conflict', 'has been changed since');
      expect([await stored(b, 'shop'), await titles(b, 'shop')]).toEqual([whole, ['Tea', 'Jam', 'Rice']]);

      // Forgetting the last page leads to a revision that was there before, and has to stay.
      const forgetting = await a.train('shop', [], { add: true, drop: [(await kept(a, 'shop'))[2].id] });
      expect((await undo(b, forgetting)).json()).toEqual(whole);
      await undo(a, latest);
      expect(await titles(b, 'shop')).toEqual(['Tea', 'Jam']);
      expectProblem(await undo(a, latest), 409, 'conflict', 'has been changed since');

      const only = await teach(a, 'new', 'Tea');
      expect((await undo(b, only)).json()).toMatchObject({ active: null, revisions: [] });
      expect(await stored(a, 'new')).toBeUndefined();
      // Someone else makes the very same model.
      await teach(b, 'new', 'Tea');
      expectProblem(await undo(a, only), 409, 'conflict', 'has been changed since');

      const first = await teach(a, 'tried', 'Tea');
      const { result } = await teach(b, 'tried', 'Jam', { activate: false });
      expect((await undo(a, first)).json()).toMatchObject({ active: null, revisions: [{ revision: result.revision }] });
      expect(await titles(b, 'tried')).toEqual(['Tea', 'Jam']);
    });
  });
});
