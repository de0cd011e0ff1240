// Made-up pages with a pager, or with links that only look like one.
import { analyse } from '../../analysis/page-analysis.ts';
import { parsePage } from '../../dom/parse.ts';
import type { FieldExample } from '../fields/labels.ts';
import { Dice } from './dice.ts';
import { ORIGIN } from './records.ts';

// `@` stands for the address.
const NEXT =
  '<a href="@">Next</a>|<a href="@">Next page »</a>|<a href="@">Older posts</a>|<a rel="prev" href="@">Older posts</a>|<a rel="next" href="@"></a>|<a rel="next" href="@">Next</a>|' +
  '<a href="@" aria-label="Next page"><svg></svg></a>|<a class="next" href="@">Next</a>|<a href="@">More results</a>|<link rel="next" href="@">';
/** These need numbers beside them, or an address that pages. */
const WEAK = '<a href="@">›</a>|<a href="@">»</a>|<a class="next" href="@"></a>|<a class="next" href="@">›</a>';
/** These skip pages. */
const LAST = '||<a href="@">»</a>|<a class="last" href="@">»</a>';
const NEXT_GROUP = '<a href="@">Next</a>|<a href="@">Next 10</a>';
const MORE = '<a href="@">Load more</a>|<a href="@">More stories</a>|<a href="@">More</a>';
/** `~` stands for the address of an article. */
const OTHERS =
  '<a class="carousel-next" href="/slide">Next</a>|<a class="slider-next" href="/g?i=2">›</a>|<a href="/events?m=6" title="Next month">»</a>|<a href="/events?page=2&m=6" class="calendar-next">Next</a>|' +
  '<a class="next" href="/schedule/2024-05-20">›</a>|<a class="next" href="/tv/monday"></a>|<a class="next" href="/list?day=20240520">Next</a>|<p>4 <a href="~">5</a></p>|<p>1 <a href="/find?by=7">2</a></p>|<a class="next" href="/list?ref=next_9"></a>|<a class="next" href="~"></a>|<a class="next" href="/list/2022-11-13"></a>|<a class="next" href="/?p=1234">Next article</a>|<a rel="next" href="/?p=1234">Next story</a>|<a href="/news/1234">Nächster Artikel</a>|<a rel="next" href="~">How to brew</a>|<a href="~">›</a>|<a href="~">»</a>|' +
  '<div class="post-navigation"><a rel="next" href="~">Next</a></div>|<link rel="next" title="How to brew" href="~">|<link rel="next" title="Set-up" href="set-up.html"><a rel="next" href="set-up.html">Next</a>|' +
  '<span class="prev_next"><a rel="prev" href="/t?page=1"><i class="arrow-right"></i></a></span>';
const OUTSIDE_LISTS =
  '<a href="~">Next</a>|<a href="usage.html">Next</a>|<a rel="next" href="/docs/usage">Next</a>|<a class="next" href="/docs/usage">Next »</a>|<link rel="next" href="ch02.html"><a href="ch02.html">Next</a>|<a href="/guide/usage/">Next page</a>';

/** The same seed gives the same page. */
export function madeUpPager(seed: number): FieldExample & { hasList: boolean } {
  const dice = new Dice(seed);
  const [current, pages] = [dice.pick([1, 1, 2, 5]), dice.pick([0, 0, 0, 1, 1, 3, 8, 8])];
  const form = dice.oneOf(
    '/list?page=#|/list/page/#/|/list?start=#0|/list-#.html|/list/#|/list?after=x#y|/list?o=#&n=9|/find?q=tea&st=#1|/list/#0-#9/all.html|opaque',
  );
  const opaque = Array.from({ length: 16 }, (_, i) => `/${dice.word()}${'abcdefghijklmnop'[i]}`);
  const at = (number: number): string => (form === 'opaque' ? opaque[number] : form.replace('#', String(number)));
  const isPaging = /page|start|after/.test(form);
  const hasNumbers = dice.chance(0.5) && (pages > 1 || (form !== 'opaque' && current + pages > 1));
  const hasList = dice.chance(pages > 0 && !isPaging && !hasNumbers ? 1 : 0.7);
  const numbers = Array.from({ length: hasNumbers ? current + Math.min(pages, 3) : 0 }, (_, i) =>
    i + 1 === current
      ? dice.oneOf('<b>#</b>|<a class="active" href="@">#</a>').replace('#', String(current)).replace('@', at(current))
      : `<a href="${at(i + 1)}">${i + 1}</a>`,
  );
  const forward = dice.oneOf(hasNumbers ? `|||${NEXT}|${WEAK}` : isPaging ? `${NEXT}|${WEAK}|${MORE}` : NEXT);
  const dead = dice.oneOf(
    '||<span>Next</span>|<a class="disabled" href="@">Next</a>|<a class="disabled" rel="next" href="@">›</a>',
  );
  const last =
    hasNumbers && pages > 1 && !forward.includes('»')
      ? dice.oneOf(forward ? LAST : `${LAST}|${NEXT_GROUP}`).replace('@', at(current + pages))
      : '';
  const pager = `<div${dice.oneOf('| class="pagination"')}>${numbers.join(' ')} ${(pages > 0 ? forward : dead).replace('@', at(current + 1))} ${last}</div>`;
  const slug = `/${dice.words(2, 5).toLowerCase().replaceAll(' ', '-')}`;
  const other = dice.chance(pages > 0 ? 0.3 : 0.9)
    ? dice.oneOf(!hasList && dice.chance(0.6) ? OUTSIDE_LISTS : OTHERS).replace('~', slug)
    : '';
  const menu = dice.oneOf('|||<a href="/?p=11">More</a>');
  const html = `${menu}${`<p>${dice.words(3, 9)}</p>`.repeat(40)}${other}${'<br>'.repeat(30)}${pager}${'<br>'.repeat(dice.pick([0, 0, 400]))}`;
  const path = current === 1 && dice.chance(0.7) ? dice.oneOf('/list|/list|/home') : at(current);
  return {
    site: `made up ${seed}`,
    // A saved page does not know its own address.
    url: dice.chance(0.15) ? undefined : ORIGIN + path,
    analysis: analyse(parsePage(`<base href="${ORIGIN}">${html}`)),
    marking: { regions: [], optional: [] },
    nextPage: pages > 0 ? ORIGIN + at(current + 1) : null,
    hasList,
  };
}
