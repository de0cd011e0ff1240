// A region of the page's tree as a table. A position is a node's index in document order.

import { type AlignedRegion, alignRegion } from '../../alignment/columns.ts';
import type { DomCell, DomColumn } from '../../alignment/dom-cell.ts';
import { phrasesOf } from '../../alignment/phrases.ts';
import type { RecordReader } from '../../alignment/record-reader.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { commonAncestor, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Region } from '../../segment/region.ts';
import type { HeadedColumn, Line, StructuredData, Table, Wrapper } from '../../table/table.ts';
import type { Layout } from '../../types.ts';
import { headedColumnsOf } from './headed-columns.ts';
import { headingsOf, linesBetween } from './headings.ts';
import type { DomMetadata } from './metadata.ts';
import { markupNames } from './names.ts';
import { iconBefore, linkReader } from './parts.ts';
import { readPassage } from './passages.ts';
import { type DomRecord, readRecord } from './records.ts';
import type { LinkedData } from './structured-data/json-ld.ts';
import { microdataOf } from './structured-data/microdata.ts';
import { dataOf } from './structured-data/things.ts';
import { wrapperReader } from './wrappers.ts';

const NO_DATA: StructuredData = {};

export class DomTable implements Table {
  readonly metadata: DomMetadata;
  readonly layout: Layout;
  readonly keywords: number;
  readonly records: readonly DomRecord[];
  readonly columns: readonly DomColumn[];
  readonly boilerplate: readonly DomColumn[];
  readonly unaligned: readonly DomCell[];
  readonly headings: readonly (string | null)[];
  readonly wrappersIn: (record: number) => Wrapper[];
  readonly analysis: PageAnalysis;
  readonly page: Page;
  readonly region: Region;
  private readonly aligned: AlignedRegion;
  private readonly linkedData: LinkedData;

  constructor(
    template: RecordReader,
    region: Region,
    metadata: DomMetadata,
    linkedData: LinkedData,
    align = alignRegion,
  ) {
    const { analysis } = template;
    const linkAt = linkReader(template);
    const aligned = align(template, region, linkAt);
    const middle = analysis.owner[region.records[region.records.length >> 1].nodes[0]];
    this.metadata = metadata;
    this.layout = region.layout;
    this.keywords = analysis.stats.ownKeywords[middle] | analysis.stats.innerKeywords[middle];
    this.records = region.records.map((record, i) => readRecord(template, record, aligned.rows[i], linkAt));
    this.columns = aligned.columns;
    this.boilerplate = aligned.boilerplate;
    this.unaligned = aligned.unaligned;
    this.headings = headingsOf(analysis, region, metadata);
    this.wrappersIn = wrapperReader(template, aligned.rows);
    this.analysis = analysis;
    this.page = template.page;
    this.region = region;
    this.aligned = aligned;
    this.linkedData = linkedData;
  }

  namesOf({ typical }: DomColumn): Iterable<string> {
    return markupNames(this.page, typical);
  }

  headedColumns(): HeadedColumn[] | undefined {
    return headedColumnsOf(this.page, this.region, this.aligned);
  }

  gridColumnAt(position: number): number {
    const { grid } = this.aligned;
    for (let node = position; grid && node > this.region.root; node = this.page.parent[node])
      if (grid.column[node]) return grid.column[node];
    return 0;
  }

  linesBefore(record: number): Line[] {
    const last = this.records[record - 1]?.nodes.at(-1);
    return linesBetween(this.page, last === undefined ? 0 : this.page.end[last], this.records[record].from);
  }

  phrases(): DomColumn[][] {
    return phrasesOf(this.page, this.columns, this.aligned.rows);
  }

  structuredDataOf(record: number, url: string | null, title: string | null): StructuredData {
    const { nodes, itemProperties } = this.records[record];
    const linked = this.linkedData.about(url, title);
    if (itemProperties.length === 0) return linked ?? NO_DATA;
    return { ...linked, ...dataOf(microdataOf(this.page, nodes, itemProperties)) };
  }

  iconBefore(cell: DomCell): string {
    return iconBefore(this.analysis, cell.from);
  }

  textAround(cells: readonly DomCell[]): string {
    const { page } = this;
    return visibleText(page, [cells.reduce((top, { holder }) => commonAncestor(page, top, holder), cells[0].holder)]);
  }

  passageOf(cells: readonly DomCell[]): string {
    return readPassage(this.page, this.aligned.rows[cells[0].record], cells);
  }
}
