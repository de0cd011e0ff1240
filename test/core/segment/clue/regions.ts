import { readFileSync } from 'node:fs';
import { analyse } from '../../../../src/core/analysis/page-analysis.ts';
import { contains } from '../../../../src/core/dom/page.ts';
import { parsePage } from '../../../../src/core/dom/parse.ts';
import { visibleText } from '../../../../src/core/dom/text.ts';
import { segmentByClues } from '../../../../src/core/segment/clue/segment.ts';
import { defaultModel } from '../../../../src/engine/models.ts';

export const fixture = (name) => readFileSync(new URL(`../../../fixtures/${name}.html`, import.meta.url), 'utf8');

/** Segments a page into texts of one line, and checks that all lies in its region and that no records overlap. */
export function segmented(html, clues = ['price'], scope = 'main') {
  const page = parsePage(html);
  const { regions, warnings } = segmentByClues(analyse(page), clues, scope, defaultModel().clue);
  const nodesOf = ({ records }) => records.flatMap(({ nodes }) => nodes);
  const overlapping = (nodes) =>
    nodes.sort((a, b) => a - b).filter((at, i) => i > 0 && contains(page, nodes[i - 1], at));
  expect(overlapping(regions.flatMap(nodesOf))).toEqual([]);
  for (const region of regions) {
    const parts = [...nodesOf(region), ...region.notes];
    expect(parts.filter((at) => !contains(page, region.root, at))).toEqual([]);
    expect(overlapping(parts)).toEqual([]);
    expect(region.confidence).toBeGreaterThan(0);
    expect(region.confidence).toBeLessThan(1);
  }
  const text = (nodes) => visibleText(page, nodes).replaceAll('\n', ' ');
  return {
    warnings,
    regions: regions.map((region) => ({
      ...region,
      notes: region.notes.map((note) => text([note])),
      records: region.records.map(({ nodes }) => text(nodes)),
    })),
  };
}

export const recordsIn = (html, clues) => segmented(html, clues).regions.flatMap(({ records }) => records);

/** The markup `count` times, with `#` running from 1. */
export const repeat = (count, markup) =>
  Array.from({ length: count }, (_, i) => markup.replaceAll('#', i + 1)).join('');
export const numbered = (count, text) => Array.from({ length: count }, (_, i) => text.replaceAll('#', i + 1));
