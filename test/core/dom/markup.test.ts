import { markup } from '../../../src/core/dom/markup.ts';
import { children } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';

test.each([
  ['closes what the source left open', '<ul><li>a<li>b', '<ul><li>a</li><li>b</li></ul>'],
  ['does not close void elements', 'a<br/><img src=x.png>', 'a<br><img src="x.png">'],
  ['escapes text and values', `<p title='"&'>1 < 2&nbsp;`, '<p title="&quot;&amp;">1 &lt; 2&nbsp;</p>'],
  ['leaves scripts and comments raw', '<script>a<b&&c</script><!--<i>-->', '<script>a<b&&c</script><!--<i>-->'],
  ['closes SVG elements', '<svg viewbox="0 0 1 1"><path/></svg>', '<svg viewBox="0 0 1 1"><path></path></svg>'],
  [
    'keeps the prefix of an SVG attribute',
    '<svg><use xlink:href=#a /></svg>',
    '<svg><use xlink:href="#a"></use></svg>',
  ],
  ['empties a template', '<template><p>a</p></template>', '<template></template>'],
])('%s', (_case, source, expected) => {
  const page = parsePage(`<body>${source}`);
  expect(markup(page, children(page, page.name.indexOf('body')))).toBe(expected);
});
