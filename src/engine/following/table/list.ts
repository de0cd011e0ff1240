// Extracts the pages of one list so that they make one table: the same list on each, under the same keys.

import type { PageAnalysis } from '../../../core/analysis/page-analysis.ts';
import { contains, ROOT } from '../../../core/dom/page.ts';
import { visibleText } from '../../../core/dom/text.ts';
import { type ExtractOptions, extract } from '../../../core/extract.ts';
import type { Region, Segmentation } from '../../../core/segment/region.ts';
import { domRegions } from '../../../core/sources/dom/source.ts';
import { noscriptSource } from '../../../core/sources/noscript.ts';
import type { RecordSource, SegmentedPage, SourceRegion } from '../../../core/sources/source.ts';
import type { Answer, AnswerRegion, Warning } from '../../../core/types.ts';
import { type ExampleRecord, withExamples, withMoreExamples, withoutExamples } from './examples.ts';
import { type ListShape, ShapeMatcher } from './shape.ts';

const MOST_PARTS = 8;
/** The examples cost a pass over the page for each region that they join. */
const MOST_JOINED_REGIONS = 16;

/** The records of one shape. Most lists have one such part. */
interface ListPart {
  readonly shape: ListShape;
  readonly role: AnswerRegion['role'];
  readonly examples: readonly ExampleRecord[];
}

/** What the pages so far have shown of a list, as plain data. It is empty until one has had records. */
export interface KnownList {
  readonly parts?: readonly ListPart[];
  /** All that its first page had, menus and sidebars too. */
  readonly paths?: ReadonlySet<number>;
  /** The pointer of a list in JSON, whose keys are its own. With `parts`, that of the string that has its HTML. */
  readonly jsonList?: string;
}

export interface ListAnswer {
  readonly answer: Answer;
  readonly list: KnownList;
  /** How many of the answer's regions are the list. Runner-up lists follow them. */
  readonly listRegions: number;
}

const treeOf = ({ page, innerPage }: RecordSource): SegmentedPage => innerPage ?? page;

function gave({ recordAt }: SourceRegion, { records: [first] }: AnswerRegion): boolean {
  const { xpaths, text } = recordAt(0);
  return xpaths[0] === first.xpaths[0] && text === first.text;
}

function firstPage(html: string, options: ExtractOptions): ListAnswer {
  let source!: RecordSource;
  const answer = extract(html, { ...options, revise: (found) => (source = found) });
  const [best] = answer.regions;
  // A schema or `region` can choose a runner-up. Without them, a page that has only those has no list.
  const isAsked = options.schema !== undefined || options.region !== undefined || options.scope !== 'all';
  const listed = answer.regions.filter((region) =>
    best.role === 'main' ? region.role === 'main' : isAsked && region === best,
  );
  const read = { answer, list: {}, listRegions: listed.length };
  const pointer = listed[0]?.records[0].pointer;
  if (pointer !== undefined && !source.host) return { ...read, list: { jsonList: pointer.replace(/\/[^/]*$/, '') } };
  if (listed.length === 0) return read;
  const { analysis, regions } = treeOf(source);
  const answered = new Map(
    listed.map((region) => [regions[source.regions.findIndex((own) => gave(own, region))], region]),
  );
  const matcher = new ShapeMatcher(analysis);
  const parts = matcher
    .group([...answered.keys()])
    .slice(0, MOST_PARTS)
    .map((group) => ({
      shape: matcher.shapeOf(group),
      role: best.role,
      examples: withMoreExamples([], analysis.tree.page, group[0], answered.get(group[0]) as AnswerRegion),
    }));
  return { ...read, list: { parts, paths: matcher.pathsIn(ROOT), jsonList: pointer } };
}

/** A region of a later page, and the part of the list that it goes on with. */
interface Sequel {
  readonly part: number;
  readonly region: Region;
  readonly source: SourceRegion;
}

function sequelsIn(source: RecordSource, parts: readonly ListPart[]): Sequel[] {
  const tree = treeOf(source);
  const { page } = tree.analysis.tree;
  const { host } = source;
  const matcher = new ShapeMatcher(tree.analysis);
  const taken = new Set<number>();
  const found = parts.flatMap(({ shape }, part) =>
    matcher.regionsOf(shape, tree.regions).flatMap((region) => {
      if (region.records.some(({ nodes }) => taken.has(nodes[0]))) return [];
      for (const { nodes } of region.records) taken.add(nodes[0]);
      return { part, region };
    }),
  );
  const own = domRegions({ ...tree, regions: found.map(({ region }) => region) }, host);
  return found.map(({ part, region }, i) => {
    if (i >= MOST_JOINED_REGIONS) return { part, region, source: own[i] };
    // A pinned record is its own example.
    const texts = new Set(region.records.map(({ nodes }) => visibleText(page, nodes)));
    const examples = parts[part].examples.filter(({ text }) => !texts.has(text));
    const [joined] = domRegions(withExamples(tree, region, examples), host);
    return { part, region, source: { ...joined, locate: own[i].locate } };
  });
}

/** A main list that the first page had nowhere may be ours, in other markup. */
function strangeListIn({ analysis, regions }: SegmentedPage, paths: KnownList['paths']): Warning | undefined {
  const main = regions.find(({ role }) => role === 'main');
  if (!main || [...new ShapeMatcher(analysis).pathsIn(main.records[0].nodes[0])].every((path) => paths?.has(path)))
    return undefined;
  return { code: 'other-list', message: 'Its list is built otherwise than that of the first page.' };
}

function laterPage(
  html: string,
  options: ExtractOptions,
  { parts: known = [], paths, jsonList }: KnownList,
): ListAnswer {
  let sequels: Sequel[] = [];
  let tree!: SegmentedPage;
  const byShape = (analysis: PageAnalysis): Segmentation => ({
    regions: known.flatMap(({ shape }) => new ShapeMatcher(analysis).regionsOf(shape, [])),
  });
  const revise = (found: RecordSource): RecordSource => {
    sequels = sequelsIn(found, known);
    // The model sees no list in a `noscript` that has one record.
    const source =
      (sequels.length === 0 && noscriptSource(found.page, { regionsOf: byShape, limits: options.limits })) || found;
    if (source !== found) sequels = sequelsIn(source, known);
    const regions = sequels.map(({ region }) => region);
    const { page } = treeOf(source).analysis.tree;
    const isApart = ({ root }: Region): boolean =>
      regions.every((region) => !contains(page, root, region.root) && !contains(page, region.root, root));
    const others = treeOf(source).regions.flatMap((region, i) =>
      options.scope === 'all' && isApart(region) ? source.regions[i] : [],
    );
    tree = { ...treeOf(source), regions };
    return {
      ...source,
      [source.innerPage ? 'innerPage' : 'page']: tree,
      obstacle: regions.length > 0 ? undefined : (source.obstacle ?? strangeListIn(treeOf(source), paths)),
      regions: [
        ...sequels.map((sequel) => sequel.source),
        ...others.map((other) => ({ ...other, role: 'secondary' as const })),
      ],
    };
  };
  const inString = jsonList !== undefined && ({ source: 'json', jsonList, regionsOf: byShape } as const);
  const answer = extract(html, { ...options, source: 'dom', revise, ...inString });
  const parts = [...known];
  const [listed, others]: AnswerRegion[][] = [[], []];
  for (const region of answer.regions) {
    const sequel = sequels.find(({ source }) => gave(source, region));
    if (sequel === undefined) {
      others.push(region);
      continue;
    }
    const { shape, role, examples } = parts[sequel.part];
    const own = { ...withoutExamples(region, sequel.region.records.length, examples), role };
    parts[sequel.part] = {
      shape,
      role,
      examples: withMoreExamples(examples, tree.analysis.tree.page, sequel.region, own),
    };
    listed.push(own);
  }
  return {
    answer: { ...answer, regions: [...listed, ...others] },
    list: { parts, paths, jsonList },
    listRegions: listed.length,
  };
}

/** One page of a list. `options` must have no `limit`. */
export function extractFromList(html: string, asked: ExtractOptions, list: KnownList): ListAnswer {
  const given = { ...asked, following: true };
  const { parts, jsonList } = list;
  if (parts === undefined && jsonList === undefined) return firstPage(html, given);
  // The list has been chosen, wherever it ranks on this page.
  const options = given.region === undefined ? given : { ...given, region: undefined, scope: undefined };
  if (parts) return laterPage(html, options, list);
  const answer = extract(html, { ...options, source: 'json', jsonList });
  const isListed = ({ records }: AnswerRegion): boolean => records[0].pointer?.replace(/\/[^/]*$/, '') === jsonList;
  const listed = answer.regions.filter(isListed);
  const others = answer.regions.filter((region) => options.scope === 'all' && !isListed(region));
  return { answer: { ...answer, regions: [...listed, ...others] }, list, listRegions: listed.length };
}
