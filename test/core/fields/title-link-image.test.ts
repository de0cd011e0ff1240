import { sourceOf } from '../../../src/core/extract.ts';
import { assignmentOf, textCandidates } from '../../../src/core/fields/candidates/candidate.ts';
import { titleIn } from '../../../src/core/fields/values/texts.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { each, first, five, list } from './rows.ts';

const R = '<a href="/p#">Tea #</a> <b>$#.50</b>';
const GIF = 'data:image/gif;base64,R0lGODlhAQABAAAAACw=';

describe('title', () => {
  test.each([
    ['a link', R],
    ['a heading under a brand', '<p class="brand"><a href="/b#">Maker #</a></p><h3>Tea #</h3><b>$#</b>'],
    ['a link after a category', '<a href="/news">News</a> <a href="/p#">Tea #</a>'],
    ['a link after a rank and a date', '<span>#.</span> <time># May 2024</time> <a href="/p#">Tea #</a>'],
    [
      'a heading above a long linked summary',
      '<a href="/p#"><h3>Tea #</h3><p>Picked in week # of spring, and steamed on the day that it is picked.</p></a>',
    ],
    ['a name before a job title', '<p class="name">Tea #</p><p class="title">Head of blending, floor #</p>'],
    [
      'a bold line',
      '<b>Tea #</b><br>Picked in week # of spring, and steamed on the day that it is picked, then rolled and dried for an hour or more.',
    ],
    ['a link beside a hidden hint', '<a href="/p#">Tea #<span class="sr-only"> (opens in a new tab)</span></a>'],
    ['a heading with a badge', '<h3><span class="badge">New</span> <a href="/p#">Tea #</a></h3>'],
    ['a link that is only labelled', '<a href="/p#" aria-label="Tea #"><img src="/#.jpg"></a>'],
    ['a name after an e-mail address', '<a href="mailto:x">ann.lee#@college.test</a> <span>Tea #</span>'],
    ['a name before an invitation', '<b>Tea #</b><br><a href="/p#">Click here for details on item #</a>'],
    ['a link that leads on to its summary', '<h3><a href="/p#">Tea #:</a></h3>'],
    ['a heading over a lesser one', '<h2>Tea #</h2><h3 class="title">Head of blending, floor #</h3>'],
    ['a linked heading under a greater one', '<h2>Province no. #</h2><h3><a href="/p#">Tea #</a></h3>'],
    [
      'a labelled name in a card that is one link',
      '<a href="/p#">Acme - Tea #. Colour green. Low stock. On sale for $#.00. Was $9.00. Rated 4.# out of 5 stars by our many buyers</a>' +
        '<a href="/p#"><dl><dt>Brand name</dt><dd>Acme</dd><dt>Product name</dt><dd>Tea #</dd></dl></a>',
    ],
    ['a picture alone', '<a href="/p#"><img src="/#.jpg" alt="Tea #"></a>'],
  ])('of %s', (_, item) => {
    expect(first('title', five(item))).toBe('Tea 1');
  });

  test.each([
    '<a href="/n#" title="Notice # on water rates">Notice # on…</a>',
    '<a href="/n#"><img src="/#.jpg" alt="Notice # on water rates"></a> <a href="/n#">Notice # on wa...</a>',
  ])('a shortened one is given in full: %s', (item) => {
    expect(first('title', five(item))).toBe('Notice 1 on water rates');
  });

  test('a plain name comes before its plain summary', () => {
    const html = five('<p>Sencha, tin no. #</p><p>A fine tea from the hills, picked in week # of spring</p>');
    expect(first('title', html)).toBe('Sencha, tin no. 1');
  });

  test('a line of place and date is not the title, even if every heading is the same', () => {
    const html = five('<b>Leeds, West Yorkshire - May #, 2024</b><h3>Kettle repair at home</h3>');
    expect(first('title', html)).toBe('Kettle repair at home');
  });

  test('a tooltip that says something else is not the title', () => {
    expect(first('title', five('<a href="/n#" title="Open in a new window">Notice # on…</a>'))).toBe('Notice 1 on…');
  });

  test('takes in an unnamed first part of its link', () => {
    const item = '<a href="/p#"><span class="x">Maker#</span><span class="y">Trail Tent for # people</span></a>';
    expect(first('title', five(item))).toBe('Maker1 Trail Tent for 1 people');
  });

  test.each([
    ['<a href="/p/elios#-sun-hoops-#"><h2>Elios#</h2><h3>Sun Hoops #</h3></a>', 'Elios1 Sun Hoops 1'],
    ['<a href="/acme_kettle_#-77.php"><b>Acme<br>Kettle #</b></a>', 'Acme Kettle 1'],
    [
      '<a href="acme_kettle_#.htm"><p><span class="maker">Acme</span> <span class="name">Kettle #</span></p><p>Steel</p></a>',
      'Acme Kettle 1',
    ],
    ['<a href="/kettle-no-#"><b>New<br>Kettle no. #</b></a>', 'Kettle no. 1'],
    ['<span class="name"><b>#LEE,</b> Ann #</span>', '1LEE, Ann 1'],
    ['<h3><a href="/o#">own#</a> / <a class="strong" href="/o#/p">long-project#</a></h3>', 'own1 / long-project1'],
  ])('takes in what shares its line: %s', (item, title) => {
    expect(first('title', five(item))).toBe(title);
  });
});

describe('url', () => {
  test('resolves against the address, or the base', () => {
    const html = five('<a href="p#">Tea #</a> <b>$#.50</b>');
    expect([first('url', html), first('url', `<base href="/">${html}`)]).toEqual([
      'http://shop.test/a/p1',
      'http://shop.test/p1',
    ]);
  });

  test('without an address, against the one that the page declares', () => {
    const canonical = '<link rel="canonical" href="https://tea.test/all">';
    expect([canonical, ''].map((head) => first('url', head + five(R), { url: undefined }))).toEqual([
      'https://tea.test/p1',
      null,
    ]);
  });

  test.each([
    'javascript:go(#)',
    ' JaVaScRiPt:go(#)',
    'java\tscript:go(#)',
    'data:text/html,#',
    'mailto:a#@b.test',
    'ftp://b.test/#',
    'http://[#',
  ])('is never %s', (href) => {
    expect(first('url', five(`<a href="${href}">Tea #</a>`))).toBeNull();
  });

  test('of a title that is no link is the record’s own link', () => {
    const item = '<a href="/green">Green</a><h3>Tea #</h3><a href="/cart?add=#">Buy</a> <a href="/p#">More</a>';
    expect(first('url', five(item))).toBe('http://shop.test/p1');
  });

  test('of a card that is a link', () => {
    const html = '<a href="/p1"><h3>Sencha</h3></a><a href="/p2"><h3>Assam</h3></a>';
    expect(each('url', html, { records: 'a' })).toEqual(['http://shop.test/p1', 'http://shop.test/p2']);
  });
});

describe('image', () => {
  test.each([
    '<img src="/#.jpg">',
    `<img src="${GIF}" data-src="/#.jpg">`,
    '<img src="/img/loading.svg" data-lazy-src="/#.jpg">',
    `<img src="${GIF}" srcset="/s#.jpg 200w, /#.jpg 800w">`,
    `<img src="${GIF}" data-srcset="/s#.jpg 1x,/#.jpg 2x">`,
    `<picture><source srcset="/#.jpg"><img src="${GIF}"></picture>`,
    `<img src="${GIF}"><noscript><img src="/#.jpg"></noscript>`,
    `<div style="background-image: url('/#.jpg')"></div>`,
    '<img src="/icons/heart.png"><img src="/new.png" width="16"><img src="/#.jpg">',
    '<img src="/sticker.png"><img src="/#.jpg">',
  ])('%s', (picture) => {
    expect(first('image', five(picture + R))).toBe('http://shop.test/1.jpg');
  });

  test.each(['google-pixel-#.jpg', 'blank-notebook-#.jpg', 'loading-ramp-#.png', 'star-wars-#.png', 'pixel-#.jpg'])(
    '%s is no stand-in',
    (file) => {
      expect(first('image', five(`<img src="/${file}">${R}`))).toBe(`http://shop.test/${file.replace('#', '1')}`);
    },
  );

  test('a stand-in alone is no picture, and a long name is no stand-in', () => {
    expect(first('image', five(`<img src="${GIF}"><img src="/blank.png">${R}`))).toBeNull();
    expect(first('image', five(`<img src="/sencha-tin-number-#-transparent.png">${R}`))).toBe(
      'http://shop.test/sencha-tin-number-1-transparent.png',
    );
  });
});

describe('id', () => {
  const ids = (attributes, inside = '') =>
    each(
      'id',
      `<ul>${attributes.map((own, i) => `<li ${own}><a href="/p${i}">Tea ${i}</a>${inside.replace('#', i)}</li>`).join('')}</ul>`,
    );

  test('is the page’s own key', () => {
    expect(ids(['data-sku="A7"', 'data-sku="B2"'])).toEqual(['A7', 'B2']);
    expect(ids(['id="sku-104"', 'id="sku-105"'])).toEqual(['sku-104', 'sku-105']);
    expect(ids(['class="post-471"', 'class="post-92"'])).toEqual(['post-471', 'post-92']);
    expect(ids(['', ''], '<p>SKU: T-#</p>')).toEqual(['T-0', 'T-1']);
  });

  test.each([
    ['id="row-1"', 'id="row-2"'],
    ['id="section-3"', 'id="section-5"'],
    ['id="ember412"', 'id="ember977"'],
    ['data-id="7"', 'data-id="7"'],
  ])('is not %s', (...attributes) => {
    expect(ids(attributes)).toEqual([null, null]);
  });
});

describe('group', () => {
  test.each([
    '14 answers',
    'Items 1 - 5 of 60',
    '67 matches for tea',
    '67 Treffer',
    '1 - 5 von 60',
    '{{ error.message }}',
  ])('is not %s', (heading) => {
    expect(first('group', `<h2>${heading}</h2>${five(R)}`)).toBeNull();
  });

  test.each(['2024 records', 'Issues 1-3 / 2025'])('may be %s', (heading) => {
    expect(first('group', `<h2>${heading}</h2>${five(R)}`)).toBe(heading);
  });

  test('is the heading that a record stands under', () => {
    const html = '<h1>Teas</h1><div><h2>Green</h2><p>Sencha</p><p>Matcha</p><h2>Black</h2><p>Assam</p></div>';
    expect(each('group', html, { records: 'p', notes: 'h2' })).toEqual(['Green', 'Green', 'Black']);
  });

  test('may stand above the list, but is never the page’s own', () => {
    expect(['h2', 'h1'].map((tag) => first('group', `<${tag}>Green</${tag}>${list('Sencha', 'Matcha')}`))).toEqual([
      'Green',
      null,
    ]);
  });
});

test.each([
  '<a class="share" href="https://social.test/send?item=#">Share</a>',
  '<a href="/bookmark/#"><svg></svg></a>',
  '<a href="/liste?add=#" title="Merken"><i class="icon"></i></a>',
])("the url is the record's own, and not %s", (button) => {
  expect(first('url', five(`${button}<h3>Tea #</h3><p>$#.50</p><a href="/p#">Details</a>`))).toBe(
    'http://shop.test/p1',
  );
  expect(first('url', five(`${button}${R}`))).toBe('http://shop.test/p1');
  expect(first('url', five(`${button}<h3>Tea #</h3><p>$#.50</p>`))).toBe(null);
});

test.each(['Item&#35; <span>CK-41#</span>', 'Art.-Nr. CK-41#', '<b>SKU</b> CK-41#', '<span class="sku">CK-41#</span>'])(
  "the id is the article number in %s, and not an element's",
  (markup) => {
    expect(first('id', five(`<div id="post-770#">${R}<p>${markup}</p></div>`))).toBe('CK-411');
  },
);

test('a title that stands twice in its link, for two screens, is read once', () => {
  const html = five('<a href="/p#"><span class="short">Tea #</span><span class="long">Tea #</span></a> <b>$#</b>');
  const table = sourceOf(html, { model: defaultModel() }).regions[0].readTable();
  const wrapper = textCandidates(assignmentOf(table)).find(({ origin }) => origin === 'wrapper');
  expect(titleIn(table, wrapper.at(0), 'wrapper')).toBe('Tea 1');
});
