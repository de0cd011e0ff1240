// What the text near a list says of its length: `21–40 of 314`, `Page 2 of 16` or `314 results`.

import { Keyword } from '../analysis/keywords.ts';
import { attribute, contains, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS, SILENT_TAGS } from '../dom/tags.ts';
import { anyWord, LEXICON } from '../lexicon/lexicon.ts';
import { LETTERS, narrowed, tidy, wordSet } from '../text/words.ts';
import { isHidden, isWidget } from './controls.ts';
import { isPaging, type ListPlace, type Signs } from './signs.ts';

// How far from the list its count may stand, in nodes. A column of filters often comes between the two.
const BEFORE = 1500;
const AFTER = 300;
/** A count without a range stands among this many lines before the list, or a third as many after it. */
const NEAREST_LINES = 30;
const LONGEST_LINE = 160;
const CONTROLS = wordSet('a button label');

const [TO, OF, OVER] = [anyWord('rangeTo.phrases'), anyWord('outOf.phrases'), anyWord('moreThan.phrases')];
const [RESULTS, FOUND] = [anyWord('searchResult.phrases'), anyWord('found.phrases')];
const OTHER_COUNT = LEXICON.pattern('otherCount.phrases');

const pattern = (source: string): RegExp => new RegExp(source, 'i');
const word = (words: string): string => `(?<![${LETTERS}])${words}(?![${LETTERS}])`;
/** `1,234`, `1.234`, `1 234`, `1'234` or `1,23,456`, and no part of a price, a date or a time. */
const N = `(?<![\\d$€£#]|\\d[.,:/])(\\d{1,3}(?:,\\d\\d)*(?:[.,'’ ]\\d{3})+|\\d{1,9})(?![.,:]?\\d)`;
const NOUN = `(?:${RESULTS}|${anyWord('listedThings.phrases')})(?:\\(\\w{1,2}\\))?`;
const UNIT = '(?:件|条|條|个|個|项|筆|건|개)';
const SPAN = `${N} ?${UNIT}? ?${TO} ?${N}`;
const OF_TOTAL = `(?: [^\\d\\s]{2,20}){0,2}? ?\\(?${OF} ?(?:${anyWord('inAll.phrases')} |(${OVER}) )?${N}( ?\\+)?(?! ?[/%])`;
const RANGE = pattern(`${SPAN}${UNIT}?${OF_TOTAL}`);
const BARE_RANGE = pattern(SPAN);
const SHOWN = pattern(`${N}${OF_TOTAL}`);
const PAGE_OF = pattern(
  `${anyWord('pageNumber.phrases')}:? ?(\\d{1,5}) ?\\(?${OF} ?${N}|(\\d{1,5}) ?(?:/|of) ?${N} ?(?:页|頁|ページ|페이지|pages)`,
);
const COUNT = pattern(`${N} (?:${anyWord('listedAs.words')} )?${word(NOUN)}`);
const LABELLED_COUNT = pattern(
  `(?:${word(NOUN)}(?: ${FOUND})? ?[:(]|${word(FOUND)} ${NOUN}|^${NOUN} ${FOUND}) ?${N}(?! ?(?:[-–+/]|${TO} \\d|${OF} ))`,
);
const EASTERN_COUNT = pattern(
  `(?:全|共有?|共计|合計|找到约?|約|結果:?|结果:?|총|전체) ?${N} ?${UNIT}|${N} ?${UNIT} ?(?:中|の|見つ|ヒット|结果|結果|商品|의|$)`,
);
const SAYS_FOUND = pattern(word(`(?:${FOUND}|${RESULTS})`));
const SAYS_NOUN = pattern(word(NOUN));
const IS_BOUND = pattern(`${word(OVER)} \\d|^${anyWord('goTo.phrases')} \\d`);
const SAYS_ALL = pattern(`${word(anyWord('showingAll.phrases'))} \\d|^alle \\d+ ${RESULTS}`);

interface NearbyLine {
  readonly text: string;
  /** Its first text node. */
  readonly node: number;
  /** A number in it is part of a link, a button or a label, as a facet's count is. */
  readonly isControl: boolean;
}

const numberOf = (written: string): number => Number(written.replace(/\D/g, ''));

/** The lines of text between two nodes, but for those of side columns, filters and dialogs. */
function linesIn({ page, segmented, start }: ListPlace, from: number, to: number): NearbyLine[] {
  const { keywords } = segmented.analysis.naming;
  const lines: NearbyLine[] = [];
  const blockEnds: number[] = [];
  let [text, first, isControl, controlEnd] = ['', 0, false, 0];
  const endLine = (): void => {
    if (text !== '') lines.push({ text, node: first, isControl });
    text = '';
    isControl = false;
  };
  for (let node = from; node < to; node++) {
    for (; blockEnds.length > 0 && blockEnds[blockEnds.length - 1] <= node; blockEnds.pop()) endLine();
    const name = page.name[node];
    if (name === TEXT || (name === 'input' && attribute(page, node, 'type') !== 'hidden')) {
      const words = name === TEXT ? page.data[node].trim() : attribute(page, node, 'value');
      if (!words || text.length > 4 * LONGEST_LINE) continue;
      if (text === '') first = node;
      text += ` ${words}`;
      isControl ||= node < controlEnd && /\d/.test(words);
    } else if (
      SILENT_TAGS.has(name) ||
      (keywords[node] & (Keyword.aside | Keyword.popup) && !contains(page, node, start))
    ) {
      node = page.end[node] - 1;
    } else if (BLOCK_TAGS.has(name) || name === 'td') {
      endLine();
      blockEnds.push(page.end[node]);
    } else if (CONTROLS.has(name)) controlEnd = page.end[node];
  }
  endLine();
  return lines;
}

/** The lines that have a number, the nearest to the list first. */
function linesNear(list: ListPlace): (NearbyLine & { distance: number })[] {
  const { page, start, end } = list;
  const before = linesIn(list, Math.max(0, start - BEFORE), start).reverse();
  const after = linesIn(list, end, Math.min(page.size, end + AFTER));
  return [before, after]
    .flatMap((lines, side) =>
      lines.flatMap((line, i) => {
        const text = narrowed(line.text);
        return /\d/.test(text) ? { ...line, text: tidy(text), distance: side === 0 ? i : 3 * i } : [];
      }),
    )
    .filter(({ text }) => text.length <= LONGEST_LINE)
    .sort((a, b) => a.distance - b.distance);
}

/** Segmentation may miss a few records, or take an advert for one. */
const isAbout = (stated: number, count: number): boolean => stated <= 2 * count + 1 && count <= 2 * stated + 1;

/** `314 results`, `Products: 314` or `全314件`. In a sentence, only a count of what was found is the list's. */
function countIn(text: string): number | undefined {
  const match = EASTERN_COUNT.exec(text) ?? COUNT.exec(text) ?? LABELLED_COUNT.exec(text);
  if (!match) return undefined;
  const isAlone = text.length <= match[0].length + 4 || text.includes(`(${match[0]})`);
  const isFound = SAYS_FOUND.test(text) || (match[0].length < 16 && EASTERN_COUNT.test(text));
  return (isAlone || isFound) && !IS_BOUND.test(text) ? numberOf(match[1] ?? match[2]) : undefined;
}

/** `21–40 of 314`, or a range and a count in any order: `314件中 21～40件`. */
function rangeIn(text: string, count: number): Signs | undefined {
  const match = RANGE.exec(text) ?? BARE_RANGE.exec(text);
  if (!match) return undefined;
  const [words, low, high, over, written, plus] = match;
  const total = written ? numberOf(written) : countIn(text.replace(words, ' '));
  const [from, to] = [numberOf(low), numberOf(high)];
  if (total === undefined || from > to || from > total) return undefined;
  // A last page may give its range as if it were full.
  if (!isAbout(Math.min(to, total) - from + 1, count)) return undefined;
  const more = `"${written ? words : text}"`;
  if (over || plus) return { more };
  return to < total ? { total, more } : { total, isLast: true };
}

/** `Showing 20 of 314`. A later page may say the same, so only a first one shows by it that there is more. */
function shownIn(text: string, count: number, isFirst: boolean): Signs | undefined {
  const match = SHOWN.exec(text);
  if (!match || PAGE_OF.test(text) || BARE_RANGE.test(text)) return undefined;
  const [words, part, over, written, plus] = match;
  const [shown, total] = [numberOf(part), numberOf(written)];
  // `No. 7 of 362 hotels` is a rank.
  const isCount = SAYS_FOUND.test(text) || (SAYS_NOUN.test(text) && match.index === 0);
  if (!isCount || over || plus) return undefined;
  if (shown > total || total < count || 2 * shown < count) return undefined;
  if (shown === total) return isAbout(shown, count) ? { total, isLast: true } : { total };
  // In `12 of 314 products`, a filter may have left 12.
  return { total, more: isFirst && isAbout(shown, count) ? `"${words}"` : undefined };
}

function pageIn(text: string): Signs | undefined {
  const match = PAGE_OF.exec(text);
  if (!match) return undefined;
  const [current, last] = [numberOf(match[1] ?? match[3]), numberOf(match[2] ?? match[4])];
  return current < last ? { more: `"${match[0]}"` } : current === last ? { isLast: true } : undefined;
}

export function countSigns(list: ListPlace): Signs {
  const { page, records, segmented } = list;
  const count = records.length;
  const isFirst = !isPaging(segmented.metadata.address ?? '');
  let range: Signs | undefined;
  let pages: Signs | undefined;
  const counts: { total: number; text: string }[] = [];
  for (const { text, node, isControl, distance } of linesNear(list)) {
    const isOwn = (): boolean => !isHidden(list, page.parent[node]) && !isWidget(list, page.parent[node]);
    const asRange: Signs | undefined = range ? undefined : (rangeIn(text, count) ?? shownIn(text, count, isFirst));
    const asPage: Signs | undefined = pages ? undefined : pageIn(text);
    if ((asRange || asPage) && isOwn()) [range, pages] = [range ?? asRange, pages ?? asPage];
    if (range || isControl || distance > NEAREST_LINES) continue;
    const total = countIn(text);
    if (total !== undefined && !OTHER_COUNT.test(text) && !BARE_RANGE.test(text) && isOwn())
      counts.push({ total, text });
  }
  if (range) return range.more || range.isLast ? range : { ...range, ...pages };
  // Different counts are those of facets or of sections, unless just one is of what was found.
  const found = counts.filter(({ text }) => SAYS_FOUND.test(text));
  const [best, ...others] = found.length > 0 ? found : counts;
  if (!best || best.total < count || others.some(({ total }) => total !== best.total)) return pages ?? {};
  return { total: best.total, ...(pages ?? (SAYS_ALL.test(best.text) && { isLast: true })) };
}
