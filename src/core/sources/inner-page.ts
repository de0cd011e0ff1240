// Pages and their lists: a page as it was served, and markup that it holds as text, in `noscript` or in a string of JSON.

import { analyse } from '../analysis/page-analysis.ts';
import type { Limits } from '../dom/limits.ts';
import { parsePage } from '../dom/parse.ts';
import { Paths } from '../dom/paths.ts';
import type { Options } from '../options.ts';
import { segment } from '../segment/segment.ts';
import { domRegions, domSource } from './dom/dom-source.ts';
import { innerMetadata, rawTextOf } from './dom/metadata.ts';
import { withoutFrameLists } from './dom/obstacles.ts';
import { type TypingModel, typedPage } from './page-type/decision.ts';
import { type Host, hasMainList, type RecordSource, type SegmentedPage } from './source.ts';

/** A tracking pixel or a plea to enable scripts has fewer. */
const FEWEST_TAGS = 12;

/** What it takes to parse markup and to find its lists. */
export interface SegmentRequest extends Options {
  readonly model: TypingModel;
  readonly limits?: Limits;
}

export const mayHoldList = (html: string): boolean => html.split('<', FEWEST_TAGS + 1).length > FEWEST_TAGS;

/** It has no regions yet. */
export function innerPageOf({ metadata }: SegmentedPage, html: string, { limits }: SegmentRequest): SegmentedPage {
  const page = parsePage(html, limits);
  return { analysis: analyse(page, metadata.lexicon), metadata: innerMetadata(page, metadata), regions: [] };
}

/** The page with the regions that the model finds. */
export const segmented = (page: SegmentedPage, request: SegmentRequest): SegmentedPage => ({
  ...page,
  ...segment(page.analysis, request.model, request),
});

/** The largest. Discourse and its like send an empty shell, and the posts only as the text of a `noscript` element. */
export function noscriptOf({ analysis, metadata }: SegmentedPage): { html: string; host: Host } | undefined {
  const { page } = analysis.tree;
  const [largest] = metadata.noscripts
    .map((node) => ({ node, html: rawTextOf(page, node) }))
    .filter(({ html }) => mayHoldList(html))
    .sort((a, b) => b.html.length - a.html.length);
  // A browser has no nodes for these records, so every path names the element.
  return largest && { html: largest.html, host: { xpath: new Paths(page).of(largest.node) } };
}

/** The lists that the model finds in a page's tree, or else in its `noscript`. */
export function treeSource(given: SegmentedPage, request: SegmentRequest): RecordSource {
  const page = withoutFrameLists(typedPage(given, request));
  const noscript = hasMainList(page) ? undefined : noscriptOf(page);
  const innerPage = noscript && typedPage(innerPageOf(page, noscript.html, request), request);
  if (!innerPage || !hasMainList(innerPage)) return domSource(page);
  return { page, innerPage, host: noscript.host, regions: domRegions(innerPage, noscript.host) };
}
