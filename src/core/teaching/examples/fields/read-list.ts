// A list of an example's page, as the model that is adapted reads it.
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { type RegionRows, rowsOf } from '../../../fields/rows.ts';
import { withTaught } from '../../../fields/taught/taught-rows.ts';
import { type RecordValue, valueReader } from '../../../fields/taught/values.ts';
import type { Model } from '../../../models/model.ts';
import type { Region } from '../../../segment/region.ts';
import { metadataOf } from '../../../sources/dom/metadata.ts';
import { domRegions } from '../../../sources/dom/source.ts';
import type { DomTable } from '../../../sources/dom/table.ts';

export interface ReadList {
  readonly region: Region;
  readonly table: DomTable;
  /** With the fields that the model was taught earlier. */
  readonly rows: RegionRows;
  valuesIn(record: number): RecordValue[];
}

export function readLists(analysis: PageAnalysis, regions: readonly Region[], model: Model, url?: string): ReadList[] {
  const metadata = metadataOf(analysis.tree.page, { url });
  return domRegions({ analysis, metadata, regions }).map((source, i) => {
    const table = source.readTable() as DomTable;
    const rows = rowsOf(table, model.roles);
    const read = valueReader(table, rows);
    const known: RecordValue[][] = [];
    return {
      region: regions[i],
      table,
      rows: withTaught(table, rows, model.taught?.fields),
      valuesIn: (record) => (known[record] ??= read(record)),
    };
  });
}
