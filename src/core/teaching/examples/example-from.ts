// The ways in which a user says where a page's records and fields are. docs/training.md describes them.
import { analyse, type PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Limits } from '../../dom/limits.ts';
import { ROOT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import type { Model } from '../../models/model.ts';
import { type Example, markingOf, type PathLabels } from '../example.ts';
import type { Marking } from '../gold-labels.ts';
import { badExample, checkMarking } from './check.ts';
import type { SentRecord } from './fields/corrections.ts';
import { type GivenFields, labelFields, recordsHolding } from './fields/labeller.ts';
import { hasLabels, markingFromLabels } from './label-attributes.ts';
import { markingFromSamples } from './samples/samples.ts';
import { markingFromSelectors } from './selectors.ts';

/** At most one of `records`, `regions` and `samples`. With none, the page has `label` attributes, or `fields` tell. */
export interface ExampleSpec extends GivenFields {
  /** A CSS selector whose every match is a record, or one such selector a region. */
  readonly records?: string | readonly string[];
  /** Their records may have the fields of an answer, of which those that were corrected are learnt. */
  readonly regions?: PathLabels['regions'];
  /** Paths of the zones whose lists count neither for nor against. */
  readonly optional?: readonly string[];
  /** A piece of text from each of two or more records of one list. */
  readonly samples?: readonly string[];
  /** The page is about one thing, whose `fields` are taught. */
  readonly scope?: 'item';
}

function regionsOf(analysis: PageAnalysis, spec: ExampleSpec, model?: Model): Marking['regions'] {
  const { records, regions, samples, fields, url } = spec;
  if ([records, regions, samples].filter((way) => way !== undefined).length > 1) {
    throw badExample('Give only one of "records", "regions" and "samples".');
  }
  if (records !== undefined) return markingFromSelectors(analysis, [records].flat());
  if (regions !== undefined) return markingOf(analysis, { regions }).regions;
  if (samples !== undefined) return markingFromSamples(analysis, samples);
  return fields && model && !hasLabels(analysis)
    ? recordsHolding(analysis, fields, model, url)
    : markingFromLabels(analysis);
}

const hasFields = (record: object): boolean => Object.keys(record).length > 1;

function sentRecords({ regions = [] }: ExampleSpec, marking: Marking): SentRecord[] {
  return regions.flatMap(({ records }, i) =>
    records.flatMap((sent, j) => (hasFields(sent) ? { node: marking.regions[i][j][0], sent } : [])),
  );
}

/**
 * Throws a `Refusal`: `bad-example` with the cause, or `too-complex` for a page past the limits. Fields are read only
 * with `reader`, which gives the model that is adapted.
 */
export function exampleFrom(html: string, spec: ExampleSpec, limits?: Limits, reader?: () => Model): Example {
  const model = reader?.();
  const analysis = analyse(parsePage(html, limits), model?.lexicon);
  const { fields, keptFields, regions } = spec;
  const teaches = fields ?? keptFields ?? regions?.some(({ records }) => records.some(hasFields));
  const { optional } = markingOf(analysis, { regions: [], optional: spec.optional });
  const isItem = spec.scope === 'item' || regions?.some(({ layout }) => layout === 'item');
  const sent = { regions: isItem && !regions ? [] : regionsOf(analysis, spec, model), optional };
  // The thing that a page is about is no record of a list, and says nothing of the lists round it.
  const marking = isItem ? { regions: [], optional: [ROOT] } : sent;
  checkMarking(analysis, marking);
  const example = { analysis, marking };
  return teaches && model
    ? { ...example, taught: labelFields(example, spec, sentRecords(spec, sent), model) }
    : example;
}
