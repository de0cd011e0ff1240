// A list as HTML in a string, which is how a "load more" address often answers. It is segmented as a page is.

import { squashed } from '../../text/words.ts';
import { domRegions } from '../dom/source.ts';
import { innerPageOf, mayHoldList, type Segmenter } from '../inner-page.ts';
import type { RecordSource, SegmentedPage } from '../source.ts';
import { type HtmlString, isInside, type JsonList, pointerOf } from './lists/find.ts';
import type { JsonPayload } from './payload.ts';

const MOST_STRINGS = 3;
/** Of a list's first record, this much is looked for in the page. */
const PROBE = 60;
/** Outside a table, the parser would drop the tags of these. */
const ROWS = /^\s*<(?:tr|tbody|thead)\b/i;

const longest = (strings: readonly HtmlString[]): HtmlString[] =>
  strings.toSorted((a, b) => b.html.length - a.html.length).slice(0, MOST_STRINGS);

/** Not the bodies of the records of `list`. Where a list is followed, the one that stands where the first page had it. */
export function likelyStrings(strings: readonly HtmlString[], list?: JsonList, followed?: string): HtmlString[] {
  if (followed !== undefined) return longest(strings.filter((string) => pointerOf(string) === followed));
  const outside = strings.filter((string) => !list || !isInside(string, list));
  const bodies = strings.length - outside.length;
  const hasBodies = list && bodies > 1 && 2 * bodies > list.records.length;
  return longest(hasBodies ? outside : strings).filter(({ html }) => mayHoldList(html));
}

interface Outer {
  readonly page: SegmentedPage;
  readonly segmenter: Segmenter;
  pathOf(payload: JsonPayload): string;
  /** Whether the page's tree has a squashed text, and so has been judged with it. */
  shows(text: string): boolean;
}

/** The first string that has a main list. Throws a `Refusal` for one that is past a page's limits. */
export function markupSource(
  strings: readonly HtmlString[],
  { page, segmenter, pathOf, shows }: Outer,
): RecordSource | undefined {
  for (const string of strings) {
    const innerPage = innerPageOf(page, ROWS.test(string.html) ? `<table>${string.html}` : string.html, segmenter);
    if (!innerPage) continue;
    const host = { xpath: pathOf(string.payload), pointer: pointerOf(string) };
    const regions = domRegions(innerPage, host);
    if (!shows(squashed(regions[0].recordAt(0).text).slice(0, PROBE))) return { page, innerPage, host, regions };
  }
  return undefined;
}
