// What the playground's thread can be asked to do.

import { parse } from 'parse5';
import { z } from 'zod';
import type { PageAnalysis } from '../../../core/analysis/page-analysis.ts';
import type { Limits } from '../../../core/dom/limits.ts';
import { parsePage } from '../../../core/dom/parse.ts';
import { Paths } from '../../../core/dom/paths.ts';
import { answerFor, type ExtractOptions, pageOf } from '../../../core/extract.ts';
import type { Region } from '../../../core/segment/region.ts';
import { domSource } from '../../../core/sources/dom/source.ts';
import type { SegmentedPage } from '../../../core/sources/source.ts';
import { markingOf } from '../../../core/teaching/example.ts';
import { checkMarking } from '../../../core/teaching/examples/check.ts';
import { FIELD_KEY } from '../../../core/teaching/examples/fields/column.ts';
import { exampleLists } from '../../../core/teaching/examples/fields/search.ts';
import { clickedTemplate } from '../../../core/teaching/taught-fields.ts';
import { regionAround } from '../../../core/templates/records.ts';
import type { Warning } from '../../../core/types.ts';
import { servedAnswer } from '../../../engine/answer.ts';
import { listOf, validate } from '../../../engine/checks.ts';
import { parseServed } from '../../../engine/models.ts';
import { decompress } from '../../../engine/pages/decompress.ts';
import { type OpenedPage, snapshotOf } from '../../../engine/pages/dom-snapshot.ts';
import { pageText } from '../../../engine/pages/page-text.ts';
import { jsonLimit, type Payload, pageLimit } from '../../../engine/pages/payload.ts';
import { emptyBody, extractRequestOf, parseJson, withPasswordAsHeader } from '../../../engine/request.ts';
import { type ExtractionTask, serialise } from '../../../engine/workers/extraction.ts';
import { task } from '../../../engine/workers/outcome.ts';

/** A doctype stands at the start, after a few comments at most. */
const DOCTYPE_REACH = 2048;
const MOST_LISTS = 8;

export interface Received {
  readonly page: Payload;
  /** Where it was fetched from, after redirects. A page that the client sent has none. */
  readonly url?: string;
  /** As its `Link` header gave it. */
  readonly nextPage?: string;
  /** Those of rendering. */
  readonly warnings?: readonly Warning[];
}

export const openPage = task(
  (input: Received & { charset?: string; limits: Limits; maxPageBytes: number }) => {
    const { page, url = null, nextPage, warnings, charset, limits, maxPageBytes } = input;
    const sender = url === null ? 'client' : 'server';
    const bytes = decompress(page, pageLimit(maxPageBytes), sender);
    const html = pageText(bytes, page.charset, sender, charset);
    const quirks = parse(html.slice(0, DOCTYPE_REACH)).mode === 'quirks';
    const opened: OpenedPage = { url, html, quirks, snapshot: snapshotOf(parsePage(html, limits)) };
    return new TextEncoder().encode(JSON.stringify({ ...opened, nextPage, warnings }));
  },
  (body) => body,
);

const listsSchema = z.looseObject(
  { lists: listOf(z.array(z.array(z.string())).min(1), 1, MOST_LISTS) },
  'must be a JSON object with "lists"',
);

/** Takes each record's paths. */
function regionOf(analysis: PageAnalysis, list: readonly string[][]): Region {
  const { page } = analysis.tree;
  const marking = markingOf(analysis, { regions: [{ records: list.map((xpaths) => ({ xpaths })) }] });
  checkMarking(analysis, marking);
  const [records] = marking.regions;
  const region = regionAround(
    analysis,
    records.map((nodes) => ({ nodes })),
  );
  const isMultiPart = records.some((nodes) => nodes.length > 1);
  const isFlat = records.flat().every((node) => page.parent[node] === region.root);
  return { ...region, layout: isMultiPart ? 'multi-part' : isFlat ? 'flat' : 'nested' };
}

type ListsTask = { json: Payload } & Omit<ExtractionTask, 'page' | 'sender' | 'options' | 'format'>;

/** The page of a request, with its `lists` as the regions. */
function pageWithLists(body: unknown, { model, limits, maxPageBytes }: ListsTask): [SegmentedPage, ExtractOptions] {
  const { lists, ...fields } = validate(listsSchema, body);
  const { page, url, schema } = withPasswordAsHeader(extractRequestOf(fields));
  if (page === undefined) throw emptyBody();
  const options = { url, schema, now: new Date().toISOString(), model: parseServed(model), limits };
  const read = pageOf(pageText(decompress(page, pageLimit(maxPageBytes), 'client'), page.charset, 'client'), options);
  return [{ ...read, regions: lists.map((list) => regionOf(read.analysis, list)) }, options];
}

const bodyOf = ({ json, maxPageBytes }: ListsTask): unknown =>
  parseJson(decompress(json, jsonLimit(maxPageBytes), 'client'));

export const readLists = task(
  (given: ListsTask) => {
    const [page, options] = pageWithLists(bodyOf(given), given);
    const answer = servedAnswer(answerFor(domSource(page), options), { url: options.url }, given.model);
    return serialise(answer, { format: 'json', options, maxAnswerBytes: given.maxAnswerBytes });
  },
  (body) => body,
);

const clickSchema = z.looseObject(
  { click: z.strictObject({ key: z.string().regex(FIELD_KEY), xpath: z.string(), isLink: z.boolean() }) },
  'must be a JSON object with "click"',
);

export const placeValue = task(
  (given: ListsTask) => {
    const { click, ...body } = validate(clickSchema, bodyOf(given));
    const [{ analysis, regions }, { model, url }] = pageWithLists(body, given);
    const [list] = exampleLists(analysis, regions, model, url);
    const node = new Paths(analysis.tree.page).resolve(click.xpath);
    return new TextEncoder().encode(JSON.stringify(clickedTemplate(list, click.key, node, click.isLink)));
  },
  (body) => body,
);
