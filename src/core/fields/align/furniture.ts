// What every record repeats and says nothing of it: buttons, and the words that join values into a phrase.
import { attribute, NONE, type Page } from '../../dom/page.ts';
import { Shape } from '../../text/shape.ts';
import { phrases } from '../../text/words.ts';
import { Mark } from './marks.ts';
import { joinsNeighbour } from './phrases.ts';
import type { Column } from './table.ts';
import type { Value } from './values.ts';

const ACTION = phrases(
  'add to, buy, shop now, order now, view, read more, more, details, learn more, quick, compare, wishlist, reply, quote, report, ' +
    'share, like, save, apply, select, choose, options, download, cached, similar, top, permalink, warenkorb, kaufen, mehr, weiterlesen, ' +
    'panier, acheter, voir, carrito, comprar, carrello, winkelwagen, koszyka, корзину, купить, カート, 购物车, 장바구니',
);
/** Those that are a button whatever their markup. */
const SURE_ACTION =
  /^\W*(?:add to (?:\w+ )?\w+|quick ?(?:view|shop|add|look)|(?:choose|select) options|compare|read more|reply|quote|share)\W*$/i;
const NAMING_ACTION = /^(?:add|quick (?:view|add|shop)|choose options|in den|ajouter|añadir|aggiungi) [^$£€¥]*$/i;
const CONNECTIVE =
  /^\W*(?:in|on|at|and|of|to|for|from|am|um|le|posted|posted on|says|said|wrote|wrote on|was|now|add|qty|quantity)\W*$/i;

const LONGEST_ACTION = 30;

const isConstant = ({ values, sample }: Column): boolean => values.every(({ text }) => text === sample.text);

export const isButtonText = (text: string): boolean => text.length < LONGEST_ACTION && ACTION.test(text);

/** `Add to cart` in some records and `Choose options` in the others. */
const isAction = ({ text, marks, link }: Value): boolean =>
  (link !== NONE || (marks & Mark.button) !== 0) && isButtonText(text);

/** `<button>Add Sencha to cart</button>` */
const isNamingButton = ({ text, marks }: Value): boolean =>
  (marks & (Mark.button | Mark.heading | Mark.title)) === Mark.button && NAMING_ACTION.test(text);

function isButton(page: Page, { values, sample }: Column, records: readonly (readonly Value[])[]): boolean {
  const { text, marks, link } = sample;
  if (marks & Mark.button) return values.length > 1 || ACTION.test(text);
  if (link === NONE || marks & (Mark.heading | Mark.title) || values.length < 2) return SURE_ACTION.test(text);
  if (isAction(sample)) return true;
  // A card may be one link. And a link to one place from every record, such as their category, is a value.
  if (page.end[link] - link > 2 * (sample.to - sample.from) + 3 || marks & (Mark.author | Mark.minor | Mark.stock))
    return false;
  // `<a>Acme<br>Kettle</a>`, but not `<a>Thanks <b>3</b></a>`.
  const next = records[sample.record].find(({ from }) => from > sample.from);
  if (next?.link === link && next.shape !== Shape.NUMBER) return false;
  const href = attribute(page, link, 'href') ?? '#';
  return (
    /^(?:#|javascript:)/i.test(href) ||
    values.some((value) => value.link !== NONE && attribute(page, value.link, 'href') !== href)
  );
}

export function isFurniture(page: Page, column: Column, records: readonly (readonly Value[])[]): boolean {
  const { sample, values, label, shape } = column;
  if (label !== '' && sample.cell === 0) return false;
  // `<a href="#">1 of 5 stars</a>`
  if (shape === Shape.MIXED && sample.link !== NONE && attribute(page, sample.link, 'href')?.[0] === '#')
    return values.length > 2 && isConstant(column);
  if (shape !== Shape.MONEY && values.length > 1 && values.every(isNamingButton)) return true;
  if (shape !== Shape.WORDS) return false;
  if (!isConstant(column))
    return (
      !(sample.marks & (Mark.heading | Mark.title)) &&
      values.length > 3 &&
      values.every(isAction) &&
      new Set(values.map(({ text }) => text)).size < 4
    );
  if (values.length > 1 && (joinsNeighbour(page, column, records) || CONNECTIVE.test(sample.text))) return true;
  // `<span class="visually-hidden">Regular price</span>`
  if (sample.marks & Mark.hidden && (values.length === records.length || /price/i.test(sample.text))) return true;
  return isButton(page, column, records);
}
