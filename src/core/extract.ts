import { analyse, type PageAnalysis } from './analysis/page-analysis.ts';
import { answerOf } from './answer.ts';
import type { Limits } from './dom/limits.ts';
import { parsePage } from './dom/parse.ts';
import type { Model } from './models/model.ts';
import type { Options } from './options.ts';
import type { PagingRequest } from './pagination/paging.ts';
import type { Segmentation } from './segment/region.ts';
import { segment } from './segment/segment.ts';
import { metadataOf } from './sources/dom/metadata.ts';
import { withoutFrameLists } from './sources/dom/shell.ts';
import { domSource } from './sources/dom/source.ts';
import type { Segmenter } from './sources/inner-page.ts';
import { jsonDocumentOf } from './sources/json/reading/document.ts';
import { documentSource, withJson } from './sources/json/source.ts';
import { noscriptSource } from './sources/noscript.ts';
import { hasMainList, type RecordSource } from './sources/source.ts';
import { savedAddressIn } from './text/saved-pages.ts';
import type { Answer } from './types.ts';

export type Stage = 'parse' | 'survey' | 'segment' | 'fields';

export interface ExtractOptions extends Options, PagingRequest {
  readonly model: Model;
  readonly limits?: Limits;
  /** Gives the page's regions in place of the method, for a caller that knows its records. */
  readonly regionsOf?: (analysis: PageAnalysis) => Segmentation;
  /** Lets a caller see, and replace, the lists that were found, before their rows are read. */
  readonly revise?: (source: RecordSource) => RecordSource;
  /** The JSON Pointer of the list that an earlier page gave. It is then the main list, even with a single record. */
  readonly jsonList?: string;
  /** Called as each stage ends, and halfway through `fields`, for a caller that has a clock or minds its heap. */
  readonly onStage?: (stage: Stage) => void;
}

/** The lists in a page's tree, or else in its `noscript`. */
function treeSource(html: string, segmenter: Segmenter, options: ExtractOptions): RecordSource {
  const { limits, onStage } = options;
  const page = parsePage(html, limits);
  onStage?.('parse');
  const analysis = analyse(page);
  const metadata = metadataOf(page, options, savedAddressIn(html));
  onStage?.('survey');
  const found = { analysis, metadata, ...segmenter.regionsOf(analysis) };
  const segmented = options.regionsOf ? found : withoutFrameLists(found);
  return (!hasMainList(segmented) && noscriptSource(segmented, segmenter)) || domSource(segmented);
}

/** The pipeline, for a page or a JSON document. Throws a `Refusal` for one that is past the limits. */
export function extract(text: string, options: ExtractOptions): Answer {
  const { model, source, jsonList, limits, onStage, revise } = options;
  // The list that fills a schema's required keys may be a runner-up.
  const scope = options.schema ? 'all' : options.scope;
  const { regionsOf = (analysis) => segment(analysis, model, { ...options, scope }) } = options;
  const segmenter = { regionsOf, limits };
  const request = { model: model.json, segmenter, source, scope, jsonList };
  const document = source === 'dom' ? undefined : jsonDocumentOf(text);
  const lists = document
    ? documentSource(document, options, request)
    : withJson(treeSource(text, segmenter, options), request);
  onStage?.('segment');
  const answer = answerOf(revise?.(lists) ?? lists, model, { ...options, onRead: () => onStage?.('fields') });
  onStage?.('fields');
  return answer;
}
