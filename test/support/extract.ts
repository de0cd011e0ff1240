import { readFileSync } from 'node:fs';
import { contains, NONE } from '../../src/core/dom/page.ts';
import { parsePage } from '../../src/core/dom/parse.ts';
import { Paths } from '../../src/core/dom/paths.ts';
import { extract } from '../../src/core/extract.ts';
import { formatModel, parseModel } from '../../src/core/models/model-file.ts';
import { adapt } from '../../src/core/teaching/adapt.ts';
import { defaultModel, overShipped } from '../../src/engine/models.ts';

/** Extracts with the shipped model, and checks what holds for every page: paths resolve, and nothing overlaps. */
export function extractChecked(html: string, options = {}) {
  const answer = extract(html, { model: defaultModel(), ...options });
  const page = parsePage(html);
  const paths = new Paths(page);
  const taken = [];
  for (const region of answer.regions) {
    const parts = [...region.records.flatMap(({ xpaths }) => xpaths), ...region.notes.map(({ xpath }) => xpath)];
    expect([region.xpath, ...parts].filter((xpath) => paths.resolve(xpath) === NONE)).toEqual([]);
    const root = paths.resolve(region.xpath);
    expect(parts.filter((xpath) => !contains(page, root, paths.resolve(xpath)))).toEqual([]);
    taken.push(...parts.map((xpath) => paths.resolve(xpath)));
  }
  taken.sort((a, b) => a - b);
  const overlapping = taken.filter((node, i) => i > 0 && contains(page, taken[i - 1], node));
  expect(overlapping.map((node) => paths.of(node))).toEqual([]);
  return answer;
}

/** An adapted model, through its file, as it is served. */
export const adapted = (...args) => overShipped(parseModel(formatModel(adapt(...args))));

/** The same for test/fixtures/NAME.html. */
export function extractFixture(name: string, options = {}) {
  return extractChecked(readFileSync(new URL(`../fixtures/${name}.html`, import.meta.url), 'utf8'), options);
}
