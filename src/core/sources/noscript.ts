// Discourse and its like send an empty shell, and the posts only as the text of a `noscript` element.

import { analyse, type PageAnalysis } from '../analysis/page-analysis.ts';
import type { Limits } from '../dom/limits.ts';
import type { Page } from '../dom/page.ts';
import { parsePage } from '../dom/parse.ts';
import { Paths } from '../dom/paths.ts';
import type { Segmentation } from '../segment/region.ts';
import { type DomMetadata, innerMetadata, rawTextOf } from './dom/metadata.ts';
import { domRegions } from './dom/source.ts';
import { hasMainList, type RecordSource, type SegmentedPage } from './source.ts';

/** A tracking pixel or a plea to enable scripts has fewer. */
const FEWEST_TAGS = 12;

/** The largest `noscript` that could hold a list, with its markup. */
function largestNoscript(page: Page, { noscripts }: DomMetadata): { node: number; html: string } | undefined {
  let best: { node: number; html: string } | undefined;
  for (const node of noscripts) {
    const html = rawTextOf(page, node);
    if (html.length > (best?.html.length ?? 0) && html.split('<', FEWEST_TAGS + 1).length > FEWEST_TAGS)
      best = { node, html };
  }
  return best;
}

/** Undefined unless the page's `noscript` holds a main list. */
export function noscriptSource(
  outer: SegmentedPage,
  segmentPage: (analysis: PageAnalysis) => Segmentation,
  limits?: Limits,
): RecordSource | undefined {
  const noscript = largestNoscript(outer.analysis.tree.page, outer.metadata);
  if (!noscript) return undefined;
  const page = parsePage(noscript.html, limits);
  const analysis = analyse(page);
  const inner = { analysis, metadata: innerMetadata(page, outer.metadata), ...segmentPage(analysis) };
  if (!hasMainList(inner)) return undefined;
  // A browser has no nodes for these records, so every path names the element.
  const xpath = new Paths(outer.analysis.tree.page).of(noscript.node);
  return { page: outer, innerPage: inner, regions: domRegions(inner, xpath) };
}
