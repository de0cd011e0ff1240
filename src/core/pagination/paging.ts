// Puts together what a page says about the rest of its list: how long that is, whether it goes on, and how to get there.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { attribute } from '../dom/page.ts';
import { interiorOf, isEmptyList } from '../sources/dom/obstacles.ts';
import type { RecordSource } from '../sources/source.ts';
import type { Paging, Warning } from '../types.ts';
import { controlSigns } from './controls.ts';
import { countSigns } from './counts.ts';
import { dataSigns, nextLinkIn, noticeInDocument, scriptSigns } from './data.ts';
import { FAILURE, type ListPlace, type Notice, type Signs, saysEnd } from './signs.ts';

export interface PagingRequest {
  /** Set by a caller that follows the list over its pages. The answer then has `paging`. */
  readonly following?: boolean;
  /** What the page was decoded from, and so what its forms are sent in. Default: the one that it declares, or UTF-8. */
  readonly charset?: string;
}

interface RestOfList {
  readonly nextPage: string | null;
  readonly total: number | null;
  readonly paging?: Paging;
  readonly warning?: Warning;
}

function listPlaceOf({ page: outer, innerPage, regions }: RecordSource): ListPlace | undefined {
  const segmented = innerPage ?? outer;
  const { page } = segmented.analysis.tree;
  if (!regions.some(({ role, dom }) => role === 'main' && dom)) return undefined;
  const records = segmented.regions
    .flatMap((region) => (region.role === 'main' ? region.records : []))
    .sort((a, b) => a.nodes[0] - b.nodes[0]);
  const last = records.at(-1)?.nodes.at(-1);
  return last === undefined ? undefined : { segmented, page, records, start: records[0].nodes[0], end: page.end[last] };
}

// In characters of the page's own text. A longer page that speaks of an error is about something else.
const LONGEST_READ = 3000;
const LONGEST_FAILURE = 800;
const LONGEST_BESIDE_EMPTY_LIST = 300;

/** What a page says in place of records. An error outweighs a "no results", which many pages hold ready and hidden. */
function noticeIn(analysis: PageAnalysis): Notice {
  const { page } = analysis.tree;
  const { text, vacant } = interiorOf(analysis, LONGEST_READ);
  if (text.length <= LONGEST_FAILURE && FAILURE.test(text)) return 'failure';
  if (saysEnd(text)) return 'end';
  if (vacant.some((node) => attribute(page, node, 'type')?.toLowerCase() === 'password')) return 'failure';
  return text.length <= LONGEST_BESIDE_EMPTY_LIST && isEmptyList(page, text, vacant) ? 'end' : undefined;
}

function pagingOf({ page, data, regions }: RecordSource, form: Paging['form'], goesOn: boolean): Paging {
  const hasList = regions.some(({ role }) => role === 'main');
  const isDocument = data?.document !== undefined;
  const notice =
    hasList && goesOn ? undefined : isDocument ? noticeInDocument(data.document, hasList) : noticeIn(page.analysis);
  return { ...(form && { form }), saysEnd: notice === 'end', saysFailure: notice === 'failure' && !hasList };
}

const ADVICE = {
  form: 'A form leads there. Ask for "follow" (--follow on the command line), which sends it.',
  data: 'No parameter for the next page is known. Put the page number or offset in the address, or {page} where the number goes.',
  script:
    'No link leads there. Ask for "render": "always" with a higher "maxPages", put {page} in the address where the page number goes, or load the records in a browser and send that HTML.',
};

/** `shown` is the next page that the page's links give. */
export function restOfList(source: RecordSource, shown: string | null, request: PagingRequest): RestOfList {
  const { data, page } = source;
  const link = nextLinkIn(data?.document, page.metadata.base) ?? shown;
  const list = listPlaceOf(source);
  const found: Signs[] = data ? [dataSigns(data, page.metadata.address)] : [];
  const first = <Key extends keyof Signs>(key: Key): Signs[Key] => found.find((one) => one[key] !== undefined)?.[key];
  // The cheapest comes first. Once one has shown whether the list goes on, only the total is still sought.
  const isSettled = (): boolean =>
    link !== null || found.some(({ nextPage, more, isLast }) => nextPage || more || isLast);
  if (list && !isSettled()) found.push(controlSigns(list, request.charset));
  if (list && !(isSettled() && first('total'))) found.push(countSigns(list));
  if (list && !(isSettled() && first('total'))) found.push(scriptSigns(list, isSettled()));

  const nextPage = link ?? first('nextPage') ?? null;
  const isOpen = nextPage === null && !first('isLast');
  const more = isOpen ? first('more') : undefined;
  const form = isOpen ? first('form') : undefined;
  const goesOn = nextPage !== null || more !== undefined;
  const isGuess = link === null && nextPage !== null && first('more') === undefined;
  const stated = first('total');
  // `20 results` above a list of 20 that goes on counts this page alone.
  const isOfPage = goesOn && !first('isLast') && stated === list?.records.length;
  const advice = ADVICE[form ? 'form' : data?.document === undefined ? 'script' : 'data'];
  return {
    nextPage,
    total: stated === undefined || isOfPage ? null : stated,
    paging: request.following ? { ...pagingOf(source, form, goesOn), ...(isGuess && { isGuess }) } : undefined,
    warning: more
      ? { code: 'more-available', message: `The list goes on: the page has ${more}. ${advice}` }
      : undefined,
  };
}
