import { formatModel } from '../../../src/core/models/model-file.ts';
import { defaultModel } from '../../../src/default-model.ts';
import { servedModel } from '../../../src/engine/served-model.ts';
import { ModelCache } from '../../../src/engine/workers/model-cache.ts';

test('a model is parsed once, and the one that was used longest ago goes first', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((revision) => servedModel('teashop', revision, formatModel(defaultModel())));
  const cache = new ModelCache(2);
  const [parsedA, parsedB] = [cache.get(a), cache.get(b)];
  cache.get(a);
  cache.get(c);
  expect([cache.get(a) === parsedA, cache.get(b) === parsedB]).toEqual([true, false]);
});
