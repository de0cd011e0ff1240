import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { chanceOf, FeatureCache } from '../../classifier/boosted-trees.ts';
import type { Scope } from '../../options.ts';
import { captionsAmong } from '../records/captions.ts';
import { areReplies, openingPost } from '../records/opening-post.ts';
import { withoutOverlaps } from '../records/overlaps.ts';
import type { Run } from '../records/records.ts';
import { splitReplies } from '../records/replies.ts';
import type { Segmentation } from '../region.ts';
import { best, type Decoding } from './backtrack.ts';
import { copiesAmong } from './copies.ts';
import { featureMatrixOf } from './feature-matrix.ts';
import { Context } from './features/context.ts';
import { recordMargins } from './margins.ts';
import type { SkogaModel } from './model.ts';
import { type ScoredPage, scoreNodes } from './node-scores.ts';
import { expandLabels } from './pruned-tree.ts';
import { KNOWN_TO_REGION_CLASSIFIER, type RegionStats, regionStatsOf } from './region-classifier.ts';
import { type Grouping, groupingsOf, labelsOf, regionOf, tightened } from './regions.ts';
import { Scorer } from './scorer.ts';
import { secondaryLists } from './secondary-lists.ts';
import { buildLattice } from './viterbi.ts';

const MOST_COMPARED = 10;

/** A region as the decoder proposes it. */
export interface Proposal extends Grouping {
  /** The records as they were labelled, before replies were split from their comments. */
  readonly decoded: readonly Run[];
  readonly regionStats: RegionStats;
  /** Whether it stands where the model was adapted to look. The user's example then outweighs the region classifier. */
  readonly adapted: boolean;
}

export interface Accepted {
  readonly grouping: Proposal;
  readonly confidence: number;
}

export function propose(page: ScoredPage, model: SkogaModel): Proposal[] {
  const { tree, analysis } = page.context;
  const { space, sums, settings } = model;
  const matrix = featureMatrixOf(page, model);
  const lattice = buildLattice(new Scorer(space, sums, matrix));
  const { labels } = best(lattice) as Decoding;
  const margins = new Float64Array(tree.size).fill(Number.POSITIVE_INFINITY);
  recordMargins(lattice, labels).forEach((margin, at) => {
    margins[matrix.tree.nodes[at]] = margin;
  });
  const isAdapted = ({ runs }: Grouping): boolean => runs.some(([first]) => matrix.adapted[tree.parent[first]]);
  const decoded = groupingsOf(tree, expandLabels(tree, matrix.tree, labels));
  const copies = copiesAmong(
    page,
    decoded.flatMap((grouping) => (settings.dropCopies && !isAdapted(grouping) ? grouping.runs : [])),
  );
  const groupings = decoded.flatMap((grouping) => {
    const runs = grouping.runs.filter((run) => !copies.has(run));
    return runs.length === 0 ? [] : tightened(tree, { ...grouping, runs });
  });
  const regionStats = regionStatsOf({ ...page, margins, regions: groupings.map(({ runs }) => runs) });
  return groupings.map((grouping, i) => {
    const adapted = isAdapted(grouping);
    const runs = settings.splitReplies && !adapted ? splitReplies(analysis, grouping.runs) : grouping.runs;
    return { ...grouping, runs, decoded: grouping.runs, regionStats: regionStats[i], adapted };
  });
}

/** Drops the proposals that the region classifier rejects, and gives the rest their confidence. Best first. */
export function classifyRegions(
  proposals: readonly Proposal[],
  { regionClassifier, settings }: SkogaModel,
): Accepted[] {
  const regionStats = proposals.map((proposal) => proposal.regionStats);
  const cache = new FeatureCache<readonly RegionStats[]>(regionStats, KNOWN_TO_REGION_CLASSIFIER);
  const kept = proposals.flatMap((grouping, i): Accepted | [] => {
    if (grouping.adapted || regionClassifier === undefined) {
      return { grouping, confidence: chanceOf(settings.oddsPerMargin * regionStats[i].meanMargin) };
    }
    if (chanceOf(regionClassifier.main.score(cache, i)) < settings.leastMainChance) return [];
    return { grouping, confidence: chanceOf(regionClassifier.right.score(cache, i)) };
  });
  const standing = ({ grouping, confidence }: Accepted): number => grouping.regionStats.shareOfFound * confidence;
  return kept.sort((a, b) => standing(b) - standing(a));
}

/** On a page that has a list that the model was adapted to, whatever is unlike it is noise. */
function besideAdapted({ similarity }: PageAnalysis, found: readonly Accepted[], least: number): readonly Accepted[] {
  const firstOf = ({ grouping }: Accepted): number => grouping.runs[0][0];
  const adapted = found.filter(({ grouping }) => grouping.adapted);
  const isLike = (other: Accepted): boolean =>
    adapted.slice(0, MOST_COMPARED).some((one) => similarity.names(firstOf(one), firstOf(other)) >= least);
  return adapted.length === 0 ? found : found.filter((other) => other.grouping.adapted || isLike(other));
}

function withCaptionsAsNotes(analysis: PageAnalysis, found: Accepted): Accepted {
  const { runs, notes, adapted } = found.grouping;
  const captions = captionsAmong(analysis, adapted ? [] : runs);
  if (captions.size === 0) return found;
  const records = runs.filter((run) => !captions.has(run));
  const allNotes = [...notes, ...[...captions].flat()].sort((a, b) => a - b);
  return { ...found, grouping: { ...found.grouping, runs: records, notes: allNotes } };
}

/** Where the best region is a thread's replies, the opening post joins it, whether or not the decoder found that. */
function withOpeningPost(analysis: PageAnalysis, found: readonly Accepted[]): readonly Accepted[] {
  const [thread, ...others] = found;
  if (thread === undefined || thread.grouping.adapted || !areReplies(analysis, thread.grouping.runs)) return found;
  const [[firstReply]] = thread.grouping.runs;
  const earlier = others.filter(({ grouping }) => grouping.runs[0][0] < firstReply);
  const lone = earlier.findLast(({ grouping }) => grouping.runs.length === 1);
  const opening = lone?.grouping.runs[0] ?? (earlier.length === 0 ? openingPost(analysis, firstReply) : undefined);
  if (opening === undefined) return found;
  const grouping = { ...thread.grouping, runs: [opening, ...thread.grouping.runs] };
  const whole = { ...thread, grouping: { ...grouping, ...tightened(analysis.tree, grouping) } };
  return [whole, ...others.filter((other) => other !== lone)];
}

/** Labels the page, and reads its regions off the labels. */
export function segmentBySkoga(analysis: PageAnalysis, model: SkogaModel, scope: Scope = 'main'): Segmentation {
  const { tree } = analysis;
  const { settings } = model;
  const page = scoreNodes(new Context(analysis), settings, model.nodeClassifiers);
  let main = besideAdapted(analysis, classifyRegions(propose(page, model), model), settings.leastAdaptedSimilarity);
  if (settings.captionsAsNotes) main = main.map((found) => withCaptionsAsNotes(analysis, found));
  if (settings.addOpeningPost) main = withOpeningPost(analysis, main);
  const groupings = main.map(({ grouping }) => grouping);
  const secondary = scope === 'all' ? secondaryLists(page, groupings) : [];
  // The classifiers that score secondary lists know nothing of what the model was adapted to.
  const doubt = 1 - (main.find(({ grouping }) => grouping.adapted)?.confidence ?? 0);
  const regions = [
    ...main.map(({ grouping, confidence }) => regionOf(analysis, grouping, 'main', confidence)),
    ...secondary.map(({ grouping, confidence }) => regionOf(analysis, grouping, 'secondary', doubt * confidence)),
  ];
  return {
    regions: withoutOverlaps(tree.page, regions),
    labels: labelsOf(tree, [...groupings, ...secondary.map(({ grouping }) => grouping)]),
  };
}
