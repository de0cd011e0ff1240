// The answer to an extraction, as the API gives it, from any source.

import { type ReadList, roundedConfidence, type Selection } from './fields/selection.ts';
import { markdownOf } from './markdown/markdown.ts';
import type { Model } from './models/model.ts';
import { nextPageOf } from './pagination/next-page.ts';
import { type PagingRequest, restOfList } from './pagination/paging.ts';
import type { DomMetadata } from './sources/dom/metadata.ts';
import { hasMainList, type RecordSource, type SourceRegion } from './sources/source.ts';
import type { Answer, AnswerRecord, AnswerRegion, PageType, TypedFields, Warning } from './types.ts';

function recordOf(
  { xpaths, text, html, pointer }: ReturnType<SourceRegion['recordAt']>,
  typed: TypedFields,
  fields: AnswerRecord['fields'],
): AnswerRecord {
  const record: AnswerRecord = { xpaths, text, ...typed, fields };
  if (pointer !== undefined) record.pointer = pointer;
  if (html !== undefined) record.html = html;
  return record;
}

/** With its first `count` records. */
function regionOf({ region, rows, schemaRows }: ReadList, count: number, metadata: DomMetadata): AnswerRegion {
  const { dom } = region;
  const wantsMarkdown = metadata.options.include?.includes('markdown');
  const { xpath, selector, notes, labels, source = 'dom' } = region.locate();
  const records = rows.fields.slice(0, count).map((fields, i) => {
    const record = recordOf(region.recordAt(i), rows.typed[i], fields);
    if (schemaRows) record.data = schemaRows.dataAt(i);
    if (!wantsMarkdown) return record;
    const place = dom && { page: dom.page, nodes: dom.records[i].nodes, metadata, body: rows.bodies?.[i] };
    return Object.assign(record, markdownOf(record, place));
  });
  return {
    xpath,
    source,
    role: region.role,
    layout: region.layout,
    confidence: roundedConfidence(region),
    selector,
    notes,
    columns: rows.columns,
    sources: rows.sources,
    ...(schemaRows && { mapping: schemaRows.mapping }),
    records,
    ...(labels && { labels }),
  };
}

/** Each list was read whole, so a limit changes no value. One that it leaves no record of is left out. */
function regionsWithin(lists: readonly ReadList[], metadata: DomMetadata): Pick<Answer, 'regions' | 'truncated'> {
  const { limit } = metadata.options;
  let room = limit ?? Number.POSITIVE_INFINITY;
  const regions: AnswerRegion[] = [];
  for (const list of lists) {
    if (room > 0) regions.push(regionOf(list, room, metadata));
    room -= list.rows.fields.length;
  }
  return limit === undefined ? { regions } : { truncated: Math.max(0, -room), regions };
}

/** A decoder leaves U+FFFD for each byte that its charset does not have. */
function undecodableIn(regions: readonly AnswerRegion[]): Warning[] {
  if (!regions.some(({ records }) => records.some(({ text }) => text.includes('\uFFFD')))) return [];
  const message = "Some bytes of the records are not in the page's charset. Declare the one that they are in.";
  return [{ code: 'undecodable-bytes', message }];
}

function baselessIn(lists: readonly ReadList[]): Warning[] {
  if (!lists.some(({ rows }) => rows.lacksBase)) return [];
  const message =
    'Relative links were left null, since the page does not name its address. Give that as "url" (--url on the command line).';
  return [{ code: 'no-base-url', message }];
}

/** A list in a page's scripts or in its `noscript` makes it a list page too. */
function pageTypeOf({ page, regions }: RecordSource): PageType {
  const main = regions.find(({ role }) => role === 'main');
  if (!page.noList) return main ? 'list' : 'other';
  return main && main.layout !== 'item' && !hasMainList(page) ? 'list' : page.noList.type;
}

const ITEM_PAGE: Warning = {
  code: 'item-page',
  message:
    'The page is about one thing, and is no list. Ask for "scope": "item" (--scope item) to get that thing, or "all" for the lists beside it.',
};

export function answerOf(
  source: RecordSource,
  selection: Selection,
  request: PagingRequest & { readonly model: Model },
): Answer {
  const { model } = request;
  const { lists, warnings: ofSelection } = selection;
  const { page, innerPage, obstacle } = source;
  const { metadata, warnings = [] } = innerPage ?? page;
  const hasList = source.regions.some(({ role }) => role === 'main');
  const link =
    (innerPage && nextPageOf(innerPage, hasList, model.nextLink)) ?? nextPageOf(page, hasList, model.nextLink);
  const found = regionsWithin(lists, metadata);
  const { nextPage, total, paging, warning } = restOfList(source, link, request);
  const pageType = pageTypeOf(source);
  const isBare = pageType === 'item' && lists.length === 0 && !hasList && metadata.options.scope !== 'all';
  const missing = obstacle ?? warning ?? (isBare ? ITEM_PAGE : undefined);
  return {
    pageType,
    nextPage,
    total,
    ...(paging && { paging }),
    warnings: [
      ...(missing ? [missing] : []),
      ...undecodableIn(found.regions),
      ...baselessIn(lists),
      ...warnings,
      ...ofSelection,
    ],
    ...found,
  };
}
