// Parts from which tests write list pages.

export const times = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('\n');

export const GOODS = [
  'Cast iron skillet',
  'Enamel stock pot',
  'Beech chopping board',
  'Copper saucepan with lid',
  'Linen tea towels, set of three',
  'Carbon steel wok',
  'Stoneware mixing bowl',
  'Olive wood spoon',
  'Hand coffee grinder',
  'Glass storage jar',
  'Bread proving basket',
  'Marble rolling pin',
];

export const PEOPLE = ['wren', 'otter42', 'marsh_tit', 'heron', 'old_badger', 'pipit', 'stoat', 'dunlin'];

export const REMARKS = [
  'My starter doubles in six hours but the loaf still comes out flat, and I cannot see what I am doing wrong.',
  'Try a shorter second rise. In a warm kitchen mine collapses after two hours.',
  'That was it for me too. A night in the fridge made all the difference to the crust.',
  'Which flour are you using? Anything under twelve per cent protein spreads.',
  'Plain white from the corner shop, so that may well be the trouble.',
  'Shape it tighter than feels right, then leave it alone for twenty minutes.',
  'Thank you all. The third loaf stood up, and it was gone by the evening.',
  'A lidded pot helps as well, since the steam keeps the top soft while it springs.',
];

const SECTIONS = ['Cookware', 'Bakeware', 'Knives', 'Tableware', 'Storage', 'Linen', 'Gifts', 'Sale'];

const MENU = `<nav><ul>${times(6, (i) => `<li><a href="/c/${i}">${SECTIONS[i]}</a></li>`)}</ul></nav>`;

export const MEGA_MENU = `<div class="site-menu"><ul>${times(
  8,
  (i) =>
    `<li><a href="/c/${i}">${SECTIONS[i]}</a><div class="panel"><ul>${times(
      12,
      (j) =>
        `<li><a href="/c/${i}/${j}">${GOODS[(i + j) % 12].split(' ').slice(-2).join(' ')} (${SECTIONS[i]})</a></li>`,
    )}</ul></div></li>`,
)}</ul></div>`;

/** A whole page round its content, with a menu and a footer. */
export const site = (title, content, menu = MENU) => `<!doctype html>
<html lang="en"><head><title>${title}</title></head><body>
<header><a href="/">Larder and Ladle</a>${menu}</header>
<main><h1>${title}</h1>${content}</main>
<footer><ul><li><a href="/about">About us</a></li><li><a href="/terms">Terms</a></li><li><a href="/privacy">Privacy</a></li></ul>
<p>© 2026 Larder and Ladle</p></footer></body></html>`;

export const price = (i) => `£${12 + 7 * i}.${i % 2 ? '50' : '00'}`;

export const card = (i) => `<li class="card"><a href="/p/${100 + i}"><img src="/img/${i}.jpg" alt=""></a>
<h2><a href="/p/${100 + i}">${GOODS[i]}</a></h2><span class="price">${price(i)}</span><button>Add to basket</button></li>`;

export const byline = (i) =>
  `<div class="meta"><a class="author" href="/u/${PEOPLE[i]}">${PEOPLE[i]}</a> <time datetime="2026-03-1${i}">1${i} March 2026</time></div>`;
