// Beyond the paper: the forests' odds as measures. Only a model with forests has them.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { type Definitions, type Measure, measures, type Scale, SHARE, share } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { type Outlook, RULED_OUT } from '../node-scores.ts';
import type { Context } from './context.ts';

export const ODDS: Scale = [-8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6];
export const LEAD: Scale = [-8, -6, -4, -3, -2, -1, -0.3, 0.3, 1, 2, 4];

const at = (odds: Float32Array, node: number): number => (node === NONE ? RULED_OUT : odds[node]);
const cousin = (c: Context, node: number): number => c.cousins.classes.of[node];

const definitions: Record<string, [Scale, (outlook: Outlook, node: number, context: Context) => number]> = {
  record: [ODDS, (o, n) => o.record[n]],
  continuation: [ODDS, (o, n) => o.continuation[n]],
  previous: [ODDS, (o, n, c) => at(o.record, c.outline.previous[n])],
  next: [ODDS, (o, n, c) => at(o.record, nextSibling(c.outline, n))],
  nextContinuation: [ODDS, (o, n, c) => at(o.continuation, nextSibling(c.outline, n))],
  group: [ODDS, (o, n, c) => o.groups[c.group(n)]],
  groupContinuation: [ODDS, (o, n, c) => o.groupContinuation[c.group(n)]],
  cousins: [ODDS, (o, n, c) => o.cousins[cousin(c, n)]],
  namesakes: [ODDS, (o, n, c) => o.namesakes[c.namesakes.of[n]]],
  siblings: [ODDS, (o, n, c) => o.children[c.outline.parent[n]]],
  children: [ODDS, (o, n) => o.children[n]],
  above: [ODDS, (o, n) => o.above[n]],
  highest: [ODDS, (o) => o.highest],
  overAbove: [LEAD, (o, n) => o.record[n] - o.above[n]],
  overBelow: [LEAD, (o, n) => o.record[n] - o.below[n]],
  overHighest: [LEAD, (o, n, c) => o.cousins[cousin(c, n)] - o.highest],
  covered: [SHARE, (o, n, c) => o.covered[n] / c.mass(n)],
  promise: [SHARE, (o, n, c) => share(o.promise[cousin(c, n)], o.promise[o.favourite])],
  likeFavourite: [
    SHARE,
    ({ favourite }, n, { similarity, cousins: { classes } }) =>
      Math.max(similarity.names(n, classes.first[favourite]), similarity.names(n, classes.last[favourite])),
  ],
};

const named: Definitions = {};
for (const [name, [scale, of]] of Object.entries(definitions)) {
  named[`odds.${name}`] = [scale, (c, n) => (c.outlook ? of(c.outlook, n, c) : 0)];
}

export const OUTLOOK_MEASURES: Measure[] = measures('node', named);
