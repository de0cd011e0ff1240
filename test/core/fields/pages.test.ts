// Whole pages, and the fields of posts and articles.
import { answer, each, first, five, fixture, list, region } from './rows.ts';

describe('a shop', () => {
  const read = (html) => answer(html, { records: 'li' });
  const html = fixture('shop');

  test('as rows', () => {
    const { nextPage, regions } = read(html);
    const [{ columns, records, selector }] = regions;
    expect([nextPage, selector]).toEqual(['http://shop.test/tee?seite=2', 'ul.grid > li.card']);
    expect(columns).toEqual(['name', 'regular_price', 'price', 'gewicht', 'stock']);
    expect(records[0]).toEqual({
      xpaths: ['/html[1]/body[1]/ul[1]/li[1]'],
      text: 'Sencha\n9,50 € 7,90 €\nGewicht: 100 g\nAuf Lager\nIn den Warenkorb',
      id: 'T-104',
      title: 'Sencha',
      url: 'http://shop.test/sencha',
      image: 'http://shop.test/bilder/sencha.jpg',
      price: { amount: 7.9, currency: 'EUR', text: '7,90 €' },
      regularPrice: { amount: 9.5, currency: 'EUR', text: '9,50 €' },
      availability: 'in-stock',
      date: null,
      author: null,
      body: null,
      group: null,
      replyTo: null,
      brand: null,
      rating: null,
      organization: null,
      location: null,
      fields: { name: 'Sencha', regular_price: '9,50 €', price: '7,90 €', gewicht: '100 g', stock: 'Auf Lager' },
    });
    expect(
      records.slice(1).map(({ price, availability, fields }) => [price.amount, availability, fields.gewicht]),
    ).toEqual([
      [4.2, 'out-of-stock', '250 g'],
      [1234, 'in-stock', null],
      [3.1, 'in-stock', '500 g'],
    ]);
  });

  test.each([
    ['Windows line ends', html.replaceAll('\n', '\r\n')],
    ['no white space between blocks', html.replace(/>\n\s*</g, '><')],
    ['tags in capitals', html.replace(/<\/?\w+|\w+(?==")/g, (name) => name.toUpperCase())],
    ['no-break spaces', html.replaceAll(' €', '&nbsp;&euro;')],
  ])('is the same with %s', (_, variant) => {
    expect(read(variant)).toEqual(read(html));
  });
});

describe('a thread', () => {
  const { records } = region(fixture('thread'), { records: 'article' });

  test('a post has its anchor, permalink, writer and date, and no title or group', () => {
    expect(records[1]).toMatchObject({
      id: 'post-9107',
      url: 'http://shop.test/threads/kettle.12/post-9107',
      author: 'Bo',
      date: { iso: '2024-05-03T11:40:00+01:00', text: 'May 3, 2024' },
      title: null,
      group: null,
    });
  });

  test('its body is the message alone, with line breaks and code', () => {
    expect(records.map(({ body }) => body)).toEqual([
      'My kettle clicks off at 80 °C.\nIs the thermostat gone, or is it scale?',
      'Ann Lee said:\nIs the thermostat gone?\nLog the heat first, with this probe:\nwhile true; do\n  probe --celsius\ndone',
      'Scale. Try vinegar.',
    ]);
  });

  test('an opening post on its own is a post too', () => {
    expect(region(fixture('thread'), { records: '#js-post-9101' }).records[0]).toMatchObject({
      title: null,
      author: 'Ann Lee',
      url: 'http://shop.test/threads/kettle.12/post-9101',
    });
  });

  test('a link to the post that it answers is not its permalink', () => {
    const post = (n) =>
      `<div class="post" id="p${n}"><b class="author">User${n}</b> <a href="/post/${n - 90}">in reply</a> <time>3 May 2024</time>` +
      `<a href="/post/${n}">#${n - 500}</a><p class="content">I have had kettle ${n} for years, and it never leaked.</p></div>`;
    expect(each('url', post(501) + post(502), { records: 'div' })).toEqual([
      'http://shop.test/post/501',
      'http://shop.test/post/502',
    ]);
  });

  test('a comment without a link to itself has its anchor as its address', () => {
    const comment = (n, text) =>
      `<div class="comment" id="c${n}"><b class="author">User${n}</b> <span>${n - 500} May 2024</span><p>${text}</p></div>`;
    const html =
      comment(501, 'It cost me $30 to have it mended last year.') + comment(502, 'Mine was $25, and it still leaks.');
    expect(region(html, { records: 'div' }).records[1]).toMatchObject({
      url: 'http://shop.test/a/b#c502',
      body: 'Mine was $25, and it still leaks.',
      price: null,
    });
  });
});

describe('posts', () => {
  const posts = (post) => region(five(post).replaceAll('<li>', '<li class="post">')).records[0];

  test.each([
    '<dl><dt><strong>ann6#</strong></dt><dd>Posts: #</dd></dl>',
    '<div class="postprofile"><b>ann6#</b><br>Member<br>Joined: # May 2020</div>',
    '<div><span>ann6#</span></div>',
  ])('have an author without a link: %s', (box) => {
    const post = `${box}<p class="date"># May 2024</p><div class="content">My kettle has leaked for # days, and I cannot find where.</div>`;
    expect(posts(post)).toMatchObject({ author: 'ann61', title: null });
  });

  test.each([
    '<div class="signature"><div class="text">A longer line, which writer no. # puts under all that they write.</div></div>',
    '<div class="sig">A longer line, which writer no. # puts under all that they write.</div>',
    '<aside class="message-signature"><p>A longer line, which writer no. # puts under all that they write.</p></aside>',
  ])('have no signature in their body: %s', (signature) => {
    const post = `<a class="author" href="/u/#">ann#</a> <time># May 2024</time><div class="text">I like it, # times over.</div>${signature}`;
    expect(posts(post).body).toBe('I like it, 1 times over.');
  });
});

function expectBarePosts(writer) {
  const posts = {
    ann64: 'I like it.',
    bob_k: 'Mine broke after a week, so I sent it back.',
    Carla: 'Same here.',
    eve: 'Thanks all',
  };
  const items = Object.entries(posts).map(([name, text]) => `${writer.replace('%', name)}<p>${text}</p>`);
  expect(region(list(...items)).records[0]).toMatchObject({ title: null, author: 'ann64', body: 'I like it.' });
}

test.each([
  '<dl><dt><strong>%</strong></dt><dd>Posts: 1</dd></dl>',
  '<div><b>%</b><br>Member<br>Posts: 12</div>',
  '<h4>%</h4>',
])('short posts that show only their writer: %s', expectBarePosts);

// A known miss of the shipped weights, which also take the message for a title. docs/results.md lists it.
test.failing('short posts whose writer "says"', () => expectBarePosts('<cite>%</cite> says:'));

describe('articles', () => {
  const story = (more) => five(`<h2><a href="/s#">Story number #</a></h2>${more}`);

  test.each([
    '<p>By Ann Lee</p>',
    '<p>by <a href="/x">Ann Lee</a> on # May 2024</p>',
    '<p class="byline">Ann Lee | # May 2024</p>',
    '<p>Author: Ann Lee</p>',
    '<p>Door Ann Lee</p>',
    '<p>Автор: Ann Lee</p>',
    '<p class="meta">Ann Lee · May #, 2024 · 5 min read</p>',
    '<a rel="author" href="/x">Ann Lee</a>',
  ])('the author of %s', (markup) => {
    expect(first('author', story(markup))).toBe('Ann Lee');
  });

  test.each(['Lars von Trier', 'Alfred von Tirpitz', 'Ursula von der Leyen', 'Jean par Dieu', 'Ludwig van Beethoven'])(
    '%s keeps the whole name',
    (name) => {
      const authors = ['<p class="author">%</p>', '<p>By %</p>', '<p class="byline">Beitrag von % am # Mai 2024</p>'];
      expect(authors.map((markup) => first('author', story(markup.replace('%', name))))).toEqual([name, name, name]);
    },
  );

  test('a name may start with a word for by', () => {
    const items = ['Von Miller', 'Ann Lee'].map(
      (name, i) => `<h2><a href="/s${i}">Story ${i}</a></h2><p class="author">${name}</p>`,
    );
    expect(each('author', list(...items))).toEqual(['Von Miller', 'Ann Lee']);
  });

  test('a reviewer is an author', () => {
    expect(first('author', story('<p class="reviewer-name">Ann Lee #</p>'))).toBe('Ann Lee 1');
  });

  test('tags are no body, however many', () => {
    const tags = Array.from({ length: 20 }, (_, i) => `<a href="/t${i}">topic-#-${i}</a>`).join(' ');
    expect(first('body', story(`<div class="tags">${tags}</div>`))).toBeNull();
  });

  test('a list that the page holds twice is no thread', () => {
    const teaser = (n) =>
      `<article><h2><a href="/s${n}">The river rose through the night, and field number ${n} was flooded</a></h2>` +
      `<a href="/u/ann${n}">Ann ${n}</a> <time>${n} May 2024</time></article>`;
    const html = [1, 2, 3, 4, 1, 2, 3, 4].map(teaser).join('');
    expect(first('url', html, { records: 'article' })).toBe('http://shop.test/s1');
  });

  test('a count is no author', () => {
    expect(first('author', story('<p>Trusted by <b>#00+ customers</b></p>'))).toBeNull();
  });

  test('the body is the summary, and not the template’s own sentence', () => {
    const summaries = [
      'The river rose through the night, and the fields flooded.',
      'The mill was sold to a baker from the next town.',
      'The fair will be held a week later than usual.',
    ];
    const html = summaries.map(
      (text, n) => `<article><h2><a href="/s${n}">Story number ${n}</a></h2><p>${text}</p></article>`,
    );
    expect(each('body', html.join(''), { records: 'article' })).toEqual(summaries);
    expect(first('body', story('<div>#2 reviews with an average rating of 4.# out of 5 stars</div>'))).toBeNull();
  });
});
