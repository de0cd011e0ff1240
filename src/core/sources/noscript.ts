// Discourse and its like send an empty shell, and the posts only as the text of a `noscript` element.

import { Paths } from '../dom/paths.ts';
import { rawTextOf } from './dom/metadata.ts';
import { domRegions } from './dom/source.ts';
import { innerPageOf, mayHoldList, type Segmenter } from './inner-page.ts';
import type { RecordSource, SegmentedPage } from './source.ts';

/** Undefined unless the page's largest `noscript` holds a main list. */
export function noscriptSource(outer: SegmentedPage, segmenter: Segmenter): RecordSource | undefined {
  const { page } = outer.analysis.tree;
  const [largest] = outer.metadata.noscripts
    .map((node) => ({ node, html: rawTextOf(page, node) }))
    .filter(({ html }) => mayHoldList(html))
    .sort((a, b) => b.html.length - a.html.length);
  const innerPage = largest && innerPageOf(outer, largest.html, segmenter);
  if (!innerPage) return undefined;
  // A browser has no nodes for these records, so every path names the element.
  const host = { xpath: new Paths(page).of(largest.node) };
  return { page: outer, innerPage, host, regions: domRegions(innerPage, host) };
}
