// A page about one thing, measured once: how much text stands before each node, what its markup calls it, and its lines.

import { Keyword } from '../../analysis/keywords.ts';
import { namesOf } from '../../analysis/naming.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, NONE, type Page, ROOT, TEXT } from '../../dom/page.ts';
import { BLOCK_TAGS } from '../../dom/tags.ts';
import { visibleText } from '../../dom/text.ts';
import { Vocabulary } from '../../lexicon/vocabulary.ts';
import { codeOf } from '../../sources/dom/dom-table.ts';
import type { DomMetadata } from '../../sources/dom/metadata.ts';
import type { Span } from '../../table/table.ts';
import { tidy } from '../../text/words.ts';

/** What an element is to the thing, beside what `Keyword` says that it is to the page. */
const PART_VOCABULARY = new Vocabulary(
  {
    discussion: ['readerPost.classes'],
    sharing: ['sharing.classes'],
    caption: ['figureCaption.classes'],
    appeal: ['appeal.classes'],
    further: ['suggestion.classes', 'furtherReading.classes'],
    contents: ['contents.classes'],
    byline: ['byline.classes'],
    text: ['articleText.classes'],
    description: ['description.classes'],
    specifications: ['specifications.classes'],
    purchase: ['purchase.classes'],
    button: ['button.classes'],
    offscreen: ['offscreen.classes'],
    struck: ['struck.classes'],
    // The rest come from tags and attributes alone.
    articleBody: [],
    link: [],
    h1: [],
    heading: [],
    listItem: [],
    cell: [],
    quote: [],
    emphasis: [],
    bold: [],
  },
  {
    caption: 'figure figcaption',
    button: 'button',
    struck: 's del strike',
    link: 'a',
    h1: 'h1',
    heading: 'h1 h2 h3 h4 h5 h6',
    listItem: 'li dd dt',
    cell: 'tr',
    quote: 'blockquote pre',
    emphasis: 'em i small',
    bold: 'b strong',
  },
);
export const Part = PART_VOCABULARY.bits;

/** A paragraph, or another run of siblings that no block interrupts. */
export interface Block extends Span {
  readonly parent: number;
  readonly text: string;
}

/** In characters. A shorter block is a heading or a label rather than prose. */
const SHORTEST_PROSE = 60;
/** What tags say holds however large their element is. */
const LANDMARKS = Keyword.landmark | Keyword.article;
const NO_PROSE = Keyword.nav | Keyword.footer | Keyword.aside | Keyword.popup | Keyword.foot | Keyword.menu;

export class Outline {
  readonly page: Page;
  readonly analysis: PageAnalysis;
  readonly metadata: DomMetadata;
  readonly blocks: Block[] = [];
  /** By node: the characters before it, those of them that are in links, and those that are prose. */
  readonly text: Int32Array;
  readonly linked: Int32Array;
  readonly prose: Int32Array;
  /** By node: its own `Part`s. */
  readonly ownParts: Int32Array;
  /** By node: the `Keyword`s and `Part`s of all that it stands in, but for wrappers of most of the page. */
  readonly keywords: Int32Array;
  readonly parts: Int32Array;

  constructor(analysis: PageAnalysis, metadata: DomMetadata) {
    const { page, content } = analysis.tree;
    const { className, id, keywords } = analysis.naming;
    const zeros = (): Int32Array => new Int32Array(page.size + 1);
    this.page = page;
    this.analysis = analysis;
    this.metadata = metadata;
    [this.text, this.linked, this.prose] = [zeros(), zeros(), zeros()];
    [this.ownParts, this.keywords, this.parts] = [zeros(), zeros(), zeros()];
    for (let node = ROOT, linkEnd = 0; node < page.size; node++) {
      if (page.name[node] === 'a') linkEnd = Math.max(linkEnd, page.end[node]);
      const length = content[node] && page.name[node] === TEXT ? tidy(page.data[node]).length : 0;
      this.text[node + 1] = this.text[node] + length;
      this.linked[node + 1] = this.linked[node] + (node < linkEnd ? length : 0);
    }
    const known = new Map<readonly string[], number>();
    const partsOf = ({ words }: (typeof id)[number]): number => {
      if (!known.has(words)) known.set(words, PART_VOCABULARY.ofWords(words, metadata.lexicon));
      return known.get(words) as number;
    };
    for (let node = ROOT + 1; node < page.size; node++) {
      if (!content[node]) continue;
      this.ownParts[node] =
        PART_VOCABULARY.ofTag(page.name[node]) |
        partsOf(className[node]) |
        partsOf(id[node]) |
        (attribute(page, node, 'style')?.includes('line-through') ? Part.struck : 0) |
        (attribute(page, node, 'itemprop')?.includes('articleBody') ? Part.articleBody : 0);
      const isWrapper = this.sum(this.text, node) > Math.max(this.text[page.size] * 0.4, 200);
      this.keywords[node] = this.keywords[page.parent[node]] | (keywords[node] & (isWrapper ? LANDMARKS : ~0));
      this.parts[node] = this.parts[page.parent[node]] | (this.ownParts[node] & (isWrapper ? Part.articleBody : ~0));
    }
    this.readBlocks();
    for (const { from, to, parent } of this.blocks) {
      const own = this.text[to] - this.text[from] - (this.linked[to] - this.linked[from]);
      const isAside = this.keywords[parent] & NO_PROSE || this.parts[parent] & Part.discussion;
      if (own >= SHORTEST_PROSE && !isAside) this.prose[from + 1] = own;
    }
    for (let node = ROOT; node < page.size; node++) this.prose[node + 1] += this.prose[node];
  }

  /** What a node holds of one of the running counts. */
  sum(running: Int32Array, node: number): number {
    return running[this.page.end[node]] - running[node];
  }

  /** Its classes, its id and the like. */
  namesOf(node: number): string {
    return node > ROOT + 1 && this.page.name[node] !== 'body' ? namesOf(this.page, node, false) : '';
  }

  private readBlocks(): void {
    const { page, content } = this.analysis.tree;
    const isBlock = new Uint8Array(page.size);
    for (let node = page.size - 1; node > ROOT; node--)
      if (isBlock[node] || (content[node] && BLOCK_TAGS.has(page.name[node])))
        isBlock[node] = isBlock[page.parent[node]] = 1;
    let run: number[] = [];
    const add = (nodes: readonly number[], parent: number, text: string): void => {
      if (text !== '') this.blocks.push({ from: nodes[0], to: page.end[nodes[nodes.length - 1]], parent, text });
    };
    const close = (): void => {
      if (run.length > 0) add(run, page.parent[run[0]], visibleText(page, run));
      run = [];
    };
    for (let node = ROOT + 1; node < page.size; ) {
      if (isBlock[node] || page.parent[node] !== (run.length > 0 ? page.parent[run[0]] : NONE)) close();
      if (isBlock[node] && page.name[node] !== 'pre') {
        node++;
        continue;
      }
      if (isBlock[node]) add([node], node, codeOf(page, node));
      else if (run.length > 0 || content[node]) run.push(node);
      node = page.end[node];
    }
    close();
  }
}
