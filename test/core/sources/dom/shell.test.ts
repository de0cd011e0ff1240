import { extractChecked } from '../../../support/extract.ts';

const links = (names) => names.split(' ').map((name) => `<li><a href="/${name}">${name}</a></li>`);
const LEGAL = 'Prices include tax. We ship to most countries, and take back what is unopened within thirty days. ';
const framed = (content, script = '<script src="/app.js"></script>') => `<title>Leaf and Kettle</title>
  <header><a href="/">Leaf and Kettle</a><p>Free delivery over $40</p>
  <nav><ul>${links('Green Black Oolong White Herbal Pots Cups Gifts About').join('')}</ul></nav></header>
  ${content}
  <footer><ul>${links('Contact Delivery Returns Privacy Terms Jobs').join('')}</ul><p>${LEGAL.repeat(9)}</p></footer>${script}`;
const codes = (html) => extractChecked(html).warnings.map(({ code }) => code);
const STORY = '<p>The first flush is picked in March, when the leaves are small and the mornings are still cold.</p>';

test.each([
  ['skeleton cards', `<main><h1>Green tea</h1>${'<div class="card skeleton"><div></div></div>'.repeat(8)}</main>`],
  ['an empty main', '<main></main>'],
  ['a heading over an empty list', '<main><h1>Green tea</h1><p>Picked in spring.</p><div id="results"></div></main>'],
  ['a mount', '<h1>Green tea</h1><div id="root"><p>One moment</p></div>'],
  ['a word of waiting', '<main><h1>Grüner Tee</h1><p>Wird geladen …</p></main>'],
  ['nothing', ''],
])('a frame round %s is a shell', (_, content) => {
  expect(codes(framed(content))).toEqual(['script-rendered']);
});

test.each([
  ['an article', `<main><h1>First flush</h1>${STORY.repeat(8)}<div id="comments"></div></main>`],
  ['a short article', `<main><article><h1>First flush</h1>${STORY}</article></main>`],
  ['an article in a wrapper named for the header', `<div class="below-header">${STORY.repeat(20)}</div>`],
  ['a search that found nothing', '<main><p>No results for “oolong”.</p><ul class="results"></ul></main>'],
])('a frame round %s is no shell', (_, content) => {
  expect(codes(framed(content))).not.toContain('script-rendered');
});

test('a page whose only scripts are data is no shell', () => {
  expect(codes(framed('<main></main>', '<script type="application/ld+json">{}</script>'))).toEqual([]);
});

test("a bare shell's footer is not its list", () => {
  const html = `<title>Kettle</title><header><nav><ul>${links('Tea Pots Cups Gifts About').join('')}</ul></nav></header>
    <div id="root"></div><script src="/app.js"></script>
    <footer><ul>${links('Delivery Returns Privacy Contact').join('')}</ul></footer>`;
  expect(extractChecked(html)).toMatchObject({ regions: [], warnings: [{ code: 'script-rendered' }] });
});
