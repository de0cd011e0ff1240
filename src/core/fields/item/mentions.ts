// Every short text that may be a value of the thing: what the page shows, and what its markup and scripts state.

import { decodeHTMLStrict } from 'entities/decode';
import { Keyword } from '../../analysis/keywords.ts';
import { attribute, contains, isButtonInput, ROOT, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import { rawTextOf } from '../../sources/dom/metadata.ts';
import {
  dataOf,
  isLinkedData,
  linkedThingsOf,
  microdataOf,
  type Resolver,
  type Thing,
  typeOf,
} from '../../sources/dom/structured-data.ts';
import { parsedJson } from '../../sources/json/payload.ts';
import { calledBy, LABEL_VOCABULARY } from '../../table/keywords.ts';
import type { Span, StructuredData } from '../../table/table.ts';
import { tidy } from '../../text/words.ts';
import { type Outline, Part } from './outline.ts';

/** `head` is the page's `title` or a piece of it, and `address` a piece of its URL. */
export const ORIGINS = ['shown', 'attribute', 'thing', 'meta', 'script', 'head', 'address'] as const;
export type Origin = (typeof ORIGINS)[number];

/** A thing of the page's JSON-LD or microdata. */
export interface StatedThing {
  readonly thing: Thing;
  readonly resolve: Resolver;
  readonly type: string;
  readonly data: StructuredData;
}

/** Only one that is shown, or is an attribute, has a span. Any other stands at the root. */
export interface Mention extends Span {
  readonly origin: Origin;
  readonly text: string;
  /** Its key, or the names of the elements that hold just this text. */
  readonly name: string;
  /** The texts that are shown before and after it. In a script, `before` is the key of the object that it is in. */
  readonly before?: string;
  readonly after?: string;
  readonly thing?: StatedThing;
}

/** The name of the text of a button that is an `input`. */
export const BUTTON = 'button';

const LONGEST_TEXT = 300;
/** In nodes. It keeps elements that stand inside each other from each being read whole. */
const LARGEST_ELEMENT = 40;
const MOST_SHOWN = 6000;
const MOST_STATED = 1500;
const MOST_THINGS = 50;
const MOST_OF_A_KEY = 12;
const { bits: Label } = LABEL_VOCABULARY;
const TELLING = Label.price | Label.brand | Label.author | Label.date | Label.published | Label.updated;
/** `"key": "text"`, `key: 12.5` or `"key": {`, also within a string. */
const MEMBER =
  /(?<![\w$])([a-zA-Z_]\w{1,39})\\?["']?\s?:\s?(?:\\?"([^"\n]{1,150})"|'([^'\n]{1,150})'|(\d[\d.]{0,18})(?![\w(])|\[?\{)/g;
const TITLE_SEPARATOR = /\s+(?:[-–—|·•»«›/~]|::)\s+|:\s+|\s*[|｜_]\s*/g;
const MOST_PIECES = 6;
const CENTS = /^\d\d(?!\d)/;

/** `sku`, `mpn` or `productId`. */
export const namesCode = (name: string, lexicon: Lexicon): boolean =>
  (calledBy(name, lexicon).all & Label.code) !== 0 ||
  /model|(?:product|item|article|style|part)[-_ ]?(?:id|code|n[uor])|^pid$/i.test(name);

/** Whether a key may name one of the typed fields. */
const isTelling = (name: string, { metadata: { lexicon } }: Outline): boolean =>
  (calledBy(name, lexicon).all & TELLING) !== 0 || /amount|headline/i.test(name) || namesCode(name, lexicon);

const stated = (origin: Origin, name: string, text: string, more?: Partial<Mention>): Mention => ({
  ...{ origin, from: ROOT, to: ROOT, name },
  text: tidy(decodeHTMLStrict(text.slice(0, 2 * LONGEST_TEXT))).replace(/\\(?=['"])/g, ''),
  ...more,
});

export function thingsOf({ page, metadata }: Outline): StatedThing[] {
  const { things, resolve } = linkedThingsOf(page, metadata.scripts);
  const scopes: { node: number; properties: number[] }[] = [];
  const open: typeof scopes = [];
  for (let node = ROOT; node < page.size; node++) {
    if (page.attributes[node].length === 0) continue;
    while (open.length > 0 && !contains(page, open[open.length - 1].node, node)) open.pop();
    const property = attribute(page, node, 'itemprop');
    const isOwn = !property || /^(?:mainEntity|blogPost|item$|itemListElement|is\w+To)/.test(property);
    if (isOwn && attribute(page, node, 'itemtype')) scopes.push(open[open.push({ node, properties: [] }) - 1]);
    else if (property) open.at(-1)?.properties.push(node);
  }
  const inMarkup = scopes.slice(0, MOST_THINGS).map(({ node, properties }) => ({
    ...microdataOf(page, [node], properties),
    '@type': attribute(page, node, 'itemtype')?.split('/').at(-1),
  }));
  return [...things.reverse().slice(0, MOST_THINGS), ...inMarkup].map((thing) => ({
    ...{ thing, resolve },
    type: typeOf(thing),
    data: dataOf(thing, resolve),
  }));
}

/** `$4<sup>99</sup>` is $4.99. */
function withPoint({ page }: Outline, node: number, text: string): string {
  if (text.length > 24 || !/\d ?\D? ?\d\d/.test(text)) return text;
  const pieces = page.data.slice(node, page.end[node]).flatMap((data) => data.trim() || []);
  const at = pieces.findLastIndex((piece) => /\d/.test(piece));
  const whole = pieces.slice(0, Math.max(0, at)).join('');
  if (!CENTS.test(pieces[at] ?? '') || !/^\D*\d[\d., ]*$/.test(whole) || /[.,]\d\d$/.test(whole)) return text;
  const point = /[.,]$/.test(whole) ? '' : whole.includes('.') ? ',' : '.';
  return whole + point + pieces.slice(at).join(' ');
}

/** Of elements with the same text the innermost stands for all, and has the names of all. */
function shownIn(outline: Outline): Mention[] {
  const { page, text: running } = outline;
  const lengthOf = (node: number): number => outline.sum(running, node);
  const texts = [...page.name.keys()].filter((node) => page.name[node] === TEXT && lengthOf(node) > 0);
  const wraps = new Uint8Array(page.size);
  for (let node = ROOT + 1; node < page.size; node++)
    if (page.name[node] !== TEXT && lengthOf(node) === lengthOf(page.parent[node])) wraps[page.parent[node]] = 1;
  const textAt = (i: number): string => tidy(page.data[texts[i]] ?? '');
  const mentions: Mention[] = [];
  for (let from = ROOT + 1, first = 0; from < page.size && mentions.length < MOST_SHOWN; from++) {
    const [length, to] = [lengthOf(from), page.end[from]];
    if (length === 0 || length > LONGEST_TEXT || wraps[from] || to - from > LARGEST_ELEMENT) continue;
    if (page.name[from] === TEXT && length === lengthOf(page.parent[from])) continue;
    const isMenu = outline.keywords[from] & (Keyword.nav | Keyword.menu) && !(outline.parts[from] & Part.h1);
    if (isMenu && outline.sum(outline.linked, from) === length) continue;
    while (texts[first] < from) first++;
    let end = first;
    while (texts[end] < to) end++;
    let name = '';
    for (let at = from; at > ROOT && lengthOf(at) === length && name.length < 200; at = page.parent[at])
      name += outline.namesOf(at);
    const text = visibleText(page, [from]);
    mentions.push({
      ...{ origin: 'shown', from, to, name },
      text: end - first > 1 ? withPoint(outline, from, text) : text,
      before: textAt(first - 1).slice(-60),
      after: textAt(end).slice(0, 60),
    });
  }
  return mentions;
}

function attributesIn(outline: Outline): Mention[] {
  const { page } = outline;
  const mentions: Mention[] = [];
  for (let from = ROOT; from < page.size && mentions.length < MOST_STATED; from++) {
    const read = (name: string): string | undefined => attribute(page, from, name);
    const add = (name: string, text: string): unknown =>
      text.length <= LONGEST_TEXT && mentions.push(stated('attribute', name, text, { from, to: page.end[from] }));
    for (const { name, value } of page.attributes[from]) {
      if (name === 'content') {
        const key = read('property') ?? read('name');
        if (key && page.name[from] === 'meta') mentions.push(stated('meta', key, value));
        else add(outline.namesOf(from), value);
      } else if (name === 'datetime' || (name === 'title' && /^(?:abbr|time)$/.test(page.name[from])))
        add(`datetime${outline.namesOf(from)}`, value);
      else if (name === 'value' && page.name[from] === 'input') {
        const key = read('name') ?? read('id') ?? '';
        if (isButtonInput(page, from)) add(BUTTON, value);
        else if (isTelling(key, outline)) add(key, value);
      } else if (name.startsWith('data-') && isTelling(name.slice(5), outline)) add(name.slice(5), value);
    }
  }
  return mentions;
}

function scriptedIn(outline: Outline): Mention[] {
  const { page, metadata } = outline;
  const mentions: Mention[] = [];
  const counts = new Map<string, number>();
  for (const script of metadata.scripts) {
    let owner = '';
    const isLinked = isLinkedData(page, script);
    for (const [, key, double, single, number] of rawTextOf(page, script).matchAll(MEMBER)) {
      const written = double?.replace(/\\+$/, '') ?? single ?? number;
      if (written === undefined) owner = key;
      const name = /^(?:name|value|id)$/.test(key) ? `${owner} ${key}` : key;
      if (written === undefined || !isTelling(name, outline)) continue;
      const count = counts.get(name) ?? 0;
      if (count >= MOST_OF_A_KEY || mentions.length >= MOST_STATED) continue;
      counts.set(name, count + 1);
      const text = written.includes('\\') ? String(parsedJson(`"${written}"`) ?? written) : written;
      mentions.push(stated('script', name, text, { before: owner, after: isLinked ? 'linked' : '' }));
      if (name !== key) owner = '';
    }
  }
  return mentions;
}

/** `Sencha | Tea | Leaf & Co` gives each piece, each start and each end. `before` and `after` hold the rest. */
function piecesOf(whole: Mention): Mention[] {
  const { text } = whole;
  const cuts = [...text.matchAll(TITLE_SEPARATOR)].slice(-MOST_PIECES);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  const ends = [...cuts.map((cut) => cut.index), text.length];
  return starts.flatMap((start, i) =>
    ends.flatMap((end, j) =>
      j === i || (j > i && (i === 0 || j === cuts.length))
        ? { ...whole, text: text.slice(start, end), before: text.slice(0, start), after: text.slice(end) }
        : [],
    ),
  );
}

export function mentionsOf(outline: Outline, things: readonly StatedThing[]): Mention[] {
  const { title, address = '' } = outline.metadata;
  const ofThings = things.flatMap((thing) => {
    const { mpn, model, headline, author } = thing.thing;
    const authors = Array.isArray(author) ? author.slice(0, MOST_PIECES) : [];
    const names = new Set(authors.flatMap((one) => dataOf({ author: one }, thing.resolve).author ?? []));
    const values = { ...thing.data, mpn, model, headline, ...(names.size > 1 && { author: [...names].join(', ') }) };
    return Object.entries(values).flatMap(([name, value]) =>
      typeof value === 'string' ? stated('thing', name === 'id' ? 'sku' : name, value, { thing }) : [],
    );
  });
  const all = [
    ...ofThings,
    stated('head', 'title', title),
    stated('address', '', address.replace(/^\w+:\/\/[^/]*/, '')),
    ...shownIn(outline),
    ...attributesIn(outline),
    ...scriptedIn(outline),
  ];
  // A paper has one `meta` for each of its authors.
  const cited = all.filter(
    ({ origin, name }) => origin === 'meta' && /^(?:citation_author|dc\.creator|author)$/i.test(name),
  );
  const writers = new Set(cited.flatMap(({ name, text }) => (name === cited[0].name ? text : [])));
  if (writers.size > 1) all.push({ ...cited[0], text: [...writers].slice(0, 2 * MOST_PIECES).join(', ') });
  const isTitle = ({ origin, name }: Mention): boolean =>
    origin !== 'shown' && /^(?:(?:og|twitter):)?(?:title|headline)$/.test(name);
  return all.flatMap((one) => (isTitle(one) ? piecesOf(one) : one)).filter(({ text }) => text !== '');
}
