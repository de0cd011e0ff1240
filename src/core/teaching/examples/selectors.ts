// Records by CSS selector. cheerio gets a copy of our tree and never the page's source: so its matches are our nodes,
// and its own parser, which is quadratic on hostile pages, does not run.
import { type CheerioAPI, load } from 'cheerio/slim';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { COMMENT, type Page, ROOT, TEXT } from '../../dom/page.ts';
import type { Marking } from '../gold-labels.ts';
import { badExample, quote } from './check.ts';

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
export function markingFromSelectors({ tree }: PageAnalysis, selectors: readonly string[]): Marking['regions'] {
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
