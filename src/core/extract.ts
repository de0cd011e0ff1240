import { analyse, type PageAnalysis } from './analysis/page-analysis.ts';
import { answerOf, type Findings, noscriptAnswerOf } from './answer.ts';
import type { Limits } from './dom/limits.ts';
import { parsePage } from './dom/parse.ts';
import { type Facts, factsOf, innerFacts } from './fields/page/facts.ts';
import type { Model } from './models/model.ts';
import type { Options } from './options.ts';
import { segment } from './segment/segment.ts';
import { noscriptContent } from './sources/noscript.ts';
import type { Answer } from './types.ts';

export type Stage = 'parse' | 'survey' | 'segment' | 'fields';

export interface ExtractOptions extends Options {
  readonly model: Model;
  readonly limits?: Limits;
  /** Called as each stage ends, and halfway through `fields`, for a caller that has a clock or minds its heap. */
  readonly onStage?: (stage: Stage) => void;
}

function find(analysis: PageAnalysis, facts: Facts, options: ExtractOptions): Findings {
  return { analysis, facts, ...segment(analysis, options.model, options) };
}

/** For a page that has no records of its own: those in its `noscript`, if there are any. */
function fromNoscript(outer: Findings, options: ExtractOptions): Answer | undefined {
  const noscript = noscriptContent(outer.analysis.tree.page, outer.facts);
  if (!noscript) return undefined;
  const page = parsePage(noscript.html, options.limits);
  const inner = find(analyse(page), innerFacts(page, outer.facts), options);
  return hasRecords(inner) ? noscriptAnswerOf(outer, noscript.node, inner) : undefined;
}

const hasRecords = ({ regions }: Findings): boolean => regions.some(({ role }) => role === 'main');

/** The pipeline. Throws a `Refusal` for a page past the limits. */
export function extract(html: string, options: ExtractOptions): Answer {
  const { limits, onStage } = options;
  const page = parsePage(html, limits);
  onStage?.('parse');
  const analysis = analyse(page);
  const facts = factsOf(page, options);
  onStage?.('survey');
  const findings = find(analysis, facts, options);
  onStage?.('segment');
  const answer =
    (hasRecords(findings) ? undefined : fromNoscript(findings, options)) ??
    answerOf(findings, () => onStage?.('fields'));
  onStage?.('fields');
  return answer;
}
