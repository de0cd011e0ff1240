// One start or end tag, read by index (HTML Standard 13.2.5.8 and 13.2.5.32 to 40).
import { decodeHTMLAttribute } from 'entities/decode';
import { html, type Token } from 'parse5';
import { tooManyLongNames } from '../limits.ts';
import { NO_ATTRIBUTES } from './builder.ts';

// Reading HTML's source by index: the characters that its syntax turns on, as UTF-16 code units, and where raw text ends.

export const BANG = 0x21;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;
export const SLASH = 0x2f;
export const LESS_THAN = 0x3c;
const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;
export const QUESTION_MARK = 0x3f;
/** Stands for the character after the last. */
const END = -1;

/** Reading past the end with `charCodeAt` would make V8 give up its fast code for the caller. */
export const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : END);

const isSpace = (code: number): boolean =>
  code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c || code === 0x0d);

export const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;

const endsTagName = (code: number): boolean => code === GREATER_THAN || code === SLASH || isSpace(code);

/** The first index from `at` that holds no white space. */
export function skipSpace(text: string, at: number): number {
  let next = at;
  while (isSpace(codeAt(text, next))) next++;
  return next;
}

/** As `indexOf`, but the text's length where nothing is found. */
export function find(text: string, wanted: string, from: number): number {
  const at = text.indexOf(wanted, from);
  return at < 0 ? text.length : at;
}

const CHUNK = 1 << 16;

/** As `replaceAll`, which holds every match at once: on 20 MB of them it takes seconds and hundreds of megabytes. */
export function replaceEach(text: string, from: string, to: string): string {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const next = text.indexOf(from, start + CHUNK);
    const end = next < 0 ? text.length : next;
    chunks.push(text.slice(start, end).split(from).join(to));
    start = end;
  }
  return chunks.join('');
}

/** Every CR LF and lone CR becomes LF (HTML Standard 13.2.3.5). */
export function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  const paired = replaceEach(text, '\r\n', '\n');
  return paired.includes('\r') ? replaceEach(paired, '\r', '\n') : paired;
}

/** Whether a whole tag name stands at `at`, in any letter case. */
function hasTagName(source: string, at: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) if ((codeAt(source, at + i) | 0x20) !== name.charCodeAt(i)) return false;
  return endsTagName(codeAt(source, at + name.length));
}

/** For `style`, `title` and their like: the index of the element's end tag, or the source's length. */
export function rawTextEnd(source: string, from: number, name: string): number {
  let at = find(source, '</', from);
  while (at < source.length && !hasTagName(source, at + 2, name)) at = find(source, '</', at + 2);
  return at;
}

/** The same for a script. In `<!-- document.write('<script></script>') -->` the end tag closes the inner one only. */
export function scriptEnd(source: string, from: number): number {
  let inComment = false;
  let inInnerScript = false;
  let previous = from;
  for (let at = find(source, '<', from); at < source.length; at = find(source, '<', at + 1)) {
    if (inComment && source.slice(previous, at).includes('-->')) {
      inComment = false;
      inInnerScript = false;
    }
    previous = at;
    const next = codeAt(source, at + 1);
    if (next === SLASH && hasTagName(source, at + 2, 'script')) {
      if (!inInnerScript) return at;
      inInnerScript = false;
    } else if (inComment) {
      inInnerScript ||= hasTagName(source, at + 1, 'script');
    } else {
      inComment = next === BANG && source.startsWith('--', at + 2);
    }
  }
  return source.length;
}

/** A tag's or an attribute's name, read from the source without making a string for each. */
export interface SourceName {
  /** As the source has it. */
  readonly spelling: string;
  /** In lower case, and interned, so that `===` and hash lookups never read its characters. */
  readonly text: string;
  readonly id: html.TAG_ID;
}

const SLOTS = 4096;
const LONGEST_KEPT = 64;

/** The last name seen with each hash. A clash only costs time. */
const recent: SourceName[] = new Array(SLOTS).fill(nameOf(''));

/** V8 interns property keys. The copy also lets go of the page that the text was sliced from. */
function interned(text: string): string {
  const holder: Record<string, null> = Object.create(null);
  holder[text] = null;
  return Object.keys(holder)[0];
}

function nameOf(spelling: string): SourceName {
  const text = spelling.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return { spelling, text, id: html.getTagID(text) };
}

function spells(source: string, start: number, spelling: string): boolean {
  for (let i = 0; i < spelling.length; i++) if (source.charCodeAt(start + i) !== spelling.charCodeAt(i)) return false;
  return true;
}

const extendHash = (hash: number, code: number): number => (Math.imul(hash, 31) + code) | 0;

/** The name from `start` to `end`, whose characters `extendHash` has folded into `hash`. */
function nameAt(source: string, start: number, end: number, hash: number): SourceName {
  const slot = hash & (SLOTS - 1);
  const known = recent[slot];
  if (known.spelling.length === end - start && spells(source, start, known.spelling)) return known;
  const name = nameOf(source.slice(start, end));
  if (end - start > LONGEST_KEPT) return name;
  const spelling = interned(name.spelling);
  recent[slot] = { spelling, text: name.text === name.spelling ? spelling : interned(name.text), id: name.id };
  return recent[slot];
}

/** Up to this many attributes, a scan finds a repeated name sooner than a set does. */
const FEW_ATTRIBUTES = 32;
/** V8 hashes a longer string by its length alone, so a set of many such names takes quadratic time. */
const LONGEST_HASHED_NAME = 16_383;
const MOST_LONG_NAMES = 16;

export class TagReader {
  /** These four describe the tag last read. */
  name: SourceName = nameAt('', 0, 0, 0);
  attributes: Token.Attribute[] = NO_ATTRIBUTES;
  selfClosing = false;
  end = 0;
  private readonly source: string;
  private readonly found: Token.Attribute[] = [];
  private count = 0;
  private foundNames: Set<string> | undefined;
  private nextAmpersand = -1;
  private longNames = 0;

  constructor(source: string) {
    this.source = source;
  }

  /** Reads the tag whose name begins at `start`. False if the source ends inside it. */
  read(start: number): boolean {
    const { source } = this;
    this.name = this.readName(start, END);
    this.count = 0;
    this.foundNames = undefined;
    let afterSlash = false;
    for (let code = codeAt(source, this.end); code !== GREATER_THAN; code = codeAt(source, this.end)) {
      if (code === END) return false;
      afterSlash = code === SLASH;
      if (afterSlash || isSpace(code)) this.end++;
      else this.add(this.readName(this.end, EQUALS).text, this.readValue());
    }
    this.end++;
    this.selfClosing = afterSlash;
    this.attributes = this.count === 0 ? NO_ATTRIBUTES : this.found.slice(0, this.count);
    return true;
  }

  /** Whether a character reference may lie in this range. Ranges must be asked about in order. */
  hasAmpersand(start: number, end: number): boolean {
    if (this.nextAmpersand < start) this.nextAmpersand = find(this.source, '&', start);
    return this.nextAmpersand < end;
  }

  /** The first character belongs to the name, whatever it is. */
  private readName(start: number, stop: number): SourceName {
    const { source } = this;
    let hash = source.charCodeAt(start);
    let at = start + 1;
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (code <= GREATER_THAN && (code === stop || endsTagName(code))) break;
      hash = extendHash(hash, code);
    }
    if (at - start > LONGEST_HASHED_NAME && ++this.longNames > MOST_LONG_NAMES) throw tooManyLongNames();
    this.end = at;
    return nameAt(source, start, at, hash);
  }

  private readValue(): string {
    const { source } = this;
    const equals = skipSpace(source, this.end);
    if (codeAt(source, equals) !== EQUALS) return '';
    let start = skipSpace(source, equals + 1);
    let end = start;
    let code = codeAt(source, start);
    if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
      end = find(source, code === DOUBLE_QUOTE ? '"' : "'", ++start);
      this.end = end + 1;
    } else {
      while (code !== END && code !== GREATER_THAN && !isSpace(code)) code = codeAt(source, ++end);
      this.end = end;
    }
    const value = source.slice(start, end);
    return this.hasAmpersand(start, end) ? decodeHTMLAttribute(value) : value;
  }

  /** Of two attributes with one name, the first counts. */
  private add(name: string, value: string): void {
    const { found, count } = this;
    if (count < FEW_ATTRIBUTES) {
      for (let i = 0; i < count; i++) if (found[i].name === name) return;
    } else {
      this.foundNames ??= new Set(found.slice(0, count).map((attribute) => attribute.name));
      if (this.foundNames.has(name)) return;
      this.foundNames.add(name);
    }
    found[this.count++] = { name, value };
  }
}
