// The four ways in which a user says where a page's records are. docs/training.md describes them.
import { analyse, type PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Limits } from '../../dom/limits.ts';
import { parsePage } from '../../dom/parse.ts';
import { type Example, markingOf, type PathLabels } from '../example.ts';
import type { Marking } from '../gold-labels.ts';
import { checkMarking } from './check.ts';
import { badExample } from './faults.ts';
import { markingFromLabels } from './label-attributes.ts';
import { markingFromSamples } from './samples/samples.ts';
import { markingFromSelectors } from './selectors.ts';

/** At most one of `records`, `regions` and `samples`. With none, the page carries `label` attributes. */
export interface ExampleSpec {
  /** A CSS selector whose every match is a record, or one such selector a region. */
  readonly records?: string | readonly string[];
  readonly regions?: PathLabels['regions'];
  /** Paths of the zones whose lists count neither for nor against. */
  readonly optional?: readonly string[];
  /** A piece of text from each of two or more records of one list. */
  readonly samples?: readonly string[];
}

function regionsOf(analysis: PageAnalysis, { records, regions, samples }: ExampleSpec): Marking['regions'] {
  if ([records, regions, samples].filter((way) => way !== undefined).length > 1) {
    throw badExample('Give only one of "records", "regions" and "samples".');
  }
  if (records !== undefined) return markingFromSelectors(analysis, [records].flat());
  if (regions !== undefined) return markingOf(analysis, { regions }).regions;
  return samples === undefined ? markingFromLabels(analysis) : markingFromSamples(analysis, samples);
}

/** Throws a `Refusal`: `bad-example` with the cause, or `too-complex` for a page past the limits. */
export function exampleFrom(html: string, spec: ExampleSpec, limits?: Limits): Example {
  const analysis = analyse(parsePage(html, limits));
  const { optional } = markingOf(analysis, { regions: [], optional: spec.optional });
  const marking = { regions: regionsOf(analysis, spec), optional };
  checkMarking(analysis, marking);
  return { analysis, marking };
}
