import { extract } from '../../../../src/core/extract.ts';
import { defaultModel } from '../../../../src/engine/models.ts';

export const NAMES = [
  'Sencha Uji',
  'Gyokuro Yame',
  'Hojicha Dark Roast',
  'Genmaicha',
  'Kukicha Twig Tea',
  'Matcha Ceremony',
];
export const slug = (name) => name.toLowerCase().replaceAll(' ', '-');
export const TEAS = NAMES.map((name, i) => ({
  id: 101 + i,
  name,
  url: `/tea/${slug(name)}`,
  image: `/img/${slug(name)}.jpg`,
  price: 4.5 + i,
}));
export const MENU = 'Home Green Black Oolong White Herbal Pots Cups Gifts About'
  .split(' ')
  .map((label) => ({ label, href: `/${slug(label)}` }));

export const dataScript = (value, attributes = 'type="application/json"') =>
  `<script ${attributes}>${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
export const shell = (scripts) =>
  `<title>Leaf and Kettle</title><div id="root"></div>${scripts}<script src="/app.js"></script>`;

export const answerTo = (text, options = {}) =>
  extract(text, { model: defaultModel(), url: 'https://tea.example/green', ...options });
export const recordsIn = (text, options = {}) => answerTo(text, options).regions[0]?.records ?? [];
export const titlesIn = (text, options = {}) => recordsIn(text, options).map(({ title }) => title);
export const codesIn = (text, options = {}) => answerTo(text, options).warnings.map(({ code }) => code);
