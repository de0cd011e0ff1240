// What every record repeats and says nothing of it: buttons, and the words that join values into a phrase.
import { attribute, NONE, type Page, TEXT } from '../../page/page.ts';
import { Shape } from '../text/shape.ts';
import { phrases } from '../text/words.ts';
import { Mark } from './marks.ts';
import type { Column } from './table.ts';
import type { Value } from './values.ts';

const ACTION = phrases(
  'add to, buy, shop now, order now, view, read more, more, details, learn more, quick, compare, wishlist, reply, quote, report, ' +
    'share, like, save, apply, select, choose, download, cached, similar, top, permalink, warenkorb, kaufen, mehr, weiterlesen, ' +
    'panier, acheter, voir, carrito, comprar, carrello, winkelwagen, koszyka, корзину, купить, カート, 购物车, 장바구니',
);
/** Those that are a button whatever their markup. */
const SURE_ACTION = /^(?:add to \w+|quick ?(?:view|shop|add|look)|compare|read more|reply|quote|share)\W*$/i;
const CONNECTIVE = /^\W*(?:in|on|at|and|of|to|for|from|am|um|le|posted|posted on|says|said|wrote)\W*$/i;
const LEADS_ON = /\b(?:by|in|on|at|from|von|am|par|le)$/i;
const LONGEST_ACTION = 30;

const isConstant = ({ values, sample, shape }: Column): boolean =>
  shape === Shape.WORDS && values.every(({ text }) => text === sample.text);

function isButton(page: Page, { values, sample }: Column): boolean {
  const { text, marks, link } = sample;
  if (marks & Mark.button) return values.length > 1 || ACTION.test(text);
  if (link === NONE || marks & (Mark.heading | Mark.title) || values.length < 2) return SURE_ACTION.test(text);
  if (text.length < LONGEST_ACTION && ACTION.test(text)) return true;
  // A card may be one link. And a link to one place from every record, such as their category, is a value.
  if (page.end[link] - link > 2 * (sample.to - sample.from) + 3 || marks & (Mark.author | Mark.minor | Mark.stock))
    return false;
  const href = attribute(page, link, 'href') ?? '#';
  return (
    /^(?:#|javascript:)/i.test(href) ||
    values.some((value) => value.link !== NONE && attribute(page, value.link, 'href') !== href)
  );
}

/** Whether the bare text `words` and the inline element that holds `value` are next to each other on one line. */
export function sharesLine(page: Page, words: Value, value: Value | undefined): value is Value {
  if (!value || page.name[words.from] !== TEXT || value.holder === words.holder) return false;
  const [first, second] = words.from < value.from ? [words, value] : [value, words];
  if (value.from < words.holder || value.from >= page.end[words.holder] || second.from - first.to > 4) return false;
  for (let node = first.to; node < second.from; node++) if (page.name[node] === 'br') return false;
  return !value.kind.isBlock && !(value.marks & (Mark.heading | Mark.title));
}

/** `Updated <time>3 May</time>` and `<b>5</b> replies` are one value each: the words join the value's caption. */
function joinsPhrase(page: Page, column: Column, records: readonly (readonly Value[])[]): boolean {
  const neighbour = (words: Value, step: number): Value | undefined => {
    const row = records[words.record];
    const value = row[row.indexOf(words) + step];
    if (!sharesLine(page, words, value)) return undefined;
    const fits =
      step < 0
        ? value.shape === Shape.NUMBER
        : LEADS_ON.test(words.text) || value.shape & (Shape.MIXED | Shape.NUMBER) || value.marks & Mark.date;
    return fits ? value : undefined;
  };
  const step = [-1, 1].find((way) => column.values.every((words) => neighbour(words, way)));
  if (step === undefined) return false;
  for (const words of column.values) {
    const value = neighbour(words, step) as Value;
    if (step > 0) value.before = `${words.text.replace(/^[\s\-–—|,·•]+/, '')} `;
    else value.after = ` ${words.text.replace(/[\s\-–—|,·•]{1,4}$/, '')}`;
  }
  return true;
}

export function isFurniture(page: Page, column: Column, records: readonly (readonly Value[])[]): boolean {
  const { sample, values, label } = column;
  if ((label !== '' && sample.cell === 0) || !isConstant(column)) return false;
  if (values.length > 1 && (joinsPhrase(page, column, records) || CONNECTIVE.test(sample.text))) return true;
  // `<span class="visually-hidden">Regular price</span>`
  if (sample.marks & Mark.hidden && (values.length === records.length || /price/i.test(sample.text))) return true;
  return isButton(page, column);
}
