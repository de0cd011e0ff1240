import { five, list, region, table } from './fields/rows.ts';

const link = (name) => `<a href="/${name.toLowerCase().replaceAll(' ', '-')}">${name}</a>`;

describe('alignment', () => {
  test('a missing value leaves a gap', () => {
    const html = list(
      `${link('Sencha')}<p class="origin">Japan</p><p class="weight">100 g</p>`,
      `${link('Assam')}<p class="weight">250 g</p>`,
      `${link('Keemun')}<p class="origin">China</p>`,
    );
    expect(table(html)).toEqual([
      ['title', 'origin', 'weight'],
      ['Sencha', 'Japan', '100 g'],
      ['Assam', null, '250 g'],
      ['Keemun', 'China', null],
    ]);
  });

  test('and shifts no neighbour, where nothing has a class', () => {
    const html = list(
      `${link('Sencha')}<div>Japan</div><div>100 g</div><div>$5</div>`,
      `${link('Assam')}<div>250 g</div><div>$6</div>`,
      `${link('Keemun')}<div>China</div><div>$7</div>`,
    );
    expect(table(html).slice(1)).toEqual([
      ['Sencha', 'Japan', '100 g', '$5'],
      ['Assam', null, '250 g', '$6'],
      ['Keemun', 'China', null, '$7'],
    ]);
  });

  test('an initial in an element of its own stays with its word', () => {
    const topics = ['Harbour', 'E-Mail', 'Railways'];
    const html = list(
      ...topics.map((topic, i) => `<h3>Motion ${i}</h3><p><a href="#">${topic[0]}</a>${topic.slice(1)}</p>`),
    );
    expect(table(html).slice(1)).toEqual(topics.map((topic, i) => [`Motion ${i}`, topic]));
  });

  test('a highlighted word stays in its value', () => {
    const html = list(
      '<a href="/1"><b>Tea</b> for two</a><p>A pot of <em>tea</em> and <em>tea</em>cakes.</p>',
      '<a href="/2">Green <b>tea</b></a><p>Steamed, <span class="hit">not</span> roasted.</p>',
      '<a href="/3">Kettles</a><p><em>Tea</em> needs hot water.</p>',
    );
    expect(table(html).slice(1)).toEqual([
      ['Tea for two', 'A pot of tea and teacakes.'],
      ['Green tea', 'Steamed, not roasted.'],
      ['Kettles', 'Tea needs hot water.'],
    ]);
  });

  test('so do a link and a line break in a sentence', () => {
    const html = list(
      `${link('Rain')}<p>The river rose through the night and the lower fields<br>were under water by dawn.</p>`,
      `${link('Mill')}<p>The old mill that stands by ${link('the weir')} has been sold to a baker from the next town.</p>`,
      `${link('Fair')}<p>The autumn fair will be held a week later than usual this year.</p>`,
    );
    expect(table(html).map((row) => row.slice(1))).toEqual([
      ['body'],
      ['The river rose through the night and the lower fields\nwere under water by dawn.'],
      ['The old mill that stands by the weir has been sold to a baker from the next town.'],
      ['The autumn fair will be held a week later than usual this year.'],
    ]);
  });

  test('and a link in a remark in brackets', () => {
    const html = five('<h3><a href="/p#">Tea #</a></h3><p>(redirect from <a href="/r#">Leaf #</a>)</p>');
    expect(table(html)[1]).toEqual(['Tea 1', '(redirect from Leaf 1)']);
  });

  test('a labelled value keeps no comma from its line', () => {
    const html = five('<a href="/p#">Tea #</a><p><b>Calories:</b> 6#, <b>Fat:</b> # g</p>');
    expect(table(html).slice(0, 2)).toEqual([
      ['title', 'calories', 'fat'],
      ['Tea 1', '61', '1 g'],
    ]);
  });

  test('lines of bare text are values', () => {
    const html = list(`${link('Ann Lee')}<br>Professor<br>555-0101`, `${link('Bo Chen')}<br>555-0102`);
    expect(table(html).slice(1)).toEqual([
      ['Ann Lee', 'Professor', '555-0101'],
      ['Bo Chen', null, '555-0102'],
    ]);
  });

  test('a button is no column, and a price that never changes is one', () => {
    const html = five('<a href="/p#">Tea #</a> <b>$5</b> <button>Add to cart</button> <a href="/p#">Details</a>');
    expect(table(html).slice(0, 2)).toEqual([
      ['title', 'price'],
      ['Tea 1', '$5'],
    ]);
  });

  test('nor are buttons that differ', () => {
    const labels = ['Add to cart', 'Choose options', 'Add to cart', 'Add to cart'];
    const html = list(...labels.map((label, i) => `<h2>Tea ${i}</h2><a class="btn" href="/${i}">${label}</a>`));
    expect(region(html).columns).toEqual(['title']);
  });

  test('or name their record', () => {
    expect(table(five('<a href="/p#">Tea #</a> <button>Add Tea # to cart</button>'))[0]).toEqual(['title']);
  });

  test('a word that every record has is a column', () => {
    expect(table(five('<a href="/j#">Job #</a> <span class="city">Leeds</span>'))[1]).toEqual(['Job 1', 'Leeds']);
  });

  test.each([
    ['links', (tags) => `<p class="tags">${tags.map(link).join(', ')}</p>`],
    ['items', (tags) => `<ol>${tags.map((tag) => `<li>${tag}</li>`).join('')}</ol>`],
    ['spans', (tags) => tags.map((tag) => `<span class="tag">${tag}</span>`).join('')],
  ])('repeated %s stay in one column', (_, markup) => {
    const tags = [['green', 'mild', 'loose'], ['black'], ['smoked', 'strong']];
    const html = list(...tags.map((own, i) => `<h2>Tea ${i}</h2>${markup(own)}`));
    expect(table(html).slice(1)).toEqual([
      ['Tea 0', 'green, mild, loose'],
      ['Tea 1', 'black'],
      ['Tea 2', 'smoked, strong'],
    ]);
  });

  test('unlike things in one list do not', () => {
    const meta = (...items) => `<ol>${items.map((item) => `<li>${item}</li>`).join('')}</ol>`;
    const html = list(
      `<h2>Rain due</h2>${meta('3 May 2024', link('Weather'), 'Leeds')}`,
      `<h2>Mill sold</h2>${meta('4 May 2024', link('Trade'))}`,
      `<h2>Fair late</h2>${meta('5 May 2024', link('Events'), 'York')}`,
    );
    expect(table(html)[2]).toEqual(['Mill sold', '4 May 2024', 'Trade', null]);
  });

  test('a byline is one value, and separators belong to none', () => {
    const html = five(
      '<h2>Story #</h2><p>By <a href="/users/#">Ann #</a> on # May 2024</p><p><i># min</i> | Leeds,</p>',
    );
    expect(table(html).slice(0, 2)).toEqual([
      ['title', 'byline', 'text_1', 'text_2'],
      ['Story 1', 'By Ann 1 on 1 May 2024', '1 min', 'Leeds'],
    ]);
  });

  test('a byline is one value where the writer’s link has a class', () => {
    const html = five('<h2>Story #</h2><p>Posted by <a class="author" href="/users/#">Ann #</a> on # May 2024</p>');
    expect(region(html).records[0]).toMatchObject({
      author: 'Ann 1',
      date: { iso: '2024-05-01' },
      fields: { byline: 'Posted by Ann 1 on 1 May 2024' },
    });
  });

  test('a phrase goes on after a break', () => {
    expect(table(five('<h2>Tea #</h2><p>Packed and sent by<br><b>Shop #</b></p>'))[1]).toEqual([
      'Tea 1',
      'Packed and sent by Shop 1',
    ]);
  });

  test('an empty link in one record does not change the phrases of the others', () => {
    const html = list(
      ...['Green', '', 'Black'].map((kind, i) => `<h2>Tea ${i}</h2><p>in <a href="/k${i}">${kind}</a></p>`),
    );
    expect(
      table(html)
        .map((row) => row[1])
        .slice(1),
    ).toEqual(['in Green', null, 'in Black']);
  });

  test('a colon in one summary does not cut it', () => {
    const summaries = [
      'Our <b>tea</b> is picked in spring',
      'Plain facts: <b>tea</b> grows on hills',
      'Some <b>tea</b> is smoked over pine',
    ];
    const html = list(...summaries.map((text, i) => `<h2>Note ${i}</h2><p>${text}</p>`));
    expect(table(html).slice(1)).toEqual(summaries.map((text, i) => [`Note ${i}`, text.replace(/<.?b>/g, '')]));
  });

  test('summaries in different markup share a column', () => {
    const text =
      'Picked in spring, steamed on the day that it is picked, then rolled and dried for an hour or more in the shade';
    const html = list(
      `<h2>Sencha</h2><p class="summary">${text} 1</p>`,
      `<h2>Bancha</h2><div><span class="excerpt">${text} 2</span></div>`,
      `<h2>Kukicha</h2><p class="summary">${text} 3</p>`,
    );
    expect(table(html)[2]).toEqual(['Bancha', `${text} 2`]);
  });

  test('a name that goes on from its brand is whole in its column', () => {
    const html = five('<a href="/acme-kettle-#"><span class="brand">Acme</span> Kettle #</a>');
    expect(table(html)[1]).toEqual(['Acme', 'Acme Kettle 1']);
  });

  test('striped rows have one set of columns', () => {
    const row = (stripe, n) => `<p class="row${stripe}title">Tea ${n}</p><p class="row${stripe}">${n}00 g</p>`;
    expect(table(list(row('odd', 1), row('even', 2), row('odd', 3), row('even', 4)))[2]).toEqual(['Tea 2', '200 g']);
  });

  test('a record of two rows has the values of both', () => {
    const story = (n) => `<tr><td><a href="/s${n}">Story ${n}</a></td></tr><tr><td>${n}0 points</td></tr>`;
    const html = `<table>${[1, 2, 3].map(story).join('')}</table>`;
    expect(table(html, { records: 'tr', span: 2 })[3]).toEqual(['Story 3', '30 points']);
  });

  test('records with nothing in common lose no text, and make no endless table', () => {
    const word = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
    const html = list(
      ...Array.from(
        { length: 400 },
        (_, n) => `<p class="k${word(n)}x"><i>Note ${n}</i></p><p class="m${word(n)}x">${n} g</p>`,
      ),
    );
    const { columns, records } = region(html);
    expect(columns.length).toBeLessThanOrEqual(200);
    expect(records.filter(({ fields }, n) => !Object.values(fields).join('\n').includes(`${n} g`))).toEqual([]);
  });
});

describe('tables', () => {
  const tableOf = (head, ...rows) =>
    table(`<table><thead>${head}</thead>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`, {
      records: 'tbody > tr',
    });

  test('headers name the columns, under a title, and an empty column stays', () => {
    const head = '<tr><th colspan=4>Price list</th></tr><tr><th>Tea<th>Unit price (€)<th>Note<th>Note</tr>';
    expect(
      tableOf(head, '<td><a href=/1>Sencha</a> <i>(new)</i><td>4,50<td><td>mild', '<td>Assam<td>3,20<td><td>'),
    ).toEqual([
      ['tea', 'unit_price', 'note', 'note_2'],
      ['Sencha (new)', '4,50', null, 'mild'],
      ['Assam', '3,20', null, null],
    ]);
  });

  test('spans shift nothing', () => {
    const head = '<tr><th rowspan=2>Land<th colspan=2>Crop</tr><tr><th>Spring<th>Autumn</tr>';
    expect(tableOf(head, '<td rowspan=2>Japan<td>1<td>2', '<td>3<td>4', '<td colspan=2>India<td>6')).toEqual([
      ['land', 'crop_spring', 'crop_autumn'],
      ['Japan', '1', '2'],
      ['Japan', '3', '4'],
      ['India', null, '6'],
    ]);
  });

  test('a span counts the rows that are no records', () => {
    const rows = '<tr><td>Japan<td rowspan=3>Shut<tr class=gap><td><tr><td>India<tr><td>Kenya<td>Open';
    const html = `<table><thead><tr><th>Land<th>Market</thead>${rows}</table>`;
    expect(table(html, { records: 'tbody > tr:not(.gap)' }).slice(1)).toEqual([
      ['Japan', 'Shut'],
      ['India', 'Shut'],
      ['Kenya', 'Open'],
    ]);
  });

  test('a very wide one has 200 columns, and loses no value', () => {
    const row = (tag, text) => Array.from({ length: 2000 }, (_, x) => `<${tag}>${text}${x}`).join('');
    const [columns, values] = tableOf(`<tr>${row('th', 'h')}`, row('td', 'a'), row('td', 'b'));
    expect([columns.length, columns.at(-1)]).toEqual([200, 'other']);
    expect(values.join('\n').split('\n').sort()).toEqual(Array.from({ length: 2000 }, (_, x) => `a${x}`).sort());
  });

  test('a cell of several blocks is several columns', () => {
    const row = (n) => `<td><h3>Tea ${n}</h3><div class="origin">Hill ${n}</div><td>$${n}`;
    expect(tableOf('<tr><th>Item<th>Price', row(1), row(2)).slice(0, 2)).toEqual([
      ['item', 'item_2', 'price'],
      ['Tea 1', 'Hill 1', '$1'],
    ]);
  });
});
