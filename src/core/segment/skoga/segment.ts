import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Scope } from '../../options.ts';
import { captionsAmong } from '../records/captions.ts';
import { areReplies, openingPost } from '../records/threads.ts';
import type { Segmentation } from '../region.ts';
import { withoutOverlaps } from '../region.ts';
import { decode } from './decode.ts';
import { Context } from './features/context.ts';
import { labelsOf, regionOf, tightened } from './labels.ts';
import type { SkogaModel } from './model.ts';
import { scoreNodes } from './node-scores.ts';
import { secondaryLists } from './secondary-lists.ts';
import { type Accepted, selectRegions } from './select.ts';

const MOST_COMPARED = 10;
const LEAST_ADAPTED_SIMILARITY = 0.6;

/** On a page that has a list that the model was adapted to, whatever is unlike it is noise. */
function besideAdapted({ similarity }: PageAnalysis, found: readonly Accepted[]): readonly Accepted[] {
  const firstOf = ({ grouping }: Accepted): number => grouping.runs[0][0];
  const adapted = found.filter(({ grouping }) => grouping.adapted);
  const isLike = (other: Accepted): boolean =>
    adapted
      .slice(0, MOST_COMPARED)
      .some((one) => similarity.names(firstOf(one), firstOf(other)) >= LEAST_ADAPTED_SIMILARITY);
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
  const page = scoreNodes(new Context(analysis), model.nodeClassifiers);
  let main = besideAdapted(analysis, selectRegions(decode(page, model.svm), model));
  main = main.map((found) => withCaptionsAsNotes(analysis, found));
  main = withOpeningPost(analysis, main);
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
