import { exampleFrom } from '../../../../src/core/teaching/examples/example-from.ts';
import { expectBadExample, recordTexts } from '../../../support/examples.ts';

const PAGE = `<h1>Teas</h1>
<ul class="grid"><li class="card">Sencha <b>7</b><li class="card"> <li class="card" data-Sale>Bancha <b>5</b></ul>
<TABLE id="pots"><TR><TD>Kyusu<TD>30<TR><TD>Tetsubin<TD>90</TABLE><noscript><p>Enable scripts</noscript>`;
const record = (...xpaths) => ({ xpaths: xpaths.map((path) => `/html[1]/body[1]/${path}`) });

describe('selectors', () => {
  test.each([
    ['ul.grid > li.card', [['Sencha 7', 'Bancha 5']]],
    ['html > body LI:has(b)', [['Sencha 7', 'Bancha 5']]],
    ['#pots > tbody > tr:nth-child(2), [data-sale]', [['Bancha 5', 'Tetsubin 90']]],
    ['tr:contains(Kyusu) + tr', [['Tetsubin 90']]],
    ['tr:gt(0)', [['Tetsubin 90']]],
    [
      ['#pots tr', '.card'],
      [
        ['Kyusu 30', 'Tetsubin 90'],
        ['Sencha 7', 'Bancha 5'],
      ],
    ],
  ])('%j finds its records, and passes over an empty one', (records, texts) => {
    expect(recordTexts(PAGE, { records })).toEqual(texts);
  });

  test.each([
    ['.product', 'The selector ".product" matches nothing'],
    ['[constructor]', 'matches nothing'],
    ['li[', '"li[" is not a valid CSS selector'],
    ['li:unheard-of', 'is not a valid CSS selector'],
    ['noscript', 'matches only elements without text or pictures'],
    ['li, b', 'Records overlap: /html[1]/body[1]/ul[1]/li[1]/b[1] lies inside /html[1]/body[1]/ul[1]/li[1]'],
    [['li', '[data-sale]'], 'Records overlap: /html[1]/body[1]/ul[1]/li[3] is in two records'],
    ['body', 'is all that the page shows'],
    ['html', 'is all that the page shows'],
  ])('%j is refused', (records, cause) => expectBadExample(PAGE, { records }, cause));

  test('the limits on a page come first', () => {
    expect(() => exampleFrom('<div>'.repeat(100_000), { records: 'div' })).toThrow(
      expect.objectContaining({ code: 'too-complex' }),
    );
    expect(() => exampleFrom(PAGE, { records: 'li' }, { maxNodes: 10, maxDepth: 10 })).toThrow('more than 10 nodes');
  });
});

describe('regions', () => {
  test('name records of several nodes, and optional zones', () => {
    const spec = {
      regions: [{ records: [record('ul[1]/li[1]/text()[1]', 'ul[1]/li[1]/b[1]'), record('ul[1]/li[3]')] }],
      optional: ['/html[1]/body[1]/table[1]'],
    };
    expect(recordTexts(PAGE, spec)).toEqual([['Sencha 7', 'Bancha 5']]);
    const { analysis, marking } = exampleFrom(PAGE, spec);
    expect(marking.optional.map((node) => analysis.tree.page.name[node])).toEqual(['table']);
  });

  test('may be none', () => expect(recordTexts(PAGE, { regions: [] })).toEqual([]));

  test.each([
    [[record('ul[1]/li[9]')], 'The path /html[1]/body[1]/ul[1]/li[9] names no node'],
    [[record()], 'A record has no paths'],
    [[record('noscript[1]')], 'holds no text or picture'],
    [[record('ul[1]'), record('ul[1]/li[3]')], 'Records overlap'],
  ])('%j is refused', (records, cause) => expectBadExample(PAGE, { regions: [{ records }] }, cause));
});

test('two ways at once are refused', () => expectBadExample(PAGE, { records: 'li', regions: [] }, 'only one of'));
