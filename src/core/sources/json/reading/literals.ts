// The data that a script spells out. The script is parsed and never run: whatever is not a literal counts as undefined.

// biome-ignore lint/style/noRestrictedImports: only `require` can load a parser on first use without making extraction asynchronous.
import { createRequire } from 'node:module';
import type { AnyNode, CallExpression, MemberExpression, Parser } from 'acorn';
import { type Container, isContainer, looksLikeJson, member, parsedJson } from '../payload.ts';

let parser: typeof Parser | undefined;

/** acorn's check for names that are declared twice takes time by their square, and data has no use for it. */
function loadParser(): typeof Parser {
  const acorn: typeof import('acorn') = createRequire(import.meta.url)('acorn');
  return class extends acorn.Parser {
    declareName(): void {}
  };
}

export interface Literal {
  readonly value: Container;
  /** What it is given to: a variable, a property or a function. */
  readonly name: string;
}

/** What these are called with is the data, encoded. */
const DECODERS = new Map<string, (text: string) => unknown>([
  ['parse', parsedJson],
  ['decodeURIComponent', decodeURIComponent],
  ['decodeURI', decodeURI],
  ['atob', (text) => new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)))],
  ['Date', (text) => text],
]);

const MOST_ENCODINGS = 4;

function nameOf(node: AnyNode): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';
}

class LiteralReader {
  readonly found: Literal[] = [];
  /** One scope serves for all, since data is written with a name for each shared value. */
  private readonly variables = new Map<string, unknown>();

  /** The characters that may still be decoded. A variable lets a script decode one text again and again. */
  private decodable: number;

  constructor(length: number) {
    this.decodable = MOST_ENCODINGS * length;
  }

  /** Notes a value that is not part of a larger literal. */
  keep(node: AnyNode, name: string): unknown {
    const read = this.read(node);
    if (node.type === 'Identifier' || node.type === 'MemberExpression') return read;
    const value = typeof read === 'string' && looksLikeJson(read) ? this.decoded('parse', read) : read;
    if (isContainer(value)) this.found.push({ value, name });
    return read;
  }

  private read(node: AnyNode): unknown {
    switch (node.type) {
      case 'Literal':
        return node.regex || node.bigint ? undefined : node.value;
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? node.quasis[0].value.cooked : undefined;
      case 'Identifier':
        return this.variables.get(node.name);
      case 'MemberExpression':
        return member(this.read(node.object), this.keyOf(node));
      case 'UnaryExpression': {
        // Minifiers write `!0` for true.
        const value = this.read(node.argument);
        if (typeof value !== 'number') return undefined;
        return node.operator === '-' ? -value : node.operator === '!' ? !value : undefined;
      }
      case 'ArrayExpression':
        return node.elements.map((element) => element && this.read(element));
      case 'ObjectExpression': {
        const object: Container = Object.create(null);
        for (const property of node.properties)
          if (property.type === 'Property') object[nameOf(property.key)] = this.read(property.value);
        return object;
      }
      case 'VariableDeclarator':
        return node.init && this.assign(node.id, node.init);
      case 'AssignmentExpression':
        return this.assign(node.left, node.right);
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node);
      default:
        for (const child of Object.values(node).flat()) if (member(child, 'type')) this.keep(child, '');
        return undefined;
    }
  }

  private decoded(decoder: string, argument: unknown): unknown {
    if (typeof argument !== 'string') return decoder === 'Date' ? argument : undefined;
    this.decodable -= argument.length;
    try {
      return this.decodable < 0 ? undefined : DECODERS.get(decoder)?.(argument);
    } catch {
      return undefined;
    }
  }

  private keyOf({ computed, property }: MemberExpression): string {
    const key = computed ? this.read(property) : nameOf(property);
    return isContainer(key) ? '' : String(key);
  }

  private assign(target: AnyNode, source: AnyNode): unknown {
    // `teas[12]` and `window.teas["sencha"]` are members of one list.
    const isMember = target.type === 'MemberExpression' && target.computed && nameOf(target.object) !== 'window';
    const value = this.keep(source, nameOf(isMember ? target.object : target));
    if (target.type === 'Identifier') this.variables.set(target.name, value);
    if (target.type === 'MemberExpression') {
      const [owner, key] = [this.read(target.object), this.keyOf(target)];
      const fits = Array.isArray(owner) ? /^\d+$/.test(key) && Number(key) <= owner.length : key !== '__proto__';
      if (isContainer(owner) && fits) owner[key] = value;
    }
    return value;
  }

  /** Nuxt 2 and SvelteKit write `(function (a, b) { a.id = 1; return { first: a, tag: b } })({}, "new")`. */
  private call({ callee, arguments: given }: Pick<CallExpression, 'callee' | 'arguments'>): unknown {
    const name = nameOf(callee);
    if (DECODERS.has(name)) return given.length > 0 ? this.decoded(name, this.read(given[0])) : undefined;
    if (callee.type !== 'FunctionExpression' && callee.type !== 'ArrowFunctionExpression') {
      this.read(callee);
      for (const argument of given) this.keep(argument, name);
      return name === 'Array' ? [] : undefined;
    }
    const values = given.map((argument) => this.keep(argument, ''));
    for (const [i, parameter] of callee.params.entries()) this.variables.set(nameOf(parameter), values[i]);
    if (callee.body.type !== 'BlockStatement') return this.read(callee.body);
    for (const statement of callee.body.body) {
      if (statement.type === 'ReturnStatement' && statement.argument) return this.read(statement.argument);
      this.read(statement);
    }
    return undefined;
  }
}

/** Throws a `SyntaxError` for a broken script, and that or a `RangeError` for one that nests past the stack. */
export function literalsIn(script: string): Literal[] {
  parser ??= loadParser();
  const reader = new LiteralReader(script.length);
  const tolerances = { allowImportExportEverywhere: true, allowAwaitOutsideFunction: true };
  reader.keep(parser.parse(script, { ecmaVersion: 'latest', ...tolerances }), '');
  return reader.found;
}
