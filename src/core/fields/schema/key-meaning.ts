// What a key asks for, by its own words, before any page is looked at.

import { FIELD_PATHS, type FieldPath } from '../../typed-fields.ts';
import type { AnswerRegion } from '../../types.ts';
import type { SchemaKey } from './keys.ts';
import { type Meaning, meaningOf, withTerms } from './meaning.ts';

export interface NamedField {
  readonly path: FieldPath;
  /** Otherwise it is only taken for want of better. */
  readonly isSure: boolean;
}

export interface KeyMeaning {
  /** With the format that its description or examples imply. */
  readonly key: SchemaKey;
  /** Its name, and then its `title`. */
  readonly names: readonly Meaning[];
  /** Its `description`, and its own name inside a nested object. */
  readonly hints: readonly Meaning[];
  readonly fields: readonly NamedField[];
  /** Whether the fields come from its description or format, and not from its name. */
  readonly isHinted: boolean;
  /** It names an address, and gives no format. */
  readonly isAddress: boolean;
  /** The typed field whose link it asks for, as `author_url` does. */
  readonly linkIn?: FieldPath;
}

/** The terms that name each typed field, sorted as in a `Meaning`. After a bar: those that only may. */
const FIELD_TERMS: Readonly<Partial<Record<FieldPath, string>>> = {
  id: 'id | sku',
  title: 'title, name, role title | role',
  url: 'url, title url, source url | website, homepage',
  image: 'image, image url | logo, logo url',
  'price.amount': 'price, amount, price sale, discount price, min price | salary, min salary',
  'price.max': 'max price | max salary',
  'price.currency': 'currency, currency price | currency salary',
  'regularPrice.amount': 'old price',
  availability: 'stock, soldout, status stock | status',
  'date.iso': 'date, posted, date posted, start, date start | time',
  'date.end': 'end, date end',
  author: 'author, author posted',
  body: 'body',
  group: 'group, group title | category',
  replyTo: 'parent',
  brand: 'brand | seller',
  'rating.value': 'rating, rating score | score, note',
  'rating.best': 'max rating',
  'rating.count': 'reviews, count rating',
  organization: 'organization, seller | source',
  location: 'location',
};
const FIELDS_BY_TERMS = new Map<string, NamedField[]>();
for (const [path, tiers] of Object.entries(FIELD_TERMS) as [FieldPath, string][]) {
  for (const [tier, list] of tiers.split(' | ').entries()) {
    for (const terms of list.split(', '))
      FIELDS_BY_TERMS.set(terms, [...(FIELDS_BY_TERMS.get(terms) ?? []), { path, isSure: tier === 0 }]);
  }
}

/** A key of plain text takes the page's own words. */
const TEXT_OF: Readonly<Partial<Record<FieldPath, FieldPath>>> = {
  'price.amount': 'price.text',
  'regularPrice.amount': 'regularPrice.text',
  'date.iso': 'date.text',
};
/** Where a description has said what the value is. */
const CLAUSE_END = /[,.;:(]| (?:in|as|if|or|and|with|without|when|that|which|from|shown|e\.g)\b/i;
/** Names that may be anything's, so that a description overrules them. */
const OPEN_NAME = /^(?:name|amount|count|score)$/;

export const fieldsNamed = ({ text }: Meaning): readonly NamedField[] => FIELDS_BY_TERMS.get(text) ?? [];
export const isPlainText = ({ type, format }: SchemaKey): boolean => type === 'string' && format === undefined;

function impliedFormat({ type, format, examples, description = '' }: SchemaKey): SchemaKey['format'] {
  if (format || (type !== 'string' && type !== 'any')) return format;
  const said = `${examples[0] ?? ''} ${description}`;
  if (/^\d{4}-\d\d-\d\dT|ISO[ -]?8601/.test(said)) return 'date-time';
  return /^\d{4}-\d\d-\d\d |YYYY-MM-DD/.test(said) ? 'date' : /^https?:\/\//.test(said) ? 'uri' : undefined;
}

/** The words that only say what the records are: that of a leading `tea_name`, or of `tea_price` beside `tea_link`. */
function subjectsOf(keys: readonly SchemaKey[], names: readonly Meaning[]): Set<string> {
  const [seen, subjects] = [new Set<string>(), new Set<string>()];
  names.forEach(({ terms, known }, i) => {
    const isTitle = (i === 0 || keys[i].isRequired) && /^(?:name|title)$/.test(known.join());
    for (const term of known.length > 0 ? terms : []) {
      if (!known.includes(term)) (isTitle || seen.has(term) ? subjects : seen).add(term);
    }
  });
  return subjects;
}

function hintedFields(
  { format }: SchemaKey,
  name: Meaning,
  others: readonly Meaning[],
): readonly NamedField[] | undefined {
  if (name.known.length > 0 && !OPEN_NAME.test(name.text)) return undefined;
  const said = others
    .filter(({ text }) => text !== name.text)
    .map(fieldsNamed)
    .find(({ length }) => length > 0);
  if (said || name.known.length > 0) return said;
  if (format === 'uri') return [{ path: 'url', isSure: false }];
  return format === 'date' || format === 'date-time' ? [{ path: 'date.iso', isSure: false }] : undefined;
}

function keyMeaning(written: SchemaKey, name: Meaning, subjects: ReadonlySet<string>): KeyMeaning {
  const key = { ...written, format: impliedFormat(written) };
  const titled = key.title === undefined ? [] : [meaningOf(key.title)];
  const clause = key.description?.slice(0, 200).split(CLAUSE_END, 1)[0];
  const described = clause ? [meaningOf(clause)] : [];
  const hinted = hintedFields(key, name, [...titled, ...described.map((one) => withTerms(one, one.known))]);
  const fields =
    hinted ??
    fieldsNamed(
      withTerms(
        name,
        name.terms.filter((term) => !subjects.has(term)),
      ),
    );
  const hints = [...described, ...key.path.slice(1).slice(-1).map(meaningOf)];
  const isLink = fields.length === 0 && name.terms.includes('url');
  const linked = isLink
    ? [
        withTerms(
          name,
          name.terms.filter((term) => term !== 'url'),
        ),
      ]
    : [];
  return {
    key,
    names: [name, ...titled, ...linked],
    // `shipping`, described as a cost, is not the price.
    hints: hints.filter((hint) => name.known.length === 0 || hinted || fieldsNamed(hint).length === 0),
    fields: fields
      .map(({ path, isSure }) => ({ path: (isPlainText(key) && TEXT_OF[path]) || path, isSure }))
      // A `note` is a rating in French, if it is a number.
      .filter(({ path, isSure }) => isSure || key.type !== 'string' || FIELD_PATHS[path] === 'string'),
    isHinted: hinted !== undefined,
    isAddress: !key.format && (isLink || fields.some(({ path }) => path === 'url' || path === 'image')),
    linkIn: linked.flatMap(fieldsNamed).at(0)?.path,
  };
}

export function keyMeanings(keys: readonly SchemaKey[]): KeyMeaning[] {
  const names = keys.map(({ name }) => meaningOf(name));
  const subjects = subjectsOf(keys, names);
  return keys.map((key, i) => keyMeaning(key, names[i], subjects));
}

/** The typed fields that the key may take in a list. A shop's price is no salary, and its product no role. */
export function fieldsIn(
  { names: [name], fields }: KeyMeaning,
  sources: AnswerRegion['sources'],
): readonly NamedField[] {
  const isOfJob = name.terms.includes('salary') || name.text === 'role';
  return isOfJob && !(sources.organization ?? sources.location ?? sources.date) ? [] : fields;
}
