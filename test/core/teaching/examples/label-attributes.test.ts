import { adapt } from '../../../../src/core/teaching/adapt.ts';
import { exampleFrom } from '../../../../src/core/teaching/examples/example-from.ts';
import { expectBadExample, recordTexts } from '../../../support/examples.ts';

test.each([
  [
    'a grid as the paper labels it, across the tbody that the parser inserts',
    `<table label=REGION><tr label=REGNOT><th>Teas<tr label=SUBREG><td label=REC-S><b label=RECCMP>a</b><td label=REC-S>b
     <tr label=SUBREG><td label=REC-S>c</table>`,
    [['a', 'b', 'c']],
  ],
  ['records alone', '<ul><li>Teas<li label="REC-S">a<li label=" rec_s ">b</ul>', [['a', 'b']]],
  [
    'two regions',
    '<ul label=REGION><li label=REC-S>a<li label=REC-S>b</ul><ol label=region><li label=REC-S>c<li>more</ol>',
    [['a', 'b'], ['c']],
  ],
  [
    'multi-part records, one of which has a single part',
    '<dl label=REGION><dt label=REC-B>a</dt> <!-- x --> <dd label=REC-I>1<dt label=REC-B>b<dt label=REC-B>c<dd label=REC-I>3<dd>note</dl>',
    [['a 1', 'b', 'c 3']],
  ],
  [
    'bare text, which can carry no label',
    '<div label=REGION>Found:<a label=REC-B>a</a> one <i label=REC-I>1</i><hr><a label=REC-B>b</a><br>two<p>Next</div>',
    [['a one 1', 'b two']],
  ],
  [
    'intertwined records, by their rows',
    `<table label=REGION><tr label=REC-B><td><a href=a><img src=a.jpg></a><td><a href=b><img src=b.jpg></a>
     <tr label=REC-I><td>a $1<td>b $2</table>`,
    [['a $1', 'b $2']],
  ],
  [
    "the page's own label attributes",
    '<select><optgroup label="REGION"></select><x-box label="Region">EU</x-box><p><a label=REC-S>a</a><a label=REC-S>b</a>',
    [['a', 'b']],
  ],
])('%s', (_case, html, texts) => expect(recordTexts(html)).toEqual(texts));

test.each([
  ['<div label=REGION><ul label=REGION><li label=REC-S>a</ul></div>', 'BK1: /html[1]/body[1]/div[1]/ul[1] is REGION'],
  ['<div label=OTHNOD><ul label=SUBREG><li label=REC-S>a</ul></div>', 'BK2'],
  ['<ul label=REGION><li label=REC-S><b label=REC-S>a</b></ul>', 'BK3'],
  [
    '<ul label=REGION><li label=REC-S>a</ul><p label=REC-S>b',
    'so its parent must be REGION or SUBREG, and it is OTHNOD',
  ],
  ['<ul label=REGION><li label=REC-S>a<li label=REGNOT><b label=REC-B>b</b></ul>', 'BK4'],
  ['<ul label=REGION><li label=REC-S><b label=REC-I>a</b></ul>', 'BK5'],
  ['<ul label=REGION><li label=REC-S><b label=REGNOT>a</b></ul>', 'BK6'],
  ['<ul label=REGION><li label=REC-S>a<li label=RECCMP>b</ul>', 'BK7'],
  ['<ul label=REGION><li label=REC-S>a<li label=OTHNOD>b</ul>', 'BK8'],
  ['<ul label=REGION><li label=REC-S>a<li label=REC-I>b</ul>', 'a REC-B and its REC-I stand together'],
  ['<ul label=REGION><li>a<li>b</ul>', 'a region holds a record'],
  ['<ul label=REGION><li label=REC-S><li>b</ul>', 'hold no text or picture'],
  ['<ul><li label=RECS>a<li>b</ul>', 'has the label "RECS". The labels are REGION, SUBREG'],
  ['<ul><li>a<li>b</ul>', 'Nothing says where the records are'],
])('%s is refused with "%s"', (html, cause) => expectBadExample(html, {}, cause));

test('the attributes are no feature: the model is the one that the bare page gives', () => {
  const items = (label) => ['Sencha', 'Bancha', 'Matcha'].map((tea) => `<li ${label}><a href=${tea}>${tea}</a> $5`);
  const labelled = exampleFrom(`<h1>Teas</h1><ul label=REGION>${items('label=REC-S').join('')}</ul>`, {});
  const bare = exampleFrom(`<h1>Teas</h1><ul>${items('').join('')}</ul>`, { records: 'li' });
  expect(adapt([labelled], null).revision).toBe(adapt([bare], null).revision);
});
