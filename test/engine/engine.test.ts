import { Engine } from '../../src/engine/engine.ts';
import { extractRequestOf } from '../../src/engine/request.ts';
import { folderStorage } from '../../src/engine/storage/open.ts';
import { listPage, testSettings } from '../support/app.ts';

test('requests run without a server, several at a time', async () => {
  const settings = testSettings({ SKOGA_WORKERS: '2' });
  const engine = new Engine(settings, folderStorage(settings).models);
  try {
    const names = ['Assam', 'Bancha', 'Ceylon', 'Darjeeling', 'Earl Grey'];
    const extractions = await Promise.all(names.map((name) => engine.run(extractRequestOf({ html: listPage(name) }))));
    const texts = extractions.map(({ body }) => JSON.parse(new TextDecoder().decode(body)).regions[0].records[0].text);
    expect(texts).toEqual(names.map((name) => `${name} 1 $1.50`));
  } finally {
    await engine.close();
  }
});
