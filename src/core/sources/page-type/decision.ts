// Whether a page is a list, is about one thing, or is neither. A cheap guess comes first. Only where it leaves room for
// a list does the record model run, and what its ranker then says is added to the guess.
import { isLeaf } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { type BoostedTrees, chanceOf, FeatureCache } from '../../classifier/boosted-trees.ts';
import { discusses } from '../../lexicon/phrases.ts';
import type { Options } from '../../options.ts';
import type { Region } from '../../segment/region.ts';
import { type SegmentationModel, segment } from '../../segment/segment.ts';
import { Context } from '../../segment/skoga/features/context.ts';
import { hasMainList, type SegmentedPage } from '../source.ts';
import { PAGE_TYPE_FEATURES, PageSurvey } from './features.ts';

export interface PageTypeModel {
  /** Whether the page's tree shows a main list. */
  readonly list: BoostedTrees<PageSurvey>;
  /** For a page that shows none: whether it is about one thing. */
  readonly item: BoostedTrees<PageSurvey>;
}

export interface TypingModel extends SegmentationModel {
  readonly pageType: PageTypeModel;
  /** The parts that a user trained. */
  readonly own: { readonly records?: unknown; readonly pageType?: unknown };
}

/** In log odds. In cross-validation, one list page in five hundred was guessed to be less likely. */
const HOPELESS = -3.5;
/** A lost list counts as four false ones, which have a low confidence. */
const LOST_LIST = Math.log(4);
/** In characters. A count of comments, or a link to them, is shorter. */
const SHORTEST_POST = 40;

/** The log odds that a page is a list, and the chance that it is about one thing if it is none. */
function guessOf(survey: PageSurvey, { list, item }: PageTypeModel): { listOdds: number; itemChance: number } {
  const cache = new FeatureCache(survey, PAGE_TYPE_FEATURES);
  return { listOdds: list.score(cache, 0), itemChance: chanceOf(item.score(cache, 0)) };
}

/** Whether some text stands under a name or a heading that says comments or reviews. */
function showsDiscussion(survey: PageSurvey): boolean {
  const { context, metadata } = survey;
  const { tree, stats, analysis } = context;
  for (let node = survey.headline + 1; node < tree.size; node++) {
    const isMessage = isLeaf(tree, node) && stats.longestText[node] >= SHORTEST_POST;
    if (isMessage && survey.isInDiscussion(node) && !(context.outside.keywords[node] & Keyword.form)) return true;
  }
  // "Leave a comment" stands over a form, with no dates or authors after it.
  const isFollowed = (node: number): boolean =>
    [stats.running.dates, context.outside.authors].some((running) => running[tree.size] - running[node] > 1);
  const announces = discusses(metadata.lexicon);
  return metadata.headings.some((at) => isFollowed(analysis.owner[at]) && announces(survey.headingText(at)));
}

/** Comments and reviews are signed or dated, and unlike teasers they are mostly no link. */
function arePosts(survey: PageSurvey, { records }: Region): boolean {
  const { context, metadata } = survey;
  const { owner } = context.analysis;
  const { dates, linkLength, textLength } = context.stats.running;
  const first = owner[records[0].nodes[0]];
  const isAnnounced = discusses(metadata.lexicon)(survey.headingBefore(first));
  const posts = records.filter(({ nodes }) => {
    const [from, to] = [owner[nodes[0]], context.tree.end[owner[nodes[nodes.length - 1]]]];
    const held = (running: Int32Array): number => running[to] - running[from];
    const isSigned = held(context.outside.authors) > 0;
    const isMarked = survey.isInDiscussion(from)
      ? isSigned || isAnnounced || held(dates) > 0
      : isAnnounced && (isSigned || held(dates) > 0);
    return isMarked && 2 * held(linkLength) < held(textLength);
  });
  return 2 * posts.length > records.length;
}

/** The page with its type and its regions. Of a page that is no list, only comments and reviews are main regions. */
export function typedPage(page: SegmentedPage, request: Options & { readonly model: TypingModel }): SegmentedPage {
  const { model, method, scope } = request;
  const context = new Context(page.analysis);
  const survey = new PageSurvey(context, page.metadata);
  const guess = guessOf(survey, model.pageType);
  // A record model that a user trained knows lists that the shipped guess has never seen.
  const isForeign = model.own.records !== undefined && model.own.pageType === undefined;
  const listOdds = isForeign ? 0 : guess.listOdds;
  const noList: SegmentedPage['noList'] = {
    type: guess.itemChance > 0.5 ? 'item' : 'other',
    itemChance: isForeign ? 0 : guess.itemChance,
  };
  const isAsked = scope === 'all' || method === 'clue' || model.taught !== undefined;
  if (listOdds < HOPELESS && !isAsked && !showsDiscussion(survey)) return { ...page, noList };

  const lean = isForeign ? 0 : listOdds + LOST_LIST;
  const found = { ...page, ...segment(page.analysis, model, request, { context, listOdds: lean }) };
  const { rankerOdds } = found;
  // No ranker had a say: the clue method ran, or the model was taught this site.
  if (rankerOdds === undefined || isForeign) return hasMainList(found) ? found : { ...found, noList };
  // The ranker is free to find comments on any page, so that it finds them says nothing of the type.
  const areComments = listOdds < 0 && found.regions.every((one) => one.role !== 'main' || arePosts(survey, one));
  const added = areComments || listOdds < HOPELESS ? 0 : rankerOdds;
  const doubted = (region: Region): Region => ({
    ...region,
    confidence: Math.min(region.confidence, chanceOf(listOdds + added)),
  });
  if (!areComments && lean + added > 0 && hasMainList(found)) return { ...found, regions: found.regions.map(doubted) };
  const regions = found.regions.flatMap((region): Region[] => {
    if (region.role === 'main' && arePosts(survey, region)) return [region];
    return scope === 'all' ? [{ ...doubted(region), role: 'secondary' }] : [];
  });
  regions.sort((a, b) => +(b.role === 'main') - +(a.role === 'main'));
  return { ...found, noList, regions };
}
