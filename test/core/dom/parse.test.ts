import { html, parse } from 'parse5';
import { children, ROOT } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { brokenHtml, mangledHtml } from '../../support/mangled.ts';
import { seeded } from '../../support/random.ts';

const ours = (page, node) => ({
  name: page.name[node],
  data: page.data[node],
  attributes: page.attributes[node],
  foreign: page.foreign[node] === 1,
  children: children(page, node).map((child) => ours(page, child)),
});

const theirs = (node) => ({
  name: node.nodeName,
  data: node.value ?? node.data ?? '',
  attributes: node.attrs ?? [],
  foreign: (node.namespaceURI ?? html.NS.HTML) !== html.NS.HTML,
  children: (node.childNodes ?? []).map(theirs),
});

function expectSameTree(source) {
  const root = parse(source.replace(/^\uFEFF/, '')).childNodes.find((node) => node.nodeName === 'html');
  expect([source, JSON.stringify(ours(parsePage(source), ROOT))]).toEqual([source, JSON.stringify(theirs(root))]);
}

describe("the tree equals parse5's own", () => {
  test('on 3,000 pages of misnested tags', () => {
    const random = seeded(1);
    for (let i = 0; i < 3000; i++) expectSameTree(mangledHtml(random, 60));
  });

  test('on 5,000 pages of broken syntax', () => {
    const random = seeded(3);
    for (let i = 0; i < 5000; i++) expectSameTree(brokenHtml(random, 30));
  });

  test.each([
    ['line ends', '<p title="a\r\nb\rc">a\r\n\r\rb&#13;<!--\r\n--><style>\r\n</style>'],
    ['leading newlines', '<body><pre>\r\n\na</pre><textarea>\n&lt;</textarea><pre>&#10;b</pre><pre></>\nc<pre>\0\nd'],
    ['NUL', '\0 <a\0 b\0="\0">c\0d<!--\0--><title>\0</title><svg>\0</>\0 <![CDATA[\0]]></svg><table> \0e'],
    ['references', '<a href="?a&copy=1&amp;b&lt">&copy=1 &notit; &#x1F375;&#128;&#xD800;&am</>p; &#;'],
    ['surrogates', '<a🍵 \ud83c="\udf75">🍵\ud83c<b>\udf75'],
    ['upper case', '<!DOCTYPE HTML><P CLASS=Tea É=É>a<TABLE></TABLE><STYLE>b</StYlE >c'],
    ['attributes', `<p a=1 A=2 b = '3'c="4"/d/ =e f=g/ h=><svg><g a=b/><g a="b"/><g / >i`],
    ['foreign content', '<svg viewbox=0><clippath/><![CDATA[<a>&amp;]]]><desc><![CDATA[b]]><p>c</svg><math><mi>d'],
    ['comments', '<p><!--><!---><!----><!---!>--!><!-- <!-- a -- b ---><?c?></ d><!e>f'],
    ['script escapes', '<script>a<!--<script>b</script>c--></script><script><!--><script></script>d</script/>e'],
    ['an unclosed script escape', '<script><!--<script></script></scripts></script>a<script><!--</script>b'],
    ['foster parenting', '<b><table> <tr> a b <td> c </td> </>d<i>e<tr> </table><table><col> f g'],
    ['framesets', '<p> <svg>\0</svg><frameset> a b </frameset> c d </html> e f'],
    ['a form closed early', '<form><table></form></table><div><form></div><p></form>a<form><div></form>b'],
  ])('with %s, cut off anywhere', (_case, source) => {
    for (let length = 0; length <= source.length; length++) expectSameTree(source.slice(0, length));
  });
});

test('attributes that a second body tag adds reach no other element, and no later page', () => {
  expect(parsePage('<body><p><body class=a>').attributes).toEqual([[], [], [{ name: 'class', value: 'a' }], []]);
  expect(parsePage('<body><p>').attributes).toEqual([[], [], [], []]);
});

test('nodes are numbered in document order, with their parents and subtree ends', () => {
  const page = parsePage('<p>a<b>b</b></p><!--c-->');
  expect(page.name).toEqual(['html', 'head', 'body', 'p', '#text', 'b', '#text', '#comment']);
  expect([...page.parent.subarray(0, page.size)]).toEqual([-1, 0, 0, 2, 3, 3, 5, 2]);
  expect([...page.end.subarray(0, page.size)]).toEqual([8, 2, 8, 7, 5, 7, 7, 8]);
});

test('a byte order mark is not text', () => {
  expect(parsePage('\uFEFF<title>Tea</title>').name).toEqual(['html', 'head', 'title', '#text', 'body']);
});

test.each(['', 'a', 'ab'])('line ends and NUL are mended all through a long text that starts with "%s"', (start) => {
  const { data } = parsePage(`<p>${start}${'c\r\n'.repeat(50_000)}${'d\r\0'.repeat(50_000)}`);
  expect(data[4] === `${start}${'c\n'.repeat(50_000)}${'d\n'.repeat(50_000)}`).toBe(true);
});
