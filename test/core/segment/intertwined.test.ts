import { surveyOf } from '../../../src/core/analysis/page-analysis.ts';
import { children } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { assembleIntertwined } from '../../../src/core/segment/records/intertwined.ts';

const [TITLE, PRICE] = ['<td><a href="/tea">Green tea from the hills</a></td>', '<td>$4.50</td>'];
const TWO_ROWS = {
  woven: `<tr>${TITLE}${TITLE}</tr><tr>${PRICE}${PRICE}</tr>`,
  plain: `<tr>${TITLE}${PRICE}</tr><tr>${TITLE}${PRICE}</tr>`,
  short: `<tr>${TITLE}</tr><tr>${PRICE}</tr>`,
};

function countAssembled(kinds) {
  const body = kinds.map((kind) => TWO_ROWS[kind]).join('');
  const survey = surveyOf(parsePage(`<table>${body}</table>`));
  const rows = children(survey.outline, 1);
  const records = kinds.map((_, i) => rows.slice(2 * i, 2 * i + 2));
  return assembleIntertwined(survey, records)?.length;
}

test.each([
  ['plain plain woven woven woven', 10],
  ['woven woven woven plain plain', 10],
  ['plain plain plain woven woven', undefined],
  ['woven woven plain plain plain', undefined],
  ['plain woven woven short', 7],
  ['short plain woven woven', undefined],
  ['short', undefined],
])('the vote on composite records "%s" assembles %s', (kinds, count) => {
  expect(countAssembled(kinds.split(' '))).toBe(count);
});
