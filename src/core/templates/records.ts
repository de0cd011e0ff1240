// Where a list's records stand and what they are made of, which finds them again on the list's other pages.

import type { PageAnalysis } from '../analysis/page-analysis.ts';
import { countsOf, groupBy } from '../collections.ts';
import { commonAncestor, contains, isElement, ROOT } from '../dom/page.ts';
import { visibleText } from '../dom/text.ts';
import { hashText, mix } from '../hashing.ts';
import { nodesOf, type PageRecord, type Region } from '../segment/region.ts';
import type { RecordShape } from './template.ts';

/** Of each node of a record, only the start is compared. */
const MOST_NODES = 300;
/** A record holds more than this share of its list's parts. The second is for a last page whose records are all sold out. */
const [USUAL_SHARE, SPARSE_SHARE] = [0.5, 0.25];

/** A main list of just these records. All else that stands under their common ancestor is its notes. */
export function regionAround({ tree: { page, content } }: PageAnalysis, records: readonly PageRecord[]): Region {
  const nodes = nodesOf(records).sort((a, b) => a - b);
  const root = commonAncestor(page, page.parent[nodes[0]], nodes[nodes.length - 1]);
  const notes: number[] = [];
  for (let node = root + 1, next = 0; node < page.end[root]; ) {
    if (node === nodes[next]) next++;
    else if (next < nodes.length && contains(page, node, nodes[next])) {
      node++;
      continue;
    } else if (content[node] !== 0) notes.push(node);
    node = page.end[node];
    while (nodes[next] < node) next++;
  }
  return { root, role: 'main', layout: 'flat', confidence: 1, records, notes };
}

/** Compares one page's nodes with shapes. */
export class ShapeMatcher {
  private readonly analysis: PageAnalysis;
  private readonly names: Int32Array;
  private readonly paths: Int32Array;

  constructor(analysis: PageAnalysis) {
    const { naming, tree } = analysis;
    const { page, content } = tree;
    this.analysis = analysis;
    this.names = new Int32Array(page.size);
    this.paths = new Int32Array(page.size);
    for (let node = ROOT + 1; node < page.size; node++) {
      if (content[node] === 0) continue;
      const [tag, parent] = [hashText(page.name[node]), page.parent[node]];
      this.names[node] = mix(tag, naming.className[node].stemHash);
      this.paths[node] = mix(mix(this.paths[parent], this.names[parent]), mix(naming.id[parent].stemHash, tag));
    }
  }

  /** One shape for each set of regions whose records have the same name. */
  group(regions: readonly Region[]): Region[][] {
    return [...groupBy(regions, ({ records }) => this.names[records[records.length >> 1].nodes[0]]).values()];
  }

  /** Those of the nodes that hold content, in a subtree. */
  private pathsIn(top: number): Set<number> {
    return new Set(this.paths.subarray(top, this.analysis.tree.page.end[top]));
  }

  shapeOf(regions: readonly Region[]): RecordShape {
    const records = regions.flatMap((region) => region.records);
    const starts = new Set(records.map(({ nodes }) => nodes[0]));
    const names = new Set([...starts].map((node) => this.names[node]));
    const shape: RecordShape = {
      layout: regions[0].layout,
      confidence: regions[0].confidence,
      names,
      paths: new Set([...starts].map((node) => this.paths[node])),
      parts: this.usualParts(records),
      firstParts: this.usualParts([...starts].map((node) => ({ nodes: [node] }))),
      count: records.length,
      width: records.reduce((most, { nodes }) => Math.max(most, nodes.length), 1),
      hasOwnStart: records.every(({ nodes }) => nodes.slice(1).every((node) => !names.has(this.names[node]))),
      rivals: new Set(),
      pagePaths: this.pathsIn(ROOT),
    };
    const rivals = [...this.candidates(shape, true), ...this.candidates(shape, false)]
      .filter(({ nodes }) => !starts.has(nodes[0]))
      .map((rival) => (shape.paths.has(this.paths[rival.nodes[0]]) ? this.textOf(rival) : this.paths[rival.nodes[0]]));
    const whole = { ...shape, rivals: new Set(rivals) };
    const found = this.candidates(whole, true);
    const isExact =
      regions.length === 1 &&
      !['threaded', 'intertwined'].includes(shape.layout) &&
      found.map(({ nodes }) => nodes).join(' ') === records.map(({ nodes }) => nodes).join(' ');
    if (!isExact) return whole;
    return {
      ...whole,
      notes: new Set(regionAround(this.analysis, records).notes.map((note) => this.noteOf(note, shape))),
    };
  }

  /**
   * The list, where the shape leaves no doubt: the page is as full as the first, its records have known names, nothing new
   * stands among or beside them, and none holds another, as a reply.
   */
  sureRegionOf(shape: RecordShape): Region | undefined {
    const { notes, names, parts, layout, confidence } = shape;
    const records = notes ? this.candidates(shape, true) : [];
    if (records.length < shape.count || !records.every(({ nodes }) => names.has(this.names[nodes[0]])))
      return undefined;
    if (this.candidates(shape, false).length > 0 || this.hasNewBeside(records, shape)) return undefined;
    const region = regionAround(this.analysis, records);
    const outermost = [...names].filter((name) => !parts.includes(name));
    const holdsAnother = (record: PageRecord): boolean => {
      const own = this.partsOf(record);
      return shape.width === 1 && outermost.some((name) => own.has(name));
    };
    const isSure = region.notes.every((note) => notes?.has(this.noteOf(note, shape))) && !records.some(holdsAnother);
    return isSure ? { ...region, layout, confidence } : undefined;
  }

  /** Whether as much as half a record stands outside these, in places that the first page did not have. */
  private hasNewBeside(records: readonly PageRecord[], { pagePaths }: RecordShape): boolean {
    const { page, content } = this.analysis.tree;
    const tops = new Set(nodesOf(records));
    let [own, added] = [0, 0];
    for (let node = ROOT + 1, end = 0; node < page.size; node++) {
      if (tops.has(node)) end = page.end[node];
      if (content[node] === 0) continue;
      if (node < end) own++;
      else if (!pagePaths.has(this.paths[node])) added++;
    }
    return 2 * added * records.length >= own;
  }

  /** One that is named as the records are may be an odd record, so it is known by its text. */
  private noteOf(note: number, { names }: RecordShape): number {
    return names.has(this.names[note]) ? this.textOf({ nodes: [note] }) : this.names[note];
  }

  /** Whether a record is built as nothing on the first page was. It may then be of our list, in other markup. */
  isStrange({ nodes }: PageRecord, { pagePaths }: RecordShape): boolean {
    return [...this.pathsIn(nodes[0])].some((path) => !pagePaths.has(path));
  }

  /**
   * This page's part of the list. Those of the `found` regions that have its shape are kept, since the model knows
   * replies and odd records. But a model needs repetition, which the last page may lack.
   */
  regionsOf(shape: RecordShape, found: readonly Region[]): Region[] {
    let candidates = this.candidates(shape, true);
    if (candidates.length === 0) candidates = this.candidates(shape, false);
    if (candidates.length === 0) candidates = this.candidates(shape, true, SPARSE_SHARE);
    const starts = new Set(candidates.map(({ nodes }) => nodes[0]));
    const isOurs = ({ nodes }: PageRecord): boolean => starts.has(nodes[0]);
    // A list may go on inside its own records, or in a wrapper that the first page did not have.
    const isAlike = (record: PageRecord): boolean => {
      const [first] = record.nodes;
      const isNamed = shape.names.has(this.names[first]) && !shape.rivals.has(this.paths[first]);
      return isOurs(record) || (isNamed && this.holds(record, shape.parts, USUAL_SHARE));
    };
    const kept = found.filter(
      ({ records, layout }) =>
        records.some(isOurs) && (layout === 'threaded' || 2 * records.filter(isAlike).length >= records.length),
    );
    const { layout, confidence } = shape;
    const { page } = this.analysis.tree;
    const taken = new Uint8Array(page.size);
    const keptRecords = kept.flatMap(({ records }) => records);
    for (const node of nodesOf(keptRecords)) taken.fill(1, node, page.end[node]);
    const missed = candidates.filter(
      ({ nodes }) =>
        shape.names.has(this.names[nodes[0]]) &&
        nodes.every((node) => !taken.subarray(node, page.end[node]).includes(1)),
    );
    const isWhole = missed.length === 0 || kept.some((region) => ['threaded', 'intertwined'].includes(region.layout));
    if (kept.length > 0 && isWhole) return kept.map((region) => ({ ...region, role: 'main', confidence }));
    const records = [...keptRecords, ...(missed.length > 0 ? missed : candidates)];
    if (records.length === 0) return [];
    records.sort((a, b) => a.nodes[0] - b.nodes[0]);
    return [{ ...regionAround(this.analysis, records), layout, confidence }];
  }

  /** What holds most of the shape's parts: at its paths, or else under its names at other paths. */
  private candidates(shape: RecordShape, inPlace: boolean, share = USUAL_SHARE): PageRecord[] {
    const { page, content } = this.analysis.tree;
    const found: PageRecord[] = [];
    for (let node = ROOT + 1; node < page.size; node++) {
      if (content[node] === 0 || shape.paths.has(this.paths[node]) !== inPlace) continue;
      const isNamed = shape.names.has(this.names[node]);
      if ((!isNamed && (!inPlace || shape.width > 1 || share < USUAL_SHARE)) || shape.rivals.has(this.paths[node]))
        continue;
      if (!isNamed && this.wrapsRecord(node, shape)) continue;
      const record = this.recordFrom(node, shape);
      if (!this.holds(record, shape.parts, share)) continue;
      if (!shape.hasOwnStart && !this.holds({ nodes: [node] }, shape.firstParts, share)) continue;
      if (shape.rivals.size === 0 || !shape.rivals.has(this.textOf(record))) found.push(record);
      node = page.end[record.nodes[record.nodes.length - 1]] - 1;
    }
    return found;
  }

  /** A wrapper that stands beside records holds all their parts too. */
  private wrapsRecord(top: number, { names, parts }: RecordShape): boolean {
    const inner = this.names.subarray(top + 1, this.analysis.tree.page.end[top]);
    return [...names].some((name) => !parts.includes(name) && inner.includes(name));
  }

  private recordFrom(first: number, { width, hasOwnStart, names }: RecordShape): PageRecord {
    const { page, content } = this.analysis.tree;
    const nodes = [first];
    for (let at = page.end[first]; nodes.length < width && at < page.end[page.parent[first]]; at = page.end[at]) {
      if (content[at] === 0) continue;
      if (hasOwnStart && names.has(this.names[at])) break;
      nodes.push(at);
    }
    return { nodes };
  }

  private holds(record: PageRecord, parts: readonly number[], share: number): boolean {
    const own = this.partsOf(record);
    return parts.length === 0 || parts.filter((part) => own.has(part)).length > share * parts.length;
  }

  private usualParts(records: readonly PageRecord[]): number[] {
    const counts = countsOf(records.flatMap((record) => [...this.partsOf(record)]));
    return [...counts].flatMap(([part, count]) => (2 * count > records.length ? part : []));
  }

  private partsOf({ nodes }: PageRecord): Set<number> {
    const { page, content } = this.analysis.tree;
    const parts = new Set<number>();
    for (const top of nodes) {
      const end = Math.min(page.end[top], top + MOST_NODES);
      for (let node = top === nodes[0] ? top + 1 : top; node < end; node++) {
        if (content[node] !== 0 && isElement(page, node)) parts.add(this.names[node]);
      }
    }
    return parts;
  }

  private textOf({ nodes }: PageRecord): number {
    return hashText(visibleText(this.analysis.tree.page, nodes));
  }
}
