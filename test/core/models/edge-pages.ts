// Pages at the limits that features have, which are too large to keep as files. They never change.
const times = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('');
const item = (i) => `<li><a href="/${i}">Tea ${'a'.repeat(i % 23)}</a>${i % 7 ? `<b>$${i}</b>` : ''}`;
const byline = '<a class="author" href="/u">wren</a><time>1 Jan 2025</time>';
const thread = (
  length,
) => `<h1>Leaves</h1><div class="question">${byline}<p>${'a'.repeat(length)}</p></div><h2>Replies</h2>
  <ul>${times(6, (i) => `<li class="comment"><div>${byline}</div><p>Steep it ${i} times, and ${'then again, '.repeat(i + 3)}</p><a href="#">Reply</a>`)}</ul>`;
const farms = (i) =>
  `<ul>${times(3, (j) => `<li><a href="/f/${i}${j}">Farm ${i}${j}</a><p>Green tea, picked by hand ${j}</p>`)}</ul>`;

export const EDGE_PAGES = {
  'a long list': `<ul>${times(1100, item)}</ul>`,
  'a deep list': `${times(70, () => '<div class="wrapper-box">')}<ul>${times(4, item)}</ul>`,
  'twin lists': `<main>${times(16, farms)}</main>`,
  'many kinds of sibling': times(660, (i) => `<x-${i % 330}>Tea ${i}</x-${i % 330}>`),
  'late class names': `<ul>${times(4, (i) => `<li class="odd even first last ${'ab'[i % 2]}"><a href="/${i}">Tea ${i}</a>`)}</ul>`,
  'long ranks': times(4, (i) => `<b>${1234561 + i}.</b><a href="/${i}">Tea ${i}</a><br>`),
  'a long title': `<title>${'a '.repeat(205)}kettle</title><ul>${times(3, (i) => `<li>kettle ${i}`)}</ul>`,
  'a long spacer name': `<ul>${times(3, (i) => `<li><img src="/transparent_1234567890x1234567890.gif">Tea ${i}`)}</ul>`,
  'wide cells': `<table>${times(4, (i) => `<tr><td colspan="${i % 2 ? 1100 : 1000}">${i % 2 ? '<b>$1</b>' : `<a href="/a${i}">Tea</a>`}<td>${i % 2 ? '<b>$2</b>' : `<a href="/b${i}">Pot</a>`}${i % 2 ? '' : `<td><a href="/c${i}">Cup</a>`}`)}</table>`,
  'rare markup': `<header><b>Tea</b><div class="hidden"><h4>Pots</h4><font>Cups</font></div></header>
    <div><p>Ask</p><form itemscope><dl><dt>Name:<dd>Sencha<dt>Leaf:<dd>Green</dl><p>Send</p></form></div>`,
  'a long opening post': thread(5900),
  'an article with comments': thread(6100),
};
