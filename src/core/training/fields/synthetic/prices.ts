// The ways in which shops write a price, a former price, and amounts that are neither.
import type { Dice } from '../../made-up/dice.ts';
import type { Piece } from './markup.ts';

// `%` stands for the amount.
const PAID =
  '<span class="price">%</span>|<p class="price">%</p>|<b>%</b>|<p>%</p>|<span>%</span>|<div class="k">%</div>|%|<p>Price: %</p>|<p class="price">From %</p>|<div class="price"><span class="k">%</span></div>';
const ALONE =
  '<p><span>Regular price</span> <span class="k">%</span></p>|<p class="regular-price">%</p>|<p class="subscription">%</p>|<p>% / month</p>|<span class="price">% per night</span>|' +
  '<div class="price-box--strike"><span class="price">%</span></div>|<span class="sr-only">%</span>|<dl><dt>Unit price</dt><dd>%</dd></dl>|<p>Price incl. delivery %</p>|' +
  '<p>% with tin</p>|<p>Sold singly %</p>|<span class="price-sale">%</span>|<button>Buy for %</button>|<p>% ex VAT</p>|<p class="unit-price">%</p>';
const REDUCED =
  '<ins>%</ins>|<span class="sale-price">%</span>|<p>Now %</p>|<p>Our Price: %</p>|<p>Sale price: %</p>|<span class="price special">%</span>|<p>Web Price: %</p>';
const FORMER =
  '<del>%</del>|<s>%</s>|<del><span class="amount">%</span></del>|<span style="text-decoration: line-through">%</span>|<span class="price-old">%</span>|<span class="old">%</span>|' +
  '<p class="compare-price">%</p>|<p class="regular-price">%</p>|<span class="strike">%</span>|<p>Was %</p>|<p>List Price: %</p>|<p>RRP: %</p>|<p>(Reg. %)</p>|<p>% value</p>|<span class="j">%</span>';
/** `@` stands for the former amount. */
const PAIRS =
  '<p>Was @, now %</p>|<p class="old">@</p><p>%</p><p>List Price: @</p>|<p>% (Reg. @)</p>|<p class="price">@ %</p>|<p>Price: @<br>Web Price: %</p>|<p>Our Price: @ / Sale Price: %</p>|<p class="old">@/kg</p><p class="k">%/kg</p>|' +
  '<div class="price-box--strike"><span class="j">@</span> <span class="price">%</span></div>|<i aria-label="Now %" class="compare-price">%</i><i aria-label="Was @" class="price">@</i>|' +
  '<p><span class="sr-only">Regular price</span> <s>@</s> <span class="sr-only">Sale price</span> <span>%</span></p>';
/** Each with the least and the most that it is of the price, in hundredths. */
const OTHERS: readonly (readonly [string, number, number])[] = [
  [
    '<span class="flag">Save %</span>|<span>% off</span>|<span class="flag">-%</span>|<p>You save: % (20%%)</p>|<span class="saving">%</span>',
    10,
    160,
  ],
  [
    '<p>+ % shipping</p>|<p>Delivery: %</p>|<p class="shipping">%</p>|<p>Deposit: %</p>|<p>Free shipping over %</p>|<p>Spend % for a gift</p>',
    10,
    300,
  ],
  [
    '<p>%/100 g</p>|<p>(% / kg)</p>|<span>(%/Count)</span>|<p>1 kg = %</p>|<p class="price-per-unit">%</p>|<span class="unit-price">%</span>',
    2,
    400,
  ],
  ['<p>or 4 payments of %</p>|<p>As low as %/mo</p>|<p class="installment">%</p>|<p>12 used from %</p>', 8, 50],
  [
    '<p class="member-price">%</p>|<p>Autoship: %</p>|<p class="subscription-price">%</p>|<p class="price">% with subscription</p>|<p><span>%</span> <span>Members</span></p>|<p>% ex VAT</p>|<p>Lowest price in 30 days: %</p>|<div><div>Subscribe and Save</div><div class="offer-price">%</div></div>',
    75,
    95,
  ],
  [
    '<span class="promo">2 for %</span>|<p>Any 3 for %</p>|<p class="offer-price">Buy 2 for %</p>|<span>2/%</span>|<b>3 for %</b>',
    60,
    280,
  ],
  ['<span class="price" hidden>%</span>|<s>%</s>', 0, 0],
  ['<span class="price-sale" style="display:none">%</span>', 60, 95],
  ['<span class="old-price">%</span>|<span class="sr-only">%</span>|<s class="hidden">%</s>', 100, 100],
];

export function moneyWriter(dice: Dice): (amount: number) => string {
  const form = dice.oneOf('$#|$#|£#|# €|€#|CHF #');
  return (amount) => form.replace('#', () => (amount % 1 === 0 ? String(amount) : amount.toFixed(2)));
}

/** A template's way with prices. */
export function priceMaker(dice: Dice): () => Piece {
  const write = moneyWriter(dice);
  const fill = (markup: string, amount: number, mark = /%(?!%|\))/g): string =>
    markup.replace(mark, () => write(amount));
  const others = dice
    .shuffled(OTHERS)
    .slice(0, dice.pick([0, 0, 1, 1, 1, 2]))
    .map(([forms, least, most]) => ({
      markup: dice.oneOf(forms),
      least,
      most,
      isFirst: dice.chance(0.4),
      share: dice.pick([0.4, 1, 1]),
    }));
  const [paid, former, pair] = [dice.oneOf(PAID), dice.oneOf(FORMER), dice.chance(0.25) && dice.oneOf(PAIRS)];
  const reduced = dice.chance(0.5) ? dice.oneOf(REDUCED) : paid;
  const onSale = dice.pick([0, 0, 0.4, 0.4, 1]);
  const usual = dice.chance(0.4)
    ? dice.oneOf(
        others.length === 0
          ? ALONE
          : `${PAID}|<p class="regular-price">%</p>|<p class="price-regular">%</p>|<span class="sr-only">%</span>`,
      )
    : paid;
  const [isFormerFirst, cents, hasSizes] = [dice.chance(0.6), dice.pick([0, 0.5, 0.99]), dice.chance(0.1)];
  return () => {
    const price = dice.between(4, 200) + cents;
    const times = (least: number, most: number): number => Math.round(price * dice.between(least, most)) / 100;
    const regularPrice = dice.chance(onSale) ? times(110, 200) : null;
    let html = hasSizes ? `<p>Small ${write(price)}</p><p>Large ${write(times(120, 200))}</p>` : fill(usual, price);
    if (regularPrice !== null) {
      const both = [fill(former, regularPrice), fill(reduced, price)];
      html = pair ? fill(fill(pair, price), regularPrice, /@/g) : (isFormerFirst ? both : both.reverse()).join(' ');
    }
    for (const { markup, least, most, isFirst, share } of others) {
      const other = dice.chance(share) ? fill(markup, times(least, most)) : '';
      html = isFirst ? `${other} ${html}` : `${html} ${other}`;
    }
    return { html, labels: { price, regularPrice } };
  };
}
