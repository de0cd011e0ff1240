import { load } from 'cheerio';
import { parsePage } from '../../src/core/dom/parse.ts';
import { selectorOf } from '../../src/core/selector/selector.ts';
import { list, region } from './fields/rows.ts';

// `answer` checks that each selector matches exactly the records.
describe('selector', () => {
  const cards = (classes) => classes.map((name) => `<li class="${name}"><a href="/p">Tea</a></li>`).join('');

  test.each([
    ['a list and its items', `<ul class="grid">${cards(['card', 'card'])}</ul>`, 'li', 'ul.grid > li.card'],
    ['no generated class', `<ul id="teas">${cards(['css-1x9z tile', 'css-1x9z tile'])}</ul>`, 'li', '#teas > li.tile'],
    [
      'no advert',
      `<ul class="grid">${cards(['card', 'card ad', 'card'])}</ul>`,
      'li:not(.ad)',
      'ul.grid > li.card:not(.ad)',
    ],
    [
      'no second list',
      `<main><ul>${cards(['', ''])}</ul></main><nav><ul>${cards([''])}</ul></nav>`,
      'main li',
      'main ul > li',
    ],
    [
      'no header row',
      '<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>c<td>d</table>',
      'tr:has(td)',
      'tbody > tr:has(> td)',
    ],
    ['no class that needs escaping', `<ul>${cards(['md:w-1/2', 'md:w-1/2'])}</ul>`, 'li', 'ul > li'],
  ])('%s', (_, html, records, selector) => {
    expect(region(html, { records }).selector).toBe(selector);
  });

  test('goes by place among lists that look the same', () => {
    expect(region(list('a', 'b') + list('c', 'd'), { records: 'ul + ul > li' }).selector).toBe('ul:nth-child(2) > li');
  });

  test('goes no further up than it must', () => {
    const nested = (inner) => `<div><div><div>${inner}</div></div></div>`;
    const html = nested(`<section>${list('a', 'b')}</section><section>${list('c', 'd')}</section>`);
    expect(region(html, { records: 'section + section li' }).selector).toBe('section:nth-child(2) > ul > li');
  });

  test('is null for records of several nodes', () => {
    expect(region('<dl><dt>a<dd>b<dt>c<dd>d</dl>', { records: 'dl > *', span: 2 }).selector).toBeNull();
  });
});

describe('the selector of records that were moved into place', () => {
  const teas = '<li class="tea">Sencha</li>'.repeat(3);
  const selectorIn = (html) => {
    const page = parsePage(html);
    return selectorOf(page, { records: page.name.flatMap((name, node) => (name === 'li' ? { nodes: [node] } : [])) });
  };

  test('is null in a shadow root', () => {
    expect(selectorIn(`<tea-list><template shadowrootmode="open"><ul>${teas}</ul></template></tea-list>`)).toBeNull();
  });

  test('matches a streamed list where it was served', () => {
    const html = `<ul id="teas"><template id="B:1"></template></ul><div hidden id="S:1">${teas}</div><script>$RC("B:1","S:1")</script>`;
    expect(load(html)(selectorIn(html))).toHaveLength(3);
  });
});
