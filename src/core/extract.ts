import { type Answer, answerOf, type Include } from './answer.ts';
import { surveyOf } from './outline/survey.ts';
import type { Limits } from './page/limits.ts';
import { parsePage } from './page/parse.ts';
import type { Model } from './skoga/model.ts';
import { segment } from './skoga/segment.ts';

export interface ExtractOptions {
  readonly model: Model;
  readonly limits?: Limits;
  readonly include?: readonly Include[];
}

/** The pipeline. Throws a `Refusal` for a page past the limits. */
export function extract(html: string, options: ExtractOptions): Answer {
  const survey = surveyOf(parsePage(html, options.limits));
  const { regions, labels } = segment(survey, options.model);
  return answerOf(survey, regions, labels, options.include ?? []);
}
