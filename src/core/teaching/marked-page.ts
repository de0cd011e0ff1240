// An example's labelled records as tables, as if the record model had found exactly them.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { commonAncestor, contains } from '../dom/page.ts';
import type { Region } from '../segment/region.ts';
import { metadataOf } from '../sources/dom/metadata.ts';
import type { SegmentedPage } from '../sources/source.ts';
import type { Example } from './example.ts';

type AddressedExample = Example & { readonly url?: string };

/** Only for the dates that count from today: any time will do. */
const NOW = '2026-03-01T12:00:00Z';

function regionOf({ tree: { page, content } }: PageAnalysis, records: readonly (readonly number[])[]): Region {
  const nodes = records.flat().sort((a, b) => a - b);
  const root = commonAncestor(page, page.parent[nodes[0]], nodes[nodes.length - 1]);
  const notes: number[] = [];
  for (let node = root + 1, next = 0; next < nodes.length; ) {
    if (node === nodes[next]) next++;
    else if (contains(page, node, nodes[next])) {
      node++;
      continue;
    } else if (content[node] !== 0) notes.push(node);
    node = page.end[node];
    while (nodes[next] < node) next++;
  }
  return { root, role: 'main', layout: 'flat', confidence: 1, records: records.map((own) => ({ nodes: own })), notes };
}

export const pageOf = ({ analysis, url }: AddressedExample): Pick<SegmentedPage, 'analysis' | 'metadata'> => ({
  analysis,
  metadata: metadataOf(analysis.tree.page, { url, now: NOW }),
});

export const markedPageOf = (example: AddressedExample): SegmentedPage => ({
  ...pageOf(example),
  regions: example.marking.regions.map((records) => regionOf(example.analysis, records)),
});
