import { composed } from './compose.ts';
import { DEFAULT_LIMITS, type Limits, tooDeep } from './limits.ts';
import { type Attribute, NONE, type Page } from './page.ts';
import { Builder, IN_HTML, NIL, NO_ATTRIBUTES } from './parser/builder.ts';
import { Construction } from './parser/construction.ts';
import { codeAt, GREATER_THAN, SLASH } from './parser/tag-reader.ts';
import { Tokenizer } from './parser/tokenizer.ts';

const BYTE_ORDER_MARK = '\uFEFF';
/** Room for the elements that the parser implies, such as `tbody`. */
const IMPLIED_SHARE = 0.05;
const IMPLIED_AT_LEAST = 8;

/** One for each start tag and each text before a tag. Few pages outgrow it, and growing copies every node. */
function expectedNodes(source: string, { maxNodes }: Limits): number {
  let count = 0;
  for (let at = source.indexOf('<'); at >= 0 && count < maxNodes; at = source.indexOf('<', at + 1)) {
    if (codeAt(source, at + 1) !== SLASH) count++;
    if (at > 0 && source.charCodeAt(at - 1) !== GREATER_THAN) count++;
  }
  return count + Math.floor(count * IMPLIED_SHARE) + IMPLIED_AT_LEAST;
}

/** Parses as a browser with scripting does. Throws a `too-complex` refusal past the limits. */
export function parsePage(source: string, limits: Limits = DEFAULT_LIMITS): Page {
  const builder = new Builder(limits, expectedNodes(source, limits));
  const tree = new Construction(builder);
  new Tokenizer(source.startsWith(BYTE_ORDER_MARK) ? source.slice(1) : source, tree).run();
  let root = builder.first(tree.document);
  while (builder.name[root] !== 'html') root = builder.next(root);
  return composed(flatten(builder, root, limits), limits);
}

/** Renumbers the nodes in document order. Depth is checked again, since the parser's open elements undercount it. */
function flatten(builder: Builder, root: number, limits: Limits): Page {
  const capacity = builder.count;
  const name = new Array<string>(capacity);
  const data = new Array<string>(capacity);
  const attributes = new Array<Attribute[]>(capacity);
  const parent = new Int32Array(capacity);
  const end = new Int32Array(capacity);
  const foreign = new Uint8Array(capacity);
  let size = 0;
  let handle = root;
  let open = NONE;
  let depth = 1;
  for (;;) {
    let node = size++;
    const content = builder.content[handle];
    const isElement = typeof content !== 'string';
    name[node] = builder.name[handle];
    data[node] = isElement ? '' : content;
    attributes[node] = isElement ? content : NO_ATTRIBUTES;
    parent[node] = open;
    foreign[node] = builder.namespace(handle) === IN_HTML ? 0 : 1;
    if (depth > limits.maxDepth && isElement) throw tooDeep(limits);
    if (builder.first(handle) !== NIL) {
      handle = builder.first(handle);
      open = node;
      depth++;
      continue;
    }
    end[node] = size;
    while (handle !== root && builder.next(handle) === NIL) {
      handle = builder.parent(handle);
      node = parent[node];
      end[node] = size;
      depth--;
    }
    if (handle === root) break;
    handle = builder.next(handle);
    open = parent[node];
  }
  for (const column of [name, data, attributes]) column.length = size;
  return { size, name, parent, end, data, attributes, foreign, served: undefined };
}
