import { parsePage } from '../../../src/core/dom/parse.ts';
import { Paths } from '../../../src/core/dom/paths.ts';
import { visibleText } from '../../../src/core/dom/text.ts';

const shown = (html, limits) => visibleText(parsePage(html, limits), [0]).replaceAll('\n', '|');
const shadow = (inside, light = '') => `<x-card><template shadowrootmode="open">${inside}</template>${light}</x-card>`;
const late = (id, content, call = `$RC("B:${id}","S:${id}")`) =>
  `<div hidden id="S:${id}">${content}</div><script>${call}</script>`;
const boundary = (id, fallback) => `<!--$?--><template id="B:${id}"></template>${fallback}<!--/$-->`;

test.each([
  ['a shadow root stands for its host’s children', shadow('<h3>Sencha</h3>', '<p>unslotted</p>'), 'Sencha'],
  ['a closed one too', '<p><template shadowrootmode="CLOSED">Sencha</template></p>', 'Sencha'],
  ['one as Chrome saves it', '<p><template shadowmode="open" shadowdelegatesfocus>Sencha</template></p>', 'Sencha'],
  ['a plain template shows nothing', '<p>a<template>b</template></p>', 'a'],
  [
    'slots take the children that name them, and else show their own',
    shadow(
      '<h3><slot name="title">Untitled</slot></h3><p><slot></slot></p><p><slot name="note">None</slot></p>',
      '£5<b slot="title">Sencha</b>',
    ),
    'Sencha|£5|None',
  ],
  [
    'a slot passes through an inner host',
    shadow(shadow('<p>From <slot></slot></p>', '<slot></slot>'), 'Uji'),
    'From Uji',
  ],
  [
    'streamed content takes its placeholder’s place',
    `<p>a <template id="B:1"></template> c</p><p>d</p>${late(1, 'b')}`,
    'a b c|d',
  ],
  [
    'and that of what showed while it loaded',
    `<div>a ${boundary(1, 'Loading <!--$-->more<!--/$-->…')} c</div>${late(1, 'b')}`,
    'a b c',
  ],
  ['content that never came leaves that', `<div>a ${boundary(1, 'Loading')}</div>`, 'a Loading'],
  [
    'content may come in parts, and hold boundaries',
    `<div>${boundary(1, '…')}</div><p>z</p>${late(1, `a <template id="P:2"></template> ${boundary(3, '…')}`)}${late(2, 'b', '$RS("S:2","P:2")')}${late(3, 'c')}`,
    'a b c|z',
  ],
  [
    'rows come in a table',
    `<table><tbody><template id="B:1"></template></table><p>z</p><table hidden><tbody id="S:1"><tr><td>a</table><script>$RC("B:1","S:1")</script>`,
    'a|z',
  ],
  [
    'moves in a circle are not made',
    late(1, 'a<template id="B:2"></template>') + late(2, 'b<template id="B:1"></template>'),
    'a|b',
  ],
])('%s', (_, html, text) => expect(shown(html)).toBe(text));

test('paths name the nodes as they were served, in both directions', () => {
  const page = parsePage(
    `<ul>${boundary(1, '<li>…</li>')}<li>a</li></ul>${late(1, '<li>b</li>')}${shadow('<p>c</p>')}`,
  );
  const paths = new Paths(page);
  const texts = ['a', 'b', 'c'].map((text) => page.data.indexOf(text));
  const expected = ['ul[1]/li[2]', 'div[1]/li[1]', 'x-card[1]/template[1]/p[1]'].map(
    (path) => `/html[1]/body[1]/${path}/text()[1]`,
  );
  expect(texts.map((node) => paths.of(node))).toEqual(expected);
  expect(expected.map((path) => paths.resolve(path))).toEqual(texts);
});

test('the limit on depth holds for the moved tree', () => {
  const chain = Array.from({ length: 30 }, (_, i) => late(i, `<b><template id="B:${i + 1}"></template></b>`)).join('');
  expect(() => shown(`<p><template id="B:0"></template></p>${chain}`, { maxNodes: 1000, maxDepth: 20 })).toThrow(
    'more than 20 deep',
  );
});
