// Fields are tested on records that the test names, so that no test depends on the record model.
import { readFileSync } from 'node:fs';
import { load } from 'cheerio';
import { analyse } from '../../../src/core/analysis/page-analysis.ts';
import { commonAncestor, isElement } from '../../../src/core/dom/page.ts';
import { parsePage } from '../../../src/core/dom/parse.ts';
import { answerFor } from '../../../src/core/extract.ts';
import { domSource } from '../../../src/core/sources/dom/dom-source.ts';
import { metadataOf } from '../../../src/core/sources/dom/metadata.ts';
import { defaultModel } from '../../../src/engine/models.ts';

export const ADDRESS = 'http://shop.test/a/b';

export const fixture = (name) => readFileSync(new URL(`../../fixtures/fields/${name}.html`, import.meta.url), 'utf8');

/** A `ul` with an `li` for each of these. */
export const list = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('\n')}</ul>`;

/** A list of five, in which `#` runs from 1 to 5. */
export const five = (item) => list(...[1, 2, 3, 4, 5].map((n) => item.replaceAll(/(?<!&)#/g, String(n))));

/** Such a list, with a linked name before this in each record. */
export const named = (rest) => five(`<h3><a href="/p/#">Name #</a></h3>${rest}`);

export const TEAS = five('<a href="/p#">Tea #</a> <b>$#.50</b>');

/**
 * The answer, if `records` selects the page's records, each of `span` elements, and `notes` the region's notes.
 * Checks that the selector in the answer matches exactly those records.
 */
export function answer(html, { records = 'body > ul > li', notes = '', span = 1, ...options } = {}) {
  const page = parsePage(html);
  const $ = load(html);
  const elements = page.name.flatMap((_, node) => (isElement(page, node) ? node : []));
  const nodeOf = new Map(
    $('*')
      .toArray()
      .map((element, i) => [element, elements[i]]),
  );
  const select = (css) =>
    $(css)
      .toArray()
      .map((element) => nodeOf.get(element));
  const nodes = select(records);
  const regions =
    nodes.length === 0
      ? []
      : [
          {
            root: commonAncestor(page, page.parent[nodes[0]], nodes.at(-1)),
            role: 'main',
            layout: span > 1 ? 'multi-part' : 'flat',
            confidence: 1,
            records: nodes.flatMap((_, i) => (i % span === 0 ? { nodes: nodes.slice(i, i + span) } : [])),
            notes: select(notes),
          },
        ];
  const found = answerFor(
    domSource({ analysis: analyse(page), metadata: metadataOf(page, { url: ADDRESS, ...options }), regions }),
    { ...options, model: defaultModel() },
  );
  if (found.regions[0]?.selector) expect(select(found.regions[0].selector)).toEqual(nodes);
  return found;
}

export const region = (html, options) => answer(html, options).regions[0];

/** One field of every record. */
export const each = (field, html, options) => region(html, options).records.map((record) => record[field]);

/** One field of the first record. */
export const first = (field, html, options) => each(field, html, options)[0];

/** The keys, then a row of values for each record. */
export function table(html, options) {
  const { columns, records } = region(html, options);
  return [columns, ...records.map(({ fields }) => columns.map((key) => fields[key]))];
}
