// The lists that segmentation found in a page's tree.

import { RecordReader } from '../../alignment/record-reader.ts';
import { pageNodes } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { markup } from '../../dom/markup.ts';
import { Paths } from '../../dom/paths.ts';
import { visibleText } from '../../dom/text.ts';
import type { Region } from '../../segment/region.ts';
import { selectorOf } from '../../selector/selector.ts';
import { type AnswerRegion, LABEL_NAMES } from '../../types.ts';
import type { Host, RecordSource, SegmentedPage, SourceRegion } from '../source.ts';
import { DomTable } from './dom-table.ts';
import { obstacleOf } from './obstacles.ts';
import { LinkedData } from './structured-data.ts';

function labelsIn(
  { tree, owner }: PageAnalysis,
  pathOf: (node: number) => string,
  region: Region,
  labels: Uint8Array,
): AnswerRegion['labels'] {
  const root = owner[region.root];
  const found = [{ xpath: pathOf(region.root), label: LABEL_NAMES[labels[root]] }];
  for (let node = root + 1; node < tree.end[root]; node++) {
    for (const at of pageNodes(tree, node)) found.push({ xpath: pathOf(at), label: LABEL_NAMES[labels[node]] });
  }
  return found;
}

export function domRegions({ analysis, metadata, regions, labels }: SegmentedPage, host?: Host): SourceRegion[] {
  if (regions.length === 0) return [];
  const { page } = analysis.tree;
  const { include = [] } = metadata.options;
  const reader = new RecordReader(analysis);
  const linkedData = new LinkedData(page, metadata);
  const paths = new Paths(page);
  const pathOf = (node: number): string => host?.xpath ?? paths.of(node);
  return regions.map((region) => ({
    role: region.role,
    layout: region.layout,
    confidence: region.confidence,
    dom: { page, records: region.records },
    readTable: () => new DomTable(reader, region, metadata, linkedData),
    locate: () => ({
      source: host?.pointer === undefined ? 'dom' : 'json',
      xpath: pathOf(region.root),
      selector: host ? null : selectorOf(page, region),
      notes: region.notes.map((note) => ({ xpath: pathOf(note), text: visibleText(page, [note]) })),
      labels: labels && !host && include.includes('labels') ? labelsIn(analysis, pathOf, region, labels) : undefined,
    }),
    recordAt: (index) => {
      const { nodes } = region.records[index];
      return {
        xpaths: host ? [host.xpath] : nodes.map(pathOf),
        pointer: host?.pointer,
        text: visibleText(page, nodes),
        html: include.includes('html') ? markup(page, nodes) : undefined,
      };
    },
  }));
}

export const domSource = (page: SegmentedPage): RecordSource => ({
  page,
  regions: domRegions(page),
  obstacle: obstacleOf(page),
});
