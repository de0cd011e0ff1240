// Reads the records of a region: each element's kind and marks, and how each kind behaves.
import { Cue } from '../../outline/cues.ts';
import { hashText, mix } from '../../outline/hashing.ts';
import { type Name, NO_NAME } from '../../outline/naming.ts';
import type { Survey } from '../../outline/survey.ts';
import { NONE, type Page, TEXT } from '../../page/page.ts';

import { hasWords } from '../text/shape.ts';
import { judgeKinds, Kind, startsLine, Touch } from './kinds.ts';
import { MARKS_BY_TAG, Mark, marksOfName, marksOfText } from './marks.ts';

/** Siblings from `from` up to `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** What is at or under a node, as bits. */
export const Holds = { TEXT: 1, BREAK: 2, LINK: 4, DIGIT: 8, PARTS: 16, HEADING: 32 } as const;

const DIGIT = /\d/;
const LINE_THROUGH = /line-through/i;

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
  private readonly survey: Survey;
  private readonly kindIndex: Int32Array;
  private readonly kinds: Kind[] = [];
  private readonly marksByName = new Map<Name | string, number>();
  private kindsByKey = new Map<number, number>();
  private rootIndex = NONE;

  constructor(survey: Survey) {
    this.survey = survey;
    this.page = survey.outline.page;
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
      for (const stretch of stretches) this.readStretch(stretch, nodes.length === 1 && stretch.from > nodes[0]);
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
      while (at < node && this.survey.outline.content[at] === 0) at = page.end[at];
      if (last && at === node) last.to = page.end[node];
      else found.push({ from: node, to: page.end[node] });
    }
    return found;
  }

  private readStretch({ from, to }: Stretch, isWhole: boolean): void {
    const { page, holds } = this;
    if (from === to) return;
    const top = page.parent[from];
    // A record's own classes describe the record (`product sale`), not its text.
    this.marks[top] = this.near[top] = isWhole
      ? (MARKS_BY_TAG.get(page.name[top]) ?? 0) & (Mark.link | Mark.heading)
      : 0;
    this.findHoldings(from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT) {
        this.describe(node, page.parent[node] === top ? this.root : this.kindOf(page.parent[node]));
      }
    }
    this.countChildren(this.root, from, to);
    for (let node = from; node < to; node = holds[node] & Holds.TEXT ? node + 1 : page.end[node]) {
      if (holds[node] & Holds.TEXT && page.name[node] !== TEXT)
        this.countChildren(this.kindOf(node), node + 1, page.end[node]);
    }
  }

  private findHoldings(from: number, to: number): void {
    const { page, holds } = this;
    const { content } = this.survey.outline;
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

  private marksOf(name: Name | string): number {
    let marks = this.marksByName.get(name);
    if (marks === undefined) {
      marks = typeof name === 'string' ? marksOfText(name) : marksOfName(name);
      this.marksByName.set(name, marks);
    }
    return marks;
  }

  private describe(node: number, parent: Kind): void {
    const { page } = this;
    const { className, id, cues } = this.survey.naming;
    const tag = page.name[node];
    let stem = className[node].stemHash;
    let own = MARKS_BY_TAG.get(tag) ?? 0;
    if (className[node] !== NO_NAME) own |= this.marksOf(className[node]);
    if (id[node] !== NO_NAME) own |= marksOfName(id[node]);
    if (cues[node] & Cue.undisplayed) own |= Mark.hidden;
    for (const { name, value } of page.attributes[node]) {
      if (name === 'style') own |= LINE_THROUGH.test(value) ? Mark.struck : 0;
      else if (name === 'color') stem ||= hashText(value);
      else if (name === 'itemprop' || name === 'data-testid' || name === 'data-test') {
        own |= this.marksOf(value);
        stem ||= hashText(value.replace(/\d+/g, ''));
      } else if (name === 'rel' && value === 'author') own |= Mark.author;
      else if (name === 'rel' && value.includes('tag')) own |= Mark.list | Mark.minor;
    }
    this.marks[node] = this.marks[page.parent[node]] | own;
    this.near[node] = stem === 0 ? this.near[page.parent[node]] | own : own;
    const step = hashText(tag) + this.column[node];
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

  /** The length of the bare text that follows an inline element on its line. */
  private textAfter(node: number, to: number): number {
    const { page, holds } = this;
    let next = page.end[node];
    while (next < to && (holds[next] & (Holds.TEXT | Holds.BREAK)) === 0) next = page.end[next];
    return next < to && page.name[next] === TEXT && hasWords(page.data[next]) ? page.data[next].trim().length : 0;
  }

  private countChildren(parent: Kind, from: number, to: number): void {
    const { page, holds } = this;
    const seen: Kind[] = [];
    let lines = 0;
    let onLine = false;
    let before = 0;
    let previous: Kind | undefined;
    let previousSize = 0;
    for (let node = from; node < to; node = page.end[node]) {
      const breaks = (holds[node] & Holds.BREAK) !== 0;
      if (breaks) {
        onLine = false;
        before = 0;
      }
      if ((holds[node] & Holds.TEXT) === 0) continue;
      if (!onLine) lines++;
      onLine = !breaks;
      if (page.name[node] === TEXT) {
        before = hasWords(page.data[node]) ? page.data[node].trim().length : 0;
        parent.prose += before;
        if (before > 3) previous = undefined;
        continue;
      }
      const kind = this.kindOf(node);
      if (kind.here++ === 0) seen.push(kind);
      if (holds[node] & Holds.LINK) kind.linked++;
      if (holds[node] & Holds.HEADING) kind.headed++;
      if (kind.isProse) {
        const length = this.lengthOf(node);
        kind.length += length;
        parent.prose += length;
      }
      const size = page.end[node] - node;
      if (kind === previous) countFollower(kind, holds[node], size / previousSize);
      previousSize = size;
      this.countTouch(kind, node, before, breaks ? 0 : this.textAfter(node, to));
      previous = kind;
      before = 0;
    }
    parent.fewestLines = Math.min(parent.fewestLines, lines);
    parent.mostLines = Math.max(parent.mostLines, lines);
    for (const kind of seen) closeParent(kind);
  }

  private lengthOf(element: number): number {
    const { owner, outline, tally } = this.survey;
    return tally.running.mass[outline.end[owner[element]]] - tally.running.mass[owner[element]];
  }

  private countTouch(kind: Kind, node: number, before: number, after: number): void {
    const touch = (before > 0 ? Touch.BEFORE : 0) | (after > 0 ? Touch.AFTER : 0);
    kind.touches[touch]++;
    if (touch === 0) return;
    kind.pattern = mix(kind.pattern, touch);
    kind.around += before + after;
    let text = node;
    while (this.page.name[text] !== TEXT || this.holds[text] === 0) text++;
    const words = this.page.data[text].slice(0, 4).toLowerCase();
    kind.firstWords ??= words;
    if (words === kind.firstWords && (this.holds[node] & Holds.DIGIT) === 0) kind.sameWords++;
  }
}

function countFollower(kind: Kind, holds: number, growth: number): void {
  kind.followers++;
  if (growth > 0.7 && growth < 1.4) kind.likeFollowers++;
  if (holds & Holds.LINK) kind.linkedFollowers++;
  if (holds & Holds.DIGIT) kind.numericFollowers++;
  if (holds & Holds.PARTS) kind.compoundFollowers++;
}

function closeParent(kind: Kind): void {
  kind.parents++;
  kind.fewest = Math.min(kind.fewest, kind.here);
  kind.most = Math.max(kind.most, kind.here);
  if (kind.pattern !== 0) kind.patterns.set(kind.pattern, (kind.patterns.get(kind.pattern) ?? 0) + 1);
  kind.here = kind.pattern = 0;
}
