// Fields need no page: these tables are written out from plain values.

import { rowsOf } from '../../../src/core/fields/rows.ts';
import { LEXICON } from '../../../src/core/lexicon/lexicon.ts';
import { columnOf, commonestShape } from '../../../src/core/table/column.ts';
import { FIELD_VOCABULARY } from '../../../src/core/table/keywords.ts';
import { shapeOf } from '../../../src/core/text/shape.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { ADDRESS } from './rows.ts';

const { roles } = defaultModel();
const PLAIN = { tag: '', hasClass: true, isBlock: true, isProse: false, isFreeText: false, repeats: false };

/** Each object is a record. Its `href` is a link, and each other key a column. */
function tableOf(objects, structuredDataOf = () => ({})) {
  const names = Object.keys(objects[0]).filter((name) => name !== 'href');
  const templateNodes = names.map(() => ({ ...PLAIN }));
  const records = objects.map((object, record) => {
    const from = record * (names.length + 1);
    const cells = names.map((name, i) => ({
      record,
      from: from + i + 1,
      to: from + i + 2,
      text: object[name],
      shape: shapeOf(object[name]),
      label: '',
      before: '',
      after: '',
      isList: false,
      keywords: FIELD_VOCABULARY.ofWord(name),
      nearKeywords: FIELD_VOCABULARY.ofWord(name),
      templateNode: templateNodes[i],
      gridColumn: 0,
    }));
    const links = [{ from, to: from + 1, path: 1, names: '', href: object.href }];
    return { from, cells, links, pictures: [], attributes: [], anchors: [], keys: [], className: '' };
  });
  const columns = names.map((_, i) => {
    const cells = records.map((record) => record.cells[i]);
    return columnOf({ typical: cells[0], cells, byRecord: cells, shape: commonestShape(cells) }, '');
  });
  return {
    metadata: {
      lexicon: LEXICON,
      options: {},
      base: ADDRESS,
      locale: { language: '', country: '' },
      languages: '',
      currency: { countries: [] },
    },
    layout: 'flat',
    keywords: 0,
    records,
    columns,
    boilerplate: [],
    unaligned: [],
    headings: [],
    namesOf: (column) => [names[columns.indexOf(column)]],
    headedColumns: () => undefined,
    phrases: () => [],
    structuredDataOf,
    wrappersIn: () => [],
    iconBefore: () => '',
    passageOf: ([cell]) => cell.text,
  };
}

const TEAS = [
  { href: '/sencha', name: 'Sencha Superior', cost: '€7,90', published: '3 May 2024', weight: '100 g' },
  { href: '/assam', name: 'Assam Second Flush', cost: '€5,50', published: '9 June 2024', weight: '250 g' },
  { href: '/oolong', name: 'Milky Oolong', cost: '€12,00', published: '1 July 2024', weight: '50 g' },
];

test('a table gives named columns and typed fields', () => {
  const { columns, fields, typed } = rowsOf(tableOf(TEAS), roles);
  expect(columns).toEqual(['name', 'cost', 'published', 'weight']);
  expect(fields[2]).toEqual({ name: 'Milky Oolong', cost: '€12,00', published: '1 July 2024', weight: '50 g' });
  expect(typed[0]).toMatchObject({
    title: 'Sencha Superior',
    url: 'http://shop.test/sencha',
    price: { amount: 7.9, currency: 'EUR' },
    date: { iso: '2024-05-03' },
    image: null,
  });
});

test("structured data is asked for by a record's absolute address", () => {
  const about = (_, url) => (url === 'http://shop.test/assam' ? { image: '/assam.jpg' } : {});
  const { typed } = rowsOf(tableOf(TEAS, about), roles);
  expect(typed.map(({ image }) => image)).toEqual([null, 'http://shop.test/assam.jpg', null]);
});
