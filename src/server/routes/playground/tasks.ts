// What the playground's thread can be asked to do.

import { parse } from 'parse5';
import { z } from 'zod';
import type { PageAnalysis } from '../../../core/analysis/page-analysis.ts';
import type { Limits } from '../../../core/dom/limits.ts';
import { parsePage } from '../../../core/dom/parse.ts';
import { answerFor, pageOf } from '../../../core/extract.ts';
import type { Region } from '../../../core/segment/region.ts';
import { domSource } from '../../../core/sources/dom/source.ts';
import { markingOf } from '../../../core/teaching/example.ts';
import { checkMarking } from '../../../core/teaching/examples/check.ts';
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

export const readLists = task(
  ({ json, ...given }: { json: Payload } & Omit<ExtractionTask, 'page' | 'sender' | 'options' | 'format'>) => {
    const body = parseJson(decompress(json, jsonLimit(given.maxPageBytes), 'client'));
    const { lists, ...fields } = validate(listsSchema, body);
    const { page, url, schema } = withPasswordAsHeader(extractRequestOf(fields));
    if (page === undefined) throw emptyBody();
    const { limits, maxPageBytes, maxAnswerBytes } = given;
    const options = { url, schema, now: new Date().toISOString(), model: parseServed(given.model), limits };
    const read = pageOf(pageText(decompress(page, pageLimit(maxPageBytes), 'client'), page.charset, 'client'), options);
    const source = domSource({ ...read, regions: lists.map((list) => regionOf(read.analysis, list)) });
    const answer = servedAnswer(answerFor(source, options), { url }, given.model);
    return serialise(answer, { format: 'json', options, maxAnswerBytes });
  },
  (body) => body,
);
