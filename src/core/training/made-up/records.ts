// Made-up records whose every field is known. They teach what a corpus labels too seldom: brands, ratings, employers,
// places, the rarer ways with prices, the keys of APIs, and that a record has no such field.
import { ROLE_NAMES } from '../../fields/candidates/candidate.ts';
import { LEXICON } from '../../lexicon/lexicon.ts';
import type { RecordLabels } from '../fields/labels.ts';
import { capitalised, type Dice } from './dice.ts';
import { KINDS, PARTS, type Part } from './parts.ts';

export const ORIGIN = 'https://made.test';
export type Kind = keyof typeof KINDS;

/** What a page shows, and what that says of the record. */
type Value = readonly [text: string, labels?: RecordLabels];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const [GIVEN_NAMES, TOWNS, VENUES] = (['firstName', 'city', 'venue'] as const).map((concept) =>
  LEXICON.list(`${concept}.words`)
    .filter((word) => /^[a-z]+$/.test(word))
    .map(capitalised),
);
const DATES = 'D M Y|M D, Y|Y-N-D|D.N.Y|D days ago|M D|Sat D M|D M Y, H:30|Fri, M D, H:00|D M Y|M D, Y';
const DATES_IN_DATA = 'Y-N-DTH:30:00Z|Y-N-DTH:30:00Z|Y-N-DTH:30:00Z|Y-N-D|D M Y';
const PLACES: Partial<Record<Kind, string>> = {
  job: '{T}|{T}|{T}[,| /| -] {W}|{T}, TX|{T} (Remote)|{I}{N} {T}',
  event: '{W} {V}|{W} {V}, {T}|{W} {V}|{T}|{W} {V}, {N}{N} {W} Street',
  home: '{N}{N} {W} Street, {T}|{W}, {T}|{I}{N} {T}|{T}|{W}straße {N}, {I}{N} {T}',
};
const VARIABLE = /\{(\w+|\d+-\d+)\}/g;
const NO_FIELDS = Object.fromEntries(ROLE_NAMES.map((role) => [role, null]));
const BY_SHARE = Object.entries(KINDS).flatMap(([kind, [share]]) => new Array<Kind>(share).fill(kind as Kind));

export const kindOf = (seed: number): Kind => BY_SHARE[seed % BY_SHARE.length];

/** The parts of one site's records, by line. The price has no fixed form, and is left to the writers. */
export function linesOf(dice: Dice, kind: Kind): (Part | 'price')[][] {
  const [fixed, free = ''] = dice.oneOf(KINDS[kind][2]).split(' ~ ');
  return [...fixed.split(' '), ...dice.shuffled(free.split(' ').filter(Boolean))]
    .map((line) =>
      line.split('+').flatMap((part) => {
        const [name, tenths = 10] = part.split(':');
        return dice.chance(Number(tenths) / 10) ? [PARTS[name as keyof typeof PARTS] ?? name] : [];
      }),
    )
    .filter((line) => line.length > 0);
}

function dateMaker(dice: Dice, forms: string, firstYear = 2021): () => string {
  const form = dice.oneOf(forms);
  return () => {
    const month = dice.between(1, 12);
    const [D, Y, H] = [dice.between(13, 28), firstYear + dice.between(0, 5), dice.between(10, 22)];
    const values: Record<string, unknown> = { D, Y, H, M: MONTHS[month - 1], N: String(month).padStart(2, '0') };
    return form.replace(/[DMNYH]/g, (letter) => String(values[letter]));
  };
}

/** Some, all or none of a site's names start with a common given name. */
function nameMaker(dice: Dice): () => string {
  const known = dice.isUnspaced ? 0 : dice.pick([0, 0.4, 0.7, 0.7, 1]);
  return () => (dice.chance(known) ? `${dice.pick(GIVEN_NAMES)} ${capitalised(dice.word())}` : dice.words(2, 3, 0.8));
}

/** One record of a site. It remembers which of its values were written, and is labelled by those. */
export class MadeRecord {
  readonly labels: Record<string, unknown> = { ...NO_FIELDS };
  private readonly known = new Map<string, Value | undefined>();
  private readonly make: (name: string, record: MadeRecord) => Value | undefined;

  constructor(make: (name: string, record: MadeRecord) => Value | undefined) {
    this.make = make;
  }

  /** A name of one letter gives another value each time, but for the record's number `I`. */
  value(name: string): Value | undefined {
    if (!this.known.has(name) || (name.length === 1 && name !== 'I')) this.known.set(name, this.make(name, this));
    return this.known.get(name);
  }

  text(name: string): string {
    return this.value(name)?.[0] ?? '';
  }

  /** The first of the forms for which it has all values, or ''. */
  write(...forms: readonly string[]): string {
    const form = forms.find((one) =>
      [...one.matchAll(VARIABLE)].every(([, name]) => name.length === 1 || this.value(name)),
    );
    return (form ?? '').replace(VARIABLE, (_, name) => {
      const [text, labels] = this.value(name) as Value;
      Object.assign(this.labels, labels);
      return text;
    });
  }
}

/** One site's records. `isData` is for those in JSON. */
export function recordsOf(dice: Dice, kind: Kind, count: number, isData: boolean): MadeRecord[] {
  const field = (role: string, text: string, label: unknown = text): Value => [text, { [role]: label }];
  const address = (role: string, path: string): Value =>
    field(role, path, role === 'url' ? ORIGIN + path : [ORIGIN + encodeURI(path)]);

  const [most, capitals] = [dice.pick([2, 4, 6, 10]), dice.pick([0.1, 0.5, 1])];
  const stem = dice.chance(0.25) ? dice.words(kind === 'odd' ? 2 : 1, 3, 0.3) : '';
  const pooled = (role: string, make: () => string, size: number): ((_: MadeRecord, index: number) => Value) => {
    const [draw, isNumbered] = [dice.pool(make, size), stem !== '' && kind !== 'post' && dice.chance(0.5)];
    return (_, index) => field(role, isNumbered ? `${draw()} ${index + 1}` : draw());
  };
  const [hasSlugs, oneMaker] = [!dice.isUnspaced && dice.chance(0.5), dice.chance(0.2) && dice.words(1, 1)];
  const money = dice.oneOf(isData ? '#|#|#|$#' : '$#|$#|£#|# €|€#|CHF #|# EUR');
  const written = (amount: number): string =>
    money.replace('#', () => (amount % 1 === 0 ? `${amount}` : amount.toFixed(2)));
  const [cents, onSale] = [dice.pick([isData ? 0.95 : 0, 0.5, 0.99]), dice.pick([0, 0, 0.4, 0.4, 1])];
  const dates = isData ? DATES_IN_DATA : DATES;
  const [date, otherDate] = [dateMaker(dice, dates), dateMaker(dice, dates)];
  const [longest, end] = [dice.pick(kind === 'post' ? [4, 4, 8, 20, 60] : [6, 10, 20, 40]), dice.oneOf('.|.|.|…|')];
  const mentions = kind === 'post' ? dice.pick([0, 0, 0.3, 1]) : 0;
  const sentence = (words: number): string =>
    dice.words(kind === 'post' ? 2 : words / 2 + 1, words, 0.05) +
    (dice.chance(mentions) ? ` $${dice.between(5, 90)} ${dice.word()} ${dice.word()}` : '') +
    (end || (words > 10 ? '' : '.'));
  const [name, handles] = [nameMaker(dice), kind === 'post' ? dice.pick([0.3, 0.7, 0.8, 0.9]) : 0];
  const writers = kind === 'article' ? dice.pick([1, 1, 1, 1, 5]) : 1;
  const handle = (): string => `${dice.word()}${dice.oneOf(`|_k|${dice.between(1, 99)}`)}`;
  const [suffixes, knownTowns] = [
    dice.oneOf('|Ltd,GmbH,Group,,|Inc.,Labs,,,,|GmbH,AG,Ltd').split(','),
    dice.pick([0.3, 0.7, 1]),
  ];
  const [place, picture, permalink, topic, own, tags] = [
    dice.oneOf(PLACES[kind] ?? '{T}'),
    dice.oneOf('/img/#.jpg|/#.jpg|/media/#-a1b2c3d4e5f6.webp|/#.png|/photo?id=#'),
    dice.oneOf('/t/7/post-#|/t/7/comments/how_to_brew/x#/|/t/7#p#|/post/#|/t?p=##p#'),
    dice.words(2, 6, 0.2),
    dice.word(),
    dice.pick([3, 6, 20]),
  ];
  const [streetForm, townForm] = [
    '{N}{N} {W} [Street|Rd]|{W}[straße|weg|] {N}|{W} {V}',
    '{T}|{I}{N} {T}|{T}, TX {I}{N}',
  ].map((forms) => dice.oneOf(forms));
  const amountOf = (record: MadeRecord): number => Number(record.value('price')?.[1]?.price);
  const times = (record: MadeRecord, least: number, most: number): number =>
    Math.round(amountOf(record) * dice.between(least, most)) / 100;
  const score = (record: MadeRecord, show: (value: number) => unknown): Value =>
    field('rating', String(show(Number(record.text('rating')))), Number(record.text('rating')));
  const slugged = (record: MadeRecord): string =>
    `/p/${record.text('title').toLowerCase().replaceAll(' ', '-')}-${record.text('I')}`;

  const makers: Record<string, (record: MadeRecord, index: number) => Value | undefined> = {
    // A digit, a word, a capitalised word, a phrase, a town, a venue, the site's own word, and the record's number.
    N: () => [String(dice.between(1, 9))],
    L: () => [dice.word()],
    W: () => [dice.words(1, 1)],
    P: () => [dice.words(2, 5, 0.2)],
    T: () => [dice.chance(knownTowns) ? dice.pick(TOWNS) : dice.words(1, 1)],
    V: () => [dice.chance(0.7) ? dice.pick(VENUES) : dice.words(1, 1)],
    K: () => [own],
    I: () => [String(dice.between(1000, 9999))],
    title: (_, index) => {
      const words =
        kind === 'odd'
          ? `${oneMaker || dice.words(1, 1)} ${dice.words(1, 4)}`
          : dice.words(Math.ceil(most / 3), most, capitals);
      return field(
        'title',
        stem ? `${stem} ${index + 1}` : words + (dice.chance(0.04) ? ` for $${dice.between(2, 90)}m` : ''),
      );
    },
    first: (record) => [record.text('title').split(' ')[0]],
    maker: (record) => field('brand', record.text('first')),
    rest: (record) => field('title', record.text('title').replace(/^\S+ /, ''), record.text('title')),
    datedTitle: (record) => {
      const text = `${dice.words(1, 3)} ${record.text('date')}`;
      return [text, { title: text, date: record.text('date') }];
    },
    longTitle: () => field('title', dice.words(8, 20, capitals) + (dice.chance(0.6) ? '...' : '')),
    sameTitle: pooled('title', () => dice.words(2, 5, 0.2), 1),
    person: () => field('title', name()),
    page: (record) => [hasSlugs ? slugged(record) : `/p${record.text('I')}`],
    url: (record) => address('url', record.text('page')),
    slugged: (record) => address('url', slugged(record)),
    image: (record) => address('image', picture.replace('#', record.text('I'))),
    price: () => {
      const amount = dice.between(4, 200) + cents;
      return field('price', written(amount), amount);
    },
    regularPrice: (record) => {
      const amount = times(record, 110, 200);
      return dice.chance(onSale) ? field('regularPrice', written(amount), amount) : undefined;
    },
    date: () => field('date', date()),
    otherDate: () => [otherDate()],
    day: (record) => {
      const day = String(dice.between(10, 27));
      return field('date', day, `${day} ${record.text('month')}`);
    },
    weekday: () => field('date', `${dice.oneOf('Tuesday|Friday|Saturday')} ${dice.between(1, 28)}`),
    month: () => [dice.pick(MONTHS)],
    monthDay: (record) => field('date', `${record.text('month')} ${record.text('day')}`),
    body: () => field('body', sentence(longest)),
    long: () => field('body', sentence(Math.max(20, longest))),
    author: pooled(
      'author',
      () =>
        dice.chance(handles)
          ? handle()
          : dice.chance(0.8)
            ? Array.from({ length: dice.between(1, writers) }, name).join(', ')
            : dice.words(1, 3, 0.7),
      dice.pick([1, 3, 20, 20]),
    ),
    organization: pooled(
      'organization',
      () => `${dice.words(1, Math.min(most, 4), 0.75)} ${dice.pick(suffixes)}`.trim(),
      dice.pick([1, 4, 20, 20]),
    ),
    street: (record) => [record.write(streetForm)],
    town: (record) => {
      const town = record.write(townForm);
      return field('location', town, `${record.text('street')} ${town}`);
    },
    brand: pooled('brand', () => dice.words(1, 2), dice.pick([1, 3, 8, 20])),
    rating: () => {
      const value = dice.between(30, 50) / 10;
      return field('rating', value.toFixed(1), value);
    },
    bar: (record) => score(record, (value) => Math.round(value * 20)),
    tenths: (record) => score(record, (value) => value * 10),
    icons: () => {
      const full = dice.between(2, 5);
      return field('rating', '<i class="star full"></i>'.repeat(full) + '<i class="star"></i>'.repeat(5 - full), full);
    },
    glyphs: () => {
      const full = dice.between(2, 5);
      return field('rating', '★'.repeat(full).padEnd(5, '☆'), full);
    },
    reviews: () => {
      const reviews = dice.between(1, dice.pick([9, 90, 900]));
      return field('reviews', String(reviews), reviews);
    },
    tags: () => [
      Array.from(
        { length: dice.between(tags >> 1, tags) },
        () => `<a href="/t/${dice.word()}">${dice.word()}</a>`,
      ).join(' '),
    ],
    // The rest are of posts. A link to itself is written after its anchor, and so takes that one's place as its address.
    anchor: (record) => field('url', `p${record.text('I')}`, `${ORIGIN}/list#p${record.text('I')}`),
    permalink: (record) => address('url', permalink.replace(/#(?!p)/g, record.text('I'))),
    avatar: (record) => address('image', `/avatars/${record.text('author')}.jpg`),
    subject: () => field('title', `Re: ${topic}`),
    rank: () => [dice.oneOf('Member|Senior Member|Moderator')],
    joined: dice.pool(((make) => (): Value => [make()])(dateMaker(dice, 'D M Y|M D, Y|M Y', 2010)), 8),
    motto: () => [dice.words(4, 20, 0.1)],
    message: () => {
      const lines = Array.from({ length: longest < 10 ? 1 : dice.between(1, 3) }, () => sentence(longest));
      const quote = dice.chance(0.15) ? `<blockquote>${dice.words(4, 20, 0)}</blockquote>` : '';
      const html =
        quote +
        (lines.length > 1 ? `<p>${lines.join('<p>')}</p>` : lines[0]) +
        (dice.chance(0.1) ? '<img src="/smilies/grin.gif">' : '');
      return field('body', html, html.replace(/<.*?>/g, ' '));
    },
  };
  makers.location = pooled(
    'location',
    () => new MadeRecord((letter, record) => makers[letter](record, 0)).write(place),
    dice.pick([1, 3, 8, 20, 20]),
  );
  return Array.from(
    { length: count },
    (_, index) =>
      new MadeRecord((name, record) => {
        // Some sites' texts differ only in a number, as those of examples do.
        if (stem && name.length > 1) dice.repeatWith(index + 1);
        const [least, most] = name.split('-').map(Number);
        return most === undefined ? makers[name](record, index) : [written(times(record, least, most))];
      }),
  );
}
