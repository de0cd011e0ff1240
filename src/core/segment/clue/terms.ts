// A user's terms, matched as whole words in any letter case. They are kept in a trie, so their number costs nothing.
import { Refusal } from '../../refusal.ts';

const CODE_UNITS = 0x10000;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const DIGIT = /\d/;

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/’/g, "'");
const isSpaced = (char = ''): boolean => WORD_CHARACTER.test(char) && !UNSPACED.test(char);

/** "bed" is a word of "3bed", but not of "bedroom". */
function isInsideWord(text: string, at: number): boolean {
  return isSpaced(text[at - 1]) && isSpaced(text[at]) && DIGIT.test(text[at - 1]) === DIGIT.test(text[at]);
}

export function termsMatcher(terms: readonly string[]): (text: string) => boolean {
  const steps = new Map<number, number>();
  const ends = new Set<number>();
  if (terms.length === 0) throw new Refusal('invalid-request', "A clue's terms are empty. Give at least one.");
  for (const term of terms.map((given) => fold(given).trim())) {
    if (term === '') throw new Refusal('invalid-request', "One of a clue's terms is blank.");
    let state = 0;
    for (let i = 0; i < term.length; i++) {
      const key = state * CODE_UNITS + term.charCodeAt(i);
      state = steps.get(key) ?? steps.size + 1;
      steps.set(key, state);
    }
    ends.add(state);
  }
  return (given) => {
    const text = fold(given);
    for (let start = 0; start < text.length; start++) {
      let state = steps.get(text.charCodeAt(start));
      if (state === undefined || isInsideWord(text, start)) continue;
      for (let at = start + 1; state !== undefined; at++) {
        if (ends.has(state) && !isInsideWord(text, at)) return true;
        state = steps.get(state * CODE_UNITS + text.charCodeAt(at));
      }
    }
    return false;
  };
}
