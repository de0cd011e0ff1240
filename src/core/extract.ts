import { type Answer, answerOf } from './answer.ts';
import type { Options } from './options.ts';
import { surveyOf } from './outline/survey.ts';
import type { Limits } from './page/limits.ts';
import { parsePage } from './page/parse.ts';
import type { Model } from './skoga/model.ts';
import { segment } from './skoga/segment.ts';

export type Stage = 'parse' | 'survey' | 'segment' | 'fields';

export interface ExtractOptions extends Options {
  readonly model: Model;
  readonly limits?: Limits;
  /** Called as each stage ends, for a caller that has a clock. */
  readonly onStage?: (stage: Stage) => void;
}

/** The pipeline. Throws a `Refusal` for a page past the limits. */
export function extract(html: string, options: ExtractOptions): Answer {
  const { model, limits, include = [], onStage } = options;
  const page = parsePage(html, limits);
  onStage?.('parse');
  const survey = surveyOf(page);
  onStage?.('survey');
  const { regions, labels } = segment(survey, model);
  onStage?.('segment');
  const answer = answerOf(survey, regions, labels, include);
  onStage?.('fields');
  return answer;
}
