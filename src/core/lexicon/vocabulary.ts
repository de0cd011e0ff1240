// A view of a few of the lexicon's concepts, for loops that run on every element. Each keyword has a bit, so that all
// that a name says is one number.
import { LEXICON, type Lexicon, type WordList } from './lexicon.ts';
import { plainSpellings, wordsOf } from './splitter.ts';

interface Masks {
  /** By word, and by phrase with its spaces. */
  readonly byWord: ReadonlyMap<string, number>;
  /** The most words of a phrase that starts with this word. */
  readonly longest: ReadonlyMap<string, number>;
}

/** At most 32 keywords, each with the lists of words that give it. A phrase overrides what its words say alone. */
export class Vocabulary<Name extends string> {
  readonly names: readonly Name[];
  readonly bits: Record<Name, number>;
  /** For `Lexicon.view`. */
  readonly masks: (lexicon: Lexicon) => Masks;
  private readonly byTag = new Map<string, number>();

  /** `exceptions` are phrases with all the keywords that they give. */
  constructor(
    lists: Readonly<Record<Name, readonly WordList[]>>,
    tags?: Readonly<Partial<Record<NoInfer<Name>, string>>>,
    exceptions: Readonly<Record<string, readonly NoInfer<Name>[]>> = {},
  ) {
    this.names = Object.keys(lists) as Name[];
    this.bits = Object.fromEntries(this.names.map((name, bit) => [name, 1 << bit])) as Record<Name, number>;
    for (const name of this.names)
      for (const tag of tags?.[name]?.split(' ') ?? []) this.byTag.set(tag, this.ofTag(tag) | this.bits[name]);
    this.masks = (lexicon) => {
      const [byWord, longest] = [new Map<string, number>(), new Map<string, number>()];
      const add = (phrase: string, bits: number): void => {
        byWord.set(phrase, (byWord.get(phrase) ?? 0) | bits);
        if (!phrase.includes(' ')) return;
        const words = phrase.split(' ');
        longest.set(words[0], Math.max(words.length, longest.get(words[0]) ?? 0));
      };
      for (const name of this.names) {
        for (const list of lists[name]) {
          // Programmers write names without accents and without spaces too.
          const isNames = !list.includes('.') || list.endsWith('.names');
          for (const phrase of lexicon.list(list)) {
            add(phrase, this.bits[name]);
            if (!isNames) continue;
            for (const plain of plainSpellings(phrase))
              for (const form of [plain, plain.replaceAll(' ', '')]) add(form, this.bits[name]);
          }
        }
      }
      for (const [phrase, names] of Object.entries(exceptions)) {
        add(phrase, 0);
        for (const name of names) add(phrase, this.bits[name]);
      }
      return { byWord, longest };
    };
  }

  ofTag(tag: string): number {
    return this.byTag.get(tag) ?? 0;
  }

  /** The word is in lower case. */
  ofWord(word: string, lexicon: Lexicon = LEXICON): number {
    return lexicon.view(this.masks).byWord.get(word) ?? 0;
  }

  /** The first keyword that a word gives. */
  nameOf(word: string, lexicon: Lexicon): Name | undefined {
    const bits = this.ofWord(word, lexicon);
    return this.names[31 - Math.clz32(bits & -bits)];
  }

  ofWords(words: readonly string[], lexicon: Lexicon = LEXICON): number {
    const { byWord, longest } = lexicon.view(this.masks);
    let keywords = 0;
    for (let at = 0; at < words.length; ) {
      let length = Math.min(longest.get(words[at]) ?? 1, words.length - at);
      while (length > 1 && !byWord.has(words.slice(at, at + length).join(' '))) length--;
      keywords |= byWord.get(length > 1 ? words.slice(at, at + length).join(' ') : words[at]) ?? 0;
      at += length;
    }
    return keywords;
  }

  /** Of a label or a name in any case style: `Posted by`, `card-title`, `datePublished`. */
  ofName(name: string, lexicon: Lexicon): number {
    return this.ofWords(wordsOf(name), lexicon);
  }
}
