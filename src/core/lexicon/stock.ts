// Whether a thing can be bought, by what a page says and by the codes that programs write.

import { anyOf } from '../text/words.ts';
import type { Availability } from '../types.ts';
import { LEXICON } from './lexicon.ts';
import { wordsOf } from './splitter.ts';

const OUT = LEXICON.pattern('soldout.phrases');
const IN = LEXICON.pattern('stock.phrases');
const AVAILABLE = LEXICON.pattern('available.phrases');
const [PRE_ORDER, BACK_ORDER] = [LEXICON.pattern('preOrder.phrases'), LEXICON.pattern('backOrder.phrases')];
const ONLY_LEFT = /^(?:only )?[1-9]\d* left$/i;
/** `No longer in stock`, `0 in stock` and `In stock: 0`. */
const NEGATION = new RegExp(
  `(?:^|\\s)(?:${anyOf(LEXICON.list('denial.words'))}|\\w+n['’]t|0)(?:\\s|$)|(?:^|est )plus (?:en|disp)|\\(0\\)`,
  'i',
);
/** `In stock no minimum order` negates something else. */
const AFTERTHOUGHT = /(?<=stock) no \S.*/i;
const COUNT_IN_STOCK = /^(\d+) (?:stock|(?:lager)?bestand)$|^(?:stock|(?:lager)?bestand): ?(\d+)$/i;
const NOT_YET = LEXICON.pattern('notYet.phrases');
const NEARLY = LEXICON.pattern('nearly.phrases');
export const LONGEST_NOTICE = 60;

/** `Pre-order sold out` and `No backorders` offer nothing. */
function orderIn(text: string): Availability | null {
  const order = PRE_ORDER.test(text) ? 'pre-order' : BACK_ORDER.test(text) ? 'back-order' : null;
  return order && !NEGATION.test(text) && !(order === 'pre-order' && OUT.test(text)) ? order : null;
}

function stockSaidBy(clause: string): Availability | null {
  if (OUT.test(clause)) return NEARLY.test(clause) ? 'in-stock' : 'out-of-stock';
  const count = COUNT_IN_STOCK.exec(clause)?.slice(1).join('');
  if (count) return Number(count) > 0 ? 'in-stock' : 'out-of-stock';
  const isAvailable = AVAILABLE.test(clause);
  if (!isAvailable && !IN.test(clause)) return ONLY_LEFT.test(clause) ? 'in-stock' : null;
  if (NEGATION.test(clause.replace(AFTERTHOUGHT, ''))) return 'out-of-stock';
  // `Available in three colours` says nothing of stock.
  return NOT_YET.test(clause) || (!IN.test(clause) && clause.includes(' ')) ? null : 'in-stock';
}

/** What a text's first telling clause says. */
export const availabilityIn = (text: string): Availability | null =>
  orderIn(text) ??
  text
    .split(/[,;.!|·(](?!0)| [-–—] /)
    .map((clause) => stockSaidBy(clause.trim()))
    .find(Boolean) ??
  null;

const CODES = (
  [
    ['pre-order', 'preOrder.classes'],
    ['back-order', 'backOrder.classes'],
    ['out-of-stock', 'outOfStockCode'],
    ['in-stock', 'inStockCode'],
  ] as const
).map(([availability, list]) => ({ availability, pattern: LEXICON.pattern(list) }));

/** A code of schema.org, an API or a class, in any case style: `https://schema.org/InStock`, `OUT_OF_STOCK`. */
export function availabilityCoded(code = ''): Availability | null {
  const words = wordsOf(code).join(' ');
  return CODES.find(({ pattern }) => pattern.test(words))?.availability ?? null;
}

/** The value of a key that is known to be about stock, which may be a code or words in any language. */
export const availabilityStated = (value = ''): Availability | null =>
  availabilityCoded(value) ?? availabilityIn(value.slice(0, LONGEST_NOTICE));
