// Inside a list the classifiers say the same of like siblings, so one of them can stand in for the rest.
import { mix } from '../../hashing.ts';
import type { Context } from './features/context.ts';

/** Only a sibling with this many others on either side shares a score. */
const DISTANCE = 2;

/**
 * Returns a function that gives the first node like this one, in shape, size and neighbours. It takes nodes in order.
 */
export function scoreCache(context: Context): (node: number) => number {
  const { tree, stats, index, periodicity } = context;
  const firsts = new Map<number, number>();
  return (node) => {
    if (index[node] < DISTANCE || stats.childCount[tree.parent[node]] - index[node] <= DISTANCE) return node;
    const shape = periodicity.shapes.of;
    const setting = mix(mix(shape[node], shape[tree.previous[node]]), shape[tree.end[node]]);
    const size = mix(Math.clz32(context.textLength(node)), tree.end[node] - node);
    const key = mix(mix(setting, size), mix(context.group(node), tree.separator[node]));
    if (!firsts.has(key)) firsts.set(key, node);
    return firsts.get(key) as number;
  };
}
