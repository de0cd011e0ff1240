// For one page: each region that the decoder found, and what weighed most for and against it.
import { Paths } from '../../core/dom/paths.ts';
import { explainRoles, type RoleExplanation } from '../../core/fields/roles/explain.ts';
import type { Model } from '../../core/models/model.ts';
import { skogaModelOf } from '../../core/segment/segment.ts';
import { explain, type Reasons } from '../../core/segment/skoga/explain.ts';
import { domRegions } from '../../core/sources/dom/source.ts';
import { pageOf } from '../../core/teaching/example.ts';
import { matcherOf } from '../../core/teaching/metrics.ts';
import type { CorpusPage } from '../corpus.ts';
import { printable } from '../terminal.ts';

const REASONS_SHOWN = 10;

export interface Why {
  readonly id: string;
  readonly expected: number;
  readonly regions: readonly {
    readonly xpath: string;
    readonly kept: boolean;
    readonly confidence: number;
    readonly records: number;
    readonly right: number;
    readonly wrong: number;
    readonly margin: number;
    readonly features: Reasons;
    readonly tests: Reasons;
    /** For a region that was kept. */
    readonly roles: readonly RoleExplanation[];
  }[];
}

export function whyOf(page: CorpusPage, model: Model): Why {
  const paths = new Paths(page.analysis.tree.page);
  const explanations = explain(page.analysis, skogaModelOf(model));
  const result = matcherOf(page)(explanations.map(({ region }) => region));
  const regions = explanations.map(({ region, kept, margin, features, tests }, i) => ({
    xpath: paths.of(region.root),
    kept,
    records: region.records.length,
    ...result.regions[i],
    margin,
    features: features.slice(0, REASONS_SHOWN),
    tests: tests.slice(0, REASONS_SHOWN),
    roles: kept ? explainRoles(domRegions({ ...pageOf(page), regions: [region] })[0].readTable(), model.roles) : [],
  }));
  return { id: page.id, expected: result.expected, regions };
}

function reasonLines(heading: string, reasons: Reasons): string[] {
  const lines = reasons.map(([name, weight]) => `  ${weight.toFixed(2).padStart(9)}  ${name}`);
  return lines.length === 0 ? [] : [`  ${heading}`, ...lines];
}

function roleLines({ role, isTaken, candidates, tests }: RoleExplanation): string[] {
  const named = candidates.map(({ origin, value, score }) => `${origin} ${JSON.stringify(value)} ${score.toFixed(2)}`);
  if (!isTaken) return [`  ${role}: none, over ${named[0]}`];
  return reasonLines(`${role}: ${named[0]}${named.length > 1 ? `, over ${named.slice(1).join(' and ')}` : ''}`, tests);
}

export function formatWhy({ id, expected, regions }: Why): string {
  const lines = regions.flatMap(
    ({ xpath, kept, confidence, records, right, wrong, margin, features, tests, roles }) => [
      '',
      xpath,
      `  ${records} records, ${right} right and ${wrong} wrong; ${kept ? `confidence ${confidence.toFixed(2)}` : 'dropped by the region classifier'}`,
      ...reasonLines(`It won by ${margin.toFixed(2)}. The SVM's weightiest features:`, features),
      ...reasonLines("The node classifier's weightiest tests, in log odds for the mean record:", tests),
      ...roles.flatMap(roleLines),
    ],
  );
  return [`${id}: ${expected} labelled records; regions found: ${regions.length}`, ...lines].map(printable).join('\n');
}
