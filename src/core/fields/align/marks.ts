// What an element's tag, class words and `itemprop` say about the text inside it.
import type { Name } from '../../analysis/naming.ts';

const MARK_WORDS = {
  title: 'title name heading headline subject titel titre titulo hed productname producttitle prodname',
  /** Where a person has both, the `name` is the title and the `title` is a job. */
  name: 'name',
  price: 'price prices pricing money amount cost preis prix precio prezzo prijs pris cena salary saleprice ourprice',
  /** Only telling on a price. */
  old: 'old was regular compare original before previous rrp msrp retail uvp standard base oldprice listprice wasprice',
  regular: 'regular standard base',
  sale: 'sale special now current final new our offer discounted reduced promo saleprice ourprice',
  /** An amount that is not the price. */
  extra:
    'save saving savings saved yousave unit shipping delivery postage installment installments monthly finance financing member members tax coupon ppu',
  /** An amount that only some buyers pay. */
  conditional: 'subscription subscribe subscriber autoship',
  struck: 'strike strikethrough through crossed struck linethrough strikeout',
  date: 'date time datetime timestamp published posted created pubdate postdate datum ago age',
  author:
    'author authors reviewer commenter username user poster byline nickname nick creator bigusername autor auteur by hnuser',
  body: 'body content message text description desc summary excerpt snippet abstract teaser cooked postbody postcontent bbwrapper dek commtext',
  /** The part of a post that is about its writer, or about its history. */
  aside:
    'signature sig joined joindate registered profile postprofile userinfo edited lastedit modified extras usertitle reputation',
  quote: 'quote blockquote bbcodequote quotecontent',
  list: 'tag tags categories genre genres badges swatch swatches colors colours sizes keywords topics chip chips pill pills skills amenities authors labels',
  /** Short things that stand where a title might. */
  minor:
    'brand vendor category categories tag tags badge flag eyebrow kicker subtitle rating ratings review reviews swatch color colour ' +
    'location company manufacturer sku email phone position role job meta source seller ribbon overline',
  label: 'label key term',
  highlight: 'highlight highlighted hl hilite hilight match searchmatch searchword searchterm keyword qt hit',
  button: 'btn button cta addtocart wishlist quickview share',
  hidden: 'hidden hide sr offscreen screenreader visuallyhidden reader tooltip',
  stock: 'stock availability instock outofstock soldout inventory',
  // The rest come from tags alone.
  heading: '',
  bold: '',
  link: '',
} as const;

type MarkName = keyof typeof MARK_WORDS;
const MARK_NAMES = Object.keys(MARK_WORDS) as MarkName[];
/** Each mark's bit. */
export const Mark = Object.fromEntries(MARK_NAMES.map((name, bit) => [name, 1 << bit])) as Record<MarkName, number>;

const MARKS_BY_WORD = new Map<string, number>();
for (const name of MARK_NAMES) {
  for (const word of MARK_WORDS[name].split(' ')) MARKS_BY_WORD.set(word, (MARKS_BY_WORD.get(word) ?? 0) | Mark[name]);
}

export const MARKS_BY_TAG: ReadonlyMap<string, number> = new Map([
  ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag): [string, number] => [tag, Mark.heading]),
  ['a', Mark.link],
  ['b', Mark.bold],
  ['strong', Mark.bold],
  ['s', Mark.struck],
  ['del', Mark.struck],
  ['strike', Mark.struck],
  ['ins', Mark.sale],
  ['time', Mark.date],
  ['relative-time', Mark.date],
  ['mark', Mark.highlight],
  ['button', Mark.button],
  ['blockquote', Mark.quote],
  ['dt', Mark.label],
  ['th', Mark.label],
  ['label', Mark.label],
]);

/** Two words that mean something else together: `list-price` is the one before the discount, `user-title` a rank. */
const MARKS_BY_PAIR: ReadonlyMap<string, number> = new Map([
  ['list price', Mark.price | Mark.old],
  ['non sale', Mark.old],
  ['user content', Mark.body],
  ['user title', Mark.minor | Mark.aside],
  ['user rank', Mark.minor | Mark.aside],
  ['user status', Mark.minor | Mark.aside],
  ['to quote', 0],
]);
const PAIR_STARTS = new Set([...MARKS_BY_PAIR.keys()].map((pair) => pair.split(' ')[0]));

export function marksOfName({ words }: Pick<Name, 'words'>): number {
  let marks = 0;
  for (let i = 0; i < words.length; i++) {
    const ofPair = PAIR_STARTS.has(words[i]) ? MARKS_BY_PAIR.get(`${words[i]} ${words[i + 1]}`) : undefined;
    marks |= ofPair ?? MARKS_BY_WORD.get(words[i]) ?? 0;
    if (ofPair !== undefined) i++;
  }
  return marks;
}

/** The same for the value of an attribute such as `itemprop="datePublished"` or `data-testid="card-title"`. */
export function marksOfText(text: string): number {
  const words = text.slice(0, 80).match(/[A-Z]?[a-z]+/g) ?? [];
  return marksOfName({ words: words.map((word) => word.toLowerCase()) });
}
