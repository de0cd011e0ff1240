import { type Survey, surveyOf } from './analysis/page-analysis.ts';
import { type Answer, answerOf, type Findings, noscriptAnswerOf } from './answer.ts';
import type { Limits } from './dom/limits.ts';
import { parsePage } from './dom/parse.ts';
import { type Facts, factsOf, innerFacts } from './fields/page/facts.ts';
import type { Options } from './options.ts';
import { segmentByClues } from './segment/clue/segment.ts';
import type { Model } from './segment/skoga/model.ts';
import { segment } from './segment/skoga/segment.ts';
import { noscriptContent } from './sources/noscript.ts';

export type Stage = 'parse' | 'survey' | 'segment' | 'fields';

export interface ExtractOptions extends Options {
  readonly model: Model;
  readonly limits?: Limits;
  /** Called as each stage ends, and halfway through `fields`, for a caller that has a clock or minds its heap. */
  readonly onStage?: (stage: Stage) => void;
}

function find(survey: Survey, facts: Facts, options: ExtractOptions): Findings {
  const { model, method, clues = ['price'], scope = 'main' } = options;
  return {
    survey,
    facts,
    ...(method === 'clue' ? segmentByClues(survey, clues, scope) : segment(survey, model, scope)),
  };
}

/** For a page that has no records of its own: those in its `noscript`, if there are any. */
function fromNoscript(outer: Findings, options: ExtractOptions): Answer | undefined {
  const noscript = noscriptContent(outer.survey.outline.page, outer.facts);
  if (!noscript) return undefined;
  const page = parsePage(noscript.html, options.limits);
  const inner = find(surveyOf(page), innerFacts(page, outer.facts), options);
  return hasRecords(inner) ? noscriptAnswerOf(outer, noscript.node, inner) : undefined;
}

const hasRecords = ({ regions }: Findings): boolean => regions.some(({ role }) => role === 'main');

/** The pipeline. Throws a `Refusal` for a page past the limits. */
export function extract(html: string, options: ExtractOptions): Answer {
  const { limits, onStage } = options;
  const page = parsePage(html, limits);
  onStage?.('parse');
  const survey = surveyOf(page);
  const facts = factsOf(page, options);
  onStage?.('survey');
  const findings = find(survey, facts, options);
  onStage?.('segment');
  const answer =
    (hasRecords(findings) ? undefined : fromNoscript(findings, options)) ??
    answerOf(findings, () => onStage?.('fields'));
  onStage?.('fields');
  return answer;
}
