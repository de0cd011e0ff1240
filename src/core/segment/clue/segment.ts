// "You Need Only One Clue for Effective Record Segmentation" (Wang, Furche, Gottlob, Grasso, Orsi and Schallhart):
// section 2 from end to end, with the refinements that section 3 leaves as future work.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { chanceOf, FeatureCache } from '../../classifier/boosted-trees.ts';
import { compact } from '../../collections.ts';
import type { Clue, Scope } from '../../options.ts';
import type { Warning } from '../../types.ts';
import { recordsOf } from '../records/records.ts';
import { type Region, type Segmentation, withoutOverlaps } from '../region.ts';
import { candidateRecords } from './candidates.ts';
import {
  CLUE_FEATURES,
  type ClueClassifier,
  type ClueList,
  type ClueLists,
  choose,
  fitOf,
  tiedAmong,
} from './choice.ts';
import { matchersOf } from './clues.ts';
import { Areas, dataAreaOf, findMdNodes, largestGroups, type MdNodes } from './data-area.ts';
import { runsOf } from './expansion.ts';

/** Every record holds every clue, so any one can find them. The rarest have the fewest false positives. */
const LEADING_CLUES = 2;

const isSame = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((node, i) => node === b[i]);

function segmentationsOf(analysis: PageAnalysis, clues: readonly MdNodes[]): ClueList[] {
  const areas = new Areas(analysis);
  const tried: number[][] = [];
  const found: ClueList[] = [];
  for (const md of clues.toSorted((a, b) => a.nodes.length - b.nodes.length).slice(0, LEADING_CLUES)) {
    for (const group of largestGroups(analysis, md)) {
      for (const candidates of candidateRecords(analysis, areas, md, group)) {
        if (tried.some((earlier) => isSame(earlier, candidates))) continue;
        tried.push(candidates);
        const { layout, records } = recordsOf(analysis, runsOf(analysis, md, candidates));
        if (records.length < 2) continue;
        const parts = records.map(({ nodes }) =>
          compact(nodes.map((at) => analysis.owner[at]).filter((node, i, all) => node !== all[i - 1])),
        );
        found.push({ layout, records, parts, fit: fitOf(analysis, areas, clues, parts) });
      }
    }
  }
  return found;
}

/** Throws a `Refusal` for a bad clue. */
export function listsByClues(analysis: PageAnalysis, clues: readonly Clue[]): ClueLists & { warnings: Warning[] } {
  const matchers = matchersOf(clues);
  const mdNodes = findMdNodes(analysis, matchers);
  const warnings = matchers
    .filter((_, i) => mdNodes[i].nodes.length === 0)
    .map(({ name }) => ({ code: 'clue-not-found', message: `The clue ${name} occurs nowhere in the page's text.` }));
  const lists = warnings.length > 0 ? [] : choose(analysis, segmentationsOf(analysis, mdNodes));
  if (lists.length + warnings.length === 0) {
    const message = 'Every clue occurs on the page, but no list of two or more records holds them all.';
    warnings.push({ code: 'clue-not-in-list', message });
  }
  return { analysis, clues, mdNodes, lists, warnings };
}

/** Finds the list whose records hold all the clues. Without a classifier, nothing tells how sure it is. */
export function segmentByClues(
  analysis: PageAnalysis,
  clues: readonly Clue[],
  scope: Scope,
  classifier?: ClueClassifier,
): Segmentation {
  const found = listsByClues(analysis, clues);
  const cache = new FeatureCache<ClueLists>(found, CLUE_FEATURES);
  const regions = found.lists.slice(0, scope === 'all' ? undefined : 1).map(
    ({ layout, records, parts }, i): Region => ({
      ...dataAreaOf(analysis, parts),
      role: i === 0 ? 'main' : 'secondary',
      layout,
      // Ties are too rare for the classifier to learn, so lists that tie share the chance of being the main one.
      confidence: chanceOf(classifier?.score(cache, i) ?? 0) / (i === 0 ? tiedAmong(found.lists) : 1),
      records,
    }),
  );
  return { regions: withoutOverlaps(analysis.tree.page, regions), warnings: found.warnings };
}
