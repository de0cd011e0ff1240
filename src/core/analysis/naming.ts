// How the page's authors named its elements, and the paths that those names make.

import { type Page, ROOT, TEXT } from '../dom/page.ts';
import { hashText, mix } from '../hashing.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { splitName } from '../lexicon/splitter.ts';
import { wordSet } from '../text/words.ts';
import type { ContentTree } from './content-tree.ts';
import { Keyword, PAGE_VOCABULARY } from './keywords.ts';

/** One value of a `class`, `id` or `role` attribute, read once a page. */
export interface Name {
  /** Its words in lower case: `productCard__title` gives product, card, title. */
  readonly words: readonly string[];
  /** Its first token that is no state such as `odd` or `active`, without digits. */
  readonly stem: string;
  readonly stemHash: number;
  readonly keywords: number;
}

/** By page node, for the nodes that hold content. */
export interface Naming {
  readonly className: readonly Name[];
  /** The `id`, or failing that the `role`. */
  readonly id: readonly Name[];
  readonly keywords: Int32Array;
  /** A hash of the tags from the root down. */
  readonly tagPath: Int32Array;
  /** The tag path with the nearest class. Nodes that share it are same-path nodes. */
  readonly kind: Int32Array;
  /** The tag with the nearest class, at whatever depth. Nodes that share it are same-class nodes. */
  readonly signature: Int32Array;
}

export const NO_NAME: Name = { words: [], stem: '', stemHash: 0, keywords: 0 };

/** Class lists of utility frameworks run long, and say nothing after their start. */
const LONGEST_NAME = 160;
const NOT_ASCII = /[^\0-~]/g;
/** Shorter words are mostly pieces of generated names. Taught models store class words, so this may not change. */
const CLASS_WORD = /[a-z]{2}|[A-Z]{2}/;
const STATES = /(?:^|[-_])(?:odd|even|alt|first|last|active|selected|current|clearfix|clear)(?=$|[-_])|odd$|even$|\d+/g;
/** `post-1041` and `post-1042` read alike, so a long list keeps one name for all its records. */
const DIGIT = /\d/g;
const UNDISPLAYED = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** Utility classes such as `overflow-hidden` and `lg:hidden`, whose words would pass for keywords. */
const UTILITY = /(?<!\S)[^\s:[]*[:[]\S*|(?:overflow|justify|align|items|list-none|ring|text)-\S*/g;

/** The classes by which CSS frameworks show or hide something from a width up, or on phones alone. */
const RESPONSIVE =
  /(?<=^|\s)(?:(?:sm|md|lg|xl):|d-(?:(?:sm|md|lg|xl)-)?)(?:hidden|none|block|inline|flex|grid|table|contents)\b|hidden-(?:xs|sm|md|lg)\b/g;
const HIDES_WHEN_WIDE = /hidden$|none$|hidden-(?:md|lg)/;

/** `hidden md:block` is seen on a laptop, and `md:hidden` is not. Widths are written in rising order, so the last counts. */
function onWideScreen(value: string, keywords: number): number {
  if (!value.includes('hidden') && !value.includes('-none')) return keywords;
  const last = value.match(RESPONSIVE)?.at(-1);
  if (last === undefined) return keywords;
  return HIDES_WHEN_WIDE.test(last) ? keywords | Keyword.hidden : keywords & ~Keyword.hidden;
}

function readName(value: string, lexicon: Lexicon): Name {
  const text = value.slice(0, LONGEST_NAME).replace(UTILITY, '');
  const words: string[] = [];
  for (const word of splitName(text.replace(NOT_ASCII, ' '))) if (CLASS_WORD.test(word)) words.push(word.toLowerCase());
  const keywords = PAGE_VOCABULARY.ofWords(words, lexicon);
  let stem = '';
  for (const token of text.split(/\s+/, 4)) {
    stem = token.toLowerCase().replace(STATES, '');
    if (stem !== '') break;
  }
  return { words, stem, stemHash: stem === '' ? 0 : hashText(stem), keywords: onWideScreen(value, keywords) };
}

function isUndisplayed(name: string, value: string): boolean {
  if (name === 'style') return UNDISPLAYED.test(value);
  return name === 'hidden' || (name === 'aria-hidden' && value.toLowerCase() === 'true');
}

const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden)(?:\s|$)/;

/** Whether the element's own markup surely hides it on a wide screen. `Keyword.hidden` only suggests that. */
export const isOutOfSight = (page: Page, node: number): boolean =>
  page.attributes[node].some(({ name, value }) =>
    name === 'class'
      ? onWideScreen(value, HIDING_CLASS.test(value) ? Keyword.hidden : 0) !== 0
      : name !== 'aria-hidden' && isUndisplayed(name, value),
  );

export function namingOf({ page, content }: ContentTree, lexicon: Lexicon): Naming {
  const className = new Array<Name>(page.size).fill(NO_NAME);
  const id = new Array<Name>(page.size).fill(NO_NAME);
  const [keywords, tagPath, kind, signature, nearestClass] = Array.from({ length: 5 }, () => new Int32Array(page.size));
  const names = new Map<string, Name>();
  const nameOf = (value: string): Name => {
    const known = names.get(value);
    if (known !== undefined) return known;
    const key = value.replace(DIGIT, '0');
    let name = names.get(key);
    if (name === undefined) {
      name = readName(key, lexicon);
      names.set(key, name);
    }
    return name;
  };
  for (let node = ROOT + 1; node < page.size; node++) {
    if (content[node] === 0) continue;
    const tag = page.name[node];
    const parent = page.parent[node];
    if (hasOwnName(page, node)) {
      let found = PAGE_VOCABULARY.ofTag(tag);
      for (const { name, value } of page.attributes[node]) {
        if (name === 'class') className[node] = nameOf(value);
        else if (name === 'id' || (name === 'role' && id[node] === NO_NAME)) id[node] = nameOf(value);
        else if (name === 'itemscope' || name === 'itemtype') found |= Keyword.typed;
        else if (isUndisplayed(name, value)) found |= Keyword.undisplayed;
      }
      keywords[node] = found | className[node].keywords | id[node].keywords;
    }
    const tagHash = hashText(tag);
    nearestClass[node] = className[node].stemHash || mix(nearestClass[parent], tagHash);
    tagPath[node] = mix(tagPath[parent], tagHash);
    kind[node] = mix(tagPath[node], nearestClass[node]);
    signature[node] = mix(tagHash, nearestClass[node]);
  }
  return { className, id, keywords, tagPath, kind, signature };
}

/** The body's classes describe the whole page (`has-sidebar`), not an element. */
function hasOwnName(page: Page, node: number): boolean {
  return page.name[node] !== TEXT && page.parent[node] !== ROOT;
}

/** The attributes by which tests find an element. They name it where its classes are generated. */
export const isTestHook = (name: string): boolean =>
  name.startsWith('data-') && /^data-(?:test(?:-?id)?|qa|cy|ui|at|automation(?:-id)?)$/.test(name);

const NAMING = wordSet('class id rel itemprop property data-icon');
const TOOLTIPS = wordSet('title aria-label');

/** All the names of an element, without utility classes that hold only in some state, such as `disabled:opacity-50`. */
export function namesOf(page: Page, node: number, withTooltips = true): string {
  let names = '';
  for (const { name, value } of page.attributes[node] ?? []) {
    const isName = NAMING.has(name) || isTestHook(name) || (withTooltips && TOOLTIPS.has(name));
    if (!isName) continue;
    const start = value.slice(0, LONGEST_NAME);
    names += ` ${name === 'class' && start.includes(':') ? start.replace(/\S+:\S+/g, '') : start}`;
  }
  return names;
}
