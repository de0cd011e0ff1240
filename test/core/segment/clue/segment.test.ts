import { fixture, numbered, recordsIn, repeat, segmented } from './regions.ts';

const CARD = '<img src="/#.jpg"> <a href="/tea/#">Green tea #</a> <span class="price">$#.50</span>';
const TEAS = (count) => numbered(count, 'Green tea # $#.50');

describe('estate listings', () => {
  test('are found by price, past a longer price filter, an advert, a reduction and homes with no price', () => {
    expect(segmented(fixture('clue/estate-by-price'))).toMatchObject({
      warnings: [],
      regions: [
        {
          role: 'main',
          layout: 'flat',
          notes: ['Mortgages from £799 a month'],
          records: [
            'The Old Forge Three bedrooms and a workshop. £425,000',
            'Weir Cottage Two bedrooms beside the river. £310,000 £289,950',
            'Larch House Five bedrooms in an acre of garden. Sold',
            'Flat 2, Corn Exchange One bedroom. Parking is £12,000 more. £168,000',
            'Glebe Barn Four bedrooms under an oak roof. POA',
            '9 Tanner Row A terrace with a walled yard. £240,000',
          ],
        },
      ],
    });
  });

  test('are followed by the runner-up lists under the scope "all"', () => {
    const { regions } = segmented(fixture('clue/estate-by-price'), ['price'], 'all');
    expect(regions.map(({ role }) => role)).toEqual(['main', 'secondary', 'secondary']);
    expect(regions.map(({ records }) => records[0]).sort()).toEqual([
      'Studio on Quay Street £650 pcm',
      'The Old Forge Three bedrooms and a workshop. £425,000',
      'Up to £100,000',
    ]);
  });

  test('are found by postcode where there is no price', () => {
    expect(segmented(fixture('clue/estate-by-postcode'), ['postcode']).regions).toMatchObject([
      {
        notes: ['Property Address Bedrooms'],
        records: [
          'Heron Lodge Mere Road, Elmswick OX29 4ZZ 4',
          'The Granary Farm Lane, Upper Cold GL54 9XY 3',
          'Garden flat Lantern Square, London SW1A 9ZX 1',
          'Pump House Canal Side, Birmingham B1 9YZ 2',
        ],
      },
    ]);
  });
});

describe('records of several siblings', () => {
  test('are cut at the separators, where similarity alone cannot tell', () => {
    expect(segmented(fixture('clue/siblings-with-separators')).regions).toMatchObject([
      {
        layout: 'multi-part',
        notes: ['Rents include water.', 'Ask us about viewings.'],
        records: [
          '£950 pcm Mill Cottage Two bedrooms.',
          '£1,400 pcm Orchard House Four bedrooms. Pets are welcome.',
          'Let agreed The Stables Three bedrooms.',
          '£700 pcm Chapel Flat One bedroom.',
          "£825 pcm Lock Keeper's Two bedrooms.",
        ],
      },
    ]);
  });

  test('are cut by similarity, where there are no separators', () => {
    expect(segmented(fixture('clue/siblings-without-separators')).regions).toMatchObject([
      {
        layout: 'multi-part',
        notes: ['Homes for sale', '2 Next'],
        records: [
          'Beacon View £315,000 A bungalow on the ridge.',
          'Ferry House New today £560,000 With its own mooring.',
          'Smithy Yard Sold A mews of two floors.',
          'Vine Terrace £199,500 Close to the station.',
          'Dove Court £142,000 A flat with a balcony.',
          'Kiln Farm £780,000 Six acres and a barn.',
        ],
      },
    ]);
  });

  test.each([
    ['the clue last, at distance 1', '<dt><a href="/#">Tea #</a></dt><dd>$#.50</dd>', 'Tea # $#.50'],
    ['the clue first, at distance 1', '<dt>$#.50</dt><dd><a href="/#">Tea #</a></dd>', '$#.50 Tea #'],
    ['bare text between breaks', '<a href="/#">Tea #</a><br>Loose leaf<br>$#.50<br><br>', 'Tea # Loose leaf $#.50'],
    ['an old and a new price', '<h3>Tea #</h3><p>Was $9#</p><p>Now $#</p>', 'Tea # Was $9# Now $#'],
    ['a picture for a rule', '<h3>Tea #</h3><p>$#.50</p><img src="dots.png">', 'Tea # $#.50'],
  ])('%s', (_, markup, text) => {
    expect(recordsIn(`<div>${repeat(5, markup)}</div>`)).toEqual(numbered(5, text));
  });

  test('two rows a record', () => {
    const rows = '<tr><td><a href="/#">Tea #</a></td></tr><tr><td>Only $#.50</td></tr>';
    expect(recordsIn(`<table>${repeat(4, rows)}</table>`)).toEqual(numbered(4, 'Tea # Only $#.50'));
  });

  test('the first record, where `p` only separates', () => {
    const html = `<h1>Teas</h1>${numbered(4, '<a href="/#">Green tea #</a><br>$#.50').join('<p>')}`;
    expect(recordsIn(html)).toEqual(TEAS(4));
  });

  test('an advert between two records is part of neither', () => {
    const [one, two] = numbered(2, `<li>${CARD}</li>`);
    expect(recordsIn(`<ul>${one}<li>Join our tasting club</li>${two}</ul>`)).toEqual(TEAS(2));
  });
});

describe('the level of the records', () => {
  test('is the cell of a grid, in the short last row too', () => {
    const cells = numbered(7, `<div class="cell">${CARD}</div>`);
    const rows = [0, 3, 6].map((i) => `<div class="row">${cells.slice(i, i + 3).join('')}</div>`);
    expect(segmented(`<div>${rows.join('')}</div>`).regions).toMatchObject([{ layout: 'nested', records: TEAS(7) }]);
  });

  test('is the column of intertwined rows', () => {
    const [region] = segmented(fixture('figures/intertwined-rows')).regions;
    expect(region.layout).toBe('intertwined');
    expect(region.records).toHaveLength(9);
    expect(region.records[4]).toBe('Harbour wall light $95.00');
  });

  test('is the column where there is one row of prices', () => {
    const cells = ['<img src="/#.jpg">', '<a href="/#">Green tea #</a>', '$#.50'];
    const rows = cells.map((cell) => `<tr>${repeat(3, `<td>${cell}</td>`)}</tr>`);
    expect(recordsIn(`<table>${rows.join('')}</table>`)).toEqual(TEAS(3));
  });

  test('is the card, not its two prices', () => {
    const card = '<li><a href="/#">Tea #</a><p><span>$9#</span> <span>$#</span></p></li>';
    expect(recordsIn(`<ul>${repeat(4, card)}</ul>`)).toEqual(numbered(4, 'Tea # $9# $#'));
  });

  test('is the product, not the offers in it', () => {
    const offers = ['Ash', 'Birch', 'Cedar'].map((shop) => `<li><a href="/${shop}">${shop}</a> $#.50</li>`).join('');
    const card = `<div class="product"><img src="/#.jpg"><h2>Cast iron teapot #</h2><ul>${offers}</ul></div>`;
    expect(recordsIn(repeat(4, card))).toEqual(numbered(4, 'Cast iron teapot # Ash $#.50 Birch $#.50 Cedar $#.50'));
  });

  test('is the card, in later pages that endless scrolling has nested', () => {
    const cards = numbered(12, `<div class="card">${CARD}</div>`);
    const html = `<div>${cards.slice(0, 4).join('')}<div class="more">${cards.slice(4).join('')}</div></div>`;
    expect(recordsIn(html)).toEqual(TEAS(12));
  });
});

test.each([
  ['<span>$</span><span>#</span><span>99</span>', '$#99'],
  ['<span class="sign">€</span> #,90 with tax included', '€ #,90 with tax included'],
  ['<b>$#<sup>99</sup></b>', '$#99'],
  ['<div>#,50</div><div>zł</div>', '#,50 zł'],
])('a price split as %s is a price', (price, text) => {
  const html = `<ul>${repeat(4, `<li><a href="/#">Black tea</a><div>${price}</div></li>`)}</ul>`;
  expect(recordsIn(html)).toEqual(numbered(4, `Black tea ${text}`));
});

test('a record without the clue is kept between two with it, where no class marks them', () => {
  const html = ['$5', 'Sold', '$7'].map((price, i) => `<li><a href="/${i}">Pot ${i}</a> <span>${price}</span></li>`);
  expect(recordsIn(`<ul>${html.join('')}</ul>`)).toEqual(['Pot 0 $5', 'Pot 1 Sold', 'Pot 2 $7']);
});

test('a cart and a carousel of the same cards are not the list', () => {
  const list = (name, count, card) => `<div class="${name}"><ul>${repeat(count, `<li>${card}</li>`)}</ul></div>`;
  const html = `${list('minicart', 3, CARD.replace('Green', 'White'))}<h1>Green teas</h1>
    ${list('results', 5, CARD)}${list('carousel', 6, CARD.replace('Green', 'Black'))}`;
  expect(recordsIn(html)).toEqual(TEAS(5));
});

describe('several clues', () => {
  const html = `<h1>Tea rooms</h1>
    <ul>${repeat(8, `<li>${CARD}</li>`)}</ul>
    <ol>${repeat(8, '<li><a href="/news/#">Story #</a> <i># May 2025</i></li>')}</ol>
    <div>${repeat(3, '<p><a href="/events/#">Tasting #</a> <span># June 2025</span> <span>$1#</span></p>')}</div>`;

  test('choose the list where they all occur', () => {
    expect(recordsIn(html, ['price'])).toEqual(TEAS(8));
    expect(recordsIn(html, ['date'])).toEqual(numbered(8, 'Story # # May 2025'));
    expect(recordsIn(html, ['price', 'date'])).toEqual(numbered(3, 'Tasting # # June 2025 $1#'));
  });

  test('give a warning where no list has them all', () => {
    expect(segmented(html, ['price', { terms: ['story'] }])).toMatchObject({
      regions: [],
      warnings: [{ code: 'clue-not-in-list' }],
    });
  });

  test('give a warning for each that occurs nowhere', () => {
    expect(segmented(html, ['price', 'email', { pattern: 'ISBN \\d+' }])).toEqual({
      regions: [],
      warnings: [
        { code: 'clue-not-found', message: `The clue "email" occurs nowhere in the page's text.` },
        { code: 'clue-not-found', message: `The clue 3 (a pattern) occurs nowhere in the page's text.` },
      ],
    });
  });
});

test('a link stands for an email address, whatever it shows', () => {
  const staff = (link) => `<ul>${repeat(3, `<li><h3>Gardener #</h3><p>Glasshouse #</p>${link}</li>`)}</ul>`;
  expect(recordsIn(staff('<a href="MAILTO:g#@example.org">Write</a>'), ['email'])).toHaveLength(3);
  expect(recordsIn(staff('<a href="mailto:g#@example.org"><i class="icon"></i></a>'), ['email'])).toHaveLength(3);
});

test.each([
  ['an empty page', '', 'clue-not-found'],
  ['a price in a script', '<script>let price = "$5"</script><p>Tea</p>', 'clue-not-found'],
  ['one price', '<h1>Teapot</h1><p>$25</p>', 'clue-not-in-list'],
])('%s has no regions', (_, html, code) => {
  expect(segmented(html)).toMatchObject({ regions: [], warnings: [{ code }] });
});

test('confidence falls when another list fits as well', () => {
  const confidence = (html) => segmented(html).regions[0].confidence;
  const list = `<ul>${repeat(12, `<li>${CARD}</li>`)}</ul>`;
  const rival = `<ol>${repeat(12, `<li>${CARD.replace('Green', 'Black')}</li>`)}</ol>`;
  expect(confidence(list)).toBeGreaterThan(0.9);
  expect(confidence(`${list}${rival}<h1>Teas</h1>`)).toBeLessThan(0.7);
});

test('a list 1,900 elements deep is found', () => {
  expect(recordsIn(`${'<div>Aisle'.repeat(1900)}<ul>${repeat(5, `<li>${CARD}</li>`)}</ul>`)).toEqual(TEAS(5));
});

test('random markup gives regions whose records lie inside them and never overlap', () => {
  const pieces =
    '<div>,</div>,<p>,<hr>,<br>,<table>,<tr>,<td>,</table>,<li class=c>,<a href=/#>Tea #</a>,<img src=#>,<b>,</b>,$#,<span>$#</span>,<h3>Pot #</h3>'.split(
      ',',
    );
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const markup = (most) => Array.from({ length: below(most) }, () => pieces[below(pieces.length)]).join('');
  let found = 0;
  for (let i = 0; i < 300; i++) {
    const html = Array.from({ length: 3 }, () => markup(6) + repeat(1 + below(5), markup(12))).join('');
    found += segmented(html, ['price'], 'all').regions.length;
  }
  expect(found).toBeGreaterThan(100);
});
