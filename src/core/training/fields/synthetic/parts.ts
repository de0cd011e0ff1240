// The parts of synthetic records. Each function settles how one template writes its part.
import { LEXICON } from '../../../lexicon/lexicon.ts';
import { givenNames } from '../../../lexicon/proper-names.ts';
import { capitalised, type Dice } from '../../made-up/dice.ts';
import { classFor, type Item, ORIGIN, type Part, type Slot, type Style } from './markup.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const TOWNS = 'Leeds|Berlin|Lyon|Madrid|Boston|Hamburg|Milano|Utrecht';

const GIVEN = [...givenNames(LEXICON)].map(capitalised);

/** A maker of people's names, of which some or none start with a common given name. */
export function personsName(dice: Dice): () => string {
  const known = dice.isUnspaced ? 0 : dice.pick([0, 0.4, 0.7, 0.7, 1]);
  return () => (dice.chance(known) ? `${dice.pick(GIVEN)} ${capitalised(dice.word())}` : dice.words(2, 3, 0.8));
}

/** `@` stands for the address, and `%` for the title. */
export function title(dice: Dice, style: Style, isLinked = dice.chance(0.85)): Part {
  const name = classFor(dice, style, 'title|title|name|heading');
  const heading = dice.oneOf('h2|h3|h4');
  const linked = `<${heading}${name}><a href="@">%</a></${heading}>|<a href="@"><${heading}${name}>%</${heading}></a>|<a${name} href="@">%</a>|<div${name}><a href="@">%</a></div>`;
  const more = dice.oneOf(
    '|<a href="@">Read more</a>|<a href="@">Read about %</a>|<a href="@">Click here for details on %</a>|<a class="btn" href="@">Details</a>',
  );
  const markup = isLinked
    ? dice.oneOf(linked)
    : dice.oneOf(
        `<${heading}${name}>%</${heading}>|<${heading}>%</${heading}>|<b>%</b><br>|<p${name}>%</p>|<p><strong>%</strong></p>|<span>%</span>`,
      ) + more;
  const hint = dice.chance(0.05) ? '<span class="sr-only"> (opens in a new tab)</span>' : '';
  const badge = dice.chance(0.12) ? '<span class="badge">New</span> ' : '';
  return ({ title, href }) => ({
    html: markup
      .replace('@', href)
      .replace('%', title + hint)
      .replace('%', title.split(' ')[0])
      .replace(/(?<=^<h\d[^>]*>)/, badge),
    labels: { title, url: markup.includes('@') ? ORIGIN + href : null },
  });
}

/** A title that is two elements on one line, or that only an attribute holds. */
export function oddTitle(dice: Dice): Part {
  const markup = dice.oneOf(
    '<a href="@"><b>New<br>^ %</b></a>|<a href="@"><span class="j">^</span><span class="k">%</span></a>|<h2><span class="j">^</span> <span class="k">%</span></h2>|<h3><a href="/o/^">^</a> / <a class="k" href="@">%</a></h3>|<a href="@"><h2>^</h2><h3>%</h3></a>|<a href="@"><b>^<br>%</b></a>|' +
      '<a href="@"><span class="brand">^</span> %</a>|<a href="@"><p><span class="maker">^</span> <span class="name">%</span></p><p>Steel</p></a>|<span class="name"><b>^,</b> %</span>|<a href="@"><img src="/i/#.jpg" alt="^ %"></a>|<a href="@" aria-label="^ %"><img src="/i/#.jpg"></a>',
  );
  // Two lines are one name only where the address says so.
  const hasSlug = /<br>|<h3>%|maker/.test(markup) || dice.chance(0.5);
  const [maker, isOneMaker] = [dice.words(1, 1), dice.chance(0.2)];
  return ({ number }) => {
    const [first, rest] = [isOneMaker ? maker : dice.words(1, 1), dice.words(1, 4)];
    const href = hasSlug ? `/p/${`${first} ${rest}`.toLowerCase().replaceAll(' ', '-')}` : `/p${number}`;
    const image = markup.includes('#') ? [`${ORIGIN}/i/${number}.jpg`] : null;
    const labels = {
      title: `${first} ${rest}`,
      url: markup.includes('@') ? ORIGIN + href : null,
      image,
      brand: /brand|maker/.test(markup) ? first : null,
    };
    return {
      html: markup.replace('@', href).replaceAll('^', first).replace('%', rest).replace('#', String(number)),
      labels,
    };
  };
}

export function picture(dice: Dice, style: Style): Part {
  const before = dice.oneOf(
    '||||<img src="/icons/heart.png">|<img src="/new.png" width="16">|<img src="/sticker.png">',
  );
  const after = dice.oneOf(
    '|||<img class="hover" src="/b#.jpg">|<img src="/b#.jpg">|<img src="/stars/4.gif">|<img class="swatch" src="/s#.jpg">',
  );
  const [name, isLinked, hasAlt, share] = [
    classFor(dice, style, 'image|thumb|photo'),
    dice.chance(0.5),
    dice.chance(0.5),
    dice.pick([0.7, 1, 1]),
  ];
  const file = dice.oneOf('/img/#.jpg|/#.jpg|/media/#-a1b2c3d4e5f6.webp|/#.png|/photo?id=#');
  return ({ number, title, href }) => {
    const source = dice.chance(share) ? file.replace('#', String(number)) : '';
    const image =
      source && `<img${name} src="${source}"${hasAlt ? ` alt="${title}"` : ''}>${after.replace('#', String(number))}`;
    return {
      html: before + (isLinked && image ? `<a href="${href}">${image}</a>` : image),
      labels: source ? { image: [ORIGIN + source], url: isLinked ? ORIGIN + href : null } : {},
    };
  };
}

export function dateWriter(
  dice: Dice,
  forms = 'D M Y|M D, Y|Y-N-D|D.N.Y|D days ago|M D|Sat D M|D M Y, H:30|Fri, M D, H:00',
): () => string {
  const form = dice.oneOf(forms);
  return () => {
    const month = dice.between(1, 12);
    const values: Record<string, string | number> = {
      D: dice.between(13, 28),
      M: MONTHS[month - 1],
      N: String(month).padStart(2, '0'),
      Y: dice.between(2021, 2026),
      H: dice.between(10, 22),
    };
    return form.replace(/[DMNYH]/g, (letter) => String(values[letter]));
  };
}

export const date = (dice: Dice): Slot => ({
  names: 'date|date|time|posted|when',
  role: 'date',
  value: dateWriter(dice),
  icon: 'calendar',
});

/** The day and the month in boxes of their own, a range, or a time for machines. */
export function oddDate(dice: Dice): Part {
  const markup = dice.oneOf(
    '<div class="j"><span class="k">D</span> <span class="l">M</span></div>|<div class="date"><div>Sat</div><div class="day">D</div><div class="month">M</div></div>|<p><time>M D</time> – <time>M 29, 2026</time></p>|<time datetime="2026-03-D">M D</time>',
  );
  return () => {
    const [day, month] = [String(dice.between(10, 27)), dice.pick(MONTHS)];
    return {
      html: markup.replaceAll('M', month).replaceAll(/D(?![a-z])/g, day),
      labels: { date: markup.includes('time') ? `${month} ${day}` : `${day} ${month}` },
    };
  };
}

export function summary(dice: Dice, style: Style): Part {
  const [most, end] = [dice.pick([6, 10, 20, 40]), dice.oneOf('.|.|.|…|')];
  const tag = most > 10 ? dice.oneOf('p|p|div|span') : 'p';
  const name = classFor(dice, style, 'description|summary|excerpt|text');
  return () => {
    const body = dice.words(most / 2 + 1, most, 0.05) + (end || (most > 10 ? '' : '.'));
    return { html: `<${tag}${name}>${body}</${tag}>`, labels: { body } };
  };
}

export function author(dice: Dice, style: Style): Slot {
  const isTold = style === 'classes' || style === 'labels' || style === 'terms' || style === 'table';
  const value = dice.pool(personsName(dice), dice.pick([1, 3, 30, 30]));
  return {
    names: 'author|author|byline',
    role: 'author',
    value,
    link: '/author/',
    lead: dice.oneOf('By|By|Von|Door'),
    icon: 'user',
    needsName: isTold && dice.chance(0.8),
  };
}

export function byline(dice: Dice): Part {
  const markup = dice.oneOf(
    '<p>By ^</p>|<p>by <a href="/x/^">^</a> on %</p>|<p class="byline">^ · %</p>|<p class="byline">Written by ^ on %</p>|<div>Posted by ^ on %</div>|<p>By <a href="/users/^">^</a></p>|<p>% by <span class="k">^</span></p>|' +
      '<p class="meta">^ · % · 5 min read</p>|<div><span>^</span> <span>%</span></div>|<p>Von ^</p><p>%</p>|<p class="byline">Beitrag von ^ am %</p>',
  );
  const [who, when] = [
    dice.pool(dice.chance(0.7) ? personsName(dice) : () => dice.words(1, 4, 0.7), dice.pick([1, 3, 20])),
    dateWriter(dice, 'D M Y|M D, Y'),
  ];
  return () => {
    const [author, date] = [who(), when()];
    return {
      html: markup.replaceAll('^', author).replace('%', date),
      labels: { author, ...(markup.includes('%') && { date }) },
    };
  };
}

export function organization(dice: Dice, needsName = false): Slot {
  const suffixes = dice.oneOf('|Ltd,GmbH,Group,,|Inc.,Labs,,,,|GmbH,AG,Ltd').split(',');
  const most = dice.pick([2, 2, 4]);
  const value = dice.pool(
    () => `${dice.words(1, most, 0.75)} ${dice.pick(suffixes)}`.trim(),
    dice.pick([1, 4, 30, 30]),
  );
  return {
    names: 'company|employer|organizer|company-name',
    role: 'organization',
    value,
    link: '/company/',
    icon: 'building',
    pictograph: '🏢',
    lead: 'at',
    needsName,
  };
}

export function location(dice: Dice, forms: string): Slot {
  const [form, known] = [dice.oneOf(forms), dice.pick([0.3, 0.7, 1])];
  const values: Record<string, () => string> = {
    T: () => (dice.chance(known) ? dice.oneOf(TOWNS) : dice.words(1, 1)),
    W: () => dice.words(1, 1),
    V: () => (dice.chance(0.7) ? dice.oneOf('Hall|Theatre|Club|Library') : dice.words(1, 1)),
    N: () => String(dice.between(1, 90)),
    P: () => String(dice.between(10000, 99999)),
  };
  const value = dice.pool(
    () => form.replace(/\b[TWVNP]\b/g, (letter) => values[letter]()),
    dice.pick([1, 3, 8, 30, 30]),
  );
  return {
    names: 'location|venue|address|place|city',
    role: 'location',
    value,
    link: '/location/',
    icon: 'map-marker',
    pictograph: '📍',
    lead: 'in',
  };
}

/** A brand is told by its name, or by starting the title. */
export function brand(dice: Dice, isInTitle: boolean): Slot {
  const value = dice.pool(() => dice.words(1, 2), dice.pick([1, 3, 8, 30]));
  return {
    names: 'brand|vendor|brand-name',
    role: 'brand',
    value: isInTitle ? ({ title }) => title.split(' ')[0] : value,
    link: '/brand/',
    lead: 'by',
    needsName: !isInTitle,
  };
}

/** A picture whose `alt` names the maker. */
export function brandLogo(dice: Dice): Part {
  const value = dice.pool(() => dice.words(1, 2));
  return () => {
    const brand = value();
    return { html: `<img class="brand-logo" src="/logos/${brand.length}.png" alt="${brand}">`, labels: { brand } };
  };
}

/** `%` stands for the score, and `^` for the count. */
export function rating(dice: Dice, style: Style): Part {
  const name = classFor(dice, style, 'rating|stars|reviews|product-rating');
  const score = dice.oneOf(
    '<span class="rating">%</span>|<span class="score">%</span>|<span>% out of 5 stars</span>|<span>%/5</span>|<span>Score: %/10</span>|<span class="stars" aria-label="Rated % out of 5"></span>|<i title="% stars"></i>|' +
      '<span class="sr-only">Rated % out of 5</span>|<span data-rating="%"></span>|<div class="k" data-average-rating="%"></div>|<img src="/stars.gif" alt="% stars">|<span class="stars"><span style="width: W"></span></span>|<span class="stars-C"></span>|' +
      '<span>★ %</span>|<b>Rating:</b> %|<i class="icon-star"></i><span>%</span>|<span>%</span>|<span>Scored %</span>|<span>R</span>|',
  );
  const bare =
    '<span>(^)</span>|<span class="count">(^)</span>|(^)|<span>^ reviews</span>|<a href="@#reviews">^ Reviews</a>';
  const count = dice.oneOf(
    score === '<span>%</span>'
      ? bare
      : score
        ? `${bare}|<span class="review-count">^</span>|<span data-review-count="^"></span>||`
        : '<span>^ reviews</span>|<span class="review-count">(^)</span>',
  );
  const markup = dice.chance(0.08)
    ? dice.oneOf('% (^)|% stars, ^ ratings|<span class="sr-only">^ reviews with an average of % out of 5 stars</span>')
    : score.includes('out of') && dice.chance(0.2)
      ? `${count} ${score}`
      : `${score} ${count}`;
  const share = dice.pick([0.5, 0.8, 1]);
  return ({ href }) => {
    const isDrawn = markup.includes('>R<');
    const [value, reviews] = [
      isDrawn ? dice.between(2, 5) : dice.between(30, 50) / 10,
      dice.between(1, dice.pick([9, 90, 900])),
    ];
    const html = markup
      .replace('%', value.toFixed(1))
      .replace('^', String(reviews))
      .replace('@', href)
      .replace(
        '>R<',
        `>${'<i class="star full"></i>'.repeat(value)}${'<i class="star"></i>'.repeat(5 - Math.floor(value))}<`,
      )
      .replace('W', `${Math.round(value * 20)}%`)
      .replace('-C', `-${value * 10}`);
    const labels = {
      rating: isDrawn || /%|W|-C/.test(markup) ? value : null,
      reviews: markup.includes('^') ? reviews : null,
    };
    return dice.chance(share) ? { html: `<div${name}>${html}</div>`, labels } : { html: '' };
  };
}

/** What is none of the typed fields. */
export function other(dice: Dice, names: string, forms: string): Slot {
  const form = dice.oneOf(forms);
  const write = (): string =>
    dice
      .pick(form.split(';'))
      .replace(/N/g, () => String(dice.between(1, 9)))
      .replace(/W/g, () => capitalised(dice.word()))
      .replace(/L/g, () => dice.word());
  return {
    names,
    value: form.includes('N') ? write : dice.pool(write),
    link: /category|tag/.test(names) ? '/category/' : undefined,
    icon: 'info',
  };
}

export function tags(dice: Dice, style: Style): Part {
  const [name, most] = [classFor(dice, style, 'tags|topics|skills'), dice.pick([3, 6, 20])];
  return () => ({
    html: `<div${name}>${Array.from({ length: dice.between(most >> 1, most) }, () => `<a href="/t/${dice.word()}">${dice.word()}</a>`).join(' ')}</div>`,
  });
}

/** A message with its writer's box, in the manner of forums and of comments. */
export function post(dice: Dice, style: Style): Part {
  const named = (names: string): string => classFor(dice, style, names);
  const who = dice.oneOf(
    `<a${named('username|author')} href="/members/^">^</a>|<dl><dt><strong>^</strong></dt><dd>Posts: N</dd></dl>|<b${named('author|poster|name')}>^</b>|<h4${named('username|name')}><a href="/x/^">^</a></h4>|<span${named('user|author')}>^</span>|<cite>^</cite> says:|<strong>^</strong> wrote|<div><b>^</b><br>R<br>Posts: N</div>`,
  );
  const box = dice
    .shuffled([
      `<div${named('user-title|rank')}>R</div>`,
      `<div${named('joined')}>Joined: J</div>`,
      '<div>Posts: N</div>',
      '<div>Location: T</div>',
      `<span${named('score|points')}>N</span>`,
      '<p>J</p>',
      '<dl><dt><i class="icon"></i></dt><dd>J</dd></dl>',
    ])
    .slice(0, dice.between(0, 3));
  // The least that a guest book has: who wrote what.
  const isBare = dice.chance(0.35);
  const when = isBare
    ? dice.oneOf('||<span>D</span>')
    : dice.oneOf(
        `<span${named('date')}>D</span>|<a href="@"><time>D</time></a>|<time>D</time> <a href="@">#N</a>|<div${named('post-date')}>Posted D</div> <a href="@">Permalink</a>|<time>D</time> <a href="/post/N">in reply</a>`,
      );
  const subject =
    !isBare && dice.chance(0.25) ? `<h3${named('subject|title')}>${dice.oneOf('S|<a href="#pI">S</a>')}</h3>` : '';
  const [body, tag] = [named('content|message|text|post-body'), dice.oneOf('div|div|p')];
  const after =
    isBare && dice.chance(0.7)
      ? ''
      : dice.oneOf(
          `|<div class="signature"><div${body}>G</div></div>|<div class="signature">G</div>|<a href="/reply?p=I">Reply</a> <a href="/quote?p=I">Quote</a>|<div${named('edited|notice')}>Last edited by <a href="/members/E">E</a> on D</div>`,
        );
  const avatar = dice.oneOf('|<img class="avatar" src="/avatars/^.jpg">');
  const href = dice.oneOf('/t/7/post-I|/t/7/comments/how_to_brew/xI/|/t/7#pI|/post/I|/t?p=I#pI');
  const head = dice.chance(0.7)
    ? `<div${named('profile|user-info|post-header')}>${avatar}${who}${box.join('')}</div>${subject}${when}`
    : `${when} ${subject}<div>${avatar}${who}</div>`;
  const message = `<${tag}${body}>B</${tag}>${after}`;
  const markup = isBare ? `${avatar}${who} ${when}${message}` : `<div id="pI">${head}${message}</div>`;
  // Where nothing else tells a writer from a title, the name itself does.
  const [handles, realName] = [
    isBare && !/Posts|says|wrote|members/.test(who) ? 0.8 : dice.pick([0.2, 0.5, 0.8]),
    personsName(dice),
  ];
  const joined = dice.oneOf('D M Y|M D, Y|M Y');
  const people = dice.pool(
    () => ({
      '^': dice.chance(handles)
        ? `${dice.word()}${dice.oneOf(`|_k|${dice.between(1, 99)}`)}`
        : dice.chance(0.5)
          ? realName()
          : dice.words(1, 1),
      G: dice.words(4, 20, 0.1),
      J: dateWriter(dice, joined)().replace(/20\d\d/, String(dice.between(2005, 2020))),
      T: dice.oneOf(TOWNS),
      R: dice.oneOf('Member|Senior Member|Moderator'),
    }),
    dice.pick([3, 20]),
  );
  const mentions = dice.pick([0, 0, 0.3, 1]);
  const [written, most, topic] = [dateWriter(dice), dice.pick([4, 8, 20, 60]), dice.words(2, 6, 0.2)];
  return ({ number }: Item) => {
    const lines = Array.from(
      { length: tag === 'p' || most < 10 ? 1 : dice.between(1, 3) },
      () =>
        `${dice.words(2, most, 0.05)}${dice.chance(mentions) ? ` $${dice.between(5, 90)} ${dice.word()} ${dice.word()}` : ''}.`,
    );
    const quote = tag === 'div' && dice.chance(0.15) ? `<blockquote>${dice.words(4, 20, 0)}</blockquote>` : '';
    const B =
      quote +
      (lines.length > 1 ? lines.map((line) => `<p>${line}</p>`).join('') : lines[0]) +
      (dice.chance(0.1) ? '<img src="/smilies/grin.gif">' : '');
    const values: Record<string, string> = {
      ...people(),
      B,
      D: written(),
      E: dice.word(),
      I: String(number),
      N: String(dice.between(1, 99)),
      S: `Re: ${topic}`,
    };
    const fill = (text: string): string =>
      text.replace(/\^|(?<![A-Z])[BDEGIJNRST](?![a-z])/g, (letter) => values[letter]);
    const url = when.includes('@') ? ORIGIN + fill(href) : isBare ? null : `${ORIGIN}/list#p${number}`;
    const image = avatar ? [`${ORIGIN}/avatars/${encodeURI(values['^'])}.jpg`] : null;
    return {
      html: fill(markup.replace('@', href)),
      labels: {
        author: values['^'],
        date: when ? values.D : null,
        body: B.replace(/<.*?>/g, ' '),
        url,
        image,
        title: subject ? values.S : null,
      },
    };
  };
}
