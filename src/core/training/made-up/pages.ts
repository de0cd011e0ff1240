// Small whole pages of each type. Real pages are large, and would leave a small one to chance.

import { FINDING_NOTHING, SUGGESTING } from '../../lexicon/phrases.ts';
import type { PageType } from '../../types.ts';
import { Dice } from './dice.ts';
import { type Kind, kindOf } from './records.ts';
import { madeUpList } from './writers.ts';

const several = (dice: Dice, least: number, most: number, make: () => string): string =>
  dice.several(least, most, make).join('');

const prose = (dice: Dice, least: number, most: number): string =>
  several(
    dice,
    least,
    most,
    () =>
      `<p>${dice.words(10, 70, 0.1)}${dice.chance(0.15) ? ` <a href="/${dice.word()}">${dice.words(1, 3, 0)}</a> ${dice.words(5, 30, 0)}` : ''}.</p>`,
  );

/** Only a main list keeps the comments that mark its records. */
const unmarked = (html: string): string => html.replace(/<!--.*?-->/g, '');

const points = (dice: Dice, tag: string): string =>
  `<${tag}>${several(dice, 3, 8, () => `<li>${dice.words(2, 14, 0)}`)}</${tag}>`;

/** An article's text under subheadings. */
export function madeUpChapters(dice: Dice): string {
  const form = dice.oneOf('[#|#|<section>#</section>]').replace('#', dice.oneOf('<h[2|2|3]>@</h2>#'));
  const chapter = (): string =>
    form.replace('@', dice.words(1, 6)).replace('#', prose(dice, 1, 4) + (dice.chance(0.2) ? points(dice, 'ul') : ''));
  return prose(dice, 0, 2) + several(dice, 2, 8, chapter);
}

class PageWriter {
  private readonly dice: Dice;
  private readonly seed: number;
  private readonly name: string;

  constructor(seed: number) {
    this.dice = new Dice(seed + 1e6);
    this.seed = seed;
    this.name = this.dice.words(1, 7, 0.3);
  }

  private maybe(chance: number, html: string): string {
    return this.dice.chance(chance) ? html : '';
  }

  private links(least: number, most: number): string {
    return `<ul>${several(this.dice, least, most, () => `<li><a href="/${this.dice.word()}">${this.dice.words(1, 2)}</a>`)}</ul>`;
  }

  private records(
    kind = this.dice.pick<Kind>(['tile', 'plain', 'plain', 'row', 'index', kindOf(this.seed), kindOf(this.seed)]),
  ): string {
    const dice = new Dice(this.dice.between(0, 1e9));
    return madeUpList(dice, kind, dice.pick([2, 3, 4, 5, 6, 6, 8, 9]), kind === 'row' ? 'table' : undefined).html;
  }

  private suggestions(areGoods = false, heading = this.dice.pick(SUGGESTING)): string {
    const extra = this.dice.oneOf('aside|section|section class="related"|div');
    const kind = this.dice.pick<Kind>(areGoods ? ['product', 'tile', 'tile'] : ['article', 'plain', 'bare', 'tile']);
    return `<${extra}><h2>${heading}</h2>${unmarked(this.records(kind))}</${extra.split(' ')[0]}>`;
  }

  list(): string {
    return [
      this.maybe(0.6, `<h1>${this.name}</h1>`),
      this.maybe(0.3, prose(this.dice, 1, 1)),
      this.maybe(0.15, `<h2>${this.dice.words(1, 3)}</h2>`),
      this.records(),
      this.maybe(0.2, `<div class="pagination">${this.links(4, 4)}</div>`),
      this.maybe(0.15, prose(this.dice, 1, 5)),
      this.maybe(0.1, this.suggestions()),
    ].join('');
  }

  item(kind: string): string {
    const { dice } = this;
    const pair = dice.oneOf('<table><tr><th>K<td>V</table>|<dl><dt>K<dd>V</dl>|<ul><li>K: V</ul>');
    const [, open, row, close] = /^(<\w+>)(.*)(<\/\w+>)$/.exec(pair) as string[];
    const text = (part: string): string =>
      part === 'V' && dice.chance(0.5) ? `${dice.between(1, 2030)}${dice.oneOf('| g| cm')}` : dice.words(1, 2);
    const pairs = open + several(dice, 2, 7, () => row.replace(/[KV]/g, text)) + close;
    const steps = (tag: string): string => `<h2>${dice.words(1, 2)}</h2>${points(dice, tag)}`;
    const byline = `<p class="byline">${dice.words(2, 2)} <time>2026-02-03</time></p>`;
    const offer = `<p${this.maybe(0.6, ' class="price"')}>$${dice.between(3, 400)}.00</p>${this.maybe(0.8, '<button>Add to cart</button>')}`;
    const own =
      kind === 'Product'
        ? this.maybe(0.7, '<img src="/main.jpg">') + offer + prose(this.dice, 1, 3) + this.maybe(0.6, pairs)
        : kind === 'Article'
          ? this.maybe(0.7, byline) +
            (dice.chance(0.5) ? prose(dice, 3, 10) : madeUpChapters(dice)) +
            this.maybe(0.3, steps('ul'))
          : prose(this.dice, 1, 3) + this.maybe(0.5, pairs) + steps('ul') + this.maybe(0.6, steps('ol'));
    const tag = dice.oneOf('article|div|div');
    const post = kind === 'Article' ? 'comment' : 'review';
    const posts = `<section${this.maybe(0.6, ` id="${post}s"`)}><h2>${post}s</h2>${unmarked(this.records(kind === 'Article' ? 'post' : 'review'))}</section>`;
    const thing = dice.chance(0.6) ? `<${tag}><h1>${this.name}</h1>${own}</${tag}>` : `<h1>${this.name}</h1>${own}`;
    return thing + this.maybe(0.25, posts) + this.maybe(0.6, this.suggestions(kind === 'Product' && dice.chance(0.7)));
  }

  other(): string {
    const form =
      '<form><label>Name <input></label><label>Password <input type="password"></label><button>Go</button></form>';
    const { dice } = this;
    const notice = dice.chance(0.7) ? dice.pick(FINDING_NOTHING) : dice.oneOf('0 [results|products|Treffer]');
    const extra = this.suggestions(dice.chance(0.5), dice.chance(0.5) ? dice.words(1, 3, 0.2) : undefined);
    const empty = `<p>${notice}</p>${this.maybe(0.8, extra)}`;
    const shell = `${prose(this.dice, 0, 1)}<div id="app"></div>`;
    return this.maybe(0.7, `<h1>${this.name}</h1>`) + dice.pick([form, empty, empty, empty, shell]);
  }

  page(type: PageType): string {
    const { dice } = this;
    const kind = dice.oneOf('Product|Product|Product|Product|Article|Article|Article|Recipe|JobPosting|Event');
    const main = type === 'item' ? this.item(kind) : this[type]();
    // Shops and forums often declare a list to be a product or an article.
    const declared = type === 'item' ? kind : dice.oneOf('ItemList|WebSite|WebSite|Product|Article');
    // They may declare each of its products, too.
    const count = type === 'list' && declared === 'Product' && dice.chance(0.6) ? dice.between(3, 24) : 1;
    const things = `<script type="application/ld+json">{"@type":"${declared}"}</script>`.repeat(count);
    const ogType = count > 1 ? 'product.group' : declared.toLowerCase();
    const head = [
      this.maybe(0.6, `<title>${this.name}</title>`),
      this.maybe(0.3, `<meta property="og:type" content="${ogType}">`),
      this.maybe(type === 'item' || count > 1 ? 0.5 : 0.15, things),
    ];
    const hasFrame = dice.chance(type === 'list' ? 0.4 : 0.6);
    const frame = (tag: string): string => (hasFrame ? `<${tag}>${this.links(2, 8)}</${tag}>` : '');
    return `<head>${head.join('')}</head>${frame('nav')}${dice.chance(0.5) ? `<main>${main}</main>` : main}${frame('footer')}`;
  }
}

/** The same seed gives the same page. */
export const madeUpPageOf = (type: PageType, seed: number): string => new PageWriter(seed).page(type);
