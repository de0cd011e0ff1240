import { extract } from '../../../src/core/extract.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { ADDRESS, five, TEAS } from '../fields/rows.ts';

describe('noscript', () => {
  const inNoscript = `<div id="app"></div><script src="/app.js"></script><noscript>${TEAS}<a href="?page=2">Next</a></noscript>`;
  const run = (html) => extract(html, { model: defaultModel(), method: 'clue', url: ADDRESS });

  test('records in it are found, and their paths name it', () => {
    const { regions, warnings, nextPage } = run(inNoscript);
    expect([warnings, nextPage, regions[0].selector]).toEqual([[], `${ADDRESS}?page=2`, null]);
    expect(regions[0].records.map(({ xpaths, url }) => [xpaths, url])).toEqual(
      [1, 2, 3, 4, 5].map((n) => [['/html[1]/body[1]/noscript[1]'], `http://shop.test/p${n}`]),
    );
  });

  test('but only where the page has no others', () => {
    expect(run(five('<a href="/c#">Cup #</a> <b>$#</b>') + inNoscript).regions[0].records[0].title).toBe('Cup 1');
  });
});
