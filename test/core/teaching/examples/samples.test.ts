import { expectBadExample, recordTexts } from '../../../support/examples.ts';

const TEAS = ['Sencha', 'Bancha', 'Matcha', 'Hojicha', 'Kukicha'];
const each = (write, teas = TEAS) => teas.map(write).join('');
const link = (tea) => `<a href="/${tea}">${tea}</a>`;
const card = (tea) => `<div class="card"><h3>${link(tea)}</h3><span class="price">$5</span></div>`;
const page = (main) => `<div class="top"><h1>Shop</h1></div><div>${main}</div><footer>Since 1921</footer>`;
const priced = TEAS.map((tea) => `${tea} $5`);
const rows = (write) => [TEAS.slice(0, 2), TEAS.slice(2, 4), TEAS.slice(4)].map(write).join('');

const LAYOUTS = {
  'a flat list with an advert': [
    `${each(card, TEAS.slice(0, 3))}<p class="ad">Sale!</p>${each(card, TEAS.slice(3))}`,
    priced,
  ],
  'a table with a header row': [
    `<table><tr><th>Tea<th>Price${each((tea) => `<tr><td>${link(tea)}<td>$5`)}</table>`,
    priced,
  ],
  'a grid with a lone last cell': [rows((teas) => `<div class="row">${each(card, teas)}</div>`), priced],
  'lists under headings': [
    rows((teas, i) => `<section><h2>${i}</h2><ul>${each((tea) => `<li>${link(tea)} $5`, teas)}</ul></section>`),
    priced,
  ],
  'terms and definitions': [`<dl>${each((tea) => `<dt>${link(tea)}<dd>$5`)}</dl>`, priced],
  'rows that take turns': [
    `<table>${each((tea) => `<tr><td>${link(tea)}<tr><td>$5`)}<tr><td><a href="?p=2">2</a> <a href="?p=3">3</a></table>`,
    priced,
  ],
  'loose text that starts before its sample': [
    each((tea) => `<b>No.</b><br>${link(tea)}<br>$5<br><small>in stock</small><hr>`),
    TEAS.map((tea) => `No. ${tea} $5 in stock`),
  ],
  'cards whose names stand in a longer menu too': [
    `<nav><ul>${each((tea) => `<li>${link(tea)}`, [...TEAS, 'Pots', 'Cups', 'Gifts'])}</ul></nav><div>${each(card)}</div>`,
    priced,
  ],
};

describe.each(Object.entries(LAYOUTS))('%s', (_layout, [main, texts]) => {
  test.each([[['Sencha', 'Bancha']], [['Hojicha', 'Bancha']], [['Sencha', 'Kukicha', 'Matcha']]])(
    'from %j',
    (samples) => {
      expect(recordTexts(page(main), { samples })).toEqual([texts]);
    },
  );
});

test('intertwined records are assembled', () => {
  const band = (teas) =>
    `<tr>${each((tea) => `<td><a href="/${tea}"><img src="${tea}.jpg"></a>`, teas)}<tr>${each((tea) => `<td>${link(tea)}`, teas)}<tr>${each(() => '<td>$5', teas)}`;
  const html = page(`<table>${band(TEAS.slice(0, 2))}${band(TEAS.slice(2, 4))}</table>`);
  expect(recordTexts(html, { samples: ['Sencha', 'Bancha'] })).toEqual([priced.slice(0, 4)]);
  expect(recordTexts(html, { samples: ['Sencha', 'Hojicha'] })).toEqual([priced.slice(0, 4)]);
});

test('samples may come from different parts of their records', () => {
  const html = page(`<dl>${each((tea, i) => `<dt>${link(tea)}<dd>Lot ${i}`)}</dl>`);
  expect(recordTexts(html, { samples: ['Bancha', 'Lot 3'] })).toEqual([TEAS.map((tea, i) => `${tea} Lot ${i}`)]);
});

test('a sidebar list is taken without the box beside it', () => {
  const box = (name, teas) =>
    `<div class="${name}"><h4>${name}</h4><ul>${each((tea) => `<li>${link(tea)}`, teas)}</ul></div>`;
  const html = page(`<aside>${box('popular', TEAS.slice(0, 3))}${box('archive', ['May', 'June'])}</aside>`);
  expect(recordTexts(html, { samples: ['Sencha', 'Matcha'] })).toEqual([TEAS.slice(0, 3)]);
});

test('a further sample adds a record that is unlike the rest', () => {
  const html = page(
    `<div class="lead"><h2>${link('Gyokuro')}</h2><p>$9</p></div><div class="rest">${each(card)}</div>`,
  );
  expect(recordTexts(html, { samples: ['Sencha', 'Matcha'] })).toEqual([priced]);
  expect(recordTexts(html, { samples: ['Sencha', 'Matcha', 'Gyokuro'] })).toEqual([['Gyokuro $9', ...priced]]);
});

test.each([[['  ann’s   TEA – green ', 'CAFÉ'.normalize('NFD')]], [['green $5', 'é $5']], [['$5', '$5']]])(
  '%j is found as a reader would find it',
  (samples) => {
    const html = page(
      each(card, ["Ann's&nbsp;<b>t</b>ea - green", 'Café', 'Mate']).replace(/href="[^"]*"/g, 'href="/"'),
    );
    expect(recordTexts(html, { samples })).toEqual([["Ann's tea - green $5", 'Café $5', 'Mate $5']]);
  },
);

test.each([
  [['Sencha'], 'two or more records'],
  [['Sencha', 'Oolong'], 'The sample "Oolong" is not on the page'],
  [['Sencha', ' '], 'is not on the page'],
  [['Sencha', 'Senc'], 'has no record of its own'],
  [['Sencha', 'Since 1921'], 'has no record of its own'],
  [['Sencha', 'Bancha', 'Since 1921'], 'The sample "Since 1921" has no record of its own'],
])('%j is refused', (samples, cause) => expectBadExample(page(each(card)), { samples }, cause));
