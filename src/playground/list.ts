// A list as the playground shows it: one that the service found, or one that the user pointed at.

import { NONE } from '../core/dom/page.ts';
import type { AnswerRegion } from '../core/types.ts';
import type { ServedAnswer } from '../engine/answer.ts';
import type { ExtractBody, MethodSettings } from './api.ts';
import type { OpenPage } from './source.ts';

/** An answer, and what it is for. */
export interface PageLists {
  readonly page: OpenPage;
  readonly settings: MethodSettings;
  readonly answer: ServedAnswer;
}

export interface List {
  /** On the open page. */
  readonly region: AnswerRegion;
  /** Among the answer's regions. A list that the user pointed at has none. */
  readonly place?: number;
  /** Once it is followed: the regions of all its pages so far, and how far that went. */
  readonly followed?: Pick<ServedAnswer, 'regions' | 'nextPage' | 'pages' | 'stopped' | 'complete' | 'repeats'>;
}

/** A record's nodes in the page's tree. */
export type RecordNodes = readonly number[];

export const isFound = ({ place }: List): boolean => place !== undefined;

export const isInJson = ({ region }: List): boolean => region.source === 'json';

export const regionsOf = ({ region, followed }: List): readonly AnswerRegion[] => followed?.regions ?? [region];

/** The options that leave this list alone in an answer. Main lists come first, whatever the scope. */
export const optionsFor = ({ region, place }: List): Pick<ExtractBody, 'scope' | 'region'> => ({
  scope: region.role === 'main' ? undefined : 'all',
  region: place,
});

/** Each record's nodes, as far as the tree goes. */
export function nodesOf({ paths }: OpenPage, list: List): RecordNodes[] {
  const records: RecordNodes[] = [];
  for (const { xpaths } of isInJson(list) ? [] : list.region.records) {
    const nodes = xpaths.map((path) => paths.resolve(path)).filter((node) => node !== NONE);
    if (nodes.length === 0) break;
    records.push(nodes);
  }
  return records;
}
