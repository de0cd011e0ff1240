import { formatModel, parseModel } from '../../../src/core/models/model-file.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { adapted, extractChecked } from '../../support/extract.ts';
import { card, site, times } from '../../support/pages.ts';

const TEAS = 'Sencha Matcha Gyokuro Hojicha Bancha Kukicha Genmaicha Kabusecha Shincha Tencha'.split(' ');
const FARMS = 'Uji Hills,Yame,Asamiya,Sayama Ridge,Kirishima,Honyama,Ureshino,Wazuka,Tenryu,Chiran'.split(',');
const GROWERS = 'Aiko Mori,Ben Sato,Chie Ito,Dan Abe,Emi Ono,Fumi Oda,Gen Ueda,Hana Ota,Iku Endo,Jun Kato'.split(',');
const URL = 'https://tea.example/green/';

const tea = (i, own = {}) => {
  const parts = {
    title: `<h3><a href="/p/${100 + i}">${TEAS[i]} of the first flush</a></h3>`,
    grade: `<span class="grade">Grade ${'ABC'[i % 3]}</span>`,
    farm: `<span class="origin">${FARMS[i]}</span>`,
    note: `<p class="note">Picked by ${GROWERS[i]} on ${i + 1} May 2025 | Packed ${i + 1} June 2025</p>`,
    price: `<b class="price">$${i + 10}.50</b> <i class="club">${i + 5},25 €</i>`,
    sheet: `<a class="sheet" href="sheets/${i}.pdf">Data sheet</a>`,
    ...own,
  };
  return `<li class="tea"><img src="/i/${i}.jpg">${Object.values(parts).join(' ')}</li>`;
};
const shop = (indexes, own = () => ({})) =>
  site('Green teas', `<ul class="teas">${indexes.map((i) => tea(i, own(i))).join('')}</ul>`);
const FIRST = shop([0, 1, 2, 3, 4]);
const LATER = [5, 6, 7, 8, 9];
const SECOND = shop(LATER);
const later = (values) => LATER.map((i) => values[i]);

const example = (html, spec, base = defaultModel()) => exampleFrom(html, spec, undefined, () => base);
/** Through its file, as a model is served. */
const learnt = (examples, base = defaultModel()) => adapted(examples, base);
const taught = (fields, html = FIRST) => learnt([example(html, { fields })]);
const regionOf = (html, model, options = {}) => extractChecked(html, { model, url: URL, ...options }).regions[0];
const column = (key, html, model) => regionOf(html, model).records.map(({ fields }) => fields[key]);
const typed = (key, html, model) => regionOf(html, model).records.map((record) => record[key]);

describe('a field that was taught from one value', () => {
  const model = taught({ farm: ['Yame'] });

  test("takes its column's place under its key, on another page", () => {
    const before = regionOf(SECOND, defaultModel()).columns;
    expect(regionOf(SECOND, model).columns).toEqual(before.map((key) => (key === 'origin' ? 'farm' : key)));
    expect(column('farm', SECOND, model)).toEqual(later(FARMS));
  });

  test('is found where the column before it is missing', () => {
    expect(
      column(
        'farm',
        shop(LATER, () => ({ grade: '' })),
        model,
      ),
    ).toEqual(later(FARMS));
  });

  test('is null where a record or the whole page lacks it', () => {
    const some = shop(LATER, (i) => (i === 6 ? { farm: '' } : {}));
    expect(column('farm', some, model)).toEqual(later(FARMS).with(1, null));
    expect(
      column(
        'farm',
        shop(LATER, () => ({ farm: '' })),
        model,
      ),
    ).toEqual(LATER.map(() => null));
  });

  test('leaves other sites as they were', () => {
    const other = site('Pans', `<ul class="grid">${times(6, card)}</ul>`);
    expect(regionOf(other, model).columns).toEqual(regionOf(other, defaultModel()).columns);
  });

  test("is taken by a schema's key of its name", () => {
    const schema = { type: 'object', properties: { Farm: { type: 'string' } } };
    expect(regionOf(SECOND, model, { schema }).records.map(({ data }) => data.Farm)).toEqual(later(FARMS));
  });

  test('stays when the model is adapted again, until its key is taught anew', () => {
    const again = (fields) => learnt([example(FIRST, { fields }, model)], model);
    expect(column('farm', SECOND, again({ class: ['Grade A'] }))).toEqual(later(FARMS));
    expect(column('farm', SECOND, again({ farm: ['Grade A'] }))[0]).toBe('Grade C');
  });

  test('is part of the revision, and a file that spoils it is refused', () => {
    const file = formatModel({ revision: model.revision, parts: model.own });
    expect(() => parseModel(file.replace('"key":"farm"', '"key":"barn"'))).toThrow('does not match');
    expect(() => parseModel(file.replace('"key":"farm"', '"key":7'))).toThrow(
      '"taught.templates" is missing or malformed',
    );
  });
});

test.each([
  ['text in another case and spacing', 'location', ' uji  HILLS', 'Honyama'],
  ['full-width letters', 'location', 'Ｙａｍｅ', 'Honyama'],
  ['a name in a sentence', 'author', 'Ben Sato', 'Fumi Oda'],
  ['a piece of a title', 'brand', 'Hills', 'Honyama'],
  ['the second date of a line', 'date', '2 June 2025', { iso: '2025-06-06', text: '6 June 2025' }],
  ['an amount as a number', 'price', 6.25, { amount: 10.25, currency: 'EUR', text: '10,25 €' }],
  ['an address as it is written', 'url', 'sheets/1.pdf', `${URL}sheets/5.pdf`],
  ['an absolute address', 'url', `${URL}sheets/1.pdf`, `${URL}sheets/5.pdf`],
])('%s teaches a typed field', (_, key, value, expected) => {
  const region = regionOf(SECOND, taught({ [key]: [value] }));
  expect(region.records[0][key]).toEqual(expected);
  expect(region.sources[key].column).toBe(key);
});

test('of two values in the same markup, a field is known by its wording where the other is missing', () => {
  const facts =
    (...items) =>
    (i) => ({ note: `<p>${items.map((unit) => `<span>${i + 2} ${unit}</span>`).join(' · ')}</p>` });
  const model = taught({ weight: ['3 grams'], cups: ['3 cups'] }, shop([0, 1, 2, 3, 4], facts('grams', 'cups')));
  expect(regionOf(shop(LATER, facts('cups')), model).records[0].fields).toMatchObject({ weight: null, cups: '7 cups' });
});

test('a field that agrees with a column in its only record does not take the rest of that column', () => {
  const lot = (name) => ({ farm: `<i data-lot="${name}"></i>` });
  const model = taught(
    { lot: ['Yame'] },
    shop([0, 1, 2, 3, 4], (i) => lot(FARMS[i])),
  );
  const second = shop(LATER, (i) => (i === 5 ? lot('Grade C') : { farm: '' }));
  expect(column('lot', second, model)).toEqual(['Grade C', null, null, null, null]);
});

test('a line beside a block is found where that block is missing', () => {
  const about = (i, more) => ({ farm: `<div class="about">From <b>${FARMS[i]}</b> in spring${more}</div>` });
  const first = shop([0, 1, 2, 3, 4], (i) => about(i, `<div class="lot">Lot ${i}</div>`));
  const model = taught({ story: ['From Yame in spring'] }, first);
  const second = shop(LATER, (i) => about(i, ''));
  expect(column('story', second, model)).toEqual(later(FARMS).map((farm) => `From ${farm} in spring`));
});

test('the first of several names is also found where it stands alone', () => {
  const names = (i) => [GROWERS[i], ...(i % 2 ? [] : [GROWERS[9 - i]])];
  const linked = (name) => `<a class="grower" href="/by/${name.length}"><span>${name}</span></a>`;
  const growers = (i) => ({ note: `<p>Grown by <span class="growers">${names(i).map(linked).join(', ')}</span></p>` });
  const model = taught({ lead: [GROWERS[0]] }, shop([0, 1, 2, 3, 4], growers));
  expect(column('lead', shop(LATER, growers), model)).toEqual(later(GROWERS));
});

describe('in a list that goes on with records of another template', () => {
  const pick = (i) =>
    `<li class="pick"><img src="/s/${i}.jpg"><h3 class="name"><a class="go" href="/p/${i}">${TEAS[i]} in a gift tin</a></h3>
    <span class="size">${i + 1}00 g</span> <b class="cost">$${i + 20}.50</b></li>`;
  const joined = site('Green teas', `<ul class="teas">${tea(0)}${tea(1)}${LATER.map(pick).join('')}</ul>`);

  test('a field is found', () => {
    expect(column('farm', joined, taught({ farm: ['Yame'] }))).toEqual([FARMS[0], FARMS[1], ...Array(5).fill(null)]);
  });

  test('a field is taught for its own', () => {
    expect(column('farm', SECOND, taught({ farm: ['Yame'] }, joined))).toEqual(later(FARMS));
  });

  test('a field that both have is taught for the first', () => {
    const priced = LATER.map((i) => pick(i).replace('"cost"', '"price"'));
    const html = site(
      'Green teas',
      `<div class="all"><ul class="teas">${tea(0)}${tea(1)}${tea(2)}</ul><ul class="picks">${priced.join('')}</ul></div>`,
    );
    const model = learnt([example(html, { records: '.all li', fields: { cost: ['$11.50'] } })]);
    expect(column('cost', SECOND, model)).toEqual(LATER.map((i) => `$${i + 10}.50`));
  });
});

test('a value that two columns hold is warned of, until a second one settles it', () => {
  const html = shop([0, 1, 2, 3, 4], (i) => ({ note: `<div class="packer">${FARMS[i + 1]}</div>` }));
  const codes = (farm) => example(html, { fields: { farm } }).taught.warnings.map(({ code }) => code);
  expect([codes(['Yame']), codes(['Yame', 'Uji Hills'])]).toEqual([['ambiguous-value'], []]);
});

test('a column that had the key moves aside', () => {
  const { fields } = regionOf(SECOND, taught({ grade: ['Yame'] })).records[0];
  expect(fields).toMatchObject({ grade: 'Honyama', grade_2: 'Grade C' });
});

test('with no value, the template has no such field', () => {
  expect(typed('price', SECOND, taught({ price: [] }))).toEqual(LATER.map(() => null));
});

describe('in a table without classes', () => {
  const COLUMNS = { Tea: TEAS, Grower: GROWERS, Farm: FARMS, Lot: TEAS.map((_, i) => `L-${i}`) };
  const table = (indexes, headers) => {
    const row = (tag, cell) => `<tr>${headers.map((header) => `<${tag}>${cell(header)}</${tag}>`).join('')}</tr>`;
    const rows = indexes.map((i) =>
      row('td', (header) => (header === 'Tea' ? `<a href="/p/${i}">${TEAS[i]}</a>` : COLUMNS[header][i])),
    );
    return site('Lots', `<table>${row('th', (header) => header)}${rows.join('')}</table>`);
  };
  const model = taught({ estate: ['Yame'] }, table([0, 1, 2, 3, 4], Object.keys(COLUMNS)));

  test('a field follows its header', () => {
    expect(column('estate', table(LATER, ['Tea', 'Farm', 'Lot']), model)).toEqual(later(FARMS));
    expect(column('estate', table(LATER, ['Tea', 'Grower', 'Lot']), model)).toEqual(LATER.map(() => null));
  });

  test('a value is found far down a long list', () => {
    const rows = times(300, (i) => `<tr><td>${TEAS[i % 10]} ${i}</td><td>Lot ${1000 + i}</td></tr>`);
    const html = site('Lots', `<table>${rows}</table>`);
    expect(column('lot', html, taught({ lot: ['Lot 1298'] }, html)).slice(0, 2)).toEqual(['Lot 1000', 'Lot 1001']);
  });
});

test.each([[['Guide 2']], [['Guide 1', 'Guide 3']]])('%j alone makes the records the list that holds them', (name) => {
  const page = (from) => {
    const guides = times(4, (i) => `<li><a href="/g/${from + i}">Guide ${from + i}</a></li>`);
    return FIRST.replace('</main>', `<aside><ul class="guides">${guides}</ul></aside></main>`);
  };
  expect(column('name', page(5), taught({ name }, page(0)))).toEqual(['Guide 5', 'Guide 6', 'Guide 7', 'Guide 8']);
});

test.each([
  [{ fields: { farm: ['Darjeeling'] } }, 'No list in the page\'s markup holds "Darjeeling"'],
  [{ records: '.tea', fields: { farm: ['Yame', 'Green teas'] } }, 'No record holds "Green teas", the value of "farm"'],
  [{ regions: [], fields: { farm: ['Yame'] } }, 'No record holds "Yame"'],
])('%j is refused', (spec, message) => {
  expect(() => example(FIRST, spec)).toThrow(message);
});

describe('an answer that is sent back', () => {
  const sentBack = (correct, html = FIRST) => {
    const options = { model: defaultModel(), url: URL, now: '2026-01-01T00:00:00Z', currency: 'CAD' };
    const { regions } = structuredClone(extractChecked(html, options));
    correct(regions[0].records);
    return example(html, { regions });
  };

  test('teaches no field where none was corrected, though rows were dropped', () => {
    expect(sentBack(() => {}).taught).toEqual({ columns: [], values: {}, warnings: [] });
    expect(sentBack((records) => records.splice(1, 2)).taught.values).toEqual({});
  });

  test("takes no link for a correction where the example lacks the page's address", () => {
    const html = shop([0, 1, 2, 3, 4]).replaceAll('<img', '<a href="/wishlist">♡</a><img');
    expect(sentBack(() => {}, html).taught).toEqual({ columns: [], values: {}, warnings: [] });
  });

  test('teaches what was corrected in one record', () => {
    const model = learnt([
      sentBack((records) => {
        records[1].title = 'Yame';
        records[2].price.amount = records[2].price.amount === 7.25 ? 12.5 : 7.25;
        records[3].fields.grower = 'Dan Abe';
      }),
    ]);
    const [record] = regionOf(SECOND, model).records;
    const other = typed('price', SECOND, defaultModel())[0].amount === 10.25 ? 15.5 : 10.25;
    expect([record.title, record.price.amount, record.fields.grower]).toEqual(['Honyama', other, 'Fumi Oda']);
  });

  test('keeps the other records as they were where an odd one was corrected', () => {
    const odd = (at) => (i) =>
      i === at ? { title: `<h3>Offer</h3><div class="pick">${TEAS[i]} of the week</div>` } : {};
    const correct = (records) => Object.assign(records[2], { title: 'Gyokuro of the week' });
    const model = learnt([sentBack(correct, shop([0, 1, 2, 3, 4], odd(2)))]);
    expect(typed('title', shop(LATER, odd(5)), model).slice(0, 2)).toEqual([
      'Kukicha of the week',
      'Genmaicha of the first flush',
    ]);
  });

  test('teaches that a field which was emptied everywhere is none', () => {
    const model = learnt([sentBack((records) => records.map((record) => Object.assign(record, { price: null })))]);
    expect(typed('price', SECOND, model)).toEqual(LATER.map(() => null));
  });

  test('says so where a correction is not in its record', () => {
    const { warnings, columns } = sentBack((records) => Object.assign(records[0], { title: 'Yame', date: [7] })).taught;
    expect([warnings.map(({ message }) => message), columns]).toEqual([
      ['No record holds "Yame", the value of "title". That value was not learnt.'],
      [],
    ]);
  });
});
