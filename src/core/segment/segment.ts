import type { PageAnalysis } from '../analysis/page-analysis.ts';
import type { Options } from '../options.ts';
import type { ClueClassifier } from './clue/choice.ts';
import { segmentByClues } from './clue/segment.ts';
import type { Segmentation } from './region.ts';
import { type Prior, type SkogaModel, segmentBySkoga } from './skoga/segment.ts';

export interface SegmentationModel {
  readonly records: SkogaModel;
  readonly taught?: Pick<SkogaModel, 'svm'>;
  readonly clue: ClueClassifier;
}

export const skogaModelOf = ({ records, taught }: SegmentationModel): SkogaModel =>
  taught ? { ...records, svm: taught.svm } : records;

/** Finds a page's regions and their records, by the method that the options ask for. */
export function segment(
  analysis: PageAnalysis,
  model: SegmentationModel,
  options: Options = {},
  prior?: Prior,
): Segmentation {
  const { method, clues = ['price'], scope = 'main' } = options;
  return method === 'clue'
    ? segmentByClues(analysis, clues, scope, model.clue)
    : segmentBySkoga(analysis, skogaModelOf(model), scope, prior);
}
