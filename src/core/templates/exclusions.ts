// Rows that a user dropped from an example, such as sponsored results, stay away from the site's other pages. They
// look like records to every general feature, so they are known by a mark that no kept record had. A row
// with no such mark is known by its whole text, and so costs other pages nothing.

import { pageNodes } from '../analysis/content-tree.ts';
import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { markup } from '../dom/markup.ts';
import { commonAncestor, contains, type Page, ROOT, TEXT } from '../dom/page.ts';
import { SILENT_TAGS } from '../dom/tags.ts';
import { visibleText } from '../dom/text.ts';
import { hashText } from '../hashing.ts';
import type { Run } from '../segment/records/records.ts';
import { nodesOf, type PageRecord, type Region } from '../segment/region.ts';
import { namedStepOf } from '../segment/skoga/features/tokens.ts';
import { labelsOf } from '../segment/skoga/labels.ts';
import type { SegmentedPage } from '../sources/source.ts';
import type { Exclusion, Template } from './template.ts';

/** From this similarity on, a row looks like a record. */
export const ALIKE = 0.6;
const LONGEST_MARK = 40;
const MOST_CLASSES = 12;
const MOST_NODES = 500;
/** How many elements above a row may mark it, and how many name its place. */
const REACH = 4;
const TELLING_VALUE = /^(?:rel|alt|title|aria-label|data-.*)$/;
const LINK_START = /^(?:(?:https?:)?\/\/[^/?#]+|\/[a-z_-]+)/i;

const plain = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, ' ').replace(/\d+/g, '0');

/** Such as `.sponsored`, `#ads`, `[data-ad]` and `[rel=sponsored]`. */
function marksOn(page: Page, node: number): string[] {
  return page.attributes[node].flatMap(({ name, value }) => {
    if (name === 'class') return value.split(/\s+/, MOST_CLASSES).flatMap((token) => (token ? `.${plain(token)}` : []));
    if (name === 'id') return `#${plain(value)}`;
    if (name === 'href') return LINK_START.exec(value)?.map((start) => `[href^=${plain(start)}]`) ?? [];
    if (!TELLING_VALUE.test(name)) return [];
    const whole = value.length > LONGEST_MARK ? [] : [`[${name}=${plain(value)}]`];
    return name.startsWith('data-') ? [`[${name}]`, ...whole] : whole;
  });
}

/** What only this row has: its `text`, or its `markup`, which tells it from a twin that links elsewhere. */
const IDENTITIES = { text: visibleText, markup };

export const isIdentity = ([, mark]: Exclusion): boolean => mark.slice(0, mark.indexOf(':')) in IDENTITIES;

/** With `wanted`, only the kinds that are among those marks. */
export function identitiesOf({ tree }: PageAnalysis, run: Run, wanted?: readonly string[]): string[] {
  const tops = run.flatMap((node) => pageNodes(tree, node));
  return Object.entries(IDENTITIES)
    .filter(([kind]) => wanted?.some((mark) => mark.startsWith(`${kind}:`)) ?? true)
    .map(([kind, read]) => `${kind}:${hashText(read(tree.page, tops))}`);
}

/** What a row `is`, what it stands `in`, what it `has` inside, and the short texts that it `says`. */
export function marksOf({ tree }: PageAnalysis, run: Run, reach = REACH): Set<string> {
  const { page } = tree;
  const marks = new Set<string>();
  const add = (kind: string, node: number): void => {
    for (const mark of marksOn(page, node)) marks.add(`${kind}:${mark}`);
  };
  const tops = run.flatMap((node) => pageNodes(tree, node));
  for (let at = page.parent[tops[0]], steps = 0; at > ROOT && steps < reach; at = page.parent[at], steps++)
    add('in', at);
  for (const top of tops) {
    const end = Math.min(page.end[top], top + MOST_NODES);
    for (let node = top; node < end; node = SILENT_TAGS.has(page.name[node]) ? page.end[node] : node + 1) {
      const words = page.name[node] === TEXT && page.data[node].trim();
      if (words === false) add(node === top ? 'is' : 'has', node);
      else if (words !== '' && words.length <= LONGEST_MARK) marks.add(`says:${plain(words)}`);
    }
  }
  return marks;
}

/** The last steps down to the element that holds a row. */
export function placeOfRun(analysis: PageAnalysis, [first]: Run): string {
  const { page, top } = analysis.tree;
  const steps: string[] = [];
  for (let at = page.parent[top[first]]; at > ROOT && steps.length < REACH; at = page.parent[at])
    steps.unshift(namedStepOf(analysis, at));
  return steps.join('>');
}

/** Those of a page's rows that are no records. */
export function excludedAmong(
  analysis: PageAnalysis,
  runs: readonly Run[],
  exclusions: readonly Exclusion[],
): Set<Run> {
  const places = new Set(exclusions.length > 0 ? runs.map((run) => placeOfRun(analysis, run)) : []);
  const marks = exclusions.flatMap(([place, mark]) => (places.has(place) ? mark : []));
  const isMarked = (run: Run): boolean => {
    const own = marksOf(analysis, run);
    for (const mark of identitiesOf(analysis, run, marks)) own.add(mark);
    return marks.some((mark) => own.has(mark));
  };
  return new Set(marks.length > 0 ? runs.filter(isMarked) : []);
}

export const exclusionsIn = (templates: readonly Template[] = []): Exclusion[] =>
  templates.flatMap(({ exclusions = [] }) => exclusions);

/** A reply to a row that is dropped answers nothing. Such a row becomes a note, unless its title would then head a group. */
function regionWithout(
  { tree: { page }, owner, similarity }: PageAnalysis,
  region: Region,
  dropped: ReadonlySet<number>,
): Region[] {
  const isDropped = ({ nodes }: PageRecord): boolean => dropped.has(nodes[0]);
  if (!region.records.some(isDropped) && !region.notes.some((note) => dropped.has(note))) return [region];
  const kept = region.records.filter((record) => !isDropped(record));
  if (kept.length === 0) return [];
  const places = new Map(kept.map((record, i) => [record, i]));
  const records = kept.map(({ nodes, replyTo = -1 }) => ({ nodes, replyTo: places.get(region.records[replyTo]) }));
  const root = kept
    .flatMap(({ nodes }) => nodes.map((node) => page.parent[node]))
    .reduce((a, b) => commonAncestor(page, a, b));
  const isRow = (note: number): boolean =>
    dropped.has(note) && similarity.overall(owner[note], owner[kept[0].nodes[0]]) >= ALIKE;
  const notes = [...region.notes, ...nodesOf(region.records.filter(isDropped))]
    .filter((note) => contains(page, root, note) && !isRow(note))
    .sort((a, b) => a - b);
  return [{ ...region, root, records, notes }];
}

/** The page without the rows of its main lists that the templates exclude. It is the same object where there are none. */
export function withoutExcluded<Found extends Omit<SegmentedPage, 'metadata'>>(
  segmented: Found,
  templates?: readonly Template[],
): Found {
  const exclusions = exclusionsIn(templates);
  if (exclusions.length === 0) return segmented;
  const { analysis } = segmented;
  const { tree, owner } = analysis;
  const runOf = ({ nodes }: PageRecord): Run => [...new Set(nodes.map((node) => owner[node]))];
  const main = segmented.regions.filter(({ role }) => role === 'main');
  const rows = main.flatMap(({ records, notes }) => [...records, ...notes.map((note) => ({ nodes: [note] }))]);
  const firsts = new Map(rows.map((row) => [runOf(row), row.nodes[0]]));
  const excluded = excludedAmong(analysis, [...firsts.keys()], exclusions);
  if (excluded.size === 0) return segmented;
  const dropped = new Set([...excluded].map((run) => firsts.get(run) as number));
  const regions = segmented.regions.flatMap((region) => regionWithout(analysis, region, dropped));
  const groupings = regions.map(({ root, records }) => ({ root: owner[root], runs: records.map(runOf) }));
  return { ...segmented, regions, labels: segmented.labels && labelsOf(tree, groupings) };
}
