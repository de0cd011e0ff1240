// How well a model tells a list from a page about one thing.
import type { Answer, AnswerRegion } from '../../core/types.ts';

export const TYPE_FIGURES = ['listType', 'itemType', 'itemQuiet', 'sureFalse'] as const;
export type TypeMetrics = Record<(typeof TYPE_FIGURES)[number], number | null>;
export type TypeOutcome = Partial<Record<keyof TypeMetrics, boolean>>;

const SURE = 0.9;

/** Labels do not mark an item's comments. They are known by having an author, and no page of their own. */
const arePosts = ({ records }: AnswerRegion): boolean =>
  2 * records.filter(({ author, url }) => author && (!url || url.includes('#'))).length >= records.length;

/** Of the answer to a plain request for a page about one thing. */
export function itemOutcomeOf({ pageType, regions }: Answer): TypeOutcome {
  const falseLists = regions.filter((region) => !arePosts(region));
  return {
    itemType: pageType === 'item',
    itemQuiet: falseLists.length === 0,
    sureFalse: falseLists.some(({ confidence }) => confidence >= SURE),
  };
}

export function typeMetricsOf(outcomes: readonly TypeOutcome[]): TypeMetrics {
  const shareOf = (figure: keyof TypeMetrics): number | null => {
    const known = outcomes.flatMap((outcome) => outcome[figure] ?? []);
    return known.length === 0 ? null : Number((known.filter(Boolean).length / known.length).toFixed(3));
  };
  return Object.fromEntries(TYPE_FIGURES.map((figure) => [figure, shareOf(figure)])) as TypeMetrics;
}
