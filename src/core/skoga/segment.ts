import type { Scope } from '../options.ts';
import { splitReplies } from '../outline/replies.ts';
import type { Survey } from '../outline/survey.ts';
import type { Region } from '../region.ts';
import { best, type Decoding } from './backtrack.ts';
import { type Description, describe } from './description.ts';
import { Context } from './features/context.ts';
import { chanceOf } from './forest.ts';
import type { Labelling } from './labels.ts';
import { recordMargins } from './margins.ts';
import type { Model } from './model.ts';
import { type Grouping, groupingsOf, labelsOf, regionOf, tightened } from './regions.ts';
import { type Facts, factsOf } from './review.ts';
import { runnersUp } from './runners-up.ts';
import { Scorer } from './scorer.ts';
import { outlineLabels } from './shortlist.ts';
import { buildLattice } from './viterbi.ts';

/** A region with less chance than this of being a main list is none. */
const DOUBTFUL = 0.3;

export interface Segmentation {
  /** Best first. */
  readonly regions: Region[];
  /** By outline node. */
  readonly labels: Labelling;
}

/** A region as the decoder proposes it. */
export interface Proposal extends Grouping {
  readonly facts: Facts;
  /** Whether it stands where the model was taught to look. The teacher's word then outweighs the review. */
  readonly taught: boolean;
}

export function propose(context: Context, description: Description, { space, sums }: Model): Proposal[] {
  const { outline, survey } = context;
  const lattice = buildLattice(new Scorer(space, sums, description));
  const { labels } = best(lattice) as Decoding;
  const margins = new Float64Array(outline.size).fill(Number.POSITIVE_INFINITY);
  recordMargins(lattice, labels).forEach((margin, at) => {
    margins[description.tree.nodes[at]] = margin;
  });
  const groupings = groupingsOf(outline, outlineLabels(outline, description.tree, labels)).map((grouping) =>
    tightened(outline, grouping),
  );
  const facts = factsOf({ context, margins, regions: groupings.map(({ runs }) => runs) });
  return groupings.map((grouping, i) => {
    const taught = grouping.runs.some(([first]) => description.taught[outline.parent[first]] === 1);
    return { ...grouping, runs: taught ? grouping.runs : splitReplies(survey, grouping.runs), facts: facts[i], taught };
  });
}

/** Drops the proposals that the review rejects, and gives the rest their confidence. Best first. */
export function review(proposals: readonly Proposal[], model: Model): { grouping: Grouping; confidence: number }[] {
  const facts = proposals.map((proposal) => proposal.facts);
  const kept = proposals.flatMap((grouping, i) => {
    if (grouping.taught || model.review === undefined)
      return { grouping, confidence: chanceOf(3 * facts[i].meanMargin) };
    if (chanceOf(model.review.main.score(facts, i)) < DOUBTFUL) return [];
    return { grouping, confidence: chanceOf(model.review.right.score(facts, i)) };
  });
  const standing = ({ grouping, confidence }: (typeof kept)[number]): number =>
    grouping.facts.shareOfFound * confidence;
  return kept.sort((a, b) => standing(b) - standing(a));
}

/** Labels the page, and reads its regions off the labels. */
export function segment(survey: Survey, model: Model, scope: Scope = 'main'): Segmentation {
  const context = new Context(survey, model.forests);
  const main = review(propose(context, describe(context, model.space), model), model);
  const secondary =
    scope === 'all'
      ? runnersUp(
          context,
          main.map(({ grouping }) => grouping),
        )
      : [];
  return {
    regions: [
      ...main.map(({ grouping, confidence }) => regionOf(survey, grouping, 'main', confidence)),
      ...secondary.map(({ grouping, confidence }) => regionOf(survey, grouping, 'secondary', confidence)),
    ],
    labels: labelsOf(
      survey.outline,
      [...main, ...secondary].map(({ grouping }) => grouping),
    ),
  };
}
