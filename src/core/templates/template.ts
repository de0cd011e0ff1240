// A template is what is remembered of a list, as plain data: which nodes are records, which are not, and where each
// column is. Teaching and the playground make one that amends what the model finds. Following makes one that also has
// `records`, and so finds and names the whole list by itself.

import { sampleOf } from '../collections.ts';
import { isElement, ROOT } from '../dom/page.ts';
import { isList, isObject, isText, isWeight } from '../json.ts';
import type { Options } from '../options.ts';
import { Refusal } from '../refusal.ts';
import type { DomTable } from '../sources/dom/dom-table.ts';
import type { AnswerRegion } from '../types.ts';
import { type RecordValue, stepOf } from './values.ts';

/** Model files and schemas store `markup`, `first`, `exclusions` and `columns`. The rest lasts while a list is followed. */
export interface Template {
  /** Tells which of a page's lists a taught template's columns are for. */
  readonly markup?: ListMarkup;
  /** Names the only list that a schema is for, by its first record. On other pages `markup` tells it too. */
  readonly first?: { readonly pointer?: string; readonly xpath?: string };
  /** Which nodes are records. */
  readonly records?: RecordShape;
  /** The JSON Pointer of a list in JSON, whose keys are its own. With `records`, that of the string that has its HTML. */
  readonly pointer?: string;
  /** Which rows are none. */
  readonly exclusions?: readonly Exclusion[];
  readonly columns?: readonly TemplateColumn[];
  /** Where the typed fields are, each under its name. A taught column is the typed field of its key. */
  readonly fields?: readonly TemplateColumn[];
  /** The squashed texts that are in no column: buttons, labels and connecting words. */
  readonly boilerplate?: readonly string[];
  /** The keys of the columns that repeat another column's text. */
  readonly twins?: readonly string[];
  /** What the answers for earlier pages said of the list. */
  readonly answered?: Pick<AnswerRegion, 'role' | 'sources' | 'mapping'>;
  /** The key that each aligned column had on those pages, by its `signaturesOf`. */
  readonly keys?: ReadonlyMap<number, string>;
}

/** Pairs of a parent and a child, such as `ul.grid>li.card`. */
export interface ListMarkup {
  readonly round: readonly string[];
  /** Those that most records have. */
  readonly inside: readonly string[];
}

/** The numbers are hashes: a name is a tag with its class, and a path is the names above a tag. */
export interface RecordShape extends Pick<AnswerRegion, 'layout' | 'confidence'> {
  /** Of the records' first nodes. */
  readonly names: ReadonlySet<number>;
  readonly paths: ReadonlySet<number>;
  /** The names that most records hold. */
  readonly parts: readonly number[];
  /** Those that their first nodes hold, which tell a record's first row from its others and from a header. */
  readonly firstParts: readonly number[];
  /** How many records the first page had. */
  readonly count: number;
  /** The most siblings that make one record. */
  readonly width: number;
  /** Whether only a record's first node has its name, as `dt` does and `tr` does not. */
  readonly hasOwnStart: boolean;
  /** What looked like a record and was none: its path, as in a sidebar, or else its text, as of a header row. */
  readonly rivals: ReadonlySet<number>;
  /** The names of what stood among the records. Undefined where the shape alone did not give the first page's records. */
  readonly notes?: ReadonlySet<number>;
  /** All the paths of the first page, those of its menus and sidebars too. */
  readonly pagePaths: ReadonlySet<number>;
}

/** On a page that has records in this place, those with this mark are none. */
export type Exclusion = readonly [place: string, mark: string];

/** A word or mark, and which of its occurrences, counted from 1. */
export type Delimiter = readonly [text: string, occurrence: number];

export interface ValueClassifier {
  readonly bias: number;
  readonly weights: Readonly<Record<string, number>>;
}

/** For a field that is part of a text, such as the name in `by Ann on 3 May`. Both null take the whole. */
export interface Excerpt {
  readonly after: Delimiter | null;
  readonly until: Delimiter | null;
}

export const WHOLE: Excerpt = { after: null, until: null };

/** A column's place: a linear classifier picks one of a record's values, and the excerpt cuts that. */
export interface TemplateColumn extends ValueClassifier, Excerpt {
  readonly key: string;
}

/** A taught column, with the markup of its template. */
export interface ListedColumn extends TemplateColumn {
  readonly list: ListMarkup;
}

export const listedColumnsOf = (templates: readonly Template[]): ListedColumn[] =>
  templates.flatMap(({ markup: list, columns = [] }) => (list ? columns.map((column) => ({ ...column, list })) : []));

/** Neighbours of one markup share a template, which keeps the columns' order. Exclusions name their own places. */
export function taughtTemplates(columns: readonly ListedColumn[], exclusions: readonly Exclusion[]): Template[] {
  const templates: { markup: ListMarkup; columns: TemplateColumn[] }[] = [];
  for (const { list, ...column } of columns) {
    if (JSON.stringify(templates.at(-1)?.markup) !== JSON.stringify(list))
      templates.push({ markup: list, columns: [] });
    templates[templates.length - 1].columns.push(column);
  }
  return exclusions.length > 0 ? [...templates, { exclusions }] : templates;
}

const membersOf = (value: unknown): Readonly<Record<string, unknown>> | undefined =>
  isObject(value) ? value : undefined;
const isPair = (value: unknown, isSecond: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length === 2 && isText(value[0]) && value[0] !== '' && isSecond(value[1]);

function isColumn(value: unknown): boolean {
  const { key, after, until, bias, weights } = membersOf(value) ?? {};
  return (
    isText(key) &&
    [after, until].every((delimiter) => delimiter === null || isPair(delimiter, isWeight)) &&
    isList([bias, ...Object.values(membersOf(weights) ?? [undefined])], isWeight)
  );
}

/** Whether data from a file or a request is a template of the kind that is stored. */
export function isStoredTemplate(value: unknown): value is Template {
  const { markup, first, exclusions = [], columns = [], ...others } = membersOf(value) ?? { value };
  const { round, inside } = markup === undefined ? { round: [], inside: [] } : (membersOf(markup) ?? {});
  return (
    Object.keys(others).length === 0 &&
    (first === undefined || isText(membersOf(first)?.pointer ?? membersOf(first)?.xpath)) &&
    [round, inside].every((pairs) => isList(pairs, isText)) &&
    isList(exclusions, (one) => isPair(one, isText)) &&
    isList(columns, isColumn)
  );
}

/** Those of a schema's `x-templates`, which the playground writes for its list and the places of its columns. */
export function templatesInSchema({ schema }: Options): readonly Template[] {
  const templates = schema?.['x-templates'] ?? [];
  if (Array.isArray(templates) && templates.every(isStoredTemplate)) return templates;
  throw new Refusal(
    'invalid-request',
    'The schema\'s "x-templates" is not as the playground writes it. Copy the schema again.',
  );
}

/** By record's values: for each feature, the indexes of those that have it. All columns of a record share it. */
const INDEXES = new WeakMap<readonly RecordValue[], Map<string, number[]>>();

export function featureIndexOf(values: readonly RecordValue[]): ReadonlyMap<string, readonly number[]> {
  let index = INDEXES.get(values);
  if (index) return index;
  index = new Map();
  for (const [i, { features }] of values.entries())
    for (const feature of features) index.get(feature)?.push(i) ?? index.set(feature, [i]);
  INDEXES.set(values, index);
  return index;
}

/** The value that scores highest, if any scores above 0. */
export function bestValue(values: readonly RecordValue[], { bias, weights }: ValueClassifier): RecordValue | undefined {
  const index = featureIndexOf(values);
  const scores = new Array<number>(values.length).fill(bias);
  for (const feature in weights) for (const i of index.get(feature) ?? []) scores[i] += weights[feature];
  const highest = scores.reduce((most, score) => Math.max(most, score), 0);
  return highest > 0 ? values[scores.indexOf(highest)] : undefined;
}

export function excerptOf(text: string, { after, until }: Excerpt): string | null {
  const rest = after ? text.split(after[0]).slice(after[1]).join(after[0]) : text;
  return (until ? rest.split(until[0], until[1]).join(until[0]) : rest).trim() || null;
}

const MOST_PAIRS = 60;
const MOST_NODES = 500;
/** A pair without a class is on many sites. */
const PLAIN_PAIR = 0.2;
const SAME_TEMPLATE = 0.5;

export function listMarkupOf({ page, records }: Pick<DomTable, 'page' | 'records'>): ListMarkup {
  const pairOf = (node: number): string => `${stepOf(page, page.parent[node])}>${stepOf(page, node)}`;
  const sample = sampleOf(records);
  const counts = new Map<string, number>();
  for (const { nodes } of sample) {
    const pairs = new Set<string>();
    for (const top of nodes)
      for (let node = top; node < Math.min(page.end[top], top + MOST_NODES); node++)
        if (node > ROOT && isElement(page, node)) pairs.add(pairOf(node));
    for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  const round = new Set<string>();
  for (let at = page.parent[sample[sample.length >> 1].from]; page.parent[at] > ROOT; at = page.parent[at])
    round.add(pairOf(at));
  const inside = [...counts.keys()].filter((pair) => 2 * (counts.get(pair) as number) >= sample.length);
  return { round: [...round].slice(0, MOST_PAIRS), inside: inside.slice(0, MOST_PAIRS) };
}

/** A list may join two templates, such as a few results and the suggestions below: each end then speaks for its own kind. */
export function markupsIn({ page, records }: DomTable): ListMarkup[] {
  const kinds = records.map(({ from }) => stepOf(page, from));
  const ends = [...new Set([kinds[0], kinds.at(-1)])].map((kind) => records.filter((_, i) => kinds[i] === kind));
  return [records, ...(ends.length > 1 ? ends : [])].map((own) => listMarkupOf({ page, records: own }));
}

const weightOf = (pairs: readonly string[]): number =>
  pairs.reduce((sum, pair) => sum + (pair.includes('.') ? 1 : PLAIN_PAIR), 0);

function dice(a: readonly string[], b: readonly string[]): number {
  const all = weightOf(a) + weightOf(b);
  return all === 0 ? 1 : (2 * weightOf(a.filter((pair) => b.includes(pair)))) / all;
}

/** How like a table's list is to those of this markup. `lists` are from `markupsIn`. */
export const likenessTo = (lists: readonly ListMarkup[], markup: ListMarkup): number =>
  Math.max(...lists.map((list) => markupSimilarity(markup, list)));

/** Up to 1, and 0 for lists of different templates. */
export function markupSimilarity(a: ListMarkup, b: ListMarkup): number {
  const inside = dice(a.inside, b.inside);
  // Records that have classes of their own are known wherever they stand.
  const isNamed = a.inside.filter((pair) => pair.includes('.') && b.inside.includes(pair)).length > 1;
  const similarity = isNamed
    ? Math.max(inside, (inside + dice(a.round, b.round)) / 2)
    : inside * dice(a.round, b.round);
  return similarity >= SAME_TEMPLATE ? similarity : 0;
}
