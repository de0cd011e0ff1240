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
  /** What a page about one thing says of that. */
  readonly item?: AnswerRegion;
}

export interface List {
  /** On the open page. */
  readonly region: AnswerRegion;
  /** Among the answer's regions. A list that the user pointed at has none. */
  readonly place?: number;
  /** Once it is followed: the regions of all its pages so far, and how far that went. */
  readonly followed?: Pick<ServedAnswer, 'regions' | 'nextPage' | 'pages' | 'stopped' | 'complete' | 'repeats'>;
  /** Whether each record's own page was read as it was followed. */
  readonly hasDetails?: boolean;
}

/** A record's nodes in the page's tree. */
export type RecordNodes = readonly number[];

export const isFound = ({ place }: List): boolean => place !== undefined;

export const isInJson = ({ region }: List): boolean => region.source === 'json';

/** The one thing that a page is about. */
export const isItem = ({ region }: List): boolean => region.layout === 'item';

export const regionsOf = ({ region, followed }: List): readonly AnswerRegion[] => followed?.regions ?? [region];

/** The options that leave this list alone in an answer. Main lists come first, whatever the scope. */
export const optionsFor = ({ region, place }: List): Pick<ExtractBody, 'scope' | 'region'> => ({
  scope: region.layout === 'item' ? 'item' : region.role === 'main' ? undefined : 'all',
  region: place,
});

/** Each record's paths. */
export const pathsOf = ({ region }: List): string[][] => region.records.map(({ xpaths }) => xpaths);

/** Whether a record of one list is, or lies in, a record of the other. */
export function overlap(a: List, b: List): boolean {
  const reachesInto = (inner: List, outer: List): boolean => {
    const tops = new Set(pathsOf(outer).flat());
    const isWithin = (path: string): boolean =>
      path !== '' && (tops.has(path) || isWithin(path.slice(0, path.lastIndexOf('/'))));
    return pathsOf(inner).flat().some(isWithin);
  };
  return reachesInto(a, b) || reachesInto(b, a);
}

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
