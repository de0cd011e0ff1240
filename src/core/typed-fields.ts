// The fields that mean the same on every page. A row of `TYPED_FIELDS` gives a field its TypeScript type, its place in a
// record, its paths, its CSV columns and its OpenAPI schema. A browser loads this file, so it imports nothing.

/** For each type of field, its parts with their JSON types. A type with no parts has its own JSON type. */
const FIELD_TYPES = {
  text: 'string',
  address: 'string',
  availability: 'string',
  index: 'number',
  price: { amount: 'number', max: 'number', currency: 'string', text: 'string' },
  date: { iso: 'string', end: 'string', text: 'string' },
  rating: { value: 'number', best: 'number', count: 'number' },
} as const;
export type FieldType = keyof typeof FIELD_TYPES;

export interface TypedField {
  /** It also decides how a text is read as this field. */
  readonly type: FieldType;
  readonly description?: string;
  /** For a field with parts: the part that each of its CSV columns holds. Any other has one column of its own name. */
  readonly columns?: Readonly<Record<string, string>>;
  /** The schema.org properties that state it as they stand, the first choice first. */
  readonly properties?: readonly string[];
}

/** In the order of a record's keys and of the CSV's columns. Programs read those by place, so a new field goes last. */
const DECLARED = {
  id: {
    type: 'text',
    description: "The page's own key for the record, such as a SKU or a post's anchor.",
    properties: ['sku', 'productID'],
  },
  title: { type: 'text', properties: ['name', 'headline', 'title'] },
  url: { type: 'address', description: "The record's own page. For a post, its permalink.", properties: ['url'] },
  image: { type: 'address', properties: ['image', 'thumbnailUrl'] },
  price: { type: 'price', columns: { price: 'amount', priceMax: 'max', currency: 'currency' } },
  regularPrice: { type: 'price', description: 'The price before a reduction.', columns: { regularPrice: 'amount' } },
  availability: { type: 'availability' },
  date: {
    type: 'date',
    columns: { date: 'iso' },
    properties: ['startDate', 'datePublished', 'datePosted', 'dateCreated', 'uploadDate'],
  },
  author: { type: 'text', properties: ['author'] },
  body: { type: 'text', description: "A post's message or summary, without the author's box and buttons." },
  group: { type: 'text', description: 'The heading that the record stands under.' },
  replyTo: { type: 'index', description: 'The index of the record that a threaded comment answers.' },
  brand: { type: 'text', description: 'The maker.', properties: ['brand', 'manufacturer'] },
  rating: { type: 'rating', columns: { rating: 'value', ratingBest: 'best', ratingCount: 'count' } },
  organization: {
    type: 'text',
    description: 'The employer, seller, publisher or host.',
    properties: ['hiringOrganization', 'organizer', 'provider'],
  },
  location: { type: 'text', description: 'The place, venue or address.' },
} as const satisfies Record<string, TypedField>;

export type TypedName = keyof typeof DECLARED;
export type FieldTypeOf<Name extends TypedName> = (typeof DECLARED)[Name]['type'];

export const TYPED_FIELDS: { readonly [Name in TypedName]: TypedField & { readonly type: FieldTypeOf<Name> } } =
  DECLARED;
export const TYPED_NAMES = Object.keys(TYPED_FIELDS) as readonly TypedName[];

/** Every typed field, as null. Spread it to start a record whose keys are in order. */
export const NO_TYPED_FIELDS = Object.fromEntries(TYPED_NAMES.map((name) => [name, null])) as Readonly<
  Record<TypedName, null>
>;

type PathsOf<Name extends string, Parts> = Parts extends string ? Name : `${Name}.${keyof Parts & string}`;

/** How a schema's `mapping`, the CSV and the playground address a record's value. A column of the page is `fields.KEY`. */
export type FieldPath =
  { [Name in TypedName]: PathsOf<Name, (typeof FIELD_TYPES)[FieldTypeOf<Name>]> }[TypedName] | 'text';
export type FieldValue = string | number | null;

/** Each with the JSON type of its value. */
export const FIELD_PATHS = Object.fromEntries([
  ...TYPED_NAMES.flatMap((name) => {
    const parts = FIELD_TYPES[TYPED_FIELDS[name].type];
    if (typeof parts === 'string') return [[name, parts]];
    return Object.entries(parts).map(([part, type]) => [`${name}.${part}`, type]);
  }),
  ['text', 'string'],
]) as Readonly<Record<FieldPath, 'string' | 'number'>>;

export const isFieldPath = (path: string): path is FieldPath => Object.hasOwn(FIELD_PATHS, path);

/** The CSV columns that stand apart from their field, by the field that they follow. */
const COLUMNS_AFTER: Partial<Record<TypedName, [string, FieldPath][]>> = {
  replyTo: [['text', 'text']],
  location: [['dateEnd', 'date.end']],
};

/** The path of each CSV column, by its name and in its order. */
export const TYPED_COLUMNS: Readonly<Record<string, FieldPath>> = Object.fromEntries(
  TYPED_NAMES.flatMap((name) => {
    const { columns } = TYPED_FIELDS[name];
    const own = columns ? Object.entries(columns).map(([column, part]) => [column, `${name}.${part}`]) : [[name, name]];
    return [...own, ...(COLUMNS_AFTER[name] ?? [])];
  }),
);

/** The CSV columns of the fields of one type. */
export const columnsOfType = (type: FieldType): string[] =>
  Object.keys(TYPED_COLUMNS).filter(
    (column) => TYPED_FIELDS[TYPED_COLUMNS[column].split('.')[0] as TypedName]?.type === type,
  );

export const isNumberColumn = (column: string): boolean => FIELD_PATHS[TYPED_COLUMNS[column]] === 'number';

/** What reads a path from any record. It gives null where the record has no such value. */
export function readerOf(path: string): (record: object) => FieldValue {
  const dot = path.indexOf('.');
  if (dot < 0) return (record) => (record as Record<string, FieldValue | undefined>)[path] ?? null;
  const [field, part] = [path.slice(0, dot), path.slice(dot + 1)];
  return (record) => {
    const parts = (record as Record<string, Record<string, FieldValue | undefined> | null | undefined>)[field];
    return parts && Object.hasOwn(parts, part) ? (parts[part] ?? null) : null;
  };
}

export const valueAt = (record: object, path: string): FieldValue => readerOf(path)(record);
