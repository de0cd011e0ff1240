import { html } from 'parse5';
import { Builder, NIL } from './builder.ts';
import { Construction } from './construction.ts';
import { DEFAULT_LIMITS, type Limits, tooDeep } from './limits.ts';
import { type Attribute, NONE, type Page } from './page.ts';
import { Tokenizer } from './tokenizer.ts';

const BYTE_ORDER_MARK = '\uFEFF';

/** Parses as a browser with scripting does. Throws a `too-complex` refusal past the limits. */
export function parsePage(source: string, limits: Limits = DEFAULT_LIMITS): Page {
  const builder = new Builder(limits);
  const tree = new Construction(builder);
  new Tokenizer(source.startsWith(BYTE_ORDER_MARK) ? source.slice(1) : source, tree).run();
  let root = builder.first[tree.document];
  while (builder.name[root] !== 'html') root = builder.next[root];
  return flatten(builder, root, limits);
}

/** Renumbers the nodes in document order. Depth is checked again, since the parser's open elements undercount it. */
function flatten(builder: Builder, root: number, limits: Limits): Page {
  const capacity = builder.name.length;
  const name: string[] = [];
  const data: string[] = [];
  const attributes: Attribute[][] = [];
  const parent = new Int32Array(capacity);
  const end = new Int32Array(capacity);
  const foreign = new Uint8Array(capacity);
  let handle = root;
  let open = NONE;
  let depth = 1;
  for (;;) {
    let node = name.length;
    name.push(builder.name[handle]);
    data.push(builder.data[handle]);
    attributes.push(builder.attributes[handle]);
    parent[node] = open;
    foreign[node] = builder.namespace[handle] === html.NS.HTML ? 0 : 1;
    if (depth > limits.maxDepth && builder.isElementNode(handle)) throw tooDeep(limits);
    if (builder.first[handle] !== NIL) {
      handle = builder.first[handle];
      open = node;
      depth++;
      continue;
    }
    end[node] = name.length;
    while (handle !== root && builder.next[handle] === NIL) {
      handle = builder.parent[handle];
      node = parent[node];
      end[node] = name.length;
      depth--;
    }
    if (handle === root) return { size: name.length, name, parent, end, data, attributes, foreign };
    handle = builder.next[handle];
    open = parent[node];
  }
}
