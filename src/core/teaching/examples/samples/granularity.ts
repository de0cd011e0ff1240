// Which ancestors of two samples are their records. Below the lowest node above both, each sample has a branch of its
// own. That branch is the record, unless it is itself a row, column or group of things like the other record.
import { isLeaf } from '../../../analysis/content-tree.ts';
import { leavesIn, type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import { tagOf } from '../../../analysis/similarity.ts';
import { commonAncestor, contains } from '../../../dom/page.ts';

/** Records lie at most this many levels below their branch. */
const DEEPEST = 8;
const ALIKE = 0.72;
const UNLIKE = 0.55;
/** Below this, two nodes are not members of one list, whoever says so. */
export const LEAST_ALIKE = 0.35;
/** A group's members make up this share of it. */
const MOSTLY = 0.7;
/** The start of a large branch tells what it is made of. */
const MOST_READ = 2000;

/** A sample, and the node that stands for its record: all of it, or one part of a multi-part record. */
export interface Seed {
  readonly leaf: number;
  readonly node: number;
}

/** From the child of `root` down to the leaf. */
function wayDown({ tree }: PageAnalysis, root: number, leaf: number): number[] {
  const way: number[] = [];
  for (let node = leaf; node !== root; node = tree.parent[node]) way.push(node);
  return way.reverse().slice(0, DEEPEST);
}

/** How many things like `member` a branch consists of. It is 0 where they are not most of it. */
function membersOf(analysis: PageAnalysis, branch: number, member: number): number {
  const { end } = analysis.tree;
  if (branch === member) return 1;
  let [count, textLength, node] = [0, 0, branch + 1];
  for (let read = 0; node < end[branch] && read < MOST_READ; read++) {
    const isAbove = node < member && member < end[node];
    const isMember = !isAbove && analysis.similarity.overall(node, member) >= ALIKE;
    if (isMember) [count, textLength] = [count + 1, textLength + textLengthOf(analysis, node)];
    node = isMember ? end[node] : node + 1;
  }
  const { running } = analysis.stats;
  return textLength >= MOSTLY * (running.textLength[node] - running.textLength[branch]) ? count : 0;
}

/** The cells of a table's row and the lines of a card are alike too, but are too plain to be records. */
function canBeRecord(analysis: PageAnalysis, node: number): boolean {
  const tag = tagOf(analysis.tree, node);
  return isLeaf(analysis.tree, node) ? tag === 'li' || tag === 'tr' : leavesIn(analysis, node) >= 2;
}

/** Takes two different leaves. */
export function seedsOf(analysis: PageAnalysis, a: number, b: number): [Seed, Seed] {
  const root = commonAncestor(analysis.tree, a, b);
  const [wayA, wayB] = [wayDown(analysis, root, a), wayDown(analysis, root, b)];
  let best = { x: wayA[0], y: wayB[0], count: 2 };
  let bestAlike = analysis.similarity.overall(best.x, best.y);
  for (const x of wayA) {
    for (const y of wayB) {
      const alike = analysis.similarity.overall(x, y);
      if (alike < ALIKE || !canBeRecord(analysis, x) || !canBeRecord(analysis, y)) continue;
      const [inA, inB] = [membersOf(analysis, wayA[0], x), membersOf(analysis, wayB[0], y)];
      const isFiner = inA > 0 && inB > 0 && inA + inB > best.count;
      // An opening post and a reply, or a comment and an answer to another, stand in branches that are not alike.
      const isCloser = bestAlike < UNLIKE && alike > bestAlike;
      if (!isFiner && !isCloser) continue;
      best = { x, y, count: Math.max(inA + inB, 2) };
      bestAlike = alike;
    }
  }
  return [
    { leaf: a, node: best.x },
    { leaf: b, node: best.y },
  ];
}

/** The coarsest records that two different leaves can stand for: their whole branches. */
export function branchSeedsOf(analysis: PageAnalysis, a: number, b: number): [Seed, Seed] {
  const root = commonAncestor(analysis.tree, a, b);
  const seed = (leaf: number): Seed => ({ leaf, node: wayDown(analysis, root, leaf)[0] });
  return [seed(a), seed(b)];
}

/** For a further sample: of its ancestors that stand apart from the known records, the one most like the first. */
export function seedBeside(analysis: PageAnalysis, known: readonly Seed[], leaf: number): Seed | undefined {
  const { tree } = analysis;
  if (known.some(({ node }) => contains(tree, node, leaf))) return undefined;
  const alike = (node: number): number => analysis.similarity.overall(node, known[0].node);
  let best = leaf;
  for (let at = leaf; !known.some(({ node }) => contains(tree, at, node)); at = tree.parent[at]) {
    if (alike(at) >= alike(best)) best = at;
  }
  return alike(best) >= LEAST_ALIKE ? { leaf, node: best } : undefined;
}
