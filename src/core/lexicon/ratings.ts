// Scores and counts of reviews. A bare number may be either: whether it is one is left to the caller.

import { narrowed } from '../text/words.ts';
import { anyWord } from './lexicon.ts';

export interface Score {
  readonly value: number;
  readonly best: number | null;
  /** Whether the text itself says that it is a score. */
  readonly isWorded: boolean;
}

const [STAR, OF, REVIEWS] = [
  anyWord('rating.units'),
  anyWord('outOf.phrases'),
  `(?:${anyWord('reviews.units')}|votes?)`,
];
const NUMBER = '(?<![\\d.,])(\\d\\d?(?:[.,]\\d{1,4})?)';
const OUT_OF = new RegExp(`${NUMBER}(?: ${STAR})? ?${OF} ?(5|10|100)(?:[.,]0+)?(?![\\d/]|[.,]\\d)`, 'i');
const BEST_FIRST = /5(?:つ星のうち|点満点中|점 만점에) ?(\d(?:\.\d+)?)/;
const STARS = new RegExp(`${NUMBER}[ -]?(?:${STAR}(?![a-z])|⭐)|[★⭐] ?(\\d(?:[.,]\\d\\d?)?)(?![\\d)])`, 'i');
const RATED = new RegExp(`${anyWord('rated.phrases')}:? ${NUMBER}(?!\\d|[.,]\\d)`, 'i');
const GLYPHS = /^([★⭐]{1,5})(½)?(☆{0,4})(?![★⭐])/;
const BARE = /^\(?(\d(?:[.,]\d+)?|10(?:[.,]0)?)\)?(?:$| (?:avg|average)\b| ?[(|·/[] ?\d| \d[\d.,]*k? \p{L})/u;
const BAR = /^(?:width|--[\w-]+): ?([\d.]+)(%?)/;
export const STARS_IN_CLASS = /(?:star|rating)s?[-_ ]{0,2}(?:(\d)(?:[-_]?(\d))?(?![-_]?\d)|(one|two|three|four|five))/i;
const WORDS = ['one', 'two', 'three', 'four', 'five'];

const COUNT = "(?<![\\d.,])(\\d{1,3}(?:[.,' ]\\d{3})+|\\d+(?:[.,]\\d(?=k))?)(k)?\\+?";
const COUNTED = new RegExp(
  `${COUNT}(?: ?(?:${anyWord('reviewedBy.words')} ?)?${REVIEWS}|件|条评|개)|${REVIEWS}:? \\(?${COUNT}(?![\\d.,/]| out)`,
  'i',
);
const BRACKETED = new RegExp(`[([] ?${COUNT} ?[)\\]]$|^${COUNT}$`, 'i');
const LONGEST = 120;

const numberOf = (digits: string): number => Number(digits.replace(',', '.'));

function scoreOf(value: number, best: number | null, isWorded: boolean): Score | undefined {
  return value > 0 && value <= (best ?? 10) ? { value: Math.round(value * 100) / 100, best, isWorded } : undefined;
}

/** `source` is the attribute that holds the text, where that is a class or a style. */
export function scoreIn(written: string, source = ''): Score | undefined {
  if (source === 'class') {
    const [, whole, tenths = '0', word] = STARS_IN_CLASS.exec(written) ?? [];
    return scoreOf(word ? WORDS.indexOf(word.toLowerCase()) + 1 : Number(`${whole}.${tenths}`), 5, true);
  }
  if (source === 'style') {
    const [, size, percent] = BAR.exec(written) ?? [];
    return scoreOf(Number(size) / (percent ? 20 : 1), 5, false);
  }
  if (written.length > LONGEST) return undefined;
  const text = narrowed(written);
  const outOf = OUT_OF.exec(text);
  if (outOf) return scoreOf(numberOf(outOf[1]), Number(outOf[2]), true);
  const stars = BEST_FIRST.exec(text) ?? STARS.exec(text);
  if (stars) return scoreOf(numberOf(stars[1] ?? stars[2]), 5, true);
  const glyphs = GLYPHS.exec(text);
  if (glyphs) return scoreOf(glyphs[1].length + (glyphs[2] ? 0.5 : 0), 5, true);
  const rated = RATED.exec(text);
  const digits = (rated ?? BARE.exec(text))?.[1];
  return digits ? scoreOf(numberOf(digits), null, rated !== null) : undefined;
}

export function countIn(written: string): { count: number; isWorded: boolean } | undefined {
  if (written.length > LONGEST) return undefined;
  const text = narrowed(written);
  const counted = COUNTED.exec(text);
  const match = counted ?? BRACKETED.exec(text);
  if (!match) return undefined;
  const [digits, thousands] = match[1] ? [match[1], match[2]] : [match[3], match[4]];
  const count = thousands ? Math.round(1000 * numberOf(digits)) : Number(digits.replace(/\D/g, ''));
  return Number.isSafeInteger(count) ? { count, isWorded: counted !== null } : undefined;
}
