import { children } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { visibleText } from '../../../src/core/dom/text.ts';

test.each([
  ['no gap inside a word', 'Sen<b>ch</b>a', 'Sencha'],
  ['a line break between blocks', '<h2>Sencha</h2> <p>Green</p>tea<br>bags', 'Sencha\nGreen\ntea\nbags'],
  ['a space between cells', '<table><tr><td>a<td>b<tr><td>c</table>', 'a b\nc'],
  ['one space for any white space', '  a \n\t b&nbsp;c <i> d </i> ', 'a b c d'],
  ['no script, style or comment', 'a<script>x()</script><style>p{}</style><!-- c -->b', 'ab'],
  ['no fallback content or drawing', '<p>a <noscript>x</noscript><svg><title>y</title></svg>b', 'a b'],
  ['a space between two links', '<a>Ann</a><a>Bob</a>', 'Ann Bob'],
  ['a space between two links with markup inside', '<a><b>Ann</b></a><a><b>Bob</b></a>', 'Ann Bob'],
  ['no gap before a link that ends a word', 'un<a>linked</a>', 'unlinked'],
  ['decoded entities', 'Tom &amp; Jo &euro;5', 'Tom & Jo €5'],
  ['nothing for empty elements', '<p></p><img alt="tea">', ''],
])('%s', (_case, source, expected) => {
  const page = parsePage(source);
  expect(visibleText(page, [page.name.indexOf('body')])).toBe(expected);
});

test('the nodes of one record join as on the page, and stand apart when something is left out between them', () => {
  const page = parsePage('<b>Sen</b><i>cha</i><u>tea</u>');
  const [first, second, third] = children(page, page.name.indexOf('body'));
  expect(visibleText(page, [first, second])).toBe('Sencha');
  expect(visibleText(page, [first, third])).toBe('Sen tea');
});
