// Reads the records of a region: each element's kind and marks, and how each kind behaves.
import { Keyword } from '../../analysis/keywords.ts';
import { type Name, NO_NAME } from '../../analysis/naming.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { NONE, type Page, TEXT } from '../../dom/page.ts';
import { hashText, mix } from '../../hashing.ts';

import { countChildren } from './census.ts';
import { Holds, judgeKinds, Kind, startsLine } from './kinds.ts';
import { MARKS_BY_TAG, Mark, marksOfText } from './marks.ts';
import { type Styling, stylingOf } from './styling.ts';

/** Siblings from `from` up to `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

const DIGIT = /\d/;
const LINE_THROUGH = /line-through/i;
/** In characters. A larger element only has buttons in it. */
const LARGEST_BUTTON = 80;

/** The arrays are by page node, and filled only inside the records that have been read. */
export class Template {
  readonly page: Page;
  readonly holds: Uint8Array;
  /** An element's marks with those of its ancestors in the record. */
  readonly marks: Int32Array;
  /** Only those from the nearest element with a class downwards. */
  readonly near: Int32Array;
  /** A cell's column in a table. */
  readonly column: Int32Array;
  private readonly analysis: PageAnalysis;
  private readonly kindIndex: Int32Array;
  private readonly kinds: Kind[] = [];
  private readonly stylings = new Map<Name | string, Styling>();
  private kindsByKey = new Map<number, number>();
  private rootIndex = NONE;

  constructor(analysis: PageAnalysis) {
    this.analysis = analysis;
    this.page = analysis.tree.page;
    const { size } = this.page;
    this.holds = new Uint8Array(size);
    this.marks = new Int32Array(size);
    this.near = new Int32Array(size);
    this.column = new Int32Array(size);
    this.kindIndex = new Int32Array(size);
  }

  /** The kind of a record as a whole, in the region that was read last. */
  get root(): Kind {
    return this.kinds[this.rootIndex];
  }

  kindOf(element: number): Kind {
    return this.kinds[this.kindIndex[element]];
  }

  /** Reads a region, and gives the stretches that make up each record. */
  read(records: readonly (readonly number[])[]): Stretch[][] {
    this.kindsByKey = new Map();
    this.rootIndex = this.kinds.push(new Kind(0, 0, 0, '', false, 0)) - 1;
    const all = records.map((nodes) => {
      const stretches = this.stretchesOf(nodes);
      this.root.count++;
      for (const stretch of stretches) this.readStretch(stretch, nodes);
      return stretches;
    });
    judgeKinds(this.kinds.slice(this.rootIndex));
    return all;
  }

  /** A record of one element is its children. One of several nodes takes in the blanks and breaks between them. */
  private stretchesOf(nodes: readonly number[]): Stretch[] {
    const { page } = this;
    if (nodes.length === 1 && page.name[nodes[0]] !== TEXT) return [{ from: nodes[0] + 1, to: page.end[nodes[0]] }];
    const found: { from: number; to: number }[] = [];
    for (const node of nodes) {
      const last = found.at(-1);
      let at = last && page.parent[last.from] === page.parent[node] ? last.to : page.size;
      while (at < node && this.analysis.tree.content[at] === 0) at = page.end[at];
      if (last && at === node) last.to = page.end[node];
      else found.push({ from: node, to: page.end[node] });
    }
    return found;
  }

  private readStretch({ from, to }: Stretch, [first]: readonly number[]): void {
    const { page, holds } = this;
    if (from === to) return;
    const top = page.parent[from];
    // A record's own classes describe the record (`product sale`), not its text.
    this.marks[top] = this.near[top] =
      top === first ? (MARKS_BY_TAG.get(page.name[top]) ?? 0) & (Mark.link | Mark.heading) : 0;
    this.findHoldings(from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT) {
        const parent = page.parent[node] === top ? this.root : this.kindOf(page.parent[node]);
        // In a record of several rows, the first is not like the others.
        this.describe(node, parent, node === first && page.name[node] === 'tr' ? 1 : this.column[node]);
      }
    }
    countChildren(this, this.root, from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT)
        countChildren(this, this.kindOf(node), node + 1, page.end[node]);
    }
  }

  private findHoldings(from: number, to: number): void {
    const { page, holds } = this;
    const { content } = this.analysis.tree;
    holds.fill(0, from, to);
    for (let node = to - 1; node >= from; node--) {
      const name = page.name[node];
      if (name === TEXT) {
        if (content[node] === 0) continue;
        holds[node] = DIGIT.test(page.data[node]) ? Holds.TEXT | Holds.DIGIT : Holds.TEXT;
      } else if (name === 'a') holds[node] |= Holds.LINK;
      else if (name === 'br' || (content[node] !== 0 && startsLine(name))) holds[node] |= Holds.BREAK;
      if (name.length === 2 && name[0] === 'h' && name !== 'hr') holds[node] |= Holds.HEADING;
      const parent = page.parent[node];
      if (parent >= from) holds[parent] |= holds[node] | (holds[node] & holds[parent] & Holds.TEXT ? Holds.PARTS : 0);
    }
  }

  /** Of a class or an id, or of the text of an attribute such as `itemprop`. */
  private stylingOf(name: Name | string): Styling {
    let styling = this.stylings.get(name);
    if (styling === undefined) {
      styling =
        typeof name === 'string'
          ? { marks: marksOfText(name), stem: hashText(name.replace(/\d+/g, '')) }
          : stylingOf(name);
      this.stylings.set(name, styling);
    }
    return styling;
  }

  private describe(node: number, parent: Kind, place: number): void {
    const { page } = this;
    const { className, id, keywords } = this.analysis.naming;
    const tag = page.name[node];
    let { stem, marks: own } = this.stylingOf(className[node]);
    own |= MARKS_BY_TAG.get(tag) ?? 0;
    if (id[node] !== NO_NAME) own |= this.stylingOf(id[node]).marks;
    if (keywords[node] & Keyword.undisplayed) own |= Mark.hidden;
    const attributes = page.attributes[node];
    for (let i = 0; i < attributes.length; i++) {
      const { name, value } = attributes[i];
      if (name === 'class' || name === 'href') continue;
      if (name === 'style') own |= LINE_THROUGH.test(value) ? Mark.struck : 0;
      else if (name === 'color') stem ||= hashText(value);
      else if (name === 'itemprop' || name === 'data-testid' || name === 'data-test') {
        own |= this.stylingOf(value).marks;
        stem ||= this.stylingOf(value).stem;
      } else if (name === 'rel' && value === 'author') own |= Mark.author;
      else if (name === 'rel' && value.includes('tag')) own |= Mark.list | Mark.minor;
    }
    if (own & Mark.button && this.lengthOf(node) > LARGEST_BUTTON) own &= ~Mark.button;
    // `<p itemprop=author><span itemprop=name>`
    if (own & Mark.name && this.near[page.parent[node]] & Mark.author) own |= Mark.author;
    // An icon written as `<i class="icon"/>` is never closed, and the parser wraps all that follows in copies of it.
    if (tag === 'i' && stem !== 0) own &= ~(Mark.hidden | Mark.button | Mark.quote);
    this.marks[node] = this.marks[page.parent[node]] | own;
    this.near[node] = stem === 0 ? this.near[page.parent[node]] | own : own;
    const step = hashText(tag) + place;
    const path = mix(parent.path, step);
    const name = stem === 0 ? mix(parent.name, step) : stem;
    const key = mix(path, name);
    let index = this.kindsByKey.get(key);
    if (index === undefined) {
      index = this.kinds.push(new Kind(key, path, name, tag, stem !== 0, own, parent)) - 1;
      this.kindsByKey.set(key, index);
    }
    this.kindIndex[node] = index;
    this.kinds[index].count++;
  }

  /** The characters under an element that are not blank. */
  lengthOf(element: number): number {
    return textLengthOf(this.analysis, this.analysis.owner[element]);
  }
}
