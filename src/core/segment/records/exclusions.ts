// Rows that a user dropped from an example, such as sponsored results, stay away from the site's other pages. They
// look like records to every general feature, so they are known by a mark that no kept record had.
import { pageNodes } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { type Page, ROOT, TEXT } from '../../dom/page.ts';
import { SILENT_TAGS } from '../../dom/tags.ts';
import type { Run } from './records.ts';

/** On a page that has records in this place, those with this mark are none. Model files store both. */
export type Exclusion = readonly [place: string, mark: string];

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

/** What a row `is`, what it stands `in`, what it `has` inside, and the short texts that it `says`. */
export function marksOf({ tree }: PageAnalysis, run: Run): Set<string> {
  const { page } = tree;
  const marks = new Set<string>();
  const add = (kind: string, node: number): void => {
    for (const mark of marksOn(page, node)) marks.add(`${kind}:${mark}`);
  };
  const tops = run.flatMap((node) => pageNodes(tree, node));
  for (let at = page.parent[tops[0]], steps = 0; at > ROOT && steps < REACH; at = page.parent[at], steps++)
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
export function placeOfRun({ tree: { page, top }, naming }: PageAnalysis, [first]: Run): string {
  const steps: string[] = [];
  for (let at = page.parent[top[first]]; at > ROOT && steps.length < REACH; at = page.parent[at]) {
    const [className, id] = [naming.className[at].stem, naming.id[at].stem];
    steps.unshift(page.name[at] + (className ? `.${className}` : id && `#${id}`));
  }
  return steps.join('>');
}

/** Those of a page's rows that are no records. */
export function excludedAmong(
  analysis: PageAnalysis,
  runs: readonly Run[],
  exclusions: readonly Exclusion[] = [],
): Set<Run> {
  const places = new Set(exclusions.length > 0 ? runs.map((run) => placeOfRun(analysis, run)) : []);
  const marks = exclusions.flatMap(([place, mark]) => (places.has(place) ? mark : []));
  const isMarked = (own: ReadonlySet<string>): boolean => marks.some((mark) => own.has(mark));
  return new Set(marks.length > 0 ? runs.filter((run) => isMarked(marksOf(analysis, run))) : []);
}
