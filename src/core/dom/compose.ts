// A browser shows some nodes elsewhere than they were served: a declarative shadow root stands for its host's children,
// and React streams late content at the end of the page, for a script to move into a placeholder. Both moves are made
// here, and no script is run. What they put out of sight goes into the `template` element, so that no node is lost.
import { type Limits, tooDeep } from './limits.ts';
import { type Attribute, attribute, COMMENT, children, isElement, NONE, type Page, ROOT } from './page.ts';

/** `$RC("B:0","S:0")` fills a boundary, as `$RR` does once styles have loaded. `$RS("S:1","P:1")` fills a part of one. */
const STREAMING_CALL = /\$R([CRS])\("([^"]{1,80})","([^"]{1,80})"/g;

/** By node: the children that it has in place of its own. */
type Moves = Map<number, number[]>;

/** Chrome writes `shadowmode` in MHTML, and `shadowroot` is the attribute's older name. */
export const isShadowRoot = (attributes: readonly Attribute[]): boolean =>
  attributes.some(({ name, value }) => /^shadow(?:rootmode|mode|root)$/.test(name) && /^(?:open|closed)$/i.test(value));

function attachShadowRoot(page: Page, template: number, moves: Moves): void {
  const host = page.parent[template];
  if (moves.has(host)) return;
  const unslotted = new Map<string, number[]>();
  for (const node of children(page, host).filter((child) => child !== template)) {
    const slot = attribute(page, node, 'slot') ?? '';
    if (!unslotted.get(slot)?.push(node)) unslotted.set(slot, [node]);
  }
  const unseen: number[][] = [];
  for (
    let node = template + 1;
    node < page.end[template];
    node = page.name[node] === 'template' ? page.end[node] : node + 1
  ) {
    const name = page.name[node] === 'slot' ? (attribute(page, node, 'name') ?? '') : undefined;
    const assigned = name === undefined ? undefined : unslotted.get(name);
    if (!assigned?.some((child) => isElement(page, child) || page.data[child].trim() !== '')) continue;
    unslotted.delete(name as string);
    unseen.push(children(page, node));
    moves.set(node, assigned);
  }
  moves.set(host, [...children(page, template), template]);
  moves.set(template, [...unseen, ...unslotted.values()].flat());
}

/** By placeholder: the hidden element whose children take its place. */
function streamedContent(page: Page): Map<number, number> {
  const byId = new Map<string | undefined, number>();
  const calls: RegExpExecArray[] = [];
  for (let node = ROOT; node < page.size; node++) {
    const id = attribute(page, node, 'id');
    if (id?.includes(':')) byId.set(id, node);
    const script = page.name[node] === 'script' && page.end[node] > node + 1 ? page.data[node + 1] : '';
    if (script.includes('$R')) for (const call of script.matchAll(STREAMING_CALL)) calls.push(call);
  }
  const found = new Map<number, number>();
  for (const [, kind, first, second] of calls) {
    const [placeholderId, contentId] = kind === 'S' ? [second, first] : [first, second];
    const [placeholder = NONE, content] = [byId.get(placeholderId), byId.get(contentId)];
    if (page.name[placeholder] !== 'template' || content === undefined || found.has(placeholder)) continue;
    found.set(placeholder, content);
    byId.delete(contentId);
  }
  return found;
}

/** A boundary is `<!--$?--><template></template>`, what shows while it loads, and `<!--/$-->`. */
function fillPlaceholders(page: Page, moves: Moves): void {
  const streamed = streamedContent(page);
  const shownIn = (parent: number): number[] => {
    const shown: number[] = [];
    let [into, depth] = [shown, 0];
    for (const node of children(page, parent)) {
      if (depth > 0 && page.name[node] === COMMENT)
        depth += page.data[node] === '/$' ? -1 : Number(page.data[node][0] === '$');
      if (depth === 0) into = shown;
      into.push(node);
      if (!streamed.has(node) || depth > 0 || page.name[node - 1] !== COMMENT || page.data[node - 1] !== '$?') continue;
      [into, depth] = [[], 1];
      moves.set(node, into);
    }
    return shown;
  };
  for (const parent of new Set([...streamed.keys()].map((placeholder) => page.parent[placeholder])))
    moves.set(parent, shownIn(parent));
  // Content may hold placeholders of its own, so each is replaced until none is left.
  const emptied = new Set(streamed.values());
  for (const [parent, nodes] of moves) {
    if (emptied.has(parent)) continue;
    const filled: number[] = [];
    for (const waiting = nodes.toReversed(); waiting.length > 0; ) {
      const node = waiting.pop() as number;
      const content = streamed.get(node);
      filled.push(node);
      streamed.delete(node);
      if (content !== undefined)
        for (const child of (moves.get(content) ?? children(page, content)).toReversed()) waiting.push(child);
    }
    moves.set(parent, filled);
  }
  for (const content of emptied) moves.set(content, []);
}

/** The page itself where nothing moves, or where the moves go round in a circle. */
export function composed(page: Page, limits: Limits): Page {
  const moves: Moves = new Map();
  let hasPlaceholders = false;
  for (let node = page.name.indexOf('template'); node >= 0; node = page.name.indexOf('template', node + 1)) {
    if (isShadowRoot(page.attributes[node])) attachShadowRoot(page, node, moves);
    else hasPlaceholders ||= attribute(page, node, 'id')?.includes(':') === true;
  }
  if (hasPlaceholders) fillPlaceholders(page, moves);
  if (moves.size === 0) return page;

  const nodes: number[] = [];
  const [place, parent, end, depth] = Array.from({ length: 4 }, () => new Int32Array(page.size).fill(NONE));
  for (const waiting = [ROOT, NONE]; waiting.length > 0; ) {
    const [above, node] = [waiting.pop() as number, waiting.pop() as number];
    if (place[node] !== NONE) return page;
    const at = nodes.push(node) - 1;
    [place[node], parent[at], depth[at]] = [at, above, above === NONE ? 1 : depth[above] + 1];
    if (depth[at] > limits.maxDepth && isElement(page, node)) throw tooDeep(limits);
    for (const child of (moves.get(node) ?? children(page, node)).toReversed()) waiting.push(child, at);
  }
  if (nodes.length < page.size) return page;
  for (let at = page.size - 1; at >= ROOT; at--) {
    if (end[at] === NONE) end[at] = at + 1;
    if (at > ROOT && end[parent[at]] === NONE) end[parent[at]] = end[at];
  }
  return {
    size: page.size,
    name: nodes.map((node) => page.name[node]),
    parent,
    end,
    data: nodes.map((node) => page.data[node]),
    attributes: nodes.map((node) => page.attributes[node]),
    foreign: Uint8Array.from(nodes, (node) => page.foreign[node]),
    served: { page, nodes },
  };
}
