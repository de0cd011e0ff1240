// What every record repeats and says nothing of it: buttons, and the words that join cells into a phrase.

import type { Page } from '../dom/page.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { ACTION, isButtonText } from '../text/buttons.ts';
import { Shape } from '../text/shape.ts';
import type { DomCell, DomColumn } from './dom-cell.ts';
import { joinsNeighbour } from './phrases.ts';

/** Words that are a button whatever their markup. */
const SURE_ACTION =
  /^\W*(?:add to (?:\w+ )?\w+|quick ?(?:view|shop|add|look)|(?:choose|select) options|compare|read more|reply|quote|share)\W*$/i;
const NAMING_ACTION = /^(?:add|quick (?:view|add|shop)|choose options|in den|ajouter|añadir|aggiungi) [^$£€¥]*$/i;
const CONNECTIVE =
  /^\W*(?:in|on|at|and|of|to|for|from|am|um|le|posted|posted on|says|said|wrote|wrote on|was|now|add|qty|quantity)\W*$/i;

const isConstant = ({ cells, typical }: DomColumn): boolean => cells.every(({ text }) => text === typical.text);

/** `Add to cart` in some records and `Choose options` in the others. */
const isAction = ({ text, keywords, link }: DomCell): boolean =>
  (link !== undefined || (keywords & FieldKeyword.button) !== 0) && isButtonText(text);

/** `<button>Add Sencha to cart</button>` */
const isNamingButton = ({ text, keywords }: DomCell): boolean =>
  (keywords & (FieldKeyword.button | FieldKeyword.heading | FieldKeyword.title)) === FieldKeyword.button &&
  NAMING_ACTION.test(text);

function isButton({ cells, typical }: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const { text, keywords, link } = typical;
  if (keywords & FieldKeyword.button) return cells.length > 1 || ACTION.test(text);
  if (link === undefined || keywords & (FieldKeyword.heading | FieldKeyword.title) || cells.length < 2)
    return SURE_ACTION.test(text);
  if (isAction(typical)) return true;
  // A card may be one link. And a link to one place from every record, such as their category, is data.
  if (
    link.to - link.from > 2 * (typical.to - typical.from) + 3 ||
    keywords & (FieldKeyword.author | FieldKeyword.minor | FieldKeyword.stock)
  )
    return false;
  // `<a>Acme<br>Kettle</a>`, but not `<a>Thanks <b>3</b></a>`.
  const next = records[typical.record].find(({ from }) => from > typical.from);
  if (next?.link === link && next.shape !== Shape.NUMBER) return false;
  const href = link.href ?? '#';
  return /^(?:#|javascript:)/i.test(href) || cells.some((cell) => cell.link !== undefined && cell.link.href !== href);
}

export function isBoilerplate(page: Page, column: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const { typical, cells, label, shape } = column;
  if (label !== '' && typical.gridColumn === 0) return false;
  // `<a href="#">1 of 5 stars</a>`
  if (shape === Shape.MIXED && typical.link?.href?.[0] === '#') return cells.length > 2 && isConstant(column);
  if (shape !== Shape.MONEY && cells.length > 1 && cells.every(isNamingButton)) return true;
  if (shape !== Shape.WORDS) return false;
  if (!isConstant(column))
    return (
      !(typical.keywords & (FieldKeyword.heading | FieldKeyword.title)) &&
      cells.length > 3 &&
      cells.every(isAction) &&
      new Set(cells.map(({ text }) => text)).size < 4
    );
  if (cells.length > 1 && (joinsNeighbour(page, column, records) || CONNECTIVE.test(typical.text))) return true;
  // `<span class="visually-hidden">Regular price</span>`
  if (typical.keywords & FieldKeyword.hidden && (cells.length === records.length || /price/i.test(typical.text)))
    return true;
  return isButton(column, records);
}
