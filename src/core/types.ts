// The public shapes: the answer to an extraction, as the API gives it.
import type { FieldTypeOf, TypedName } from './typed-fields.ts';

export const LAYOUTS = ['flat', 'nested', 'multi-part', 'intertwined', 'threaded', 'item'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** An `item` page is about one thing: a product, an article, a job. */
export const PAGE_TYPES = ['list', 'item', 'other'] as const;
export type PageType = (typeof PAGE_TYPES)[number];

/** Skoga's eight labels, in the order of their numbers. */
export const LABEL_NAMES = ['REGION', 'SUBREG', 'REC-S', 'REC-B', 'REC-I', 'REGNOT', 'RECCMP', 'OTHNOD'] as const;
export type LabelName = (typeof LABEL_NAMES)[number];

export const AVAILABILITIES = ['in-stock', 'out-of-stock', 'pre-order', 'back-order'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

export interface Price {
  amount: number;
  /** The high end of a range. */
  max?: number;
  /** An ISO 4217 code. */
  currency: string | null;
  text: string;
}

export interface RecordDate {
  /** As precise as the page is. Null where the text is ambiguous, or relative to an unknown time. */
  iso: string | null;
  /** The last day or time of a range. */
  end?: string;
  text: string;
}

export interface Rating {
  value: number | null;
  /** The top of the scale. */
  best: number | null;
  /** Of reviews. */
  count: number | null;
}

/** The value of each type of field. */
export interface ValueOfType {
  text: string;
  address: string;
  availability: Availability;
  index: number;
  price: Price;
  date: RecordDate;
  rating: Rating;
}

/** The fields that mean the same on every page, such as `title: string | null` and `price: Price | null`. */
export type TypedFields = { [Name in TypedName]: ValueOfType[FieldTypeOf<Name>] | null };

export type DataValue = string | number | boolean | null | DataValue[] | { [key: string]: DataValue };

export interface AnswerRecord extends TypedFields {
  xpaths: string[];
  text: string;
  /** Has every key of the region's `columns`. */
  fields: Record<string, string | null>;
  /** With a schema: exactly its keys, in its order, each of its type or null. */
  data?: Record<string, DataValue>;
  /** For a list in JSON: the record's JSON Pointer. */
  pointer?: string;
  html?: string;
  markdown?: string;
  bodyMarkdown?: string;
  /** With `details`: the record of its own page, or why that could not be read. Null where there was none to read. */
  details?: AnswerRecord | { problem: { code: string; detail: string; retryable: boolean } } | null;
}

export interface FieldSource {
  /** A key of `fields`, or null for a value that no column shows, such as an address. */
  column: string | null;
  confidence: number;
}

export interface KeySource {
  /** A typed field (`price.amount`), a column (`fields.weight`), or `css`. */
  from: string;
  confidence: number;
}

export interface AnswerRegion {
  /** In a list that was followed over several pages: the address of the region's own. */
  pageUrl?: string;
  source?: 'dom' | 'json';
  xpath: string;
  role: 'main' | 'secondary';
  layout: Layout;
  confidence: number;
  selector: string | null;
  notes: { xpath: string; text: string }[];
  columns: string[];
  /** For each typed field that some record has. */
  sources: Partial<Record<keyof TypedFields, FieldSource>>;
  /** With a schema: for each of its keys. */
  mapping?: Record<string, KeySource | null>;
  /** With `details`: the keys of `details.fields`. */
  detailColumns?: string[];
  records: AnswerRecord[];
  labels?: { xpath: string; label: LabelName }[];
}

/** Where each of a schema's keys comes from. */
export type Mapping = Readonly<Record<string, KeySource | null>>;

export interface Warning {
  code: string;
  message: string;
}

/** A request that a pager's form makes. */
export interface FormRequest {
  url: string;
  /** URL-encoded, for a POST. A GET has none. */
  body?: string;
}

/** What a page tells a caller that follows its list. */
export interface Paging {
  /** How to get the next page, where no address leads there. */
  form?: FormRequest;
  /** The page says that there are no results or no more, or it holds an empty list. */
  saysEnd: boolean;
  /** In place of a list, the page reports an error or asks for a password. */
  saysFailure: boolean;
  /** `nextPage` is only this page's number or offset moved on. Nothing says that it exists. */
  isGuess?: boolean;
}

export interface Answer {
  pageType: PageType;
  nextPage: string | null;
  /** How many records the whole list has, where the page states that. */
  total: number | null;
  /** With `following`. */
  paging?: Paging;
  warnings: Warning[];
  /** With `limit`: how many records were left out. */
  truncated?: number;
  regions: AnswerRegion[];
}
