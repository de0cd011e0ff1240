// What buttons say, in common languages.

import { phrases } from './words.ts';

export const ACTION = phrases(
  'add to, buy, shop now, order now, view, read more, more, details, learn more, quick, compare, wishlist, reply, quote, report, ' +
    'share, like, save, apply, select, choose, options, download, cached, similar, top, permalink, warenkorb, kaufen, mehr, weiterlesen, ' +
    'panier, acheter, voir, carrito, comprar, carrello, winkelwagen, koszyka, корзину, купить, カート, 购物车, 장바구니',
);
const LONGEST_ACTION = 30;

export const isButtonText = (text: string): boolean => text.length < LONGEST_ACTION && ACTION.test(text);
