import { html, parse } from 'parse5';
import { children, ROOT } from '../../../src/core/page/page.ts';
import { parsePage } from '../../../src/core/page/parse.ts';
import { mangledHtml } from '../../support/mangled.ts';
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

test("the tree equals parse5's default tree on 3,000 mangled pages", () => {
  const random = seeded(1);
  for (let i = 0; i < 3000; i++) {
    const source = mangledHtml(random, 60);
    const expected = theirs(parse(source).childNodes.find((node) => node.nodeName === 'html'));
    expect([source, JSON.stringify(ours(parsePage(source), ROOT))]).toEqual([source, JSON.stringify(expected)]);
  }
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
