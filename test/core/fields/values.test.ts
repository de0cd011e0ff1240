// The typed fields and a schema's keys, read from cells that the test names, so that no model chooses among them.
import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { readTyped } from '../../../src/core/fields/readers.ts';
import { amountCandidates } from '../../../src/core/fields/roles/amounts.ts';
import { valuesSelected } from '../../../src/core/fields/schema/convert.ts';
import { dateIn, datesOf } from '../../../src/core/fields/values/date.ts';
import { debitsOf, shownPrice } from '../../../src/core/fields/values/price.ts';
import { withoutOverlaps } from '../../../src/core/segment/region.ts';
import { domRegions } from '../../../src/core/sources/dom/dom-source.ts';
import { metadataOf } from '../../../src/core/sources/dom/metadata.ts';
import { each, list } from './rows.ts';

const nodesNamed = (page, name) => page.name.flatMap((own, node) => (own === name ? node : []));
const regionOf = (page, role, name, notes = []) => {
  const records = nodesNamed(page, name).map((node) => ({ nodes: [node] }));
  return { root: page.parent[records[0].nodes[0]], role, layout: 'flat', confidence: 1, records, notes };
};
const listOf = (values, before = '') =>
  list(...values.map((value, i) => `<h3><a href="/p/${i}">Name ${'ABCDEF'[i]}</a></h3>${before}<p>${value}</p>`));

function tableOf(html, options = {}) {
  const page = parsePage(html);
  const regions = [regionOf(page, 'main', 'li')];
  return domRegions({ analysis: analyse(page), metadata: metadataOf(page, options), regions })[0].readTable();
}

test.each([
  [['-$12.50', '−$3.10', '($7.25)', '$4.00', '$-1.00', '$(2.00)'], '', [-12.5, -3.1, -7.25, 4, -1, -2]],
  [['($7.25)', '($8.25)'], '', [-7.25, -8.25]],
  [['($25.00)', '($35.00)'], '<div>$20.00</div>', [25, 35]],
])('the amounts %j after "%s"', (texts, before, amounts) => {
  const table = tableOf(listOf(texts, before));
  const offers = [];
  for (const candidate of amountCandidates({ table })) {
    for (const [record, text] of texts.entries())
      if (candidate.at(record)?.cell.text === text) offers[record] = candidate.at(record);
  }
  const debits = debitsOf(table, offers);
  expect(offers.map((offer, i) => shownPrice(offer, {}, table.metadata, debits[i]).amount)).toEqual(amounts);
  expect(readTyped('price', texts, table).map(({ amount }) => amount)).toEqual(amounts);
  const selected = texts.map((text) => [text]);
  expect(valuesSelected(selected, { type: 'number' }, { table, isData: false })).toEqual(amounts);
});

test.each([
  ['-$12.50', -12.5],
  ['−$3.10', -3.1],
  ['($7.25)', -7.25],
])('the price %s keeps its sign in the answer', (text, amount) => {
  expect(each('price', listOf(Array(6).fill(text)))[0]).toMatchObject({ amount, text });
});

test.each([
  ['- $12.50', '-$12.50'],
  ['-<span class="amount"><span>$</span>12.50</span>', '-$12.50'],
  ['<span class="sign">-</span><span class="price">12,50 €</span>', '-12,50 €'],
  ['<span class="sign">−</span><span class="price">$12.50</span>', '−$12.50'],
  ['<span class="sign">-$</span><span class="price">12.50</span>', '-$12.50'],
  ['<b>Tea</b> - <span class="price">$12.50</span>', '$12.50'],
  ['<a href="/tea">Tea</a><span class="price"> - $12.50</span>', '$12.50'],
  ['- $12.50 gift card', '$12.50 gift card'],
])('the last cell of %s', (markup, text) => {
  expect(tableOf(listOf([markup, markup.replace('12', '13')])).records[0].cells.at(-1).text).toBe(text);
});

test('a number in data that a double cannot hold is null', () => {
  const conversion = { table: tableOf(listOf(['a', 'b'])), isData: true };
  expect(valuesSelected([['1234567890123456781'], ['1.5e21']], { type: 'number' }, conversion)).toEqual([null, 1.5e21]);
});

test.each([
  ['en-IN', '14 July 2026, 2:00 PM IST', '2026-07-14T14:00+05:30'],
  ['en', '14 July 2026, 2:00 PM IST', '2026-07-14T14:00'],
  ['en', '<time datetime="2026-07-14T14:00">14 July 2026, 2:00 PM ET</time>', '2026-07-14T14:00-04:00'],
])('on a page in %s, %s', (lang, text, iso) => {
  const table = tableOf(`<html lang="${lang}">${listOf([text, text])}`, { timezone: 'Europe/London' });
  const shown = table.records.map(({ cells }) => dateIn(table, cells.at(-1)));
  expect(datesOf(table, shown, [{}, {}], false)[0].iso).toBe(iso);
});

test('a secondary list takes none of the headings that date a main list', () => {
  const page = parsePage('<div><h2>1 May 2026</h2><p>a</p><p>b</p><h2>2 May 2026</h2><p>c</p></div><b>d</b><b>e</b>');
  const main = regionOf(page, 'main', 'p', nodesNamed(page, 'h2'));
  const [headings, apart] = [regionOf(page, 'secondary', 'h2'), regionOf(page, 'secondary', 'b')];
  expect(withoutOverlaps(page, [main, headings, apart])).toEqual([main, apart]);
});
