// What the playground's thread can be asked to do.

import { getEncoding } from 'encoding-sniffer/sniffer';
import { parse } from 'parse5';
import { z } from 'zod';
import type { PageAnalysis } from '../../../core/analysis/page-analysis.ts';
import type { Limits } from '../../../core/dom/limits.ts';
import { parsePage } from '../../../core/dom/parse.ts';
import { Paths } from '../../../core/dom/paths.ts';
import { answerFor, type ExtractOptions, pageOf } from '../../../core/extract.ts';
import type { Region } from '../../../core/segment/region.ts';
import { domSource } from '../../../core/sources/dom/dom-source.ts';
import type { SegmentedPage } from '../../../core/sources/source.ts';
import { markingOf } from '../../../core/teaching/example.ts';
import { checkMarking } from '../../../core/teaching/examples/check.ts';
import { exampleLists } from '../../../core/teaching/examples/fields/search.ts';
import { clickedTemplate, clickedTexts, shownTemplate } from '../../../core/teaching/taught-fields.ts';
import { regionAround } from '../../../core/templates/records.ts';
import type { Warning } from '../../../core/types.ts';
import { servedAnswer } from '../../../engine/answer.ts';
import { listOf, validate } from '../../../engine/checks.ts';
import { parseServed } from '../../../engine/models.ts';
import { decompress, isGzip } from '../../../engine/pages/decompress.ts';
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

const encoded = (answer: object): Uint8Array => new TextEncoder().encode(JSON.stringify(answer));

/** Undefined where the bytes are the page in UTF-8. */
function charsetOf(bytes: Uint8Array, html: string, userEncoding: string | undefined): string | undefined {
  if (new TextDecoder().decode(bytes) === html) return undefined;
  return getEncoding(bytes, { userEncoding, defaultEncoding: 'utf-8', maxBytes: bytes.length });
}

export const openPage = task(
  (input: Received & { charset?: string; limits: Limits; maxPageBytes: number }) => {
    const { page, url = null, nextPage, warnings, charset, limits, maxPageBytes } = input;
    const sender = url === null ? 'client' : 'server';
    const isPacked = sender === 'client' && !page.encoding && isGzip(page.bytes);
    const bytes = decompress(isPacked ? { ...page, encoding: 'gzip' } : page, pageLimit(maxPageBytes), sender);
    const html = pageText(bytes, page.charset, sender, charset);
    const quirks = parse(html.slice(0, DOCTYPE_REACH)).mode === 'quirks';
    const opened: OpenedPage = { url, html, quirks, snapshot: snapshotOf(parsePage(html, limits)) };
    const form = sender === 'client' ? { isGzip: isPacked, charset: charsetOf(bytes, html, charset) } : undefined;
    return encoded({ ...opened, nextPage, warnings, form });
  },
  (body) => body,
);

const listsSchema = z.looseObject(
  { lists: listOf(z.array(z.array(z.string())).min(1), 1, MOST_LISTS) },
  'must be a JSON object with "lists"',
);

/** Takes each record's paths. */
function regionOf(analysis: PageAnalysis, list: readonly string[][], isItem: boolean): Region {
  const { page } = analysis.tree;
  const marking = markingOf(analysis, { regions: [{ records: list.map((xpaths) => ({ xpaths })) }] });
  if (!isItem) checkMarking(analysis, marking);
  const [records] = marking.regions;
  const region = regionAround(
    analysis,
    records.map((nodes) => ({ nodes })),
  );
  const isMultiPart = records.some((nodes) => nodes.length > 1);
  const isFlat = records.flat().every((node) => page.parent[node] === region.root);
  return { ...region, layout: isItem ? 'item' : isMultiPart ? 'multi-part' : isFlat ? 'flat' : 'nested' };
}

type ListsTask = { json: Payload } & Omit<ExtractionTask, 'page' | 'sender' | 'options' | 'format'>;

/** The page of a request, with its `lists` as the regions. */
function pageWithLists(body: unknown, { model, limits, maxPageBytes }: ListsTask): [SegmentedPage, ExtractOptions] {
  const { lists, ...fields } = validate(listsSchema, body);
  const { page, url, schema, scope } = withPasswordAsHeader(extractRequestOf(fields));
  if (page === undefined) throw emptyBody();
  const options = { url, schema, now: new Date().toISOString(), model: parseServed(model), limits };
  const read = pageOf(pageText(decompress(page, pageLimit(maxPageBytes), 'client'), page.charset, 'client'), options);
  return [{ ...read, regions: lists.map((list) => regionOf(read.analysis, list, scope === 'item')) }, options];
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

const clickSchema = z.strictObject({
  xpath: z.string(),
  isLink: z.boolean(),
  width: z.int().min(0).optional(),
  key: z.string().min(1).optional(),
});
const placeSchema = z
  .looseObject({
    click: clickSchema.optional(),
    shown: z.record(z.string(), z.array(z.string().nullable())).optional(),
  })
  .refine(({ click, shown }) => click ?? shown, 'must be a JSON object with "click" or "shown"');

/** The template of the `shown` columns, or of a `click`. A click without a `key` gives the texts that it may mean. */
export const placeValue = task(
  (given: ListsTask) => {
    const { click, shown = {}, ...body } = validate(placeSchema, bodyOf(given));
    const [page, { model, url }] = pageWithLists(body, given);
    const [list] = exampleLists(page.analysis, page.regions, model, url);
    if (click === undefined) return encoded(shownTemplate(list, shown));
    const at = { ...click, node: new Paths(page.analysis.tree.page).resolve(click.xpath) };
    return encoded(click.key ? clickedTemplate(list, click.key, at) : clickedTexts(list, at));
  },
  (body) => body,
);
