import { analyse, type PageAnalysis } from '../analysis/page-analysis.ts';
import { NONE, ROOT } from '../dom/page.ts';
import { parsePage } from '../dom/parse.ts';
import { Paths } from '../dom/paths.ts';
import type { Model } from '../models/model.ts';
import type { Options } from '../options.ts';
import { Refusal } from '../refusal.ts';
import type { Region } from '../segment/region.ts';
import { segment } from '../segment/segment.ts';
import { metadataOf } from '../sources/dom/metadata.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { withoutExcluded } from '../templates/exclusions.ts';
import { regionAround } from '../templates/records.ts';
import type { FieldLabels } from './examples/fields/column.ts';
import type { Marking } from './gold-labels.ts';

/** A page with its records. */
export interface Example {
  readonly analysis: PageAnalysis;
  readonly marking: Marking;
  /** Where a user taught fields on it. */
  readonly taught?: FieldLabels;
}

/** A page that labels only its next link is one optional zone. */
export const hasRecordLabels = ({ marking }: Example): boolean =>
  marking.regions.length > 0 || marking.optional[0] !== ROOT;

/** Records by path, as /extract answers them and a corpus stores them. */
export interface PathLabels {
  readonly regions: readonly {
    readonly layout?: unknown;
    readonly records: readonly { readonly xpaths: readonly string[] }[];
  }[];
  readonly optional?: readonly string[];
}

export function markingOf(analysis: PageAnalysis, { regions, optional = [] }: PathLabels): Marking {
  const paths = new Paths(analysis.tree.page);
  const resolve = (path: string): number => {
    const node = paths.resolve(path);
    if (node === NONE) throw new Refusal('bad-example', `The path ${path.slice(0, 300)} names no node of the page.`);
    return node;
  };
  return {
    regions: regions.map(({ records }) => records.map(({ xpaths }) => xpaths.map(resolve))),
    optional: optional.map(resolve),
  };
}

export function exampleOf(html: string, labels: PathLabels): Example {
  const analysis = analyse(parsePage(html));
  return { analysis, marking: markingOf(analysis, labels) };
}

type AddressedExample = Example & { readonly url?: string };

/** Only for the dates that count from today: any time will do. */
const NOW = '2026-03-01T12:00:00Z';

export const pageOf = ({ analysis, url }: AddressedExample): Pick<SegmentedPage, 'analysis' | 'metadata'> => ({
  analysis,
  metadata: metadataOf(analysis.tree.page, { url, now: NOW }),
});

/** An example's page, as if the record model had found exactly its labelled records. */
export const markedPageOf = (example: AddressedExample): SegmentedPage => ({
  ...pageOf(example),
  regions: example.marking.regions.map((records) =>
    regionAround(
      example.analysis,
      records.map((nodes) => ({ nodes })),
    ),
  ),
});

/** The lists that a model finds on a page, without the rows that it was taught to drop. */
export const regionsFound = (analysis: PageAnalysis, model: Model, options?: Options): readonly Region[] =>
  withoutExcluded({ analysis, ...segment(analysis, model, options) }, model.taught?.templates).regions;
