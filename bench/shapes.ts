// Generated pages that grow in one direction each.

export interface Shape {
  /** The smaller of the two sizes compared. */
  readonly size: number;
  /** Its parts are numbered from `first`, so that ten small pages can hold what one large page does. */
  readonly page: (size: number, first: number) => string;
}

const WORDS = 'amber birch cedar delta ember fjord grove heath inlet jade kelp larch moss'.split(' ');
const TAGS = 'div p section h3 blockquote address figure aside pre article h4'.split(' ');
const INLINE_TAGS = 'span b i em code small cite'.split(' ');

const times = (count: number, part: (i: number) => string, first = 0): string =>
  Array.from({ length: count }, (_, i) => part(first + i)).join('');
const words = (seed: number, count: number): string =>
  times(count, (i) => ` ${WORDS[(seed * (i + 1) + i * i) % WORDS.length]}`).trim();
const price = (i: number): string => `$${5 + (i % 90)}.${10 + (i % 89)}`;
const document = (body: string): string => `<!doctype html><title>Teas</title><main><h1>Teas</h1>${body}</main>`;

const product = (i: number): string =>
  `<li class="product"><h2><a href="/tea/${i}">Tea ${i} ${words(i, 2)}</a></h2>` +
  `<p>${words(i, 8)}</p><span class="price">${price(i)}</span></li>\n`;

function oddOne(i: number): string {
  const tag = TAGS[i % TAGS.length];
  const inner = times(1 + (i % 3), (k) => {
    const inline = INLINE_TAGS[(i + k) % INLINE_TAGS.length];
    return `<${inline} class="part-${i}-${k}">${words(i + k, 1 + (i % 5))}</${inline}> `;
  });
  return `<${tag} class="block-${i}">${inner}${i % 4 === 0 ? price(i) : ''}</${tag}>\n`;
}

const smallList = (i: number): string =>
  `<section><h2>Shelf ${i}</h2><ul>${times(4, (k) => product(4 * i + k))}</ul></section>`;

const replies = (depth: number, first: number): string =>
  times(depth, (i) => `<div class="reply"><b>${words(i, 1)}</b><p>${words(i, 6)} ${price(i)}</p>`, first) +
  '</div>'.repeat(depth);

export const SHAPES: Record<string, Shape> = {
  'long list': { size: 5000, page: (size, first) => document(`<ul>${times(size, product, first)}</ul>`) },
  'unlike siblings': { size: 5000, page: (size, first) => document(times(size, oddOne, first)) },
  'small lists': { size: 1000, page: (size, first) => document(times(size, smallList, first)) },
  // Twenty threads, since one within the depth limit is too small to measure.
  'deep nesting': { size: 190, page: (size, first) => document(replies(size, first).repeat(20)) },
};

export function table(rows: number, columns: number): string {
  const cell = (row: number, column: number): string =>
    column === 0 ? `Tea ${row}` : column === 1 ? price(row) : column % 2 ? `${row * column}` : words(row + column, 2);
  const head = times(columns, (column) => `<th>${WORDS[column % WORDS.length]}</th>`);
  const body = times(rows, (row) => `<tr>${times(columns, (column) => `<td>${cell(row, column)}</td>`)}</tr>\n`);
  return document(`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`);
}
