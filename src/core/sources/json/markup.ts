// A list as markup in JSON: HTML in a string, or the elements of flight data. It is segmented as a page is.

import type { Options } from '../../options.ts';
import { squashed } from '../../text/words.ts';
import { domRegions } from '../dom/source.ts';
import { innerPageOf, mayHoldList, type SegmentRequest, segmented } from '../inner-page.ts';
import { hasMainList, type RecordSource, type SourceRegion } from '../source.ts';
import { type ChosenList, type ListRequest, SURE } from './lists/choice.ts';
import { type HtmlString, isInside, type JsonList, pointerOf } from './lists/find.ts';
import type { PageView } from './lists/view.ts';
import type { JsonPage } from './page.ts';
import { flightMarkup } from './reading/flight.ts';

export interface MarkupRequest extends Pick<Options, 'source'>, Pick<ListRequest, 'jsonList'> {
  readonly markup: SegmentRequest;
}

const MOST_STRINGS = 3;
/** Of a list's first record, this much is looked for in the page. */
const PROBE = 60;
/** Outside a table, the parser would drop the tags of these. */
const ROWS = /^\s*<(?:tr|tbody|thead)\b/i;

/** Such records are markup, whose keys say nothing. */
const isOfElements = ({ records: [{ payload, value }] }: JsonList): boolean =>
  payload.name === 'flight' && 'children' in value && ('className' in value || Object.keys(value).length <= 2);

/** The longest, but for the bodies of the records of `list`. */
function likelyStrings(strings: readonly HtmlString[], list: JsonList | undefined): HtmlString[] {
  const outside = strings.filter((string) => !list || !isInside(string, list));
  const bodies = strings.length - outside.length;
  return (list && bodies > 1 && 2 * bodies > list.records.length ? outside : strings)
    .toSorted((a, b) => b.html.length - a.html.length)
    .slice(0, MOST_STRINGS)
    .filter(({ html }) => mayHoldList(html));
}

const isShown = ({ recordAt }: SourceRegion, { listText, otherText }: PageView): boolean =>
  (listText + otherText).includes(squashed(recordAt(0).text).slice(0, PROBE));

/** Undefined unless it is likelier than `rival`, the main list of objects. Throws a `Refusal` past a page's limits. */
export function markupSource(
  { page, chunks, isDocument, view, pathOf }: JsonPage,
  strings: readonly HtmlString[],
  rival: ChosenList | undefined,
  { source, jsonList, markup }: MarkupRequest,
): RecordSource | undefined {
  const least = rival && jsonList === undefined && !isOfElements(rival.list) ? rival.confidence : 0;
  if (least >= SURE) return undefined;
  const all = [...strings, ...flightMarkup(chunks)];
  const tried =
    jsonList === undefined
      ? likelyStrings(all, rival?.list)
      : all.filter((one) => pointerOf(one) === jsonList).slice(0, 1);
  for (const string of tried) {
    const parsed = innerPageOf(page, ROWS.test(string.html) ? `<table>${string.html}` : string.html, markup);
    const host = { xpath: pathOf(string.payload), pointer: pointerOf(string) };
    // The template that named the string also finds its records.
    if (jsonList !== undefined) return { page, innerPage: parsed, host, regions: [] };
    const innerPage = segmented(parsed, markup);
    if (!hasMainList(innerPage)) continue;
    const regions = domRegions(innerPage, host);
    const [main] = regions;
    // What else a page keeps in a string is mostly dialogs and notices. What it shows has been judged with its tree.
    const isDoubted =
      !isDocument && source !== 'json' && ((string.parent && main.confidence <= SURE) || isShown(main, view()));
    if (main.confidence > least && !isDoubted) return { page, innerPage, host, regions };
  }
  return undefined;
}
