import { type Answer, answerOf, type Findings, noscriptAnswerOf } from './answer.ts';
import { segmentByClues } from './clue/segment.ts';
import { type Facts, factsOf, innerFacts } from './fields/page/facts.ts';
import { noscriptContent } from './fields/page/noscript.ts';
import type { Options } from './options.ts';
import { type Survey, surveyOf } from './outline/survey.ts';
import type { Limits } from './page/limits.ts';
import { parsePage } from './page/parse.ts';
import type { Model } from './skoga/model.ts';
import { segment } from './skoga/segment.ts';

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
