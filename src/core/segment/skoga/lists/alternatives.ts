// Beyond the paper: the lists that a page could have in place of the decoder's. They are the classes of like nodes that
// score best, siblings cut into records in other ways, and the decoder's own lists with a record more or fewer.
import { chanceOf } from '../../../classifier/boosted-trees.ts';
import { children, NONE } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import type { Run } from '../../records/records.ts';
import { areReplies, openingPost, splitReplies } from '../../records/threads.ts';
import type { DecodedPage } from '../decode.ts';
import { type Classes, leadersOf } from '../features/classes.ts';
import type { Context } from '../features/context.ts';
import { separatorStrength } from '../features/node-features.ts';
import type { NodeScores } from '../node-scores.ts';

export const ORIGINS = ['decoder', 'path', 'class', 'group', 'cut', 'part', 'trimmed', 'completed', 'thread'] as const;
export type ListOrigin = (typeof ORIGINS)[number];

// How many of each kind are tried.
const PATHS = 5;
const CLASSES = 2;
const GROUPS = 3;
const CONTAINERS = 2;
const VARIED = 3;
/** A class is tried when at least this much of a record is expected in it. */
const LEAST_EXPECTED = 0.05;

/** The classes whose nodes' values sum highest. */
function bestClasses(classes: Classes, values: Float32Array, count: number): number[] {
  const sums = new Float32Array(classes.size);
  for (let node = 1; node < values.length; node++) sums[classes.of[node]] += values[node];
  return leadersOf(sums, count).filter((id) => sums[id] > LEAST_EXPECTED);
}

/** Those that lie inside another are left out. */
export function membersOf({ tree }: Context, classes: Classes, id: number): number[] {
  const members: number[] = [];
  for (let node = classes.first[id], past = 1; node !== NONE; node = classes.next[node]) {
    if (node < past) continue;
    members.push(node);
    past = tree.end[node];
  }
  return members;
}

function commonestPath({ samePath }: Context, runs: readonly Run[]): number {
  const counts = new Int32Array(samePath.classes.size);
  for (const [first] of runs) counts[samePath.classes.of[first]]++;
  return leadersOf(counts, 1)[0];
}

function* variantsOf(
  context: Context,
  scores: NodeScores,
  runs: readonly Run[],
): Generator<[ListOrigin, readonly Run[]]> {
  const { tree, analysis, samePath } = context;
  const path = commonestPath(context, runs);
  yield ['part', runs.filter(([first]) => samePath.classes.of[first] === path)];
  yield ['part', runs.filter(([first]) => tree.parent[first] === tree.parent[runs[0][0]])];
  if (runs.length > 2) {
    yield ['trimmed', runs.slice(1)];
    yield ['trimmed', runs.slice(0, -1)];
  }
  // 1 for a node that is in a record, or holds one.
  const taken = new Uint8Array(tree.size);
  const parents = new Set<number>();
  for (const run of runs) {
    taken.fill(1, run[0], tree.end[run[run.length - 1]]);
    parents.add(tree.parent[run[0]]);
    for (let up = tree.parent[run[0]]; up !== NONE && !taken[up]; up = tree.parent[up]) taken[up] = 1;
  }
  const onPath = membersOf(context, samePath.classes, path).filter((node) => !taken[node]);
  const beside = [...parents].flatMap((parent) => children(tree, parent)).filter((node) => !taken[node]);
  for (const added of [
    onPath,
    onPath.filter((node) => parents.has(tree.parent[node])),
    beside.filter((node) => scores.record[node] > POSSIBLE_PART),
  ]) {
    if (added.length > 0) yield ['completed', [...runs, ...added.map((node) => [node])].sort(([a], [b]) => a - b)];
  }
  const posts = splitReplies(analysis, runs);
  if (posts !== runs) yield ['thread', posts];
  const opening = posts.length > 0 && areReplies(analysis, posts) ? openingPost(analysis, posts[0][0]) : undefined;
  if (opening?.length) yield ['thread', [opening, ...posts]];
}

/** Each list has its records in document order. It may be empty, or the same as another. */
export function* alternativesTo(
  { context, decoded }: DecodedPage,
  scores: NodeScores,
): Generator<[ListOrigin, readonly Run[]]> {
  const { tree, stats, samePath } = context;
  const { expected, continuation } = scores;
  const kinds = [
    ['path', samePath.classes, PATHS],
    ['class', context.sameClass, CLASSES],
    ['group', context.groups.classes, GROUPS],
  ] as const;
  for (const [origin, classes, count] of kinds) {
    for (const id of bestClasses(classes, expected, count))
      yield [origin, membersOf(context, classes, id).map((node) => [node])];
  }
  const continuing = new Float32Array(tree.size);
  for (let node = 1; node < tree.size; node++) {
    const parent = tree.parent[node];
    if (expected[node] > 0 && stats.childCount[parent] > 3)
      continuing[parent] += expected[node] * chanceOf(continuation[node]);
  }
  for (const id of bestClasses(samePath.classes, continuing, CONTAINERS)) {
    for (const runs of cutsOf(context, scores, membersOf(context, samePath.classes, id))) yield ['cut', runs];
  }
  const longest = decoded.toSorted((a, b) => b.runs.length - a.runs.length).slice(0, VARIED);
  for (const { runs } of longest) yield* variantsOf(context, scores, runs);
  // An opening post that the decoder found apart from its replies.
  const lone = decoded.findLast(({ runs }) => runs.length === 1 && runs[0][0] < longest[0].runs[0][0]);
  if (lone) yield ['thread', [...lone.runs, ...splitReplies(context.analysis, longest[0].runs)]];
}

// Ways to cut siblings into records of several parts: at one kind of sibling, at separators, or at a fixed period.

/** The least score of a node that may be added to a list, and of one that may lie inside a record. */
const POSSIBLE_PART = -3;
const POSSIBLE_INSIDE = -5;
const OPENERS_TRIED = 2;
const PERIODS = [2, 3, 4];
/** A period is judged on this many siblings. */
const COMPARED = 36;

type Opens = (node: number, index: number) => boolean;

function cut(rows: readonly (readonly number[])[], scores: NodeScores, opens: Opens): Run[] {
  return rows.flatMap((siblings) => {
    const runs: number[][] = [];
    let open: number[] | undefined;
    siblings.forEach((node, i) => {
      if (opens(node, i)) {
        open = [node];
        runs.push(open);
      } else if (scores.record[node] > POSSIBLE_INSIDE) open?.push(node);
      else open = undefined;
    });
    // Nothing ends the last record, so it is no longer than the others.
    if (runs.length > 2)
      runs[runs.length - 1].splice(runs.slice(0, -1).reduce((most, run) => Math.max(most, run.length), 0));
    return runs;
  });
}

/** The recurring keys of the nodes that most often begin a record, by the scores. */
function openersBy(nodes: readonly number[], scores: NodeScores, keyOf: (node: number) => number): Opens[] {
  const kinds = new Map<number, { count: number; starts: number }>();
  for (const node of nodes) {
    const kind = kinds.get(keyOf(node)) ?? { count: 0, starts: 0 };
    kind.count++;
    if (scores.expected[node] > 0) kind.starts += chanceOf(-scores.continuation[node]);
    kinds.set(keyOf(node), kind);
  }
  const recurring = [...kinds].filter(([, { count }]) => count > 1).sort(([, a], [, b]) => b.starts - a.starts);
  return recurring.slice(0, OPENERS_TRIED).map(
    ([key]) =>
      (node) =>
        keyOf(node) === key,
  );
}

/** Rows of a title, a summary and an address can have the same markup, and differ only in what they say. */
function openersByPeriod({ similarity }: Context, siblings: readonly number[]): Opens[] {
  const compared = siblings.slice(0, COMPARED);
  const similarityAt = (lag: number): number =>
    compared.slice(lag).reduce((sum, node, i) => sum + similarity.content(node, compared[i]), 0) /
    (compared.length - lag);
  const period = PERIODS.filter((lag) => 3 * lag <= siblings.length).reduce(
    (best, lag) => (similarityAt(lag) > similarityAt(best) ? lag : best),
    1,
  );
  return period === 1 ? [] : Array.from({ length: period }, (_, phase) => (_, i) => i % period === phase);
}

/** The children of all the parents are cut alike. */
function cutsOf(context: Context, scores: NodeScores, parents: readonly number[]): Run[][] {
  const { tree, stats, analysis, periodicity } = context;
  const isPossible = (node: number): boolean => scores.record[node] > POSSIBLE_PART;
  const rows = parents
    .map((parent) => children(tree, parent))
    .map((nodes) => nodes.slice(nodes.findIndex(isPossible), nodes.findLastIndex(isPossible) + 1))
    .filter((nodes) => nodes.length > 1);
  const separation = (node: number): number => separatorStrength(tree.separator[node]);
  const nodes = rows.flat();
  const ways: Opens[] = [
    (node, i) => isPossible(node) && (i === 0 || scores.continuation[node] < 0),
    (node, i) => i === 0 || separation(node) >= 1,
    (node, i) => i === 0 || separation(node) >= 2,
    ...openersBy(nodes, scores, (node) =>
      mix(analysis.naming.signature[tree.top[node]], 2 * stats.firstFont[node] + stats.startsWithDigit[node]),
    ),
    ...openersBy(nodes, scores, (node) => mix(periodicity.shapes.of[node], separation(node))),
    ...(rows.length === 1 ? openersByPeriod(context, nodes) : []),
  ];
  return ways
    .map((opens) => cut(rows, scores, opens))
    .filter((runs) => runs.length > 1 && runs.some(({ length }) => length > 1));
}
