// The mentions that compete for each typed field of an item, read as values of that field.

import { Keyword } from '../../analysis/keywords.ts';
import { once } from '../../classifier/feature.ts';
import { best } from '../../collections.ts';
import { attribute, ROOT } from '../../dom/page.ts';
import { captionOf } from '../../lexicon/captions.ts';
import { anyWord, type Lexicon, saying } from '../../lexicon/lexicon.ts';
import { BARE_LEAD, BYLINE, NO_NAME, nameIn } from '../../lexicon/proper-names.ts';
import { calledBy, LABEL_VOCABULARY } from '../../table/keywords.ts';
import { isProfile } from '../../text/addresses.ts';
import { isoOf } from '../../text/dates/calendar.ts';
import { findDate } from '../../text/dates/find.ts';
import { amountOf, findPrices } from '../../text/prices.ts';
import { hasDigit } from '../../text/shape.ts';
import { labelAndValue, squashed, tidy, trimmed } from '../../text/words.ts';
import { isDayFirstIn } from '../values/date.ts';
import { KEY_LABEL, LABELLED_KEY } from '../values/id.ts';
import { numberIn } from '../values/price.ts';
import { BUTTON, type Mention, mentionsOf, namesCode, type Origin, type StatedThing, thingsOf } from './mentions.ts';
import { type Outline, Part } from './outline.ts';

/** The title is chosen first, since the others are judged by how near it they stand. */
export const ITEM_FIELDS = ['title', 'author', 'date', 'price', 'id', 'brand'] as const;
export type ItemField = (typeof ITEM_FIELDS)[number];

/** A value that was read from a mention. */
interface MentionedValue {
  readonly text: string;
  /** What two must share to say the same: an amount, a day, the letters of a name. */
  readonly key: string;
  /** The words that announce it. */
  readonly lead: string;
  /** An amount's `Caption`s. */
  readonly captions?: number;
  /** Of a date whose `key` is only one of two days that it may mean. */
  readonly isAmbiguous?: boolean;
}

export interface ItemCandidate extends MentionedValue {
  readonly item: ItemPage;
  readonly mention: Mention;
  /** All the candidates of its field, and those of them that say the same. */
  readonly rivals: readonly ItemCandidate[];
  readonly allies: readonly ItemCandidate[];
  readonly memo: unknown[];
}

const { bits: Label } = LABEL_VOCABULARY;
const MOST_OF_AN_ORIGIN = 80;
const LONGEST_LABEL = 30;
const LONGEST_NAME = 80;
/** In characters of the page's text. */
const NEAR = 400;
const CODE = /^#?([\p{L}\d][\w./-]{1,48}(?: [\w./-]{1,12}){0,2})$/u;
const DAY_IN_ADDRESS = /(?<!\d)((?:19|20)\d\d)[/_-]?(0[1-9]|1[0-2])[/_-]?(0[1-9]|[12]\d|3[01])(?!\d{1,3}\b)/;
const HAS_YEAR = /\p{Nd}{4}|\d[./-]\d\d?[./-]\d\d|\p{L}\.?,? ['’]?\d\d\b|年/u;
const NAME_LIKE = /^(?:\p{Lu}[\p{L}.'’-]*(?:,? (?:\p{Ll}{1,3} |& )?|$)){2,8}$|^\p{Lo}{2,4}$/u;
const AFTER_NAME = new RegExp(`, | \\(| (?:in|${anyWord('forWhom.phrases', 'on.phrases')}) `);
const saysPurchase = saying('purchase.phrases');
const BY = ['byline.phrases', 'by.phrases', 'mayBeBy.phrases'] as const;
const saysBy = saying(...BY);
const bylineLead = (lexicon: Lexicon): RegExp => new RegExp(`(?:${lexicon.pattern(...BY).source})[:：/]?\\s*`, 'gi');

/** One text holds the other, which is at least this share of it. Both are squashed. */
export function likeness(one: string, other: string): number {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short !== '' && long.includes(short) ? short.length / long.length : 0;
}

/** What is known of a page while its fields are chosen. */
export class ItemPage {
  readonly outline: Outline;
  readonly lexicon: Lexicon;
  readonly things: readonly StatedThing[];
  readonly mentions: readonly Mention[];
  readonly shown: readonly Mention[];
  /** Buttons such as `Add to cart`. */
  readonly buyButtons: readonly Mention[];
  readonly memo: unknown[] = [];
  /** Squashed. */
  title = '';
  /** The node that shows the title. */
  heading = ROOT;
  /** The thing of the structured data that the page is about. */
  thing: StatedThing | undefined;

  constructor(outline: Outline) {
    this.outline = outline;
    this.lexicon = outline.metadata.lexicon;
    this.things = thingsOf(outline);
    this.mentions = mentionsOf(outline, this.things);
    this.shown = this.mentions.filter(({ origin }) => origin === 'shown');
    this.buyButtons = this.mentions
      .filter(({ origin, name }) => origin === 'shown' || name === BUTTON)
      .filter(
        ({ text, from }) => text.length <= LONGEST_LABEL && !(outline.keywords[from] & (Keyword.nav | Keyword.footer)),
      )
      .filter(({ text }) => saysPurchase(text, this.lexicon))
      .slice(0, MOST_OF_AN_ORIGIN);
  }

  /** The content of a `meta` element, or ''. */
  meta(name: string): string {
    const isWhole = (one: Mention): boolean => one.origin === 'meta' && one.name === name && !one.before && !one.after;
    return this.mentions.find(isWhole)?.text ?? '';
  }

  /** Settles the title, and with it the heading and the thing. */
  entitle(title: string): void {
    const { parts, keywords } = this.outline;
    this.title = squashed(title);
    const fitOf = ({ text, from }: Mention): number =>
      (text.length > title.length / 3 ? 2 * likeness(squashed(text), this.title) : 0) +
      (parts[from] & Part.h1 ? 1.2 : parts[from] & Part.heading ? 0.5 : 0) -
      (keywords[from] & (Keyword.menu | Keyword.nav | Keyword.popup | Keyword.undisplayed) ? 0.6 : 0);
    this.heading = best(this.shown, fitOf, 1)?.from ?? ROOT;
    const own = this.things.filter(
      ({ type }) => !/Organization|Person|Breadcrumb|Comment|Question|Answer|ListItem|Action|^W[Pe]/.test(type),
    );
    const weightOf = ({ data, type }: StatedThing): number =>
      likeness(squashed(data.title ?? ''), this.title) +
      Object.keys(data).length / 20 +
      (data.price || /Recipe/.test(type) ? 0.5 : 0);
    this.thing = best(own, weightOf, own.length > 1 ? 0.5 : 0.1);
  }

  /** In characters, and below 0 before the heading. */
  distanceOf(node: number): number {
    return this.outline.text[node] - this.outline.text[this.heading];
  }

  /** The `LABEL_VOCABULARY` bits of the names of the few elements round a node. */
  calledAround(node: number): number {
    const { page, text } = this.outline;
    let bits = 0;
    for (let at = page.parent[node], steps = 0; at > ROOT && steps < 4; at = page.parent[at], steps++)
      if (this.outline.sum(text, at) < NEAR) bits |= calledBy(this.outline.namesOf(at), this.lexicon).all;
    return bits;
  }

  /** The address of the link that a mention is or stands in, or ''. */
  linkOf({ from }: Mention): string {
    const { page, parts } = this.outline;
    let at = from;
    while (parts[at] & Part.link && page.name[at] !== 'a') at = page.parent[at];
    return (page.name[at] === 'a' && attribute(page, at, 'href')) || '';
  }
}

const named = (text: string, lead = ''): MentionedValue[] =>
  squashed(text) ? [{ text, key: squashed(text), lead }] : [];

/** `Brand: Acme`, or `Acme` after a short text. */
function labelled({ text, before = '', origin }: Mention): [label: string, value: string] {
  return (origin === 'shown' && labelAndValue(text)) || [before.length <= LONGEST_LABEL ? before : '', text];
}

function titleIn(mention: Mention, item: ItemPage): MentionedValue[] {
  const { origin, name, text, from } = mention;
  const { parts, ownParts, metadata } = item.outline;
  if (origin !== 'shown') return /title|headline/i.test(name) && origin !== 'script' ? named(text) : [];
  const isTitle = !(parts[from] & Part.link) && calledBy(name, item.lexicon).all & (Label.title | Label.name);
  const isHeading = parts[from] & Part.h1 || (ownParts[from] | parts[from]) & Part.heading;
  const isInHead = text.length > 8 && metadata.title.includes(text.slice(0, 30));
  return isInHead || isHeading || isTitle ? named(tidy(text)) : [];
}

function authorIn(mention: Mention, item: ItemPage): MentionedValue[] {
  const { origin, name, text, from, before = '' } = mention;
  const { lexicon, outline } = item;
  if (/^https?:|^@|^\d+$|^(?:true|false)$/.test(text) || text.length > 2 * LONGEST_NAME) return [];
  if (origin !== 'shown')
    return calledBy(name, lexicon).all & Label.author || name === 'twitter:data1'
      ? named(text.replace(BYLINE, ''))
      : [];
  const leadsIn = (words: string): RegExpExecArray[] =>
    saysBy(words, lexicon) ? [...words.matchAll(lexicon.view(bylineLead))] : [];
  const leads = leadsIn(text).slice(0, 2);
  const isLed = leadsIn(before).some((lead) => lead.index + lead[0].length === before.length);
  const nameOf = (words: string, lead: string): MentionedValue[] => {
    const whole = trimmed(nameIn(words.replace(BARE_LEAD, ''), outline.metadata.languages) ?? '');
    if (whole.length > (NAME_LIKE.test(whole.split(',', 1)[0]) ? 2 : 1) * LONGEST_NAME || NO_NAME.test(whole))
      return [];
    // `Ann Lee, Senior Editor`
    const [first] = whole.split(AFTER_NAME, 1);
    return [...named(whole, lead), ...(first === whole ? [] : named(first, lead))];
  };
  const led = leads.flatMap((lead) => {
    const rest = text.slice(lead.index + lead[0].length);
    return lead.index === 0 || /^\P{Ll}/u.test(rest) ? nameOf(rest, lead[0]) : [];
  });
  const isNamed = (calledBy(name, lexicon).all | item.calledAround(from)) & Label.author;
  const isNear = Math.abs(item.distanceOf(from)) < NEAR && NAME_LIKE.test(text.slice(0, LONGEST_NAME));
  const isOwn = leads[0]?.index !== 0 && (isLed || isNamed || isNear || isProfile(item.linkOf(mention)));
  return [...led, ...(isOwn ? nameOf(text, isLed ? before : '') : [])];
}

const statedDaysOf = once(({ mentions }: ItemPage) => new Set(mentions.map(({ text }) => text.slice(0, 10))));

function dateIn({ origin, text, name, before = '' }: Mention, item: ItemPage): MentionedValue[] {
  const { metadata } = item.outline;
  if (metadata.options.now === undefined && !HAS_YEAR.test(text)) return [];
  if (!hasDigit(text) || (origin === 'meta' && text.length > 40) || (origin === 'thing' && name !== 'date')) return [];
  const compact = origin === 'address' || /^\d{8}(?:\d{4,6})?$/.test(text) ? DAY_IN_ADDRESS.exec(text) : null;
  const words = compact ? compact.slice(1).join('-') : tidy(text);
  const match = findDate(words, metadata.languages) ?? (/\d{4}/.test(words) ? findDate(words) : undefined);
  if (!match || !(match.parts.ago || (match.parts.year && match.parts.day))) return [];
  const now = metadata.options.now === undefined ? undefined : Date.parse(metadata.options.now);
  const lead = (words.slice(0, match.start) || before).slice(-LONGEST_LABEL);
  const dayOf = (dayFirst?: boolean): string | undefined =>
    isoOf(match, { dayFirst, now, past: true }).iso?.slice(0, 10);
  const settled = dayOf(isDayFirstIn(metadata.locale));
  // Where the locale leaves `03/04/24` open, the same day in the page's markup may settle it.
  const stated = settled ?? [dayOf(false), dayOf(true)].find((day) => day && statedDaysOf(item).has(day));
  const key = stated ?? dayOf(false);
  return key ? [{ text: words.slice(match.start, match.end), key, lead, isAmbiguous: !stated }] : [];
}

function priceIn({ origin, text, name, before = '', after = '' }: Mention, item: ItemPage): MentionedValue[] {
  if (!hasDigit(text) || text.length > 2 * LONGEST_NAME) return [];
  const isNamed = /amount/i.test(name) || (calledBy(name, item.lexicon).all & Label.price) !== 0;
  if (origin !== 'shown' && !isNamed && !name.startsWith('twitter:data')) return [];
  const words = tidy(text);
  const found = findPrices(words).slice(0, 3);
  if (found.length === 0) {
    const amount = isNamed && !/%/.test(words) ? numberIn(words) : 0;
    return amount > 0 ? [{ text: words, key: `${amount}`, lead: before }] : [];
  }
  return found.flatMap((match, i) => {
    const lead = words.slice(found[i - 1]?.end ?? 0, match.start);
    const rest = words.slice(match.end, found[i + 1]?.start);
    const captions = captionOf('', lead, rest, i === 0 ? before : '', after, item.lexicon);
    const amount = amountOf(match);
    // Two elements may run together, as in `$145` and `19% off`.
    return amount > 0 && !rest.startsWith('%')
      ? { text: words.slice(match.start, match.end), key: `${amount}`, lead: lead || before, captions }
      : [];
  });
}

function idIn(mention: Mention, { lexicon }: ItemPage): MentionedValue[] {
  const { origin, text, name } = mention;
  const code = (words: string, lead = ''): MentionedValue[] => {
    const found = CODE.exec(words)?.[1];
    return found &&
      !/^\d+[./]\d\d?(?:[./]\d+)?$/.test(found) &&
      (hasDigit(found) || !/ |^(?:true|false|null)$/.test(found))
      ? named(found, lead)
      : [];
  };
  if (origin === 'address')
    return (text.match(/\b[A-Z]*\d[A-Z\d]{3,}\b/gi) ?? []).slice(-3).flatMap((one) => code(one));
  if (origin !== 'shown') return namesCode(name, lexicon) ? code(text) : [];
  if (text.length > LONGEST_NAME) return [];
  const [label, value] = labelled(mention);
  const inline = LABELLED_KEY.exec(text);
  if (inline) return code(inline[1], inline[0].slice(0, -inline[1].length));
  if (!CODE.test(value)) return [];
  const isLabelled =
    KEY_LABEL.test(label) || calledBy(label, lexicon).all & (Label.code | Label.id) || /model|style/i.test(label);
  return isLabelled || calledBy(name, lexicon).all & Label.code ? code(value, label) : [];
}

function brandIn(mention: Mention, item: ItemPage): MentionedValue[] {
  const { origin, text, name, from, before, after } = mention;
  const isShort = text.length <= LONGEST_NAME / 2 && !/^https?:|^[\d.]+$/.test(text);
  if (origin === 'head') return [...((before || after) && isShort ? named(text) : []), ...named(text.split(' ', 1)[0])];
  if (!isShort) return [];
  if (origin !== 'shown')
    return calledBy(name, item.lexicon).all & Label.brand || name === 'og:site_name' ? named(text) : [];
  const [label, value] = labelled(mention);
  const isNamed = (calledBy(name, item.lexicon).all | calledBy(label, item.lexicon).all) & Label.brand;
  const isNear = Math.abs(item.distanceOf(from)) < NEAR / 4 && item.linkOf(mention) !== '';
  return isNamed || isNear || item.title.startsWith(squashed(text)) ? named(value.replace(BYLINE, ''), label) : [];
}

const READERS: Record<ItemField, (mention: Mention, item: ItemPage) => MentionedValue[]> = {
  title: titleIn,
  author: authorIn,
  date: dateIn,
  price: priceIn,
  id: idIn,
  brand: brandIn,
};

/** Of each origin those nearest to the heading, in the page's order. A value counts once, in its smallest element. */
export function itemCandidates(item: ItemPage, field: ItemField): ItemCandidate[] {
  const read = item.mentions.flatMap((mention) =>
    READERS[field](mention, item).map((reading) => ({ ...reading, mention })),
  );
  const isRepeated = ({ mention, key }: (typeof read)[number], i: number): boolean =>
    mention.origin === 'shown' &&
    read
      .slice(i + 1, i + 8)
      .some((inner) => inner.key === key && inner.mention.origin === 'shown' && inner.mention.from < mention.to);
  const own = read.filter((one, i) => !isRepeated(one, i));
  const farness = ({ mention: { from } }: (typeof read)[number]): number =>
    item.outline.parts[from] & Part.h1 ? 0 : Math.abs(item.distanceOf(from));
  const counts = new Map<Origin, number>();
  const isKept = ({ mention: { origin } }: (typeof read)[number]): boolean =>
    (counts.set(origin, (counts.get(origin) ?? 0) + 1).get(origin) as number) <= MOST_OF_AN_ORIGIN;
  const kept = new Set(own.toSorted((a, b) => farness(a) - farness(b)).filter(isKept));
  const rivals: ItemCandidate[] = [];
  const byKey = new Map<string, ItemCandidate[]>();
  for (const one of own.filter((one) => kept.has(one))) {
    const allies = byKey.get(one.key) ?? [];
    const candidate = { ...one, item, rivals, allies, memo: [] };
    byKey.set(one.key, allies);
    allies.push(candidate);
    rivals.push(candidate);
  }
  return rivals;
}
