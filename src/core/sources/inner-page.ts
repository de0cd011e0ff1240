// Markup that a page holds as text, in a `noscript` element or in a string of JSON.

import { analyse, type PageAnalysis } from '../analysis/page-analysis.ts';
import type { Limits } from '../dom/limits.ts';
import { parsePage } from '../dom/parse.ts';
import type { Segmentation } from '../segment/region.ts';
import { innerMetadata } from './dom/metadata.ts';
import { hasMainList, type SegmentedPage } from './source.ts';

/** A tracking pixel or a plea to enable scripts has fewer. */
const FEWEST_TAGS = 12;

export interface Segmenter {
  readonly regionsOf: (analysis: PageAnalysis) => Segmentation;
  readonly limits?: Limits;
}

export const mayHoldList = (html: string): boolean => html.split('<', FEWEST_TAGS + 1).length > FEWEST_TAGS;

/** Undefined unless the markup has a main list. */
export function innerPageOf(
  { metadata }: SegmentedPage,
  html: string,
  { regionsOf, limits }: Segmenter,
): SegmentedPage | undefined {
  const page = parsePage(html, limits);
  const analysis = analyse(page);
  const inner = { analysis, metadata: innerMetadata(page, metadata), ...regionsOf(analysis) };
  return hasMainList(inner) ? inner : undefined;
}
