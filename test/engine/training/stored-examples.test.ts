import { gzipSync } from 'node:zlib';
import { entriesOf } from '../../../src/engine/training/example-reader.ts';
import { joined, unpackExample } from '../../../src/engine/training/stored-examples.ts';

const summary = { id: '0123456789abcdef' };

test('a page that is taught again by an address with a password replaces its kept example', () => {
  const example = { html: '<p>Sencha', url: 'https://shop.test/tea', regions: [] };
  const file = gzipSync(JSON.stringify({ format: 'skoga-example', version: 1, example }));
  const sent = entriesOf({ examples: [{ url: 'https://ann:secret@shop.test/tea', records: 'li' }], validation: [] });
  const { own, kept } = joined(sent, [{ summary, file }], []);
  expect(kept).toEqual([]);
  expect(own[0].fields).toMatchObject({ url: example.url, headers: { authorization: `Basic ${btoa('ann:secret')}` } });
});

test('a kept example that is damaged is named, with the way to go on without it', () => {
  expect(() => unpackExample({ summary, file: Buffer.from('not gzip') })).toThrow('"drop": ["0123456789abcdef"]');
});
