// The data that a script spells out. The script is parsed and never run: whatever is not a literal counts as undefined.

import { createRequire } from 'node:module';
import type { AnyNode, CallExpression, Literal as LiteralNode, MemberExpression, Parser } from 'acorn';
import {
  type Container,
  isContainer,
  isoDate,
  isTooLong,
  looksLikeJson,
  mapOf,
  member,
  parsedJson,
} from '../payload.ts';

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
  ['atob', (text) => Buffer.from(text, 'base64').toString()],
]);

/** What these make of their one argument, as plain data. */
const CONSTRUCTORS = new Map<string, (argument: unknown) => unknown>([
  ['Date', (time) => (typeof time === 'string' ? time : isoDate(time))],
  ['Map', mapOf],
  ['Set', (items) => (Array.isArray(items) ? items : [])],
  ['Array', () => []],
  ['Object.create', () => Object.create(null)],
  ...['Object', 'Object.freeze', 'BigInt', 'URL', 'URLSearchParams', 'Temporal', '__remixContext.p'].map(
    (name) => [name, (value: unknown) => value] as const,
  ),
]);

const MOST_ENCODINGS = 4;

/** A number that a double would round keeps its digits. */
function literalOf({ value, raw = '', regex, bigint }: LiteralNode): unknown {
  if (typeof value === 'number' && isTooLong(`${value}`) && /^[\d_.]+$/.test(raw)) return raw.replaceAll('_', '');
  return regex ? undefined : (bigint ?? value);
}

/** `Map` for `new Map(…)`, `Object.create` for that method, and `Temporal` for any `Temporal.PlainDate.from(…)`. */
function constructorOf(callee: AnyNode): string {
  if (callee.type !== 'MemberExpression') return nameOf(callee);
  const { object } = callee;
  if (object.type === 'MemberExpression' && nameOf(object.object) === 'Temporal') return 'Temporal';
  return `${nameOf(object)}.${nameOf(callee)}`;
}

function nameOf(node: AnyNode): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(literalOf(node)) : '';
}

/** devalue fills a set or a map that is referred to twice with `a.add(value)` or `a.set(key, value)`. */
function added(collection: Container, values: unknown[]): Container {
  const [key, value] = values;
  if (Array.isArray(collection)) collection.push(values.at(-1));
  else if (!isContainer(key) && key !== '__proto__') collection[String(key)] = value;
  return collection;
}

class LiteralReader {
  readonly found: Literal[] = [];
  /** One scope serves for all, since data is written with a name for each shared value. */
  private readonly variables = new Map<string, unknown>();

  /** The characters, or entries of maps, that may still be decoded. A variable lets a script decode one text again and again. */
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
        return literalOf(node);
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? node.quasis[0].value.cooked : undefined;
      case 'Identifier':
        return this.variables.get(node.name);
      case 'MemberExpression':
        return member(this.read(node.object), this.keyOf(node));
      case 'UnaryExpression': {
        // Minifiers write `!0` for true.
        const value = this.read(node.argument);
        if (node.operator === '-' && typeof value === 'string' && /^\d+$/.test(value)) return `-${value}`;
        if (typeof value !== 'number') return undefined;
        return node.operator === '-' ? -value : node.operator === '!' ? !value : undefined;
      }
      case 'ArrayExpression':
        return node.elements.map((element) => element && this.read(element));
      case 'ObjectExpression': {
        const object: Container = Object.create(null);
        for (const property of node.properties)
          if (property.type === 'Property' && nameOf(property.key) !== '__proto__')
            object[nameOf(property.key)] = this.read(property.value);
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
        for (const value of Object.values(node))
          for (const child of Array.isArray(value) ? value : [value]) if (child?.type) this.keep(child, '');
        return undefined;
    }
  }

  private decoded(decoder: string, argument: unknown): unknown {
    if (typeof argument !== 'string') return undefined;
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
    const qualified = constructorOf(callee);
    const construct = given.length <= 1 && CONSTRUCTORS.get(qualified);
    if (construct) {
      const argument = given.length > 0 ? this.read(given[0]) : undefined;
      if (name === 'Map' && Array.isArray(argument)) this.decodable -= argument.length;
      return this.decodable < 0 ? undefined : construct(argument);
    }
    if (callee.type !== 'FunctionExpression' && callee.type !== 'ArrowFunctionExpression') {
      const owner = this.read(callee.type === 'MemberExpression' ? callee.object : callee);
      // Remix settles a deferred value with `__remixContext.r(route, key, value)`.
      const givenTo = qualified === '__remixContext.r' && given.length > 2 ? nameOf(given[1]) : name;
      const values = given.map((argument) => this.keep(argument, givenTo));
      return (name === 'add' || name === 'set') && isContainer(owner) ? added(owner, values) : undefined;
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
