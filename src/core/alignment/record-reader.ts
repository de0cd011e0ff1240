// Reads the records of a region: each element's template node and keywords, and how each template node behaves.
import { Keyword } from '../analysis/keywords.ts';
import { isTestHook, type Name, NO_NAME } from '../analysis/naming.ts';
import { type PageAnalysis, textLengthOf } from '../analysis/page-analysis.ts';
import { NONE, type Page, TEXT } from '../dom/page.ts';
import { hashText, mix } from '../hashing.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { FIELD_VOCABULARY, FieldKeyword, keywordsOf, keywordsOfWords } from '../table/keywords.ts';
import type { Span } from '../table/table.ts';
import { hasWords } from '../text/shape.ts';
import { classifyNodes, DomTemplateNode, Holds, startsLine, Touch } from './template-nodes.ts';

/** What a class says about an element: its keywords, and the part of it that tells one template node from another. */
interface ClassFeatures {
  readonly keywords: number;
  /** The elements of one template node share it. 0 without a class. */
  readonly stem: number;
}

/** `d-flex` and `mt-2` start the classes of quite different elements. */
const LAYOUT = /^(?:[a-z]{1,2}-|(?:flex|grid|col|row|block|inline|relative|absolute|font|hidden)(?:-|$))/;
/** `roweventitle` and `rowoddtitle` are one class. */
const STATES = /odd|even|first|last|active|selected|alt/g;

/** `meta date` and `meta author` are two classes. */
const FIELDS = FieldKeyword.title | FieldKeyword.price | FieldKeyword.date | FieldKeyword.author | FieldKeyword.stock;

function classFeaturesOf(name: Name, lexicon: Lexicon): ClassFeatures {
  const { stem, words } = name;
  const telling = (LAYOUT.test(stem) ? stem + words.slice(0, 4).join('') : stem).replace(STATES, '');
  const keywords = keywordsOfWords(words, lexicon);
  return { keywords, stem: stem === '' ? 0 : hashText(telling) ^ (keywords & FIELDS) };
}

/** The same for the value of an attribute such as `itemprop="datePublished"` or `data-testid="card-title"`. */
function attributeFeaturesOf(value: string, lexicon: Lexicon): ClassFeatures {
  return { keywords: keywordsOf(value, lexicon), stem: hashText(value.replace(/\d+/g, '')) };
}

const DIGIT = /\d/;
const LINE_THROUGH = /line-through/i;
/** In characters. A larger element only has buttons in it. */
const LARGEST_BUTTON = 80;

/** The arrays are by page node, and filled only inside the records that have been read. */
export class RecordReader {
  readonly page: Page;
  readonly holds: Uint8Array;
  /** An element's `FieldKeyword`s with those of its ancestors in the record. */
  readonly keywords: Int32Array;
  /** Only those from the nearest element with a class downwards. */
  readonly nearKeywords: Int32Array;
  /** The `Grid`'s column of a `td` or the like. */
  readonly column: Int32Array;
  /** 1 for the element that a record's spans stand in. */
  readonly tops: Uint8Array;
  readonly analysis: PageAnalysis;
  private readonly nodeIndex: Int32Array;
  private readonly nodes: DomTemplateNode[] = [];
  private readonly classFeatures = new Map<Name | string, ClassFeatures>();
  private nodesByKey = new Map<number, number>();
  private rootIndex = NONE;

  constructor(analysis: PageAnalysis) {
    this.analysis = analysis;
    this.page = analysis.tree.page;
    const { size } = this.page;
    this.holds = new Uint8Array(size);
    this.tops = new Uint8Array(size);
    this.keywords = new Int32Array(size);
    this.nearKeywords = new Int32Array(size);
    this.column = new Int32Array(size);
    this.nodeIndex = new Int32Array(size);
  }

  /** The template node of a record as a whole, in the region that was read last. */
  get root(): DomTemplateNode {
    return this.nodes[this.rootIndex];
  }

  nodeOf(element: number): DomTemplateNode {
    return this.nodes[this.nodeIndex[element]];
  }

  /** Reads a region, and gives the spans of siblings that make up each record. */
  read(records: readonly (readonly number[])[]): Span[][] {
    this.nodesByKey = new Map();
    this.rootIndex = this.nodes.push(new DomTemplateNode(0, 0, 0, '', false, 0)) - 1;
    const all = records.map((nodes) => {
      const spans = this.spansOf(nodes);
      this.root.count++;
      for (const span of spans) this.readSpan(span, nodes);
      return spans;
    });
    classifyNodes(this.nodes.slice(this.rootIndex));
    return all;
  }

  /** A record of one element is its children. One of several nodes takes in the blanks and breaks between them. */
  private spansOf(nodes: readonly number[]): Span[] {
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

  private readSpan({ from, to }: Span, [first]: readonly number[]): void {
    const { page, holds } = this;
    if (from === to) return;
    const top = page.parent[from];
    this.tops[top] = 1;
    // A record's own classes describe the record (`product sale`), not its text.
    this.keywords[top] = this.nearKeywords[top] =
      top === first ? FIELD_VOCABULARY.ofTag(page.name[top]) & (FieldKeyword.link | FieldKeyword.heading) : 0;
    this.findHoldings(from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT) {
        const parent = page.parent[node] === top ? this.root : this.nodeOf(page.parent[node]);
        // In a record of several rows, the first is not like the others.
        this.describe(node, parent, node === first && page.name[node] === 'tr' ? 1 : this.column[node]);
      }
    }
    countChildren(this, this.root, from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT)
        countChildren(this, this.nodeOf(node), node + 1, page.end[node]);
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
  classFeaturesOf(name: Name | string): ClassFeatures {
    let features = this.classFeatures.get(name);
    if (features === undefined) {
      const { lexicon } = this.analysis;
      features = typeof name === 'string' ? attributeFeaturesOf(name, lexicon) : classFeaturesOf(name, lexicon);
      this.classFeatures.set(name, features);
    }
    return features;
  }

  private describe(node: number, parent: DomTemplateNode, place: number): void {
    const { page } = this;
    const { className, id, keywords } = this.analysis.naming;
    const tag = page.name[node];
    let { stem, keywords: own } = this.classFeaturesOf(className[node]);
    own |= FIELD_VOCABULARY.ofTag(tag);
    if (id[node] !== NO_NAME) own |= this.classFeaturesOf(id[node]).keywords;
    if (keywords[node] & Keyword.undisplayed) own |= FieldKeyword.hidden;
    const attributes = page.attributes[node];
    for (let i = 0; i < attributes.length; i++) {
      const { name, value } = attributes[i];
      if (name === 'class' || name === 'href') continue;
      if (name === 'style') own |= LINE_THROUGH.test(value) ? FieldKeyword.struck | FieldKeyword.deleted : 0;
      else if (name === 'color') stem ||= hashText(value);
      else if (name === 'itemprop' || isTestHook(name)) {
        own |= this.classFeaturesOf(value).keywords;
        stem ||= this.classFeaturesOf(value).stem;
      } else if (name === 'rel' && value === 'author') own |= FieldKeyword.author;
      else if (name === 'rel' && value.includes('tag')) own |= FieldKeyword.list | FieldKeyword.minor;
    }
    if (own & FieldKeyword.button && this.lengthOf(node) > LARGEST_BUTTON) own &= ~FieldKeyword.button;
    // `<p itemprop=author><span itemprop=name>`
    if (own & FieldKeyword.name && this.nearKeywords[page.parent[node]] & FieldKeyword.author)
      own |= FieldKeyword.author;
    // An icon written as `<i class="icon"/>` is never closed, and the parser wraps all that follows in copies of it.
    if (tag === 'i' && stem !== 0) own &= ~(FieldKeyword.hidden | FieldKeyword.button | FieldKeyword.quote);
    this.keywords[node] = this.keywords[page.parent[node]] | own;
    this.nearKeywords[node] = stem === 0 ? this.nearKeywords[page.parent[node]] | own : own;
    const step = hashText(tag) + place;
    const path = mix(parent.path, step);
    const name = stem === 0 ? mix(parent.name, step) : stem;
    const key = mix(path, name);
    let index = this.nodesByKey.get(key);
    if (index === undefined) {
      index = this.nodes.push(new DomTemplateNode(key, path, name, tag, stem !== 0, own, parent)) - 1;
      this.nodesByKey.set(key, index);
    }
    this.nodeIndex[node] = index;
    this.nodes[index].count++;
  }

  /** The characters under an element that are not blank. */
  lengthOf(element: number): number {
    return textLengthOf(this.analysis, this.analysis.owner[element]);
  }
}

// Counts how the children of each element stand to each other and to the text round them, for template-nodes.ts to
// draw the conclusions.

/** A line shorter than this was not broken for lack of room. */
const SHORTEST_WRAPPED_LINE = 40;
const MID_SENTENCE = /^\s*[a-zß-ÿа-я]+(?:[\s,]|$)/;
const WORD_GOES_ON = /^\p{L}\p{Ll}$/u;
const STARTS_WITH_LABEL = /^\s*[^\s\d][^:：\d]{0,23}[:：](?:\s|$)/;

/** The first text at or under a node that holds some. */
function firstTextOf({ page, holds }: RecordReader, node: number): string {
  let text = node;
  while (page.name[text] !== TEXT || holds[text] === 0) text++;
  return page.data[text];
}

/** Whether the sentence of a long line goes on after the `br`, in this node. */
export const carriesOn = (reader: RecordReader, lineLength: number, node: number): boolean =>
  lineLength >= SHORTEST_WRAPPED_LINE && MID_SENTENCE.test(firstTextOf(reader, node).slice(0, 40));

/** The next sibling that holds text or a break, or `to`. */
export function nextShown({ page, holds }: RecordReader, node: number, to: number): number {
  let next = page.end[node];
  while (next < to && (holds[next] & (Holds.TEXT | Holds.BREAK)) === 0) next = page.end[next];
  return next;
}

function wordsLength({ page }: RecordReader, node: number): number {
  return page.name[node] === TEXT && hasWords(page.data[node]) ? page.data[node].trim().length : 0;
}

/** `before` and `after` are the lengths of the bare text that the element touches. */
function countTouch(reader: RecordReader, node: number, before: number, after: number): void {
  const templateNode = reader.nodeOf(node);
  const touch = (before > 0 ? Touch.BEFORE : 0) | (after > 0 ? Touch.AFTER : 0);
  templateNode.touches[touch]++;
  if (touch === 0) return;
  templateNode.pattern = mix(templateNode.pattern, touch);
  templateNode.around += before + after;
  const words = firstTextOf(reader, node).slice(0, 4).toLowerCase();
  templateNode.firstWords ??= words;
  if (words.length === 1 && WORD_GOES_ON.test(words + reader.page.data[reader.page.end[node]]?.[0]))
    templateNode.initials++;
  if (words === templateNode.firstWords && (reader.holds[node] & Holds.DIGIT) === 0) templateNode.sameWords++;
}

function countFollower(reader: RecordReader, node: number, previous: number): void {
  const { page, holds } = reader;
  const templateNode = reader.nodeOf(node);
  const growth = (page.end[node] - node) / (page.end[previous] - previous);
  templateNode.followers++;
  if (growth > 0.7 && growth < 1.4) templateNode.likeFollowers++;
  if ((holds[node] ^ holds[previous]) & (Holds.LINK | Holds.DIGIT)) templateNode.oddFollowers++;
  if (holds[node] & Holds.LINK) templateNode.linkedFollowers++;
  if (holds[node] & Holds.DIGIT) templateNode.numericFollowers++;
  if (holds[node] & Holds.PARTS) templateNode.compoundFollowers++;
  if (STARTS_WITH_LABEL.test(firstTextOf(reader, node).slice(0, 64))) templateNode.labelledFollowers++;
}

function closeParent(templateNode: DomTemplateNode): void {
  templateNode.parents++;
  templateNode.fewest = Math.min(templateNode.fewest, templateNode.here);
  templateNode.most = Math.max(templateNode.most, templateNode.here);
  if (templateNode.pattern !== 0)
    templateNode.patterns.set(templateNode.pattern, (templateNode.patterns.get(templateNode.pattern) ?? 0) + 1);
  templateNode.here = templateNode.pattern = 0;
}

function countChildren(reader: RecordReader, parent: DomTemplateNode, from: number, to: number): void {
  const { page, holds } = reader;
  const seen: DomTemplateNode[] = [];
  let lines = 0;
  let onLine = false;
  let lineLength = 0;
  let before = 0;
  // The last element, unless words have come since.
  let previous: number | undefined;
  for (let node = from; node < to; node = page.end[node]) {
    const breaks = (holds[node] & Holds.BREAK) !== 0;
    if (breaks) {
      onLine = false;
      before = 0;
    }
    if ((holds[node] & Holds.TEXT) === 0) continue;
    const isFirst = lines === 0;
    if (!onLine) {
      lines++;
      if (!isFirst) parent.laterLines++;
      if (!breaks && carriesOn(reader, lineLength, node)) parent.wrappedLines++;
      lineLength = 0;
    }
    onLine = !breaks;
    if (page.name[node] === TEXT) {
      before = wordsLength(reader, node);
      parent.prose += before;
      lineLength += before;
      if (before > 3) previous = undefined;
      continue;
    }
    const templateNode = reader.nodeOf(node);
    const next = breaks ? to : nextShown(reader, node, to);
    if (templateNode.here++ === 0) seen.push(templateNode);
    if (holds[node] & Holds.LINK) templateNode.linked++;
    if (holds[node] & Holds.HEADING) templateNode.headed++;
    if (isFirst && holds[node] & Holds.LINK && next < to && page.name[next] === 'br') parent.ledByLink++;
    if (templateNode.isProse) {
      const length = reader.lengthOf(node);
      templateNode.length += length;
      parent.prose += length;
    }
    if (previous !== undefined && reader.nodeOf(previous) === templateNode) countFollower(reader, node, previous);
    countTouch(reader, node, before, next < to ? wordsLength(reader, next) : 0);
    previous = node;
    before = 0;
  }
  if (lines > 1) parent.severalLines++;
  parent.fewestLines = Math.min(parent.fewestLines, lines);
  parent.mostLines = Math.max(parent.mostLines, lines);
  for (const templateNode of seen) closeParent(templateNode);
}
