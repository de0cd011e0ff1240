// Makes the templates of a list from one of its pages, and finds the list by them on the others.

import { sampleOf } from '../collections.ts';
import { contains } from '../dom/page.ts';
import { TYPED_KEYS, textOfTyped, typedKeyOf } from '../fields/readers.ts';
import type { ReadList } from '../fields/selection.ts';
import type { Region } from '../segment/region.ts';
import { domRegions } from '../sources/dom/dom-source.ts';
import { DomTable } from '../sources/dom/dom-table.ts';
import { obstacleOf, withoutFrameLists } from '../sources/dom/obstacles.ts';
import { innerPageOf, noscriptOf, type SegmentRequest, segmented } from '../sources/inner-page.ts';
import type { RecordSource, SegmentedPage, SourceRegion } from '../sources/source.ts';
import { MOST_COLUMNS } from '../table/table.ts';
import { squashed } from '../text/words.ts';
import { TYPED_FIELDS } from '../typed-fields.ts';
import type { Warning } from '../types.ts';
import { isSameText } from './columns.ts';
import { withoutExcluded } from './exclusions.ts';
import { sampledRecords, textAt, withoutLabel } from './later-page.ts';
import { classifierOf, excerptFor } from './learning.ts';
import { ShapeMatcher } from './records.ts';
import { likenessTo, markupsIn, type Template, type TemplateColumn, WHOLE } from './template.ts';
import { type RecordValue, valueReader } from './values.ts';

/** A list may have records of several shapes, each with its template. Most have one. */
const MOST_TEMPLATES = 8;
/** A place is learnt from so many records, and from so many that fill its column. */
const [LEARNT_FROM, FILLING] = [6, 2];
const MOST_BOILERPLATE = 100;
const MOST_SIGNATURES = 4 * MOST_COLUMNS;

const lettersIn = (value: RecordValue): string => (value.letters ??= squashed(value.text));
const isElementOrLine = ({ features }: RecordValue): boolean =>
  [...features].some((name) => name.startsWith('at:') && !name.endsWith(' cell'));

/**
 * The place of the texts that some records show. It has no weights where none gives them. A text that `isParsed`, such as
 * a price, is found by its reader in a longer one.
 */
function placeOf(
  key: string,
  texts: readonly (string | null)[],
  values: readonly RecordValue[][],
  isParsed = false,
): TemplateColumn {
  const nowhere = { key, bias: 0, weights: {}, ...WHOLE };
  const holders = texts.map((text, i) => {
    const letters = squashed(text ?? '');
    const holds = (value: RecordValue): boolean =>
      value.text === text || (value.kind !== 'address' && letters !== '' && lettersIn(value).includes(letters));
    // The shortest. But a lone record is cut into other cells, so an element with the label is preferred to a mere cell.
    const rank = (value: RecordValue): number => {
      const bare = withoutLabel(value.text, key);
      const length = bare === value.text ? lettersIn(value).length : squashed(bare).length + 0.1;
      return length + (value.kind !== 'text' ? 0.5 : isElementOrLine(value) ? 0 : 0.2);
    };
    const all = (text ? values[i] : []).filter(holds).sort((a, b) => rank(a) - rank(b));
    return all.filter((value) => rank(value) === rank(all[0]));
  });
  // A record that shows the text twice does not say which is meant.
  const most = holders.some(({ length }) => length === 1) ? 1 : Number.POSITIVE_INFINITY;
  const used = [...texts.keys()].filter((i) => !texts[i] || (holders[i].length > 0 && holders[i].length <= most));
  const filled = used.filter((i) => texts[i]);
  if (filled.length === 0) return nowhere;
  const wholes = filled.map((i) => holders[i][0].text);
  const column = {
    key,
    ...classifierOf(used.map((i) => ({ values: values[i], chosen: holders[i].at(0) }))),
    ...(isParsed ? WHOLE : excerptFor(texts[filled[0]] as string, wholes[0], wholes)),
  };
  const hits = filled.filter((i) => {
    const [found, wanted] = [squashed(textAt(values[i], column) ?? ''), squashed(texts[i] as string)];
    return isParsed ? found.includes(wanted) : found === wanted;
  });
  return 2 * hits.length > filled.length ? column : nowhere;
}

/** Whether most of a column's texts stand in the other too. */
function repeats(texts: readonly (string | null)[], other: readonly (string | null)[]): boolean {
  return 2 * texts.filter((text, i) => isSameText(text, other[i])).length > texts.filter(Boolean).length;
}

/** The latest come last, and stay. */
function withSignatures(
  { keys = new Map() }: Template,
  columns: readonly string[],
  signatures: readonly number[],
): Template['keys'] {
  const own = signatures.map((signature, i) => [signature, columns[i]] as const);
  return new Map([...keys, ...own].slice(-MOST_SIGNATURES));
}

/** The template, with the columns, typed fields and schema keys that this list is the first to have. */
export function extended(template: Template, { region, rows, schemaRows, signatures = [] }: ReadList): Template {
  const { columns = [], fields = [], boilerplate = [], answered = { role: region.role, sources: {} } } = template;
  const mapped = Object.entries(answered.mapping ?? {}).filter(([, source]) => source !== null);
  const mapping = schemaRows && { ...schemaRows.mapping, ...Object.fromEntries(mapped) };
  const known = {
    ...template,
    answered: { ...answered, sources: { ...rows.sources, ...answered.sources }, mapping },
    keys: withSignatures(template, rows.columns, signatures),
  };
  const keys = rows.columns
    .filter((key) => !columns.some((column) => column.key === key))
    .slice(0, Math.max(0, MOST_COLUMNS - columns.length));
  const isTaught = (name: string): boolean => rows.taught?.some((key) => typedKeyOf(key) === name) ?? false;
  // No one value gives a group or an availability.
  const names = TYPED_KEYS.filter(
    (name) =>
      name in rows.sources &&
      !(name in answered.sources) &&
      !['group', 'availability'].includes(name) &&
      !isTaught(name),
  );
  const table = (template.records ?? template.markup) && keys.length + names.length > 0 && region.readTable();
  if (!(table instanceof DomTable)) return known;

  const sample = sampledRecords({ ...rows, columns: [...keys, ...rows.columns] }, LEARNT_FROM, FILLING);
  // A later page numbers its own columns anew, so they must not be features.
  const values = sample.map(valueReader(table, undefined));
  const shownIn = (key: string): (string | null)[] => sample.map((i) => rows.fields[i][key] ?? null);
  const newFields = names.map((name) => {
    const { type } = TYPED_FIELDS[name];
    const texts =
      type === 'rating'
        ? shownIn(rows.sources[name]?.column ?? '')
        : sample.map((i) => textOfTyped(rows.typed[i][name]));
    return placeOf(name, texts, values, type === 'price' || type === 'date');
  });
  const isTwin = (key: string): boolean =>
    rows.columns.some((other) => other !== key && repeats(shownIn(key), shownIn(other)));
  const repeated = [
    ...table.boilerplate.flatMap(({ cells }) => sampleOf(cells).map(({ text }) => text)),
    ...table.columns.flatMap(({ label, typical }) => [label, typical.before, typical.after]),
  ];
  return {
    ...known,
    columns: [...columns, ...keys.map((key) => placeOf(key, shownIn(key), values))],
    fields: [...fields, ...newFields],
    twins: [...(template.twins ?? []), ...keys.filter(isTwin)],
    boilerplate: [...new Set([...boilerplate, ...repeated.map(squashed)])].filter(Boolean).slice(0, MOST_BOILERPLATE),
  };
}

/** The templates of a list, from the regions that it has on its first page. */
export function templatesOf({ page, innerPage, host }: RecordSource, lists: readonly ReadList[]): Template[] {
  if (lists.length === 0) return [];
  if (!lists[0].region.dom) return [extended({ pointer: listPointerOf(lists[0]) }, lists[0])];
  const { analysis, regions } = innerPage ?? page;
  const listOf = new Map(
    regions.flatMap((region) => {
      const list = lists.find((one) => one.region.dom?.records === region.records);
      return list ? [[region, list] as const] : [];
    }),
  );
  const matcher = new ShapeMatcher(analysis);
  return matcher
    .group([...listOf.keys()])
    .slice(0, MOST_TEMPLATES)
    .map((group) =>
      extended({ records: matcher.shapeOf(group), pointer: host?.pointer }, listOf.get(group[0]) as ReadList),
    );
}

/** For a list in JSON: that of what holds its records. */
export const listPointerOf = ({ region }: Pick<ReadList, 'region'>): string | undefined =>
  region.recordAt(0).pointer?.replace(/\/[^/]*$/, '');

export interface TemplateSource extends RecordSource {
  /** Each with the template that found it. Runner-up lists come last, and have none. */
  readonly regions: readonly TemplateRegion[];
}

export type TemplateRegion = SourceRegion & { readonly template?: Template };

/** By region of the list: its template. The record model runs only where a template is in doubt, or more is asked for. */
function regionsBy(
  templates: readonly Template[],
  page: SegmentedPage,
  request: SegmentRequest,
  taught?: readonly Template[],
): { found: Map<Region, Template>; byModel: SegmentedPage } {
  const matcher = new ShapeMatcher(page.analysis);
  const shaped = templates.flatMap((template) => (template.records ? { template, shape: template.records } : []));
  const sure = shaped.map(({ shape }) => matcher.sureRegionOf(shape));
  const needsModel = sure.includes(undefined) || request.scope === 'all' || request.include?.includes('labels');
  const byModel = needsModel ? withoutFrameLists(segmented(page, request)) : page;
  const found = new Map<Region, Template>();
  const taken = new Set<number>();
  for (const [i, { template, shape }] of shaped.entries()) {
    const regions = sure[i] ? [sure[i]] : matcher.regionsOf(shape, byModel.regions);
    for (const region of withoutExcluded({ ...page, regions }, taught).regions) {
      if (region.records.some(({ nodes }) => taken.has(nodes[0]))) continue;
      for (const { nodes } of region.records) taken.add(nodes[0]);
      found.set(region, template);
    }
  }
  return { found, byModel };
}

/** A main list that the first page had nowhere may be ours, in other markup. */
function strangeListIn(
  { analysis, regions }: SegmentedPage,
  [{ records: shape }]: readonly Template[],
): Warning | undefined {
  const main = regions.find(({ role }) => role === 'main');
  if (!main || !shape || !new ShapeMatcher(analysis).isStrange(main.records[0], shape)) return undefined;
  return { code: 'other-list', message: 'Its list is built otherwise than that of the first page.' };
}

/** The list of these templates in a source that has not been segmented: in its markup, or else in that of its `noscript`. */
export function sourceByTemplates(
  given: RecordSource,
  templates: readonly Template[],
  request: SegmentRequest,
  taught?: readonly Template[],
): TemplateSource {
  const own = regionsBy(templates, given.innerPage ?? given.page, request, taught);
  const noscript = own.found.size === 0 && !given.innerPage ? noscriptOf(given.page) : undefined;
  const inner = noscript && regionsBy(templates, innerPageOf(given.page, noscript.html, request), request);
  const [{ found, byModel }, host] = inner?.found.size ? [inner, noscript?.host] : [own, given.host];
  const { page } = byModel.analysis.tree;
  const listed = [...found.keys()];
  const isApart = ({ root }: Region): boolean =>
    listed.every((region) => !contains(page, root, region.root) && !contains(page, region.root, root));
  const others = request.scope === 'all' ? byModel.regions.filter(isApart) : [];
  const tree = {
    ...byModel,
    regions: [...listed, ...others.map((other) => ({ ...other, role: 'secondary' as const }))],
  };
  return {
    ...given,
    ...(host ? { innerPage: tree, host } : { page: tree }),
    regions: domRegions(tree, host).map((region, i) => ({ ...region, template: found.get(listed[i]) })),
    data: given.data && { ...given.data, count: listed[0]?.records.length ?? 0 },
    obstacle:
      listed.length > 0 ? undefined : ((host ? undefined : obstacleOf(byModel)) ?? strangeListIn(byModel, templates)),
  };
}

const withoutIndexes = (pointer = ''): string => pointer.replace(/\/\d+(?=\/|$)/g, '/');

/** 0 for another list. */
function likeness(region: SourceRegion, { first, markup }: Template): number {
  const { pointer, xpaths } = region.recordAt(0);
  const inPlace = Number((pointer ?? xpaths[0]) === (first?.pointer ?? first?.xpath));
  if (pointer !== undefined) return inPlace + Number(withoutIndexes(pointer) === withoutIndexes(first?.pointer));
  const table = markup && region.readTable();
  return markup && table instanceof DomTable ? likenessTo(markupsIn(table), markup) * (1 + inPlace) : inPlace;
}

/** The source with only the list that a schema's template names, if there is such a template. */
export function withNamedList(source: RecordSource, template: Template | undefined): RecordSource {
  if (template === undefined) return source;
  const scores = source.regions.map((region) => likeness(region, template));
  const highest = Math.max(0, ...scores);
  if (highest > 0) return { ...source, regions: [{ ...source.regions[scores.indexOf(highest)], role: 'main' }] };
  const message = 'The page does not have the list that the schema names under "x-templates".';
  return { ...source, regions: [], obstacle: source.obstacle ?? { code: 'schema-unmatched', message } };
}
