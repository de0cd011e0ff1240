// The heading that each record stands under.

import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { contains, type Page, TEXT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { anyWord, LEXICON } from '../../lexicon/lexicon.ts';
import type { Region } from '../../segment/region.ts';
import { NAME_VOCABULARY, NameKeyword } from '../../table/keywords.ts';
import type { Line } from '../../table/table.ts';
import { hasWords } from '../../text/shape.ts';
import { tidy } from '../../text/words.ts';
import type { DomMetadata } from './metadata.ts';

const LONGEST_HEADING = 100;
const NOT_A_GROUP = LEXICON.pattern('listControl.phrases');
/** `14 answers`, `Items 1 - 9 of 60`, a pager's numbers, and a script's `{{ slot }}`. */
const COUNT = new RegExp(
  `\\d\\)? (?:\\S+ ){0,2}${anyWord('searchResult.phrases', 'counted.words')}\\b|\\d ?[-–] ?\\d+ \\(?${anyWord('outOf.phrases')} \\d|\\d \\d+ \\d|\\{\\{`,
  'i',
);
/** A year counts nothing: `2024 records` and `Issues 1-3 / 2025` head groups. */
const YEAR = /\b(?:19|20)\d\d\b/g;

interface Heading {
  readonly node: number;
  readonly text: string;
}

/** A note is a heading by its tag, its class, or by being a short line of bold or of one cell. */
function headingIn({ tree: { page }, naming }: PageAnalysis, note: number): number | undefined {
  const end = Math.min(page.end[note], note + 40);
  let cells = 0;
  let isStressed = false;
  for (let node = note; node < end; node++) {
    const tag = page.name[node];
    if (/^h[1-6]$/.test(tag)) return node;
    if ((tag === 'td' || tag === 'th') && naming.kind[node] !== 0) cells++;
    isStressed ||=
      /^(?:b|strong|th|dt|caption)$/.test(tag) ||
      (NAME_VOCABULARY.ofWords(naming.className[node].words) & NameKeyword.groupHeading) !== 0;
  }
  return end === page.end[note] && cells <= 1 && (isStressed || cells === 1 || page.name[note] === 'li')
    ? note
    : undefined;
}

/** The heading just above a region, as in `<h2>Green tea</h2><ul>…</ul>`. The page's own `h1` names no group. */
function headingAbove(
  { tree: { page }, owner, stats }: PageAnalysis,
  { headings }: DomMetadata,
  first: number,
): number | undefined {
  const node = headings.findLast((heading) => page.end[heading] <= first);
  if (node === undefined || page.name[node] === 'h1') return undefined;
  const { textLength } = stats.running;
  const isNear = textLength[owner[first]] - textLength[owner[node]] < 3 * LONGEST_HEADING;
  return isNear && [page.parent[node], page.parent[page.parent[node]]].some((above) => contains(page, above, first))
    ? node
    : undefined;
}

function read(page: Page, node: number | undefined): Heading[] {
  const text = node === undefined ? '' : visibleText(page, [node]);
  const fits =
    hasWords(text) &&
    text.length <= LONGEST_HEADING &&
    !text.includes('\n') &&
    !NOT_A_GROUP.test(text) &&
    !COUNT.test(text.replace(YEAR, ''));
  return fits ? [{ node: node as number, text }] : [];
}

export function headingsOf(
  analysis: PageAnalysis,
  { records, notes }: Region,
  metadata: DomMetadata,
): (string | null)[] {
  const { page } = analysis.tree;
  const [first, last] = [records[0].nodes[0], records[records.length - 1].nodes[0]];
  const headings = notes
    .filter((note) => note < last)
    .flatMap((note) => read(page, headingIn(analysis, note)))
    .filter(({ node }) => page.name[node] !== 'h1');
  if (!(headings[0]?.node < first)) headings.unshift(...read(page, headingAbove(analysis, metadata, first)));
  let at = -1;
  return records.map(({ nodes }) => {
    while (headings[at + 1]?.node < nodes[0]) at++;
    return headings[at]?.text ?? null;
  });
}

/** In nodes, and in lines. */
const [FARTHEST_NODE, MOST_LINES] = [400, 30];

/** The short lines of text from `to` back to `from`. A heading is one line, whatever markup it holds. */
export function linesBetween(page: Page, from: number, to: number): Line[] {
  const lines: Line[] = [];
  for (let node = to - 1; node >= Math.max(from, to - FARTHEST_NODE) && lines.length < MOST_LINES; node--) {
    const isHeading = /^(?:h[1-6]|caption)$/.test(page.name[node]) && page.end[node] <= to;
    const isText = page.name[node] === TEXT && !/^(?:script|style|option)$/.test(page.name[page.parent[node]]);
    const text = isHeading
      ? visibleText(page, [node])
      : isText && page.data[node].length < 10 * LONGEST_HEADING
        ? page.data[node]
        : '';
    if (hasWords(text) && tidy(text).length <= LONGEST_HEADING) lines.push({ text: tidy(text), isHeading });
  }
  return lines;
}
