// Reads a JSON Schema, or its short form, as a flat list of keys. A browser loads this file too, with the formats.

import { isObject } from '../../json.ts';
import type { Options } from '../../options.ts';
import { Refusal } from '../../refusal.ts';
import { isFieldPath } from '../../typed-fields.ts';

export type SchemaOptions = Pick<Options, 'schema' | 'columns'>;
export type JsonSchema = Readonly<Record<string, unknown>>;

/** `any` is a key that names no type, and `object` one that no value of a page can fill. */
export type KeyType = 'string' | 'number' | 'integer' | 'boolean' | 'any' | 'object';

export interface SchemaKey {
  /** From the record down, through any nested objects. */
  readonly path: readonly string[];
  /** The path, with dots. */
  readonly name: string;
  /** For a list, the type, format, `enum` and pattern are those of its items. */
  readonly isList: boolean;
  readonly type: KeyType;
  readonly format: 'date' | 'date-time' | 'time' | 'uri' | 'email' | undefined;
  readonly enum: readonly unknown[] | undefined;
  readonly pattern: string | undefined;
  /** A number that is to be written as a string, as pydantic serialises a `Decimal`. */
  readonly isDecimal: boolean;
  readonly examples: readonly string[];
  readonly title: string | undefined;
  readonly description: string | undefined;
  /** One that may be null is not: zod and pydantic list every nullable key under `required`. */
  readonly isRequired: boolean;
  // `x-column`, `x-from`, `x-css` and `x-attr`.
  readonly column: string | undefined;
  readonly from: string | undefined;
  readonly css: string | undefined;
  readonly attribute: string | undefined;
}

const MOST_KEYS = 200;
const LONGEST_NAME = 200;
/** Of objects and lists in a record. */
const DEEPEST_KEY = 5;
/** Of the schema as JSON, whatever its keywords. */
const DEEPEST_JSON = 32;
const MOST_JSON_VALUES = 20_000;
/** References and branches that are followed for one key. */
const MOST_BRANCHES = 200;
const MOST_EXAMPLES = 16;
/** How `mapping.from` starts, for all but a typed field. */
const PLACE =
  /^(?:fields\.|details\.|heading|(?:above|cell|join|attribute|fixed|label|unit|piece|header|link|link-in|link-to|picture):)/;

/** Of a union, the first of these that it allows is taken: pydantic writes a Decimal as a number or a string. */
const TYPES = ['array', 'number', 'integer', 'boolean', 'string', 'object', 'null'];
const FORMATS = new Map<unknown, SchemaKey['format']>([
  ...(['date', 'date-time', 'time', 'email'] as const).map((format) => [format, format] as const),
  ...['uri', 'url', 'iri', 'uri-reference'].map((format) => [format, 'uri'] as const),
]);
/** zod spells these formats out as patterns too, some with lookahead. */
const OWN_PATTERN = new Set<unknown>([...FORMATS.keys(), 'hostname', 'duration']);

/** How pydantic's pattern for a `Decimal` starts. It looks ahead, which RE2 cannot. */
const DECIMAL = /^\^\(\?!\^\[-\+\.\]\*\$\)/;

/** A comma parts the columns, but for one between the digits of an example, as in `rent=1,250`. */
const NEXT_COLUMN = /(?<!=[^=]{0,200}\d),|,(?!\d)/;
const SHORT_TYPES = new Map<string, JsonSchema>([
  ...['string', 'number', 'integer', 'boolean'].map((type) => [type, { type }] as const),
  ...['date', 'date-time', 'time', 'url', 'uri', 'email'].map(
    (format) => [format, { type: 'string', format }] as const,
  ),
  ...['list', 'array'].map((name) => [name, { type: 'array', items: { type: 'string' } }] as const),
]);

const quoted = (text: string): string => JSON.stringify(text.slice(0, LONGEST_NAME));
export const subjectOf = (path: readonly string[]): string =>
  path.length === 0 ? 'The schema' : `The schema's key ${quoted(path.join('.'))}`;
export const badKey = (path: readonly string[], fault: string): Refusal =>
  new Refusal('invalid-request', `${subjectOf(path)} ${fault}.`);

/** The schema is copied to a worker, and may be a caller's own object, which can hold itself. */
function checkSize(schema: JsonSchema): void {
  let values = 0;
  const visit = (value: unknown, depth: number, key: readonly string[], isProperties: boolean): void => {
    if (++values > MOST_JSON_VALUES) throw badKey([], `holds more than ${MOST_JSON_VALUES} values`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > DEEPEST_JSON) throw badKey(key, `is circular or too deep: over ${DEEPEST_JSON} levels of JSON`);
    for (const [name, inner] of Object.entries(value))
      visit(inner, depth + 1, isProperties ? [name] : key, depth === 0 && name === 'properties');
  };
  visit(schema, 0, [], false);
}

/** A schema with its references and branches merged in. */
interface Resolved {
  readonly keywords: JsonSchema;
  /** The schemas that were referred to on the way here. */
  readonly via: readonly unknown[];
  readonly isNullable: boolean;
}

function targetOf(root: JsonSchema, reference: unknown, path: readonly string[]): unknown {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference))
    throw badKey(path, 'has a "$ref" that does not point into this schema, as "#/$defs/Price" does');
  let target: unknown = root;
  for (const step of reference.split('/').slice(1)) {
    const name = (new URLSearchParams(`s=${step}`).get('s') as string).replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof target !== 'object' || target === null || !Object.hasOwn(target, name))
      throw badKey(path, `refers to ${quoted(reference)}, which the schema does not hold`);
    target = (target as JsonSchema)[name];
  }
  return target;
}

const listOf = (value: unknown): readonly unknown[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

const valuesOf = (keywords: JsonSchema): readonly unknown[] =>
  listOf(keywords.enum ?? (keywords.const === undefined ? undefined : [keywords.const]));

function typeOf(keywords: JsonSchema): string | undefined {
  const implied = keywords.properties ? 'object' : keywords.items ? 'array' : undefined;
  const types = listOf(keywords.type ?? implied ?? valuesOf(keywords).map((value) => typeof value));
  return TYPES.find((type) => types.includes(type));
}

/** Of a union's branches, the one of the preferred type. A union of literals is one `enum`. */
function branchOf(branches: readonly Resolved[]): Resolved | undefined {
  const rank = ({ keywords }: Resolved): number => TYPES.indexOf(typeOf(keywords) ?? 'string');
  const [first, ...rest] = branches.toSorted((a, b) => rank(a) - rank(b));
  if (!first) return undefined;
  const alike = [first, ...rest].filter((branch) => rank(branch) === rank(first)).map(({ keywords }) => keywords);
  const values = alike.every((one) => valuesOf(one).length > 0) ? alike.flatMap(valuesOf) : undefined;
  const keywords = alike.length > 1 ? { ...first.keywords, const: undefined, enum: values } : first.keywords;
  return { keywords, via: first.via, isNullable: branches.some(({ isNullable }) => isNullable) };
}

/** zod-to-json-schema writes `.optional()` as a branch `{"not": {}}`. */
const allowsNothing = (schema: unknown): boolean =>
  schema === false ||
  (isObject(schema) && (schema.not === true || (isObject(schema.not) && Object.keys(schema.not).length === 0)));

function resolve(root: JsonSchema, top: unknown, above: readonly unknown[], path: readonly string[]): Resolved {
  let branches = 0;
  const visit = (schema: unknown, via: readonly unknown[]): Resolved => {
    if (schema === true) return { keywords: {}, via, isNullable: false };
    if (!isObject(schema)) throw badKey(path, 'must be an object, such as {"type": "string"}');
    if (++branches > MOST_BRANCHES) throw badKey(path, `has more than ${MOST_BRANCHES} references and branches`);
    const unknown = listOf(schema.type).find((type) => !TYPES.includes(type as string));
    if (unknown !== undefined)
      throw badKey(path, `has the type ${quoted(String(unknown))}. The types are ${TYPES.join(', ')}`);
    const parts = listOf(schema.allOf).map((part) => visit(part, via));
    if (schema.$ref !== undefined) {
      const target = targetOf(root, schema.$ref, path);
      if (via.includes(target)) throw badKey(path, `is circular: ${quoted(String(schema.$ref))} holds itself`);
      parts.push(visit(target, [...via, target]));
    }
    const branch = branchOf(
      listOf(schema.anyOf ?? schema.oneOf)
        .filter((one) => !allowsNothing(one))
        .map((one) => visit(one, via)),
    );
    if (branch) parts.push(branch);
    const isNullable = listOf(schema.type).includes('null') || schema.nullable === true;
    if (parts.length === 0) return { keywords: schema, via, isNullable };
    const all = [...parts.map(({ keywords }) => keywords), schema];
    const properties = all.flatMap(({ properties }) => (isObject(properties) ? Object.entries(properties) : []));
    const keywords = {
      ...Object.fromEntries(all.flatMap(Object.entries)),
      properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
      required: all.flatMap(({ required }) => listOf(required)),
    };
    return {
      keywords,
      via: [...new Set(parts.flatMap((part) => part.via))],
      isNullable: isNullable || parts.some((part) => part.isNullable),
    };
  };
  return visit(top, above);
}

function keyOf(
  path: readonly string[],
  own: JsonSchema,
  items: JsonSchema | undefined,
  isRequired: boolean,
): SchemaKey {
  const value = items ?? own;
  const text = (keyword: string): string | undefined => {
    const found = own[keyword] ?? value[keyword];
    if (found === undefined || (typeof found === 'string' && (found.trim() !== '' || !keyword.startsWith('x-'))))
      return found;
    throw badKey(path, `must have a text as its "${keyword}"`);
  };
  const type = typeOf(value) ?? 'any';
  const isDecimal = DECIMAL.test(text('pattern') ?? '');
  const from = text('x-from');
  if (from !== undefined && !isFieldPath(from.split('@')[0]) && !PLACE.test(from))
    throw badKey(path, 'must have a typed field ("price.amount") or a column ("fields.weight") as its "x-from"');
  const examples = [own.examples, own.example, items?.examples]
    .flat(2)
    .filter((one) => typeof one === 'string' || typeof one === 'number');
  const attribute = text('x-attr');
  return {
    path,
    name: path.join('.'),
    isList: items !== undefined,
    type: type === 'array' || type === 'null' ? 'object' : (type as KeyType),
    format: FORMATS.get(value.format),
    enum: valuesOf(value).length > 0 ? valuesOf(value) : undefined,
    pattern: OWN_PATTERN.has(value.format) || isDecimal ? undefined : text('pattern'),
    isDecimal: isDecimal && type === 'string',
    examples: examples.slice(0, MOST_EXAMPLES).map(String),
    title: text('title'),
    description: text('description'),
    isRequired,
    column: text('x-column'),
    from,
    css: text('x-css') ?? (attribute && ':scope'),
    attribute,
  };
}

/** A key of text that says nothing else. */
export const BARE_KEY: SchemaKey = keyOf([], { type: 'string' }, undefined, false);

/** The schema of one record: the root, or the items of a list of objects that is the root or its only property. */
function recordIn(root: JsonSchema): { record: unknown; via: readonly unknown[] } {
  const top = resolve(root, root, [root], []);
  const properties = isObject(top.keywords.properties) ? Object.entries(top.keywords.properties) : [];
  const path = properties.slice(0, 1).map(([name]) => name);
  const { keywords, via } = properties.length === 1 ? resolve(root, properties[0][1], top.via, path) : top;
  const isList = typeOf(keywords) === 'array' && isObject(keywords.items);
  return isList && isObject(resolve(root, keywords.items, via, path).keywords.properties)
    ? { record: keywords.items, via }
    : { record: root, via: [root] };
}

function schemaKeys(root: JsonSchema): SchemaKey[] {
  let count = 0;
  const keysAt = (
    schema: unknown,
    above: readonly unknown[],
    path: string[],
    isListed: boolean,
    depth: number,
  ): SchemaKey[] => {
    if (depth > DEEPEST_KEY) throw badKey(path, `is too deep: keys nest at most ${DEEPEST_KEY} levels`);
    const { keywords, via, isNullable } = resolve(root, schema, above, path);
    const isRequired = isListed && !isNullable;
    const type = typeOf(keywords);
    const properties = type === 'object' && isObject(keywords.properties) ? Object.entries(keywords.properties) : [];
    if (properties.length > 0) {
      const required = listOf(keywords.required);
      return properties.flatMap(([name, property]) => {
        if (name === '' || name === '__proto__' || name.length > LONGEST_NAME)
          throw badKey([...path, name], `must have 1 to ${LONGEST_NAME} characters, and cannot be "__proto__"`);
        return keysAt(property, via, [...path, name], isRequired && required.includes(name), depth + 1);
      });
    }
    if (depth === 0) throw badKey([], 'must describe one record: {"type": "object", "properties": {"name": {…}}}');
    if (++count > MOST_KEYS) throw badKey(path, `is past the limit of ${MOST_KEYS} keys`);
    if (type !== 'array') return [keyOf(path, keywords, undefined, isRequired)];
    const items = isObject(keywords.items) ? keywords.items : {};
    const inner = resolve(root, items, via, path).keywords;
    // No page fills a list of objects or of lists, but its faults are refused like any others.
    if (typeOf(inner) === 'object' || typeOf(inner) === 'array') keysAt(items, via, path, false, depth + 1);
    return [keyOf(path, keywords, inner, isRequired)];
  };
  checkSize(root);
  const { record, via } = recordIn(root);
  return keysAt(record, via, [], true, 0);
}

function columnKeys(columns: string): SchemaKey[] {
  const invalid = (fault: string): Refusal => new Refusal('invalid-request', `"columns" ${fault}.`);
  const names = new Set<string>();
  return columns.split(NEXT_COLUMN).map((column) => {
    const [typed, ...example] = column.split('=');
    const [name, type = 'string', ...rest] = typed.split(':').map((part) => part.trim());
    if (name === '' || name === '__proto__' || name.length > LONGEST_NAME || rest.length > 0)
      throw invalid(`cannot have the key ${quoted(column)}. Write it as name,cost:number,docket=25-1004`);
    if (names.has(name)) throw invalid(`has the key ${quoted(name)} twice`);
    if (names.add(name).size > MOST_KEYS) throw invalid(`has more than ${MOST_KEYS} keys`);
    const keywords = SHORT_TYPES.get(type.toLowerCase());
    if (!keywords)
      throw invalid(
        `gives ${quoted(name)} the type ${quoted(type)}. The types are ${[...SHORT_TYPES.keys()].join(', ')}`,
      );
    const examples = [example.join('=').trim()].filter(Boolean);
    return keyOf([name], { ...keywords, examples }, keywords.items as JsonSchema | undefined, false);
  });
}

/** Undefined where the request has no schema. Throws a `Refusal` that names the key at fault. */
export function keysOf({ schema, columns }: SchemaOptions): SchemaKey[] | undefined {
  if (schema !== undefined && columns !== undefined)
    throw new Refusal('invalid-request', 'Give "schema" or its short form "columns", not both.');
  return schema === undefined ? (columns === undefined ? undefined : columnKeys(columns)) : schemaKeys(schema);
}
