// The public shapes: the answer to an extraction, as the API gives it.

export const LAYOUTS = ['flat', 'nested', 'multi-part', 'intertwined', 'threaded'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Skoga's eight labels, in the order of their numbers. */
export const LABEL_NAMES = ['REGION', 'SUBREG', 'REC-S', 'REC-B', 'REC-I', 'REGNOT', 'RECCMP', 'OTHNOD'] as const;
export type LabelName = (typeof LABEL_NAMES)[number];

export const AVAILABILITIES = ['in-stock', 'out-of-stock'] as const;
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
  text: string;
}

export interface AnswerRecord {
  xpaths: string[];
  text: string;
  id: string | null;
  title: string | null;
  url: string | null;
  image: string | null;
  price: Price | null;
  regularPrice: Price | null;
  availability: Availability | null;
  date: RecordDate | null;
  author: string | null;
  body: string | null;
  group: string | null;
  replyTo: number | null;
  /** Has every key of the region's `columns`. */
  fields: Record<string, string | null>;
  html?: string;
}

export interface AnswerRegion {
  xpath: string;
  role: 'main' | 'secondary';
  layout: Layout;
  confidence: number;
  selector: string | null;
  notes: { xpath: string; text: string }[];
  columns: string[];
  records: AnswerRecord[];
  labels?: { xpath: string; label: LabelName }[];
}

export interface Warning {
  code: string;
  message: string;
}

export interface Answer {
  nextPage: string | null;
  warnings: Warning[];
  regions: AnswerRegion[];
}
