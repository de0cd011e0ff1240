// The rows that an example leaves out although they look like its records, and the marks that tell them from those.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { countsOf, sampleOf } from '../collections.ts';
import { LEXICON } from '../lexicon/lexicon.ts';
import type { Model } from '../models/model.ts';
import type { Run } from '../segment/records/records.ts';
import { segment } from '../segment/segment.ts';
import { groupingsOf, isRecordPart, RECCMP, REGNOT } from '../segment/skoga/labels.ts';
import {
  ALIKE,
  exclusionsIn,
  identitiesOf,
  isIdentity,
  marksOf,
  placeOfRun,
  withoutExcluded,
} from '../templates/exclusions.ts';
import type { Exclusion } from '../templates/template.ts';
import { stepOf } from '../templates/values.ts';
import { phrases } from '../text/words.ts';
import type { Warning } from '../types.ts';
import type { Example } from './example.ts';
import type { GoldLabels } from './gold-labels.ts';

export interface PageRows {
  readonly analysis: PageAnalysis;
  readonly kept: readonly Run[];
  /** What the base model finds, and the notes among the records, where they are like those and hold no part of one. */
  readonly dropped: readonly Run[];
  /** Those of them that stand among the records and are built as those are. No general feature tells them apart. */
  readonly ordinary: readonly Run[];
}

const SAME_BUILD = 0.7;
const MOST_COMPARED = 5;
const MOST_DROPPED = 200;
const MOST_MARKS = 8;
/** What stands round the kept records is no mark, though they may lie deeper in it than a dropped row does. */
const KEPT_REACH = 12;
const ADVERT = LEXICON.pattern('advert.phrases', 'advert.words');
/** They tell where a row stands in its list, and not what it is. */
const ORDINAL = phrases('odd, even, alt, first, last, active, selected, current');
/** A mark of the row itself is trusted before one inside it. */
const KINDS = ['is', 'in', 'has', 'says'];

/** `found` are the base model's rows. */
export function rowsOn(analysis: PageAnalysis, { labels, optional }: GoldLabels, found: readonly Run[]): PageRows {
  const { tree, naming, similarity } = analysis;
  const kept = groupingsOf(tree, labels).flatMap(({ runs }) => runs);
  const holders = new Set(kept.map(([first]) => tree.parent[first]));
  const isFree = (node: number): boolean =>
    !optional[node] && labels[node] !== RECCMP && !labels.subarray(node, tree.end[node]).some(isRecordPart);
  const isLikeKept = ([first]: Run): boolean =>
    sampleOf(kept, MOST_COMPARED).some(([other]) => similarity.overall(first, other) >= ALIKE);
  const known = new Set(found.flat());
  const notes = [...labels.keys()].filter((node) => labels[node] === REGNOT && !known.has(node)).map((node) => [node]);
  const alike = [
    ...found.filter((run) => run.every(isFree) && (holders.has(tree.parent[run[0]]) || isLikeKept(run))),
    ...notes.filter((run) => run.every(isFree) && isLikeKept(run)),
  ];
  // The parts of a dropped row are no further rows, or its own words would pass for a mark that several share.
  const isInside = new Uint8Array(tree.size);
  for (const node of alike.flat()) isInside.fill(1, node + 1, tree.end[node]);
  const dropped = alike.filter(([first]) => !isInside[first]);
  const paths = new Set(kept.map(([first]) => naming.tagPath[tree.top[first]]));
  const nameOf = (node: number): string => stepOf(tree.page, tree.top[node]);
  const names = new Set(kept.map(([first]) => nameOf(first)));
  const outer = new Set([...holders].map((holder) => tree.parent[holder]));
  // A list's first record may stand before a wrapper that holds the others.
  const isAmong = (node: number): boolean =>
    holders.has(tree.parent[node])
      ? paths.has(naming.tagPath[tree.top[node]])
      : outer.has(tree.parent[node]) && names.has(nameOf(node));
  const isOrdinary = ([first]: Run): boolean =>
    isAmong(first) && sampleOf(kept).some(([other]) => similarity.overall(first, other) >= SAME_BUILD);
  const some = sampleOf(dropped, MOST_DROPPED);
  return { analysis, kept, dropped: some, ordinary: some.filter(isOrdinary) };
}

/** One row's words, links and inner classes are likely its own, and say nothing of other rows. */
function meritOf(mark: string, rows: number): number {
  const kind = KINDS.indexOf(mark.slice(0, mark.indexOf(':')));
  if (ADVERT.test(mark.replace(/^\w+:/, ''))) return (rows + MOST_DROPPED) * KINDS.length - kind;
  const isOwnClass = /^i[sn]:[.#][^0]*$/.test(mark);
  return ORDINAL.test(mark) || (rows < 2 && !isOwnClass) ? 0 : rows * KINDS.length - kind;
}

/** Greedily, the fewest marks that cover the rows. */
function cover(rows: readonly ReadonlySet<string>[], isAllowed: (mark: string) => boolean): string[] {
  const chosen: string[] = [];
  for (let left = rows; left.length > 0 && chosen.length < MOST_MARKS; ) {
    const ranked = [...countsOf(left.flatMap((marks) => [...marks]))]
      .filter(([mark]) => isAllowed(mark))
      .map(([mark, count]) => ({ mark, merit: meritOf(mark, count) }));
    const [best] = ranked.sort((a, b) => b.merit - a.merit);
    if (!best?.merit) break;
    chosen.push(best.mark);
    left = left.filter((marks) => !marks.has(best.mark));
  }
  return chosen;
}

/** With those of `known` that no kept record contradicts. */
export function exclusionsOf(pages: readonly PageRows[], known: readonly Exclusion[] = []): Exclusion[] {
  if (known.length === 0 && pages.every(({ dropped }) => dropped.length === 0)) return [];
  const sites = pages.map(({ analysis, kept }) => ({
    places: new Set(kept.map((run) => placeOfRun(analysis, run))),
    marks: new Set(kept.flatMap((run) => [...marksOf(analysis, run, KEPT_REACH), ...identitiesOf(analysis, run)])),
  }));
  const holds = ([place, mark]: Exclusion): boolean =>
    !sites.some(({ places, marks }) => places.has(place) && marks.has(mark));
  const learnt = pages.flatMap(({ analysis, dropped, ordinary }, i) => {
    const places = [...sites[i].places];
    const rows = dropped.map((run) => marksOf(analysis, run));
    const isAllowed = (mark: string): boolean => places.every((place) => holds([place, mark]));
    const marks = cover(rows, isAllowed);
    const unmarked = ordinary.filter((run) => !marks.some((mark) => rows[dropped.indexOf(run)].has(mark)));
    return [
      ...places.flatMap((place) => marks.map((mark): Exclusion => [place, mark])),
      ...unmarked.flatMap((run) =>
        identitiesOf(analysis, run)
          .map((mark): Exclusion => [placeOfRun(analysis, run), mark])
          .filter(holds)
          .slice(0, 1),
      ),
    ];
  });
  return [...new Map([...known.filter(holds), ...learnt].map((one) => [one.join('\n'), one])).values()];
}

/** Tells the user of the example's rows that the taught model knows only by their own text. */
export function unmarkedRowsIn({ analysis }: Example, model: Model): Warning[] {
  const all = exclusionsIn(model.taught?.templates);
  if (!all.some(isIdentity)) return [];
  const found = { analysis, ...segment(analysis, model) };
  const left = (exclusions: Exclusion[]): number =>
    withoutExcluded(found, [{ exclusions }]).regions.flatMap(({ records }) => records).length;
  const rows = left(all.filter((one) => !isIdentity(one))) - left(all);
  const cause =
    rows === 1
      ? 'A dropped row has no mark of its own, so only that very row stays away.'
      : `${rows} dropped rows have no mark of their own, so only those very rows stay away.`;
  return rows > 0 ? [{ code: 'unmarked-rows', message: `${cause} Other pages keep all their rows.` }] : [];
}
