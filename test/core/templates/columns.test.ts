import { pageOf } from '../../../src/core/extract.ts';
import { segment } from '../../../src/core/segment/segment.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { exampleLists } from '../../../src/core/teaching/examples/fields/search.ts';
import { clickedTemplate } from '../../../src/core/teaching/taught-fields.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { adapted, extractChecked } from '../../support/extract.ts';
import { GOODS, site, times } from '../../support/pages.ts';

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
    const schema = schemaOf(clickedTemplate(list, 'clicked', node, isLink), type);
    const [record] = recordsOf(second, { model, schema });
    expect([record.data.own, record.fields]).toEqual([value, recordsOf(second, { model })[0].fields]);
  });

  test.each([7, { columns: [{ key: 'a' }] }, { records: {} }])(
    'a schema with the template %j is refused',
    (template) => {
      expect(() => recordsOf(first, { model, schema: schemaOf(template) })).toThrow('"x-templates"');
    },
  );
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

  test('leaves no regular price that is the price', () => {
    const html = shop(0, (i) => `<del class="was">$${i + 2}0.00</del> <span class="price">$${i + 1}5.00</span>`);
    const [{ price, regularPrice }] = recordsOf(html, { model: taught(html, { price: ['$30.00'] }) });
    expect([price.amount, regularPrice]).toEqual([20, null]);
  });
});
