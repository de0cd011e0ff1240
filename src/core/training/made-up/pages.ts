// Small whole pages of each type. Real pages are large, and would leave a small one to chance.
import { markup } from '../../dom/markup.ts';
import { children, ROOT } from '../../dom/page.ts';
import { FINDING_NOTHING, SUGGESTING } from '../../lexicon/phrases.ts';
import type { PageType } from '../../types.ts';
import { Dice } from './dice.ts';
import { madeUpPage } from './writers.ts';

const several = (count: number, make: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => make(i + 1)).join('');

class PageWriter {
  private readonly dice: Dice;
  private readonly seed: number;
  readonly name: string;

  constructor(seed: number) {
    this.dice = new Dice(seed + 1e6);
    this.seed = seed;
    this.name = this.dice.words(1, 7, 0.3);
  }

  private maybe(chance: number, html: string): string {
    return this.dice.chance(chance) ? html : '';
  }

  private links(count: number): string {
    return `<ul>${several(count, () => `<li><a href="/${this.dice.word()}">${this.dice.words(1, 2)}</a>`)}</ul>`;
  }

  private prose(least: number, most: number): string {
    return several(this.dice.between(least, most), () => `<p>${this.dice.words(10, 70, 0.1)}.</p>`);
  }

  /** An article's text, which may run under subheadings. */
  private chapters(): string {
    const { dice } = this;
    if (dice.chance(0.5)) return this.prose(3, 10);
    const chapter = (): string => `<h2>${dice.words(1, 5)}</h2>${this.prose(2, 4)}`;
    return this.prose(0, 2) + several(dice.between(2, 5), chapter);
  }

  private posts(name: string): string {
    const { dice } = this;
    const [tag, signed] = [dice.oneOf('li|div|article'), dice.oneOf('a href="/u/#"|span|b')];
    const post = (i: number): string =>
      `<${tag} class="${name}"><div><${signed.replace('#', dice.word())} class="author">${dice.word()}</${signed.split(' ')[0]}> <time>${i} March 2026</time></div><p>${dice.words(6, 50, 0)}</p></${tag}>`;
    return `<div>${several(dice.between(2, 9), post)}</div>`;
  }

  private cards(): string {
    const { dice } = this;
    const form = dice.oneOf(
      '[|<img src="/#.jpg">|<a href="/p/#"><img src="/#.jpg"></a>]<H><a href="/p/#">N</a></H><span class="price">[$|£]#.50</span>[|<button>Add to cart</button>]',
    );
    const [heading, tag, name] = [dice.oneOf('h2|h3|p'), dice.oneOf('li|div'), dice.oneOf('card|product|tile')];
    const card = (i: number): string =>
      `<${tag} class="${name}">${form
        .replaceAll('H', heading)
        .replaceAll('#', String(100 + i))
        .replace('N', dice.words(2, 5, 0))}</${tag}>`;
    return `<ul class="${dice.oneOf('grid|products|')}">${several(dice.between(3, 8), card)}</ul>`;
  }

  private suggestions(areCards = false, heading = this.dice.pick(SUGGESTING)): string {
    const extra = this.dice.oneOf('aside|section|section class="related"|div');
    return `<${extra}><h2>${heading}</h2>${areCards ? this.cards() : this.records()}</${extra.split(' ')[0]}>`;
  }

  private records(): string {
    const { dice } = this;
    if (dice.chance(0.25)) return this.cards();
    if (dice.chance(0.5)) {
      const { page } = madeUpPage(this.seed).analysis.tree;
      return markup(page, children(page, children(page, ROOT)[1]).slice(-1));
    }
    const [wrapper, tag] = dice.oneOf('ul li|ol li|div div|section article|table tr').split(' ');
    const form = dice.oneOf(
      '[|<img src="/#.jpg">][<h3><a href="/p/#">N</a></h3>|<a href="/p/#">N</a> |<h2>N</h2>|<b>N</b> ][|<span>$#.50</span>|<p>W</p>|<p>L</p>|<time>2026-02-0#</time><p>L</p>|<p>W</p><p>$#9</p><button>Add to cart</button>]',
    );
    const [name, open] = [
      dice.words(1, 3),
      `<${tag}${this.maybe(0.5, ` class="${dice.oneOf('item|card|product|post|row|review|comment')}"`)}>`,
    ];
    const isNumbered = dice.chance(0.5);
    const parts = (i: number): Record<string, string> => ({
      '#': String(i),
      N: isNumbered ? `${name} ${i}` : dice.words(1, 6),
      W: dice.words(1, 8, 0),
      L: dice.words(12, 50, 0),
    });
    const cells = tag === 'tr' ? `<td>N<td>${dice.oneOf('W|#|$#.50')}${this.maybe(0.5, '<td>#0')}` : form;
    const record = (i: number): string => `${open}${cells.replace(/[#NWL]/g, (part) => parts(i)[part])}</${tag}>`;
    return `<${wrapper}>${several(dice.pick([2, 3, 4, 5, 6, 6, 8, 9]), record)}</${wrapper}>`;
  }

  list(): string {
    return [
      this.maybe(0.6, `<h1>${this.name}</h1>`),
      this.maybe(0.3, this.prose(1, 1)),
      this.maybe(0.15, `<h2>${this.dice.words(1, 3)}</h2>`),
      this.dice.chance(0.1) ? this.posts(this.dice.oneOf('post|post|message|comment|review')) : this.records(),
      this.maybe(0.2, `<div class="pagination">${this.links(4)}</div>`),
      this.maybe(0.15, this.prose(1, 5)),
      this.maybe(0.1, this.suggestions()),
    ].join('');
  }

  item(kind: string): string {
    const { dice } = this;
    const pair = dice.oneOf('<table><tr><th>K<td>V</table>|<dl><dt>K<dd>V</dl>|<ul><li>K: V</ul>');
    const [, open, row, close] = /^(<\w+>)(.*)(<\/\w+>)$/.exec(pair) as string[];
    const text = (part: string): string =>
      part === 'V' && dice.chance(0.5) ? `${dice.between(1, 2030)}${dice.oneOf('| g| cm')}` : dice.words(1, 2);
    const pairs = open + several(dice.between(2, 7), () => row.replace(/[KV]/g, text)) + close;
    const steps = (tag: string): string =>
      `<h2>${dice.words(1, 2)}</h2><${tag}>${several(dice.between(3, 8), () => `<li>${dice.words(2, 14, 0)}`)}</${tag}>`;
    const byline = `<p class="byline">${dice.words(2, 2)} <time>2026-02-03</time></p>`;
    const offer = `<p${this.maybe(0.6, ' class="price"')}>$${dice.between(3, 400)}.00</p>${this.maybe(0.8, '<button>Add to cart</button>')}`;
    const own =
      kind === 'Product'
        ? this.maybe(0.7, '<img src="/main.jpg">') + offer + this.prose(1, 3) + this.maybe(0.6, pairs)
        : kind === 'Article'
          ? this.maybe(0.7, byline) + this.chapters() + this.maybe(0.3, steps('ul'))
          : this.prose(1, 3) + this.maybe(0.5, pairs) + steps('ul') + this.maybe(0.6, steps('ol'));
    const tag = dice.oneOf('article|div|div');
    const post = kind === 'Article' ? 'comment' : 'review';
    const posts = `<section${this.maybe(0.6, ` id="${post}s"`)}><h2>${post}s</h2>${this.posts(post)}</section>`;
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
    const shell = `${this.prose(0, 1)}<div id="app"></div>`;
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
    const things = several(count, () => `<script type="application/ld+json">{"@type":"${declared}"}</script>`);
    const ogType = count > 1 ? 'product.group' : declared.toLowerCase();
    const head = [
      this.maybe(0.6, `<title>${this.name}</title>`),
      this.maybe(0.3, `<meta property="og:type" content="${ogType}">`),
      this.maybe(type === 'item' || count > 1 ? 0.5 : 0.15, things),
    ];
    const hasFrame = dice.chance(type === 'list' ? 0.4 : 0.6);
    const frame = (tag: string): string => (hasFrame ? `<${tag}>${this.links(dice.between(2, 8))}</${tag}>` : '');
    return `<head>${head.join('')}</head>${frame('nav')}${dice.chance(0.5) ? `<main>${main}</main>` : main}${frame('footer')}`;
  }
}

/** The same seed gives the same page. */
export const madeUpPageOf = (type: PageType, seed: number): string => new PageWriter(seed).page(type);
