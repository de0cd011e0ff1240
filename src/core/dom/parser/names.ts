// Tag and attribute names, read from the source without making a string for each.
import { html } from 'parse5';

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

export const extendHash = (hash: number, code: number): number => (Math.imul(hash, 31) + code) | 0;

/** The name from `start` to `end`, whose characters `extendHash` has folded into `hash`. */
export function nameAt(source: string, start: number, end: number, hash: number): SourceName {
  const slot = hash & (SLOTS - 1);
  const known = recent[slot];
  if (known.spelling.length === end - start && spells(source, start, known.spelling)) return known;
  const name = nameOf(source.slice(start, end));
  if (end - start > LONGEST_KEPT) return name;
  const spelling = interned(name.spelling);
  recent[slot] = { spelling, text: name.text === name.spelling ? spelling : interned(name.text), id: name.id };
  return recent[slot];
}
