import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { children } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { assembleIntertwined } from '../../../src/core/segment/records/intertwined.ts';

const [TITLE, PRICE] = ['<td><a href="/tea">Green tea from the hills</a></td>', '<td>$4.50</td>'];
const TWO_ROWS = {
  intertwined: `<tr>${TITLE}${TITLE}</tr><tr>${PRICE}${PRICE}</tr>`,
  plain: `<tr>${TITLE}${PRICE}</tr><tr>${TITLE}${PRICE}</tr>`,
  short: `<tr>${TITLE}</tr><tr>${PRICE}</tr>`,
};

function countAssembled(kinds) {
  const body = kinds.map((kind) => TWO_ROWS[kind]).join('');
  const analysis = analyse(parsePage(`<table>${body}</table>`));
  const rows = children(analysis.tree, 1);
  const records = kinds.map((_, i) => rows.slice(2 * i, 2 * i + 2));
  return assembleIntertwined(analysis, records)?.length;
}

test.each([
  ['plain plain intertwined intertwined intertwined', 10],
  ['intertwined intertwined intertwined plain plain', 10],
  ['plain plain plain intertwined intertwined', undefined],
  ['intertwined intertwined plain plain plain', undefined],
  ['plain intertwined intertwined short', 7],
  ['short plain intertwined intertwined', undefined],
  ['short', undefined],
])('the vote on composite records "%s" assembles %s', (kinds, count) => {
  expect(countAssembled(kinds.split(' '))).toBe(count);
});
