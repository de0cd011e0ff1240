import { analyse } from '../../src/core/analysis/page-analysis.ts';
import { parsePage } from '../../src/core/dom/parse.ts';
import { visibleText } from '../../src/core/dom/text.ts';
import { listsFromNodes } from '../../src/core/teaching/examples/samples/samples.ts';
import { largerRecords, smallerRecords, toggleRecord } from '../../src/playground/correct/amend.ts';

const MENU = '<nav><ul><li><a>Home</a></li><li><a>About</a></li></ul></nav>';
const each = (names: string, markup) => [...names].map(markup).join('');
const card = (name) => `<div class="card"><h3>${name}</h3><p>${name}1</p></div>`;
const row = (name) => `<tr><td>${name}</td><td>${name}1</td></tr>`;

/** The records' texts after a click on each of these texts. */
function afterClicks(html: string, ...texts: string[]) {
  const tree = parsePage(MENU + html);
  const analysis = analyse(tree);
  const [first, second, ...more] = texts.map((text) => tree.data.findIndex((data) => data.trim() === text));
  let [records = []] = listsFromNodes(analysis, first, second);
  for (const node of more) records = toggleRecord(analysis, records, node);
  return records.map((nodes) => visibleText(tree, nodes).replace(/\s+/g, ' '));
}

const LAYOUTS = {
  'a list': `<ul>${each('abcd', (name) => `<li><a>${name}</a> <b>${name}1</b></li>`)}</ul>`,
  'cards with an advert among them': `<div>${each('ab', card)}<div><img></div>${each('cd', card)}</div>`,
  'a grid of rows': `<div><div class="row">${each('ab', card)}</div><div class="row">${each('cd', card)}</div></div>`,
  'a grid with a short last row': `<div><div>${each('abc', card)}</div><div>${card('d')}</div></div>`,
  'sections under headings': ['ab', 'cd']
    .map((names) => `<section><h2>T</h2><div>${each(names, card)}</div></section>`)
    .join(''),
  'a table with a header': `<table><tr><th>Name</th><th>Size</th></tr>${each('abcd', row)}</table>`,
  'a table of cards': `<table>${['ab', 'cd'].map((names) => `<tr>${each(names, (name) => `<td>${card(name)}</td>`)}</tr>`).join('')}</table>`,
  'terms and definitions': `<dl>${each('abcd', (name) => `<dt>${name}</dt><dd>${name}1</dd>`)}</dl>`,
  'two rows a record': `<table>${each('abcd', (name) => `<tr class="top"><td><a>${name}</a></td></tr><tr><td><i>${name}1</i></td></tr>`)}</table>`,
  'bare text': `<div><h2>T</h2>${each('abcd', (name) => `<b>${name}</b> ${name}1<br>`)}<p>More</p></div>`,
};

describe.each(Object.entries(LAYOUTS))('%s', (_name, html) => {
  test.each(['a b', 'a d', 'c1 a1', 'a c1', 'b1 a'])('from clicks on %s', (clicks) => {
    expect(afterClicks(html, ...clicks.split(' '))).toEqual(['a a1', 'b b1', 'c c1', 'd d1']);
  });

  test('a third click drops a record, and a fourth brings it back', () => {
    expect(afterClicks(html, 'a', 'b', 'c1')).toEqual(['a a1', 'b b1', 'd d1']);
    expect(afterClicks(html, 'a', 'b', 'c1', 'c')).toEqual(['a a1', 'b b1', 'c c1', 'd d1']);
  });
});

test('clicks in two rows of a grid offer its cards, and then its rows', () => {
  const tree = parsePage(MENU + LAYOUTS['a grid of rows']);
  const lists = listsFromNodes(analyse(tree), tree.data.indexOf('a'), tree.data.indexOf('d'));
  expect(lists.map((records) => records.length)).toEqual([4, 2]);
});

test('one node clicked twice makes no list', () => {
  expect(afterClicks(LAYOUTS['a list'], 'a', 'a')).toEqual([]);
});

test('a record unlike the others can be added', () => {
  const html = `<div>${card('a')}<a><i>odd</i> <i>one</i></a>${each('bcd', card)}</div>`;
  expect(afterClicks(html, 'a', 'b', 'one')).toEqual(['a a1', 'odd one', 'b b1', 'c c1', 'd d1']);
});

test('a click on an empty box adds no record', () => {
  const tree = parsePage(`<div>${card('a')}<hr>${card('b')}</div>`);
  const records = ['a', 'b'].map((name) => [tree.data.indexOf(name) - 2]);
  expect(toggleRecord(analyse(tree), records, tree.name.indexOf('hr'))).toEqual(records);
});

describe('resizing', () => {
  /** The texts of the records, which are at first the elements with this tag. */
  function resized(html: string, tag: string, resize) {
    const tree = parsePage(MENU + html);
    const records = tree.name.flatMap((name, node) => (name === tag ? [[node]] : []));
    return resize(analyse(tree), records)?.map((nodes) => visibleText(tree, nodes).replace(/\s+/g, ' '));
  }
  const WHOLE = ['a a1', 'b b1', 'c c1', 'd d1'];

  test.each([
    ['a grid of rows', 'h3'],
    ['a grid with a short last row', 'p'],
    ['a table of cards', 'h3'],
    ['a table with a header', 'td'],
    ['terms and definitions', 'dt'],
    ['two rows a record', 'tr'],
  ])('larger: %s, from each %s', (layout, tag) => {
    expect(resized(LAYOUTS[layout], tag, largerRecords)).toEqual(WHOLE);
  });

  test('larger: rows that take turns in three kinds', () => {
    const parts = (name) => `<p><a>${name}</a></p><p class="n"><b>1</b> <i>2</i></p><p class="t">more of it</p>`;
    expect(resized(each('abcd', parts), 'p', largerRecords)).toEqual(
      [...'abcd'].map((name) => `${name} 1 2 more of it`),
    );
  });

  test('smaller: from a grid’s rows to its cards', () => {
    expect(resized(LAYOUTS['a table of cards'], 'tr', smallerRecords)).toEqual(WHOLE);
  });

  test('there is an end both ways', () => {
    expect(resized(LAYOUTS['sections under headings'], 'section', largerRecords)).toBeUndefined();
    expect(resized(LAYOUTS['a grid of rows'], 'h3', smallerRecords)).toBeUndefined();
  });
});
