// The ways in which a user says where a page's records and fields are. docs/training.md describes them.
import { type CheerioAPI, load } from 'cheerio/slim';
import { analyse, type PageAnalysis } from '../../analysis/page-analysis.ts';
import type { Limits } from '../../dom/limits.ts';
import { COMMENT, type Page, ROOT, TEXT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import type { Model } from '../../models/model.ts';
import { type Example, markingOf, type PathLabels } from '../example.ts';
import type { Marking } from '../gold-labels.ts';
import { badExample, checkMarking, quote } from './check.ts';
import { type GivenFields, labelFields, recordsHolding, type SentRecord } from './fields/labeller.ts';
import { hasLabels, markingFromLabels } from './label-attributes.ts';
import { markingFromSamples } from './samples/samples.ts';

// Records by CSS selector. cheerio gets a copy of our tree and never the page's source: so its matches are our nodes,
// and its own parser, which is quadratic on hostile pages, does not run.

/** What cheerio's selector engine reads of a node, and the node's number in the page. */
interface DomNode {
  readonly node: number;
  readonly type: 'root' | 'tag' | 'text' | 'comment';
  readonly name: string;
  readonly data: string;
  readonly attribs: Record<string, string>;
  readonly children: DomNode[];
  parent: DomNode | null;
  prev: DomNode | null;
  next: DomNode | null;
}

function domNode(page: Page, node: number): DomNode {
  const name = page.name[node];
  const type = name === TEXT ? 'text' : name === COMMENT ? 'comment' : 'tag';
  // Without a prototype, or every element would match `[constructor]`.
  const attribs: Record<string, string> = Object.create(null);
  for (const { name, value } of page.attributes[node]) attribs[name] = value;
  return { node, type, name, data: page.data[node], attribs, children: [], parent: null, prev: null, next: null };
}

function documentOf(page: Page): CheerioAPI {
  const document: DomNode = { ...domNode(page, ROOT), type: 'root', name: '' };
  const nodes: DomNode[] = [];
  for (let node = ROOT; node < page.size; node++) {
    const made = domNode(page, node);
    made.parent = node === ROOT ? document : nodes[page.parent[node]];
    made.prev = made.parent.children.at(-1) ?? null;
    if (made.prev) made.prev.next = made;
    made.parent.children.push(made);
    nodes.push(made);
  }
  return load(document as unknown as Parameters<typeof load>[0]);
}

function matchesOf($: CheerioAPI, selector: string): number[] {
  try {
    const elements = $.root().find(selector).toArray() as unknown as DomNode[];
    return elements.map(({ node }) => node).sort((a, b) => a - b);
  } catch (error) {
    throw badExample(`${quote(selector)} is not a valid CSS selector (${(error as Error).message.slice(0, 100)}).`);
  }
}

/** One region a selector. Matches that show nothing, such as spacer rows, are passed over. */
function markingFromSelectors({ tree }: PageAnalysis, selectors: readonly string[]): Marking['regions'] {
  const $ = documentOf(tree.page);
  return selectors.map((selector) => {
    const matches = matchesOf($, selector);
    const seen = matches.filter((node) => tree.content[node] !== 0);
    if (seen.length > 0) return seen.map((node) => [node]);
    const fault = matches.length === 0 ? 'matches nothing' : 'matches only elements without text or pictures';
    throw badExample(
      `The selector ${quote(selector)} ${fault}. Check it against the HTML as it is sent, before any script runs.`,
    );
  });
}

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
