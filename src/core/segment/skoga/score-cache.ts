// Deep inside a very long list the forests say the same of like siblings, so one of them can stand in for the rest.
import { mix } from '../../hashing.ts';
import type { Context } from './features/context.ts';

/** Only siblings with this many others on either side are stood in for. */
const DEEP_INSIDE = 500;

/** Returns a function that gives the first node like this one, in shape, size and neighbours. It takes nodes in order. */
export function standIns(context: Context): (node: number) => number {
  const { outline, tally, index, beats } = context;
  const firsts = new Map<number, number>();
  return (node) => {
    if (index[node] < DEEP_INSIDE || tally.childCount[outline.parent[node]] - index[node] <= DEEP_INSIDE) return node;
    const shape = beats.shapes.of;
    const setting = mix(mix(shape[node], shape[outline.previous[node]]), shape[outline.end[node]]);
    const size = mix(Math.clz32(context.mass(node)), outline.end[node] - node);
    const key = mix(mix(setting, size), mix(context.group(node), outline.separator[node]));
    if (!firsts.has(key)) firsts.set(key, node);
    return firsts.get(key) as number;
  };
}
