import type { Survey } from '../../analysis/page-analysis.ts';
import { chanceOf, Readings } from '../../classifier/boosted-trees.ts';
import type { Scope } from '../../options.ts';
import { captionsAmong } from '../records/captions.ts';
import { areReplies, openingPost } from '../records/opening-post.ts';
import { withoutOverlaps } from '../records/overlaps.ts';
import type { Run } from '../records/records.ts';
import { splitReplies } from '../records/replies.ts';
import type { Region } from '../region.ts';
import { best, type Decoding } from './backtrack.ts';
import { copiesAmong } from './copies.ts';
import { type Description, describe } from './feature-matrix.ts';
import { Context } from './features/context.ts';
import type { Labelling } from './labels.ts';
import { recordMargins } from './margins.ts';
import type { Model } from './model.ts';
import { outlineLabels } from './pruned-tree.ts';
import { type Facts, factsOf, KNOWN_TO_REVIEW } from './region-classifier.ts';
import { type Grouping, groupingsOf, labelsOf, regionOf, tightened } from './regions.ts';
import { Scorer } from './scorer.ts';
import { runnersUp } from './secondary-lists.ts';
import { buildLattice } from './viterbi.ts';

/** A region with less chance than this of being a main list is none. */
const DOUBTFUL = 0.3;
/** Without a review, the margin of 1 that training asks for counts as a confidence of 0.95. */
const ODDS_PER_MARGIN = 3;
const LIKE_TAUGHT = 0.6;
const MOST_COMPARED = 10;

export interface Segmentation {
  /** Best first. */
  readonly regions: Region[];
  /** By outline node. */
  readonly labels: Labelling;
}

/** A region as the decoder proposes it. */
export interface Proposal extends Grouping {
  /** The records as they were labelled, before replies were split from their comments. */
  readonly decoded: readonly Run[];
  readonly facts: Facts;
  /** Whether it stands where the model was taught to look. The teacher's word then outweighs the review. */
  readonly taught: boolean;
}

export interface Reviewed {
  readonly grouping: Proposal;
  readonly confidence: number;
}

export function propose(context: Context, description: Description, { space, sums }: Model): Proposal[] {
  const { outline, survey } = context;
  const lattice = buildLattice(new Scorer(space, sums, description));
  const { labels } = best(lattice) as Decoding;
  const margins = new Float64Array(outline.size).fill(Number.POSITIVE_INFINITY);
  recordMargins(lattice, labels).forEach((margin, at) => {
    margins[description.tree.nodes[at]] = margin;
  });
  const isTaught = ({ runs }: Grouping): boolean => runs.some(([first]) => description.taught[outline.parent[first]]);
  const decoded = groupingsOf(outline, outlineLabels(outline, description.tree, labels));
  const copies = copiesAmong(
    context,
    decoded.flatMap((grouping) => (isTaught(grouping) ? [] : grouping.runs)),
  );
  const groupings = decoded.flatMap((grouping) => {
    const runs = grouping.runs.filter((run) => !copies.has(run));
    return runs.length === 0 ? [] : tightened(outline, { ...grouping, runs });
  });
  const facts = factsOf({ context, margins, regions: groupings.map(({ runs }) => runs) });
  return groupings.map((grouping, i) => {
    const taught = isTaught(grouping);
    const runs = taught ? grouping.runs : splitReplies(survey, grouping.runs);
    return { ...grouping, runs, decoded: grouping.runs, facts: facts[i], taught };
  });
}

/** Drops the proposals that the review rejects, and gives the rest their confidence. Best first. */
export function review(proposals: readonly Proposal[], model: Model): Reviewed[] {
  const facts = proposals.map((proposal) => proposal.facts);
  const readings = new Readings<readonly Facts[]>(facts, KNOWN_TO_REVIEW);
  const kept = proposals.flatMap((grouping, i): Reviewed | [] => {
    if (grouping.taught || model.review === undefined) {
      return { grouping, confidence: chanceOf(ODDS_PER_MARGIN * facts[i].meanMargin) };
    }
    if (chanceOf(model.review.main.score(readings, i)) < DOUBTFUL) return [];
    return { grouping, confidence: chanceOf(model.review.right.score(readings, i)) };
  });
  const standing = ({ grouping, confidence }: Reviewed): number => grouping.facts.shareOfFound * confidence;
  return kept.sort((a, b) => standing(b) - standing(a));
}

/** On a page that has a taught list, whatever is unlike it was taught to be noise. */
function besideTaught({ similarity }: Survey, found: readonly Reviewed[]): readonly Reviewed[] {
  const firstOf = ({ grouping }: Reviewed): number => grouping.runs[0][0];
  const taught = found.filter(({ grouping }) => grouping.taught);
  const isLike = (other: Reviewed): boolean =>
    taught.slice(0, MOST_COMPARED).some((one) => similarity.names(firstOf(one), firstOf(other)) >= LIKE_TAUGHT);
  return taught.length === 0 ? found : found.filter((other) => other.grouping.taught || isLike(other));
}

function withCaptionsAsNotes(survey: Survey, found: Reviewed): Reviewed {
  const { runs, notes, taught } = found.grouping;
  const captions = captionsAmong(survey, taught ? [] : runs);
  if (captions.size === 0) return found;
  const records = runs.filter((run) => !captions.has(run));
  const allNotes = [...notes, ...[...captions].flat()].sort((a, b) => a - b);
  return { ...found, grouping: { ...found.grouping, runs: records, notes: allNotes } };
}

/** Where the best region is a thread's replies, the opening post joins it, whether or not the decoder found that. */
function withOpeningPost(survey: Survey, found: readonly Reviewed[]): readonly Reviewed[] {
  const [thread, ...others] = found;
  if (thread === undefined || thread.grouping.taught || !areReplies(survey, thread.grouping.runs)) return found;
  const [[firstReply]] = thread.grouping.runs;
  const earlier = others.filter(({ grouping }) => grouping.runs[0][0] < firstReply);
  const lone = earlier.findLast(({ grouping }) => grouping.runs.length === 1);
  const opening = lone?.grouping.runs[0] ?? (earlier.length === 0 ? openingPost(survey, firstReply) : undefined);
  if (opening === undefined) return found;
  const grouping = { ...thread.grouping, runs: [opening, ...thread.grouping.runs] };
  const whole = { ...thread, grouping: { ...grouping, ...tightened(survey.outline, grouping) } };
  return [whole, ...others.filter((other) => other !== lone)];
}

/** Labels the page, and reads its regions off the labels. */
export function segment(survey: Survey, model: Model, scope: Scope = 'main'): Segmentation {
  const { outline } = survey;
  const context = new Context(survey, model.forests);
  const reviewed = review(propose(context, describe(context, model.space), model), model);
  const kept = besideTaught(survey, reviewed).map((found) => withCaptionsAsNotes(survey, found));
  const main = withOpeningPost(survey, kept);
  const groupings = main.map(({ grouping }) => grouping);
  const secondary = scope === 'all' ? runnersUp(context, groupings) : [];
  // The forests that judge runners-up know nothing of what the model was taught to prefer.
  const doubt = 1 - (main.find(({ grouping }) => grouping.taught)?.confidence ?? 0);
  const regions = [
    ...main.map(({ grouping, confidence }) => regionOf(survey, grouping, 'main', confidence)),
    ...secondary.map(({ grouping, confidence }) => regionOf(survey, grouping, 'secondary', doubt * confidence)),
  ];
  return {
    regions: withoutOverlaps(outline.page, regions),
    labels: labelsOf(outline, [...groupings, ...secondary.map(({ grouping }) => grouping)]),
  };
}
