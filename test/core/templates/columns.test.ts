import { pageOf } from '../../../src/core/extract.ts';
import { segment } from '../../../src/core/segment/segment.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { exampleLists } from '../../../src/core/teaching/examples/fields/search.ts';
import { clickedTemplate, clickedTexts, fieldScoresOf } from '../../../src/core/teaching/taught-fields.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { adapted, extractChecked } from '../../support/extract.ts';
import { GOODS, PEOPLE, site, times } from '../../support/pages.ts';

const url = 'https://shop.test/';
const model = defaultModel();
const shop = (from, extra) =>
  site(
    'Pans',
    `<ul class="grid">${times(6, (i) => `<li class="card"><h2><a href="/p/${from + i}">${GOODS[from + i]}</a></h2>${extra(from + i)}</li>`)}</ul>`,
  );
const recordsOf = (html, options) => extractChecked(html, { url, ...options }).regions[0].records;

describe('a clicked value', () => {
  const parts = (i) => `<img data-src="/${i}.jpg" src="blank.gif" width="200" height="200">
    <p><b>Uji</b><br><b>${i === 0 ? 'Uji' : `Pier ${i}`}</b></p><div class="format"><a href="/f/${i}">Size ${i}</a></div>
    <span class="price"><span>$</span><span class="whole">45${i}</span><sup>99</sup></span>`;
  const first = shop(0, parts);
  // The new link takes the key `link_1` wherever links are numbered.
  const second = shop(3, (i) => `<div><a href="/r/${i}">4.${i} out of 5 stars</a></div>${parts(i)}`);
  const { analysis } = pageOf(first, { model });
  const { name, data } = analysis.tree.page;
  const [list] = exampleLists(analysis, segment(analysis, model).regions, model, url);
  const schemaOf = (template, type = {}) => ({
    type: 'object',
    properties: { own: { type: 'string', ...type, 'x-from': 'fields.clicked' } },
    'x-templates': [JSON.parse(JSON.stringify(template))],
  });

  test.each([
    ['a text', data.indexOf('Size 0'), false, {}, 'Size 3'],
    ['the second of two like texts', data.lastIndexOf('Uji', data.indexOf('Size 0')), false, {}, 'Pier 3'],
    ['a part of a price', data.indexOf('450'), false, { type: 'number' }, 453.99],
    ['a lazy picture', name.indexOf('img', list.table.records[0].from), false, { format: 'uri' }, `${url}3.jpg`],
    ['a link', data.indexOf('Size 0'), true, { format: 'uri' }, `${url}f/3`],
  ])('is found on the next page: %s', (_name, node, isLink, type, value) => {
    const schema = schemaOf(clickedTemplate(list, 'clicked', { node, isLink }), type);
    const [record] = recordsOf(second, { model, schema });
    expect([record.data.own, record.fields]).toEqual([value, recordsOf(second, { model })[0].fields]);
  });

  test('is the whole value, and can be narrowed or widened', () => {
    const node = data.indexOf('450');
    const { texts, whole } = clickedTexts(list, { node });
    expect([texts.slice(0, 2), whole, texts.at(-1)]).toEqual([
      ['450', '$450.99'],
      1,
      expect.stringContaining('Size 0'),
    ]);
    const schema = schemaOf(clickedTemplate(list, 'clicked', { node, width: 0 }));
    expect(recordsOf(second, { model, schema })[0].data.own).toBe('453');
  });

  const facts = (i, textOf) =>
    `<ul>${times(2 + (i % 2), (n) => `<li class="fact">${textOf(PEOPLE[(i + n) % 8])}</li>`)}</ul>`;

  test.each([
    [
      'the words after a number',
      (i) => `<a href="/c/${i}"><b>${i + 2}</b> replies</a> <i>${GOODS[i + 1]}</i>`,
      ' replies',
      '5 replies',
    ],
    [
      'the end of a phrase',
      (i) => `<b class="maker">${PEOPLE[i % 8]}</b> ${GOODS[i + 1]}`,
      ` ${GOODS[1]}`,
      `${PEOPLE[3]} ${GOODS[4]}`,
    ],
    [
      'a text after a dash',
      (i) => `<b class="maker">${PEOPLE[i % 8]}</b> - ${GOODS[i + 1]}`,
      ` - ${GOODS[1]}`,
      GOODS[4],
    ],
    ['a text after its label', (i) => `<b>Goes with:</b> ${GOODS[i + 1]}`, ` ${GOODS[1]}`, GOODS[4]],
    [
      'one of several tags',
      (i) => facts(i, (name) => `<a href="/t/${name}">${name}</a>`),
      PEOPLE[0],
      PEOPLE.slice(3, 6).join('\n'),
    ],
    ['one of several lines', (i) => facts(i, (name) => name), PEOPLE[0], PEOPLE[3]],
  ])('is what a reader takes for one value: %s', (_name, markup, clicked, value) => {
    const [html, next] = [0, 3].map((from) => shop(from, (i) => `<div class="more">${markup(i)}</div>`));
    const page = pageOf(html, { model }).analysis;
    const [own] = exampleLists(page, segment(page, model).regions, model, url);
    const template = clickedTemplate(own, 'clicked', { node: page.tree.page.data.indexOf(clicked) });
    expect(recordsOf(next, { schema: schemaOf(template) })[0].data.own).toBe(value);
  });

  test('that corrects a typed field empties no row that had the value in other markup', () => {
    const html = shop(0, (i) =>
      i % 3 === 2 ? `<div class="deal"><strong>$${i}9.00</strong></div>` : `<span class="price">$${i}9.00</span>`,
    );
    const page = pageOf(html, { model }).analysis;
    const [own] = exampleLists(page, segment(page, model).regions, model, url);
    const template = clickedTemplate(own, 'clicked_0_price', { node: page.tree.page.data.indexOf('$19.00') });
    const properties = { own: { type: 'number', 'x-from': 'fields.clicked_0_price' } };
    const records = recordsOf(html, { schema: { ...schemaOf(template), properties } });
    expect(records.map(({ data }) => data.own)).toEqual([9, 19, 29, 39, 49, 59]);
  });

  test.each([7, { columns: [{ key: 'a' }] }, { records: {} }])(
    'a schema with the template %j is refused',
    (template) => {
      expect(() => recordsOf(first, { model, schema: schemaOf(template) })).toThrow('"x-templates"');
    },
  );
});

test('a schema whose list the page lacks gives no other, and one that is badly named is refused', () => {
  const html = shop(0, () => '');
  const named = (first) => ({
    schema: { type: 'object', properties: { title: { type: 'string' } }, 'x-templates': [{ first }] },
  });
  const { regions, warnings } = extractChecked(html, named({ xpath: '/html[1]/body[1]/p[9]' }));
  expect([regions, warnings.map(({ code }) => code)]).toEqual([[], ['schema-unmatched']]);
  expect(() => extractChecked(html, named(null))).toThrow('"x-templates"');
});

describe('a lesson', () => {
  const taught = (html, fields) => adapted([exampleFrom(html, { fields, url }, undefined, () => model)], model);

  test('empties no row that had the value in other markup', () => {
    const html = shop(0, (i) =>
      i % 3 === 2 ? `<div class="deal"><strong>$${i}9.00</strong></div>` : `<span class="price">$${i}9.00</span>`,
    );
    const amounts = (own) => recordsOf(html, { model: own }).map(({ price }) => price?.amount);
    expect(amounts(taught(html, { price: ['$19.00'] }))).toEqual([9, 19, 29, 39, 49, 59]);
  });

  test('takes a date from the day that is shown and not from a link, and counts only what reads as one', () => {
    const days = (i) =>
      `<a href="/on/2026-08-0${i + 1}">Tickets</a> <p class="when">${i < 5 ? `Aug ${i + 1}` : 'Soon'}</p>`;
    const html = shop(0, days);
    const example = exampleFrom(html, { fields: { date: ['2026-08-02'] }, url }, undefined, () => model);
    const own = adapted([example], model);
    const dates = recordsOf(html, { model: own, now: '2026-07-20T00:00:00Z' }).map(({ date }) => date?.iso ?? null);
    expect(dates).toEqual([...[1, 2, 3, 4, 5].map((day) => `2026-08-0${day}`), null]);
    expect(fieldScoresOf(example.taught.columns, own.taught.templates)).toEqual([
      { key: 'date', filled: 5, records: 6 },
    ]);
  });

  test('of the struck price empties no row that is not reduced', () => {
    const html = shop(
      0,
      (i) => `${i % 2 ? `<del class="was">$${i}9.00</del>` : ''} <span class="price">$${i}5.00</span>`,
    );
    const records = recordsOf(html, { model: taught(html, { price: ['$19.00'] }) });
    expect(records.map(({ price }) => price?.amount)).toEqual([5, 19, 25, 39, 45, 59]);
  });

  test('leaves no regular price that is the price', () => {
    const html = shop(0, (i) => `<del class="was">$${i + 2}0.00</del> <span class="price">$${i + 1}5.00</span>`);
    const [{ price, regularPrice }] = recordsOf(html, { model: taught(html, { price: ['$30.00'] }) });
    expect([price.amount, regularPrice]).toEqual([20, null]);
  });
});
