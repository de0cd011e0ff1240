// What the names and labels in a record say of its values.

import { LRUCache } from 'lru-cache';
import { LEXICON, type Lexicon } from '../lexicon/lexicon.ts';
import { wordsOf } from '../lexicon/splitter.ts';
import { Vocabulary } from '../lexicon/vocabulary.ts';
import { anyOf } from '../text/words.ts';

/** What the text inside an element is to its record. */
export const FIELD_VOCABULARY = new Vocabulary(
  {
    title: ['title.classes', 'name.classes'],
    /** Where a person has both, the `name` is the title and the `title` is a job. */
    name: ['name.classes'],
    price: ['price.classes', 'amount.classes', 'salary.classes', 'salePrice.classes'],
    /** Only telling on a price. */
    old: ['old.classes', 'regular.classes', 'regularPrice.classes'],
    regular: ['regular.classes'],
    sale: ['sale.classes', 'salePrice.classes'],
    /** An amount that is not the price. */
    extra: [
      'discount.classes',
      'unitPrice.classes',
      'shipping.classes',
      'installment.classes',
      'memberPrice.classes',
      'tax.classes',
    ],
    /** An amount that only some buyers pay. */
    conditional: ['subscription.classes'],
    struck: ['struck.classes'],
    date: ['date.classes', 'time.classes', 'posted.classes', 'age.classes'],
    author: ['author.classes', 'by.classes'],
    body: ['body.classes'],
    /** The part of a post that is about its writer, or about its history. */
    aside: ['postHistory.classes', 'profile.classes', 'joined.classes'],
    signature: ['signature.classes'],
    quote: ['quote.classes'],
    list: ['tags.classes', 'chips.classes'],
    /** Short things that stand where a title might. */
    minor: [
      'minor.classes',
      'category.classes',
      'tags.classes',
      'badge.classes',
      'subtitle.classes',
      'color.classes',
      'sku.classes',
      'email.classes',
      'phone.classes',
      'role.classes',
      'source.classes',
    ],
    label: ['label.classes'],
    highlight: ['highlight.classes'],
    button: ['button.classes'],
    hidden: ['hidden.classes', 'offscreen.classes'],
    stock: ['stock.classes'],
    brand: ['brand.classes'],
    rating: ['rating.classes'],
    count: ['count.classes'],
    organization: ['organization.classes'],
    location: ['location.classes'],
    // The rest come from tags alone.
    deleted: [],
    heading: [],
    bold: [],
    link: [],
  },
  {
    heading: 'h1 h2 h3 h4 h5 h6',
    link: 'a',
    bold: 'b strong',
    struck: 's del strike',
    deleted: 's del strike',
    location: 'address',
    sale: 'ins',
    date: 'time relative-time',
    highlight: 'mark',
    button: 'button',
    quote: 'blockquote',
    label: 'dt th label',
  },
  // `list-price` is the one before the discount, and `user-title` a rank.
  {
    'list price': ['price', 'old'],
    'non sale': ['old'],
    ...{ 'with tax': [], 'incl tax': [], 'inc tax': [], 'including tax': [] },
    'user content': ['body'],
    'user title': ['minor', 'aside'],
    'user rank': ['minor', 'aside'],
    'user status': ['minor', 'aside'],
    'to quote': [],
    'has signature': [],
    'with signature': [],
    'no signature': [],
  },
);
export const FieldKeyword = FIELD_VOCABULARY.bits;

/** Those that decide between a column's names. Users rely on the keys, so no later keyword joins them. */
export const NAMING_KEYWORDS = ~(
  FieldKeyword.brand |
  FieldKeyword.rating |
  FieldKeyword.count |
  FieldKeyword.organization |
  FieldKeyword.location
);

const compoundIn = (lexicon: Lexicon): RegExp => new RegExp(`.{3}(${anyOf(lexicon.list('compoundEnding.words'))})$`);

/** The words are in lower case. */
export function keywordsOfWords(words: readonly string[], lexicon: Lexicon = LEXICON): number {
  let keywords = FIELD_VOCABULARY.ofWords(words, lexicon);
  for (const word of words) {
    const ending =
      word.length > 6 && !/(?:can|vali)d[ia]|update/.test(word) ? lexicon.view(compoundIn).exec(word)?.[1] : undefined;
    if (ending && FIELD_VOCABULARY.ofWord(word, lexicon) === 0) keywords |= FIELD_VOCABULARY.ofWord(ending, lexicon);
  }
  return keywords;
}

/** Of a label or a name in any case style: `Posted by`, `card-title`, `datePublished`. */
export const keywordsOf = (text: string, lexicon: Lexicon = LEXICON): number =>
  text === '' ? 0 : keywordsOfWords(wordsOf(text), lexicon);

/** What a class word is worth as the name of a column or a group. */
export const NAME_VOCABULARY = new Vocabulary({
  utility: ['utility.classes'],
  filler: ['filler.classes'],
  section: ['section.classes'],
  groupHeading: ['groupHeading.classes'],
});
export const NameKeyword = NAME_VOCABULARY.bits;

/** What the words of a label, a class or a key of JSON call its value. Of a word's several keywords, the first is the likeliest. */
export const LABEL_VOCABULARY = new Vocabulary({
  /** It only wraps a record, or repeats what that is. */
  record: ['wrapperKey'],
  hidden: ['metaKey'],
  title: ['title'],
  name: ['name'],
  link: ['url', 'slugKey'],
  image: ['image', 'mediaKey'],
  icon: ['logo', 'avatar', 'iconKey'],
  price: ['price', 'salePrice', 'regularPrice', 'salary', 'rent', 'fee'],
  amount: ['amount', 'formatKey'],
  old: ['old', 'regular', 'regularPrice'],
  now: ['sale', 'salePrice'],
  high: ['max'],
  currency: ['currency'],
  stock: ['stock', 'soldout'],
  date: ['date', 'time', 'momentKey'],
  published: ['posted', 'decided'],
  start: ['start'],
  end: ['end', 'deadline'],
  updated: ['updated', 'last', 'joined'],
  author: ['author', 'by', 'owner'],
  extra: [
    'discount',
    'shipping',
    'tax',
    'unitPrice',
    'installment',
    'deposit',
    'serviceCharge',
    'memberPrice',
    'percent',
  ],
  body: ['body'],
  brand: ['brand'],
  review: ['reviews'],
  rating: ['rating'],
  count: ['count', 'quantity', 'views', 'comments', 'likes'],
  organization: [
    'organization',
    'seller',
    'employer',
    'organizer',
    'publisher',
    'agent',
    'authority',
    'source',
    'journal',
  ],
  place: ['location', 'address', 'city', 'district', 'venue'],
  id: ['id', 'idKey'],
  code: ['sku', 'isbn', 'barcode', 'codeKey'],
  kind: ['type', 'category', 'tags', 'badge', 'role', 'subtitle', 'kindKey'],
  variant: ['variantKey'],
});
export type LabelKeyword = keyof typeof LABEL_VOCABULARY.bits;

/** What a name says: the keywords of all its words and of the last that tells, and how many words are unknown. */
export interface Called {
  readonly all: number;
  readonly last: number;
  readonly unknown: number;
}

const { bits: Label } = LABEL_VOCABULARY;
const FILLERS = Label.record | Label.amount | Label.name;
const SHORTEST_PART = 4;
/** Most sites use the same few names. */
const knownNames = (): LRUCache<string, Called> => new LRUCache({ max: 2000 });

/** `imageTitle` is a title, and `titleImage` an image. A compound such as `shopname` counts as its two words. */
export function calledBy(name: string, lexicon: Lexicon): Called {
  const known = lexicon.view(knownNames).get(name);
  if (known) return known;
  const bitsOf = (word: string): number => LABEL_VOCABULARY.ofWord(word, lexicon);
  const words = wordsOf(name).flatMap((word) => {
    for (let at = SHORTEST_PART - 1; !bitsOf(word) && at <= word.length - SHORTEST_PART; at++)
      if (bitsOf(word.slice(at))) return [word.slice(0, at), word.slice(at)];
    return word;
  });
  const each = words.map(bitsOf);
  const all = each.reduce((sum, bits) => sum | bits, LABEL_VOCABULARY.ofWords(words, lexicon));
  const last = each.findLast((bits) => !(bits & FILLERS)) || (each.at(-1) ?? 0);
  const called = { all, last, unknown: each.filter((bits) => bits === 0).length };
  lexicon.view(knownNames).set(name, called);
  return called;
}
