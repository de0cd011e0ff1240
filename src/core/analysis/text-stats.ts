// One pass over a text, for everything that the features ask of it.
import { HASH_SEED, hashChar, hashText, mix, Numbering } from '../hashing.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { Vocabulary } from '../lexicon/vocabulary.ts';

const TOPICS = new Vocabulary({
  month: ['calendar.words'],
  posting: ['post.words'],
  buying: ['product.words'],
  paging: ['pager.words'],
  legal: ['footer.words'],
  aside: ['suggestion.words'],
  address: ['webAddress.words'],
  money: ['currency.words'],
});

export const Topic = TOPICS.bits;
export const TOPIC_NAMES = TOPICS.names;
export type TopicName = keyof typeof Topic;

/** A text's words are looked up by hash, and never cut out as strings. */
function topicsByHash(lexicon: Lexicon): { words: Numbering; topics: number[] } {
  const { byWord } = lexicon.view(TOPICS.masks);
  const known = { words: new Numbering(byWord.size), topics: [] as number[] };
  for (const [word, topics] of byWord) known.topics[known.words.add(hashText(word))] = topics;
  return known;
}

const [OTHER, BLANK, LETTER, DIGIT, CURRENCY] = [0, 1, 2, 3, 4];
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/\s/.test(char)) return BLANK;
  if (/[a-z]/i.test(char)) return LETTER;
  return /\d/.test(char) ? DIGIT : char === '$' ? CURRENCY : OTHER;
});

function classify(code: number): number {
  if (code < 128) return ASCII[code];
  if (code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200a)) return BLANK;
  const isCurrency = code === 0xa3 || code === 0xa5 || (code >= 0x20a0 && code <= 0x20bf);
  if (isCurrency || code === 0x5186 || code === 0xffe5) return CURRENCY;
  return code < 0xc0 || (code >= 0x2000 && code < 0x3040) ? OTHER : LETTER;
}

const isDateMark = (code: number): boolean => code === 0x2f || code === 0x2d || code === 0x2e;
const COLON = 0x3a;
const ZERO = 0x30;
const LONGEST_RANK = 6;
const SHORTEST_QUERY_WORD = 4;
const MOST_QUERY_WORDS = 24;
/** Words past these would only fill the set of `lowWords` and `highWords`. */
const FIRST_WORDS = 8;

/** Holds the results of the latest `read`, so that reading allocates nothing. */
export class TextStats {
  /** Characters that are not blank. */
  chars = 0;
  digits = 0;
  words = 0;
  topics = 0;
  currency = false;
  date = false;
  /** Words that the page's title or search box holds too. */
  queryWords = 0;
  hash = 0;
  /** The first words, as two halves of a 64-bit set. */
  lowWords = 0;
  highWords = 0;
  firstIsDigit = false;
  /** The number that the text starts with, or 0. */
  firstNumber = 0;
  endsInColon = false;
  private readonly known = new Numbering(MOST_QUERY_WORDS);
  private readonly topicWords: Numbering;
  private readonly topicOfWord: readonly number[];

  /** Takes the words of `subject` as the query words. */
  constructor(subject: string, lexicon: Lexicon) {
    ({ words: this.topicWords, topics: this.topicOfWord } = lexicon.view(topicsByHash));
    const words =
      subject
        .slice(0, 400)
        .toLowerCase()
        .match(/[a-z]{4,}/g) ?? [];
    for (const word of words.slice(0, MOST_QUERY_WORDS)) this.known.add(hashText(word));
  }

  read(text: string): void {
    this.words = this.topics = this.queryWords = this.lowWords = this.highWords = this.hash = this.firstNumber = 0;
    this.currency = this.date = this.firstIsDigit = false;
    let chars = 0;
    let digits = 0;
    let word = HASH_SEED;
    let length = 0;
    let before = BLANK;
    let lastCode = 0;
    let dateMarks = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      const type = classify(code);
      if (type === LETTER) {
        word = hashChar(word, code < 128 ? code | 0x20 : code);
        length++;
      } else {
        if (length > 0) this.addWord(word, length);
        word = HASH_SEED;
        length = 0;
        if (type === DIGIT) {
          if (chars === 0) this.firstIsDigit = true;
          if (chars === digits && digits < LONGEST_RANK) this.firstNumber = 10 * this.firstNumber + code - ZERO;
          if (dateMarks >= 2) this.date = true;
          digits++;
          this.hash = hashChar(this.hash, code);
        } else if (type === CURRENCY) this.currency = true;
        // 12/03/24 and 2024-03-12 have two marks between their digits; 10:45 needs one.
        if (type !== DIGIT)
          dateMarks = before !== DIGIT ? 0 : code === COLON ? 2 : isDateMark(code) ? dateMarks + 1 : 0;
      }
      before = type;
      if (type !== BLANK) {
        chars++;
        lastCode = code;
      }
    }
    if (length > 0) this.addWord(word, length);
    this.chars = chars;
    this.digits = digits;
    this.endsInColon = lastCode === COLON;
    if (digits > 0 && this.topics & Topic.month) this.date = true;
    if (digits > 0 && this.topics & Topic.money) this.currency = true;
  }

  private addWord(word: number, length: number): void {
    this.hash = mix(this.hash, word);
    if (this.words++ < FIRST_WORDS) {
      if (word & (1 << 20)) this.highWords |= 1 << (word >>> 8);
      else this.lowWords |= 1 << (word >>> 8);
    }
    const topic = this.topicWords.find(word);
    if (topic >= 0) this.topics |= this.topicOfWord[topic];
    else if (length >= SHORTEST_QUERY_WORD && this.known.find(word) >= 0) this.queryWords++;
  }
}
