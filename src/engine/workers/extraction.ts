// All the computing that a request needs: decode, extract, serialise. It knows nothing of HTTP or of threads.

import type { Limits } from '../../core/dom/limits.ts';
import { extract, extractFromList, type ListAnswer } from '../../core/extract.ts';
import type { Model } from '../../core/models/model.ts';
import type { Options } from '../../core/options.ts';
import type { Template } from '../../core/templates/template.ts';
import type { Answer } from '../../core/types.ts';
import { countRecords, type Format, type ServedAnswer, servedAnswer } from '../answer.ts';
import type { ListEnd } from '../following/steps.ts';
import { answerPieces, encodeAll } from '../formats/answer-text.ts';
import type { RequestOptions } from '../options.ts';
import { decompress, type Sender } from '../pages/decompress.ts';
import { pageText } from '../pages/page-text.ts';
import { type Payload, pageLimit } from '../pages/payload.ts';
import { Problem } from '../problem.ts';
import type { RenderedPage } from '../rendering/types.ts';
import type { ServedModel } from '../served-model.ts';
import { collectIfSlow } from './heap.ts';

/** A generous guess at an answer's bytes, from the characters of its keys and strings. */
const BYTES_A_CHARACTER = 3;

/** Plain data, which survives a structured clone. */
export interface ExtractionTask {
  readonly page: Payload;
  readonly sender: Sender;
  readonly model: ServedModel;
  readonly options: Options & Pick<RequestOptions, 'charset' | 'render'>;
  /** Where a browser built the page. */
  readonly rendering?: Omit<RenderedPage, 'page' | 'url'>;
  /** As the `Link` header gave it. */
  readonly nextPage?: string;
  /** For a page of a list that is followed. */
  readonly list?: readonly Template[];
  readonly format: Format;
  readonly limits: Limits;
  readonly maxPageBytes: number;
  readonly maxAnswerBytes: number;
}

/** The answer, and what headers, logs and metrics need to know of it without reading it. */
export interface Extraction {
  /** In UTF-8, in the format that was asked for. */
  readonly body: Uint8Array;
  readonly model: string;
  readonly revision: string;
  readonly nextPage: string | null;
  readonly total: number | null;
  readonly warningCodes: readonly string[];
  readonly pageBytes: number;
  readonly records: number;
  /** That of the best region. */
  readonly confidence: number | undefined;
  readonly stageMs: Readonly<Record<string, number>>;
  /** Where the task had a `list`. */
  readonly ofList?: Omit<ListAnswer, 'answer'>;
  /** Where the answer is that of a whole list. */
  readonly ending?: Pick<ListEnd, 'stopped' | 'complete' | 'repeats' | 'unreadDetails'>;
}

export function runExtraction(task: ExtractionTask, model: Model): Extraction {
  const { page, sender, options, limits, maxPageBytes } = task;
  const stageMs: Record<string, number> = {};
  const started = performance.now();
  let last = started;
  const lap = (stage: string): void => {
    const now = performance.now();
    stageMs[stage] = (stageMs[stage] ?? 0) + now - last;
    last = now;
  };
  const onStage = (stage: string): void => {
    lap(stage);
    collectIfSlow(last - started);
  };

  const bytes = decompress(page, pageLimit(maxPageBytes), sender);
  const html = pageText(bytes, page.charset, sender, options.charset);
  onStage('decode');
  const asked = { ...options, charset: options.charset ?? page.charset, model, limits, onStage };
  const read = task.list && extractFromList(html, asked, task.list);
  const place = { url: options.url, nextPage: task.nextPage };
  const answer = withRendering(servedAnswer(read?.answer ?? extract(html, asked), place, task.model), task);
  const body = serialise(answer, task);
  // The caller collects after this stage, once the answer is garbage too.
  lap('serialise');
  return {
    body,
    model: answer.model,
    revision: answer.revision,
    nextPage: answer.nextPage,
    total: answer.total,
    warningCodes: answer.warnings.map(({ code }) => code),
    pageBytes: bytes.length,
    records: countRecords(answer),
    confidence: answer.regions.at(0)?.confidence,
    stageMs,
    ofList: read && { templates: read.templates, listRegions: read.listRegions },
  };
}

/** In a list that is followed, each of a browser's scrolls counts as a page. */
function withRendering(answer: ServedAnswer, { options, rendering, list }: ExtractionTask): ServedAnswer {
  if (rendering === undefined) return options.render === undefined ? answer : { ...answer, rendered: false };
  const warnings = [...answer.warnings.filter(({ code }) => code !== 'script-rendered'), ...rendering.warnings];
  const pages = rendering.batches.map((records) => ({ url: answer.url as string, records }));
  return { ...answer, rendered: true, warnings, ...(list && { pages, stopped: rendering.stopped }) };
}

/**
 * A small page can ask for gigabytes: each of 200,000 records that lie 1,900 deep has a path of 13 KB. Until they are
 * written those strings share their parts, so they are measured first: one huge allocation ends the whole process.
 */
export function serialise(
  answer: Answer,
  { format, options, maxAnswerBytes }: Pick<ExtractionTask, 'format' | 'options' | 'maxAnswerBytes'>,
): Uint8Array {
  const length = textLength(answer);
  if (length <= maxAnswerBytes) {
    const body = encodeAll(answerPieces(answer, format, options), Math.min(BYTES_A_CHARACTER * length, maxAnswerBytes));
    if (body.length <= maxAnswerBytes) return body;
  }
  throw new Problem(
    'too-complex',
    `The answer would have more than ${maxAnswerBytes} bytes. Leave out "include", send a smaller part of the page, or raise SKOGA_MAX_ANSWER_BYTES.`,
  );
}

/** Of all the keys and strings. An answer is a few levels deep, whatever its page. */
function textLength(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let length = 0;
  if (Array.isArray(value)) for (const item of value) length += textLength(item);
  else for (const key in value) length += key.length + textLength((value as Record<string, unknown>)[key]);
  return length;
}
