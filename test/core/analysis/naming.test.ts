import { Keyword } from '../../../src/core/analysis/keywords.ts';
import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';

function classNames(...values) {
  const page = parsePage(values.map((value) => `<p class="${value}">Tea</p>`).join(''));
  return analyse(page).naming.className.filter((_, node) => page.name[node] === 'p');
}

test('classes that differ only in their digits are kept once', () => {
  const [one, other] = classNames('post-1041 teaser', 'post-2957 teaser');
  expect(other).toBe(one);
  expect(one).toMatchObject({ words: ['post', 'teaser'], stem: 'post-', keywords: Keyword.post | Keyword.item });
});

test('a digit still parts two words', () => {
  expect(classNames('side2bar', 'sidebar').map(({ words }) => words)).toEqual([['side', 'bar'], ['sidebar']]);
});
