import { NONE } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { Paths } from '../../../src/core/dom/paths.ts';
import { openBrowser } from '../../support/browser.ts';
import { mangledHtml } from '../../support/mangled.ts';
import { describeWith } from '../../support/programs.ts';
import { seeded } from '../../support/random.ts';

/** No answer names a comment. */
const addressable = (page) => [...page.name.keys()].filter((node) => page.name[node] !== '#comment');

test('steps count siblings of the same name, and go by position where a name would not match', () => {
  const page = parsePage('<p></p>a<o:p></o:p><p></p><svg></svg>b');
  const paths = new Paths(page);
  expect([3, 4, 5, 6, 7, 8].map((node) => paths.of(node))).toEqual(
    ['p[1]', 'text()[1]', '*[2]', 'p[2]', '*[4]', 'text()[2]'].map((step) => `/html[1]/body[1]/${step}`),
  );
});

test('every path of 500 mangled pages resolves to its own node', () => {
  const random = seeded(2);
  for (let i = 0; i < 500; i++) {
    const page = parsePage(mangledHtml(random, 60));
    const paths = new Paths(page);
    const nodes = addressable(page).reverse();
    expect(nodes.map((node) => paths.resolve(paths.of(node)))).toEqual(nodes);
  }
});

test('a step without an index means the first', () => {
  expect(new Paths(parsePage('<p>a<p>b')).resolve('/html/body/p')).toBe(3);
});

test.each(['', 'body', '//p', '/html[2]', '/html/body/p[2]', '/html/body/p[0]', '/html/body/p[@id]', '/html/'])(
  '"%s" names no node',
  (path) => expect(new Paths(parsePage('<p>a')).resolve(path)).toBe(NONE),
);

describeWith('chromium')('document.evaluate in Chromium finds every node', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  test.each([
    ['SVG and MathML', '<a>x</a><svg><a><text>y</text></a><foreignObject><p>z</p></foreignObject></svg><math><mi>n'],
    ['prefixed and custom names', '<p>a<o:p>b</o:p><st1:city>c</st1:city><o:p></o:p><tea-card>d</tea-card><x.y>e'],
    ['text between elements', 'a<br>b &amp; c<br> <b>d</b>e</i>f'],
    ['comments', '<!-- a --><html><!-- b --><p>c<!-- d -->e<!-- f --><b>g</b></html><!-- h -->'],
    ['tables', '<table>loose<tr><td>a<td>b</tr><div>moved</div><form><tr><td><table><td>c</table></form></table>'],
    ['misnested formatting', '<b>a<p>b<i>c</b>d</i></p><a>e<div>f<a>g</div><p><font>h<p>i'],
    ['noscript and template', '<p>a</p><noscript><p>b</p></noscript><template><p>c</p></template><p>d</p>'],
    ['quirks mode', '<p>a<table><td>b</table>c'],
    ['standards mode', '<!doctype html><p>a<table><td>b</table>c'],
    ['a plain select', '<select><optgroup><option>a<option>b</select><p>c'],
    ['a long text', `<p>${'tea '.repeat(50_000)}<b>a</b>b`],
  ])('%s', async (_case, source) => {
    const page = parsePage(source);
    const paths = new Paths(page);
    const nodes = addressable(page);
    await browser.load(source);
    const found = await browser.tab.evaluate(
      (xpaths) => {
        const walker = document.createTreeWalker(document.documentElement);
        const order = [walker.currentNode];
        while (walker.nextNode()) order.push(walker.currentNode);
        return xpaths.map((xpath) => {
          const matches = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
          const match = matches.snapshotItem(0);
          return [matches.snapshotLength, order.indexOf(match), match?.localName ?? match?.data];
        });
      },
      nodes.map((node) => paths.of(node)),
    );
    expect(found).toEqual(nodes.map((node) => [1, node, page.data[node] || page.name[node]]));
  });
});
