// The ways to cut a text into pieces. Pieces of one `place` in different records line up as a candidate.

import { anyWord } from '../../lexicon/lexicon.ts';
import { findDate } from '../../text/dates/find.ts';
import { numbersIn } from '../../text/prices.ts';
import { hasDigit, hasWords } from '../../text/shape.ts';
import { anyOf, LETTERS, narrowed, squashed, tidy } from '../../text/words.ts';

export interface Piece {
  readonly place: string;
  readonly text: string;
  /** The words on either side, which may say what it is. */
  readonly before?: string;
  readonly after?: string;
}

/** `languages` are the page's. */
export type Cut = (text: string, languages: string) => readonly Piece[];

/** Pieces are looked for this far into a text. */
const REACH = 300;
const MOST_PIECES = 5;
const NONE: readonly Piece[] = [];

/** Each piece by its order, the last one, and all but the first or the last. */
function partedBy(name: string, separator: RegExp): Cut {
  return (text) => {
    const parts = separator.test(text) ? text.split(separator) : [text];
    const pieces: Piece[] = [];
    const add = (place: string, own: string): unknown =>
      hasWords(own) && pieces.push({ place: `${name}${place}`, text: own.trim() });
    // The separators are captured, so every second item is one.
    for (let i = 0; i < Math.min(parts.length, 2 * MOST_PIECES); i += 2) add(String(i / 2 + 1), parts[i]);
    if (parts.length === 1) return pieces;
    add('-last', parts[parts.length - 1]);
    add('-rest', parts.slice(2).join(''));
    add('-most', parts.slice(0, -2).join(''));
    return pieces;
  };
}

/** `Acme · Leeds`, `Leeds, UK`, `Dune (1965)`, `Dune by Frank Herbert`. */
export const SEPARATED: readonly Cut[] = [
  partedBy('line', /(\n| ?[·•|｜] ?| (?:[-–—/»›>~]|->) )/),
  partedBy('comma', /([,;:] |[，、：])/),
  partedBy('bracket', /( ?[([（【]|[)\]）】] ?)/),
  partedBy('word', new RegExp(`((?:^| )(?:${anyWord('by.phrases', 'at.phrases')}|in|on|with|w[./]|mit) )`)),
];

/** The words before the first number, and those after the last. */
export const wordsApart: Cut = (text) => {
  if (!hasDigit(text)) return NONE;
  const [head, tail] = [
    /^\D*\p{L}[.)]?(?=[\s,:(]+\S*\d)/u.exec(text)?.[0],
    /\d\S*\s+(\p{L}\D{0,80})$/u.exec(text)?.[1],
  ];
  return [...(head ? [{ place: 'head', text: head }] : []), ...(tail ? [{ place: 'tail', text: tail }] : [])];
};

/** Without the words that all these texts start or end with: the `Ann` of `Sold by Ann`. */
export function unframed(texts: readonly string[]): Cut | undefined {
  const words = texts.map((text) => text.split(' '));
  const [first] = words;
  if (new Set(texts).size < 2 || words.some(({ length }) => length < 2)) return undefined;
  const lead = first.findIndex((word, i) => words.some((own) => own[i] !== word));
  const trail = first.findIndex((_, i) => words.some((own) => own.at(-1 - i) !== first.at(-1 - i)));
  if (lead < 0 || trail < 0 || lead + trail === 0 || /^(?:ago|fa)$/.test(first.at(-1) ?? '')) return undefined;
  const [before, after] = [first.slice(0, lead).join(' '), first.slice(first.length - trail).join(' ')];
  return (text) => {
    const inner = text.slice(
      text.startsWith(before) ? before.length : 0,
      text.endsWith(after) ? text.length - after.length : undefined,
    );
    return hasWords(inner) ? [{ place: 'inner', text: inner.trim(), before, after }] : NONE;
  };
}

const WORDS_BEFORE = new RegExp(`(?:[${LETTERS}]+[ .]){0,2}[${LETTERS}\\u3040-\\ud7ff#№]+[.:：]? ?[(#]?$`);
const WORDS_AFTER = new RegExp(
  `^\\+?[ -]?(?:[%"″°★]|/? ?[${LETTERS}\\u3040-\\ud7ff]+[²³2]?(?!\\d)(?:\\.? [${LETTERS}]+(?![${LETTERS}]*:))?)`,
);
const NEAR = 30;
const MOST_NUMBERS = 10;

function pieceAt(place: string, text: string, from: number, to: number): Piece {
  return {
    place,
    text: text.slice(from, to),
    before: WORDS_BEFORE.exec(text.slice(Math.max(0, from - NEAR), from))?.[0].trim(),
    after: WORDS_AFTER.exec(text.slice(to, to + NEAR))?.[0].trim(),
  };
}

/** The digits of a day or a time of day are no numbers. */
const DAY_OR_TIME = /\d{1,4}([-/.])\d\d?\1\d{2,4}(?![\d.])|\d\d?:\d\d(?::\d\d)?/g;

/** Each number with its currency or unit: `70 m²` and `2 Zi` of `70 m² · 2 Zi.`. */
export const numbers: Cut = (source) => {
  if (!hasDigit(source)) return NONE;
  const text = narrowed(source.length > REACH ? `${source.slice(0, REACH / 2)} ${source.slice(-REACH / 2)}` : source);
  return numbersIn(text.replace(DAY_OR_TIME, (digits) => '_'.repeat(digits.length)))
    .slice(0, MOST_NUMBERS)
    .map(({ from, to }, i) => {
      const piece = pieceAt(`number${i + 1}`, text, from, to);
      const unit = piece.after?.split(' ', 1)[0] ?? '';
      return { ...piece, text: text.slice(from, unit ? text.indexOf(unit, to) + unit.length : to) };
    });
};

/** The pieces that a pattern matches, by their order. */
function matching(name: string, pattern: RegExp, sign = /\d/): Cut {
  return (text) =>
    sign.test(text)
      ? [...text.slice(0, REACH).matchAll(pattern)]
          .slice(0, MOST_PIECES)
          .map(({ 0: own, index }, i) => pieceAt(`${name}${i + 1}`, text, index, index + own.length))
      : NONE;
}

export const times: Cut = matching(
  'time',
  /(?<![\d:.])[0-2]?\d(?:(?:[:h]|\.(?=\d\d(?![.\d])))[0-5]\d(?::[0-5]\d)?(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)/gi,
);
export const years: Cut = matching('year', /(?<![\d.,-])(?:1[89]|20)\d\d(?![\d-])/g);
/** `24-1069`, `CK-410`, `A220316`. */
export const codes: Cut = matching('code', /(?<![\w./-])(?=[\w./-]{4})(?:[A-Za-z]+[-./]?){0,3}\d\w*(?:[-./:]\w+)*/g);

export const hosts: Cut = matching(
  'host',
  /(?<![\w@.-])(?:[a-z\d-]{1,40}\.){1,4}[a-z]{2,6}(?![\w@.-])/g,
  /[a-z]\.[a-z]{2}/,
);
export const phones: Cut = matching(
  'phone',
  /(?<![\w.-])[+(]{0,2}\d{2,5}\)?(?:[ ./-]\(?\d{2,7}\)?){2,4}(?![\w-])/g,
  /\d{3}\D{1,2}\d{3}/,
);

export const dates: Cut = (source, languages) => {
  const text = tidy(source.slice(0, REACH));
  const pieces: Piece[] = [];
  for (let at = 0; pieces.length < 2 && (at === 0 || hasDigit(text.slice(at))); ) {
    const match = findDate(text.slice(at), languages);
    if (!match) break;
    pieces.push(pieceAt(`date${pieces.length + 1}`, text, at + match.start, at + match.end));
    at += Math.max(1, match.end);
  }
  return pieces;
};

const LABEL = new RegExp(
  `(?:^|(?<=[\\n|·•,;(] ?|[.\\d] | - ))([${LETTERS}\\u3040-\\ud7ff][${LETTERS}\\u3040-\\ud7ff .#/]{0,23}?) ?(?::\\s|：\\s?)`,
  'g',
);

/** The values of `Size: 4, Colour: red`, each in the place of its label. */
export const labelled: Cut = (text) => {
  if (!text.includes(':') && !text.includes('：')) return NONE;
  const labels = [...text.slice(0, 2 * REACH).matchAll(LABEL)];
  return labels.map(({ 0: all, 1: label, index }, i) => ({
    place: squashed(label),
    text: text
      .slice(index + all.length, labels[i + 1]?.index)
      .split(/\n| [|·•] /, 1)[0]
      .replace(/[\s|·•,;(-]+$/, ''),
    before: label,
  }));
};

const LONGEST_FORM = 40;

/** The pieces that are written as an example is: `25-1004` finds `24-87`, and `100 g` finds `1,5 g`. */
export function writtenLike(example: string): Cut | undefined {
  if (example.length > LONGEST_FORM || !hasDigit(example)) return undefined;
  const form = example.replace(/(\d+(?:[.,]\d+)*)|([A-Z]+(?![a-z]))|(\s+)|[^\d\s]/g, (own, digits, capitals, space) =>
    digits
      ? '\\d{1,12}(?:[.,]\\d{1,6}){0,3}'
      : capitals
        ? '[A-Z]{1,8}'
        : space
          ? '\\s?'
          : anyOf([own]).replace(/[\\^{}](?=\)$)/, '\\$&'),
  );
  return matching('like', new RegExp(`(?<![\\w-])${form}(?![\\w-])`, 'g'));
}

/** The last word or mark of a text, and the first. A number stands for any. */
const LAST_MARK = /(?:\p{L}+[.:]?|[^\s\p{L}\d])\s*$/u;
const FIRST_MARK = /^(?:\s*(?:\p{L}+|[^\s\p{L}\d])|\n)/u;

/** The piece between the same marks as stand round the example in a text that holds it. */
export function delimitedLike(example: string, holder: string): Cut | undefined {
  const at = holder.indexOf(example);
  if (at < 0 || example.length === holder.length) return undefined;
  const [head, tail] = [holder.slice(0, at), holder.slice(at + example.length)];
  const [opening, closing] = [LAST_MARK.exec(head.slice(-NEAR))?.[0], FIRST_MARK.exec(tail.slice(0, NEAR))?.[0]];
  const skipped = opening ? head.split(opening).length - 1 : 0;
  const words = (text: string): number => text.split(/\s+/).filter(Boolean).length;
  return (text) => {
    // Where a number stands beside the example, the words are counted.
    let rest = opening
      ? text.split(opening).slice(skipped).join(opening)
      : text.split(/\s+/).slice(words(head)).join(' ');
    if (head === '') rest = text;
    if (closing) rest = rest.split(closing, example.split(closing).length).join(closing);
    else if (tail !== '') rest = rest.split(/\s+/).slice(0, -words(tail)).join(' ');
    return hasWords(rest) ? [{ place: 'between', text: rest.trim(), before: opening, after: closing }] : NONE;
  };
}
