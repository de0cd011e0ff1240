// Synthetic lists whose every field is known. They teach what a corpus labels too seldom: brands, ratings, employers,
// places, the rarer ways with prices, and that a record has no such field.
import { analyse } from '../../../analysis/page-analysis.ts';
import { attribute } from '../../../dom/page.ts';
import { parsePage } from '../../../dom/parse.ts';
import { ROLE_NAMES } from '../../../fields/candidates/candidate.ts';
import type { FieldExample } from '../labels.ts';
import { Dice } from '../../made-up/dice.ts';
import { listOf, ORIGIN, type Part, STYLES, type Style } from './markup.ts';
import * as part from './parts.ts';
import { moneyWriter, priceMaker } from './prices.ts';

type Line = Part | readonly Part[];
/** The lines of a record, and the classes that such a record may have. */
type Kind = (dice: Dice, style: Style, some: (share: number, line: Line) => Line[]) => [lines: Line[], names: string];

function amount(dice: Dice, names: string, forms: string): Part {
  const [write, form, name] = [moneyWriter(dice), dice.oneOf(forms), dice.chance(0.5) ? dice.oneOf(names) : 'k'];
  return () => {
    const price = dice.between(5, 900);
    return { html: `<span class="${name}">${form.replace('%', () => write(price))}</span>`, labels: { price } };
  };
}

/** A heading that is not the title, above or below the one that is. */
function twoHeadings(dice: Dice): Part {
  const markup = dice.oneOf(
    '<h2>%</h2><h3 class="title">^</h3>|<h2>%</h2><h4>^</h4>|<h2>^</h2><h3><a href="@">%</a></h3>|<b>^ - 3 May 2024</b><h3>%</h3>|<a href="mailto:x">a.#@b.test</a> <span>%</span>|' +
      '<a href="@">^ - %. ^. ^. ^. On sale for $#. Rated by many.</a><a href="@"><dl><dt>Brand name</dt><dd>^</dd><dt>Product name</dt><dd>%</dd></dl></a>',
  );
  return ({ title, href, number }) => ({
    html: markup
      .replaceAll('%', title)
      .replaceAll('@"', `${href}"`)
      .replace('#', String(number))
      .replace(/\^/g, () => dice.words(2, 5, 0.2)),
    labels: { title, url: markup.includes('@"') ? ORIGIN + href : null },
  });
}

const category = (dice: Dice): Part => part.other(dice, 'category|type|label|kicker', 'W|W L|W;W & W');

const product: Kind = (dice, style, some) => {
  const maker = some(0.45, dice.chance(0.05) ? part.brandLogo(dice) : part.brand(dice, dice.chance(0.4)));
  const rest = [
    ...some(0.45, part.rating(dice, style)),
    ...some(0.15, part.summary(dice, style)),
    ...some(
      0.3,
      part.other(
        dice,
        'weight|size|variant|stock|origin|colour',
        'N00 g|N colours|W|In stock;Sold out|N.N|(N)|N|W / W',
      ),
    ),
    ...some(0.1, part.other(dice, 'sku|model|code', 'W-NNN|NNNNN')),
    ...some(0.06, part.other(dice, 'delivery', 'Arrives 1N March')),
    ...some(0.06, { ...part.organization(dice, true), names: 'seller|merchant', lead: 'Sold by' }),
    priceMaker(dice),
  ];
  const isAbove = dice.chance(0.65);
  const badge = some(0.15, dice.pick([category(dice), part.other(dice, 'badge', 'Sale;Best seller')]));
  return [
    [
      ...some(0.6, part.picture(dice, style)),
      ...badge,
      ...(isAbove ? maker : []),
      part.title(dice, style),
      ...(isAbove ? [] : maker),
      ...dice.shuffled(rest),
    ],
    'product|card|item',
  ];
};

const job: Kind = (dice, style, some) => {
  const where = some(0.9, part.location(dice, 'T|T|T, W|T, TX|T (Remote)|P T'));
  const who = [...some(0.9, part.organization(dice, where.length === 0)), ...where].flat();
  const terms = [
    ...some(0.5, part.other(dice, 'type|contract|level', 'Full-time;Part-time;Contract|W|N+ years')),
    ...some(0.4, amount(dice, 'salary|pay', '%|% a year|% per hour|Up to %')),
    ...some(0.6, part.date(dice)),
  ].flat();
  const title = part.title(dice, style);
  const head =
    who.length > 0 && dice.chance(0.15)
      ? [who[0], title, who.slice(1)]
      : [title, dice.chance(0.9) ? who : who.reverse()];
  const isOneLine = dice.chance(0.2);
  return [
    [
      ...(isOneLine ? [title, [...who, part.date(dice)]] : [...head, dice.shuffled(terms)]),
      ...some(0.3, part.summary(dice, style)),
      ...some(0.2, part.tags(dice, style)),
    ],
    'job|card|result',
  ];
};

const event: Kind = (dice, style, some) => {
  const when = dice.chance(0.3) ? part.oddDate(dice) : part.date(dice);
  const where = some(0.85, part.location(dice, 'W V|W V, T|W V|T|W V, N W Street'));
  const host = some(0.5, {
    ...part.organization(dice, dice.chance(0.7)),
    names: 'organizer|host',
    lead: 'Hosted by',
    needsName: dice.chance(0.9),
  });
  const rest = [
    ...some(0.3, part.other(dice, 'time|doors', '1N:00|Doors 1N:30')),
    ...some(0.3, amount(dice, 'price|tickets', '%|From %|Tickets %')),
    ...some(0.3, part.summary(dice, style)),
    ...some(0.25, category(dice)),
    ...some(0.15, part.other(dice, 'day', 'Monday;Friday;Saturday')),
    ...some(0.2, part.other(dice, 'lineup', 'W W<br>W W<br>(L, L L)|L L L<br>L L 1N:00')),
  ];
  const title = part.title(dice, style, dice.chance(0.65));
  return [
    [
      ...some(0.4, part.picture(dice, style)),
      ...(dice.chance(0.5) ? [when, title] : [title, when]),
      [...where, ...host].flat(),
      ...dice.shuffled(rest),
    ],
    'event|card|item|post',
  ];
};

const flat: Kind = (dice, style, some) => {
  const facts = [part.other(dice, 'rooms|beds', 'N rooms|N beds|N.5'), part.other(dice, 'size', 'NN m²|N00 sq ft')];
  const rest = [
    ...some(0.9, part.location(dice, 'N W Street, T|W, T|P T|T|Wstraße N, P T')),
    amount(dice, 'price|rent', '%|% / month|% pcm'),
    ...some(0.8, facts),
  ];
  const agent = some(0.5, { ...part.organization(dice, dice.chance(0.6)), names: 'agent|agency', lead: 'Listed by' });
  return [
    [
      ...some(0.7, part.picture(dice, style)),
      part.title(dice, style),
      ...dice.shuffled(rest),
      ...some(0.2, part.summary(dice, style)),
      ...agent,
    ],
    'property|listing|card',
  ];
};

const article: Kind = (dice, style, some) => {
  const meta = dice.chance(0.3)
    ? [part.byline(dice)]
    : dice.shuffled([...some(0.5, part.author(dice, style)), ...some(0.7, part.date(dice))].flat());
  const counts = some(
    0.3,
    part.other(dice, 'comments|reading-time|count|views', 'N min read|NN comments|NN|(N)|N.Nk views'),
  ).flat();
  const rest = dice.shuffled([
    [...meta, ...counts],
    ...some(0.6, part.summary(dice, style)),
    ...some(0.2, part.tags(dice, style)),
  ]);
  return [
    [...some(0.4, part.picture(dice, style)), ...some(0.3, category(dice)), part.title(dice, style), ...rest],
    'post|article|story|result',
  ];
};

const person: Kind = (dice, style, some) => {
  const rest = [
    part.other(dice, 'role|position|title', 'W L L|W of W|W L|W W'),
    ...some(0.4, part.other(dice, 'email|phone', 'L@L.test|NNN-NNNN')),
    ...some(0.2, part.summary(dice, style)),
  ];
  const name = `<${dice.oneOf('h2|h3|p class="name"|div class="name"')}>`;
  const called = part.personsName(dice);
  const title: Part = () => {
    const text = called();
    return { html: `${name}${text}</${/\w+/.exec(name)?.[0]}>`, labels: { title: text } };
  };
  return [[...some(0.5, part.picture(dice, style)), title, ...rest], 'person|member|card'];
};

const review: Kind = (dice, style, some) => {
  const writer = { ...part.author(dice, 'classes'), names: 'author|reviewer' };
  return [
    [
      ...dice.shuffled([
        part.rating(dice, style),
        [writer, part.date(dice)],
        ...some(0.6, part.title(dice, style, false)),
      ]),
      part.summary(dice, style),
    ],
    'review',
  ];
};

/** A title with one thing beside it, as small pages and tables have. */
const bare: Kind = (dice, style, some) => {
  const others = [
    priceMaker(dice),
    part.date(dice),
    part.summary(dice, style),
    part.byline(dice),
    part.byline(dice),
    part.rating(dice, style),
    category(dice),
    part.author(dice, 'classes'),
    part.brand(dice, false),
    part.other(
      dice,
      'note|info|value',
      'N00 g|W|NN|W L|W of W|N.N|N-N|Joined: N May 202N|Member since May 202N|NN L with an L of N.N L L N L L L',
    ),
  ];
  return [
    [
      ...some(
        0.3,
        dice.pick([
          part.other(dice, 'rank|time|badge', 'N.|1N:N0|ON AIR|Monday;Friday'),
          part.brand(dice, false),
          category(dice),
        ]),
      ),
      part.title(dice, style),
      ...some(0.75, dice.pick(others)),
    ],
    'item',
  ];
};

const thread: Kind = (dice, style) => [[part.post(dice, style)], 'post|comment|message'];

const odd: Kind = (dice, _, some) => [
  [dice.chance(0.55) ? part.oddTitle(dice) : twoHeadings(dice), ...some(0.4, priceMaker(dice))],
  'item',
];

/** Each with its share of the lists. */
const SHARES: readonly (readonly [Kind, number])[] = [
  [product, 5],
  [job, 3],
  [event, 3],
  [flat, 1],
  [article, 3],
  [person, 2],
  [review, 1],
  [bare, 4],
  [odd, 3],
  [thread, 3],
];
const KINDS = SHARES.flatMap(([kind, share]) => new Array<Kind>(share).fill(kind));
const NO_FIELDS = Object.fromEntries(ROLE_NAMES.map((role) => [role, null]));

/** The same seed gives the same list. */
export function syntheticList(seed: number): FieldExample {
  const dice = new Dice(seed);
  const kind = KINDS[seed % KINDS.length];
  dice.isUnspaced = kind !== odd && dice.chance(0.08);
  const style = dice.pick(kind === thread ? (['classes', 'classes', 'hashes', 'plain'] as const) : STYLES);
  const [lines, names] = kind(dice, style, (share, line) => (dice.chance(share) ? [line] : []));
  const [most, capitals, hasSlugs, stem] = [
    dice.pick([2, 4, 6, 10]),
    dice.pick([0.1, 0.5, 1]),
    !dice.isUnspaced && dice.chance(0.5),
    dice.chance(0.25) ? dice.words(1, 3, 0.3) : '',
  ];
  const items = Array.from({ length: dice.pick([2, 3, 5, 6, 8]) }, (_, i) => {
    const number = dice.between(100, 9999);
    const title = stem
      ? `${stem} ${i + 1}`
      : dice.words(Math.ceil(most / 3), most, capitals) + (dice.chance(0.04) ? ` for $${number % 90}m` : '');
    return {
      number,
      title,
      href: hasSlugs ? `/p/${title.toLowerCase().replaceAll(' ', '-')}-${number}` : `/p${number}`,
    };
  });
  const { html, labels } = listOf(dice, style, lines, items, names);
  const page = parsePage(html);
  const records = [...page.name.keys()]
    .filter((node) => attribute(page, node, 'data-record') !== undefined)
    .map((node) => [node]);
  return {
    site: `synthetic ${seed}`,
    url: `${ORIGIN}/list`,
    analysis: analyse(page),
    marking: { regions: [records], optional: [] },
    fields: [labels.map((own) => ({ ...NO_FIELDS, ...own }))],
  };
}
