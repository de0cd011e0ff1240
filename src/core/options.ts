// What a caller may ask of an extraction, as plain data. docs/api.md describes each field.

export const METHODS = ['skoga', 'clue'] as const;
export const SCOPES = ['main', 'all', 'item'] as const;
export const INCLUDES = ['html', 'labels', 'markdown', 'confidence'] as const;
export const SOURCES = ['auto', 'dom', 'json'] as const;
export const BUILT_IN_CLUES = ['price', 'date', 'postcode', 'phone', 'email'] as const;

export type Method = (typeof METHODS)[number];
export type Scope = (typeof SCOPES)[number];
export type Include = (typeof INCLUDES)[number];
export type ListSource = (typeof SOURCES)[number];
export type Clue =
  (typeof BUILT_IN_CLUES)[number] | { readonly terms: readonly string[] } | { readonly pattern: string };

export interface Options {
  /** The page's address, which links resolve against. */
  readonly url?: string;
  readonly method?: Method;
  readonly clues?: readonly Clue[];
  readonly scope?: Scope;
  /** Default `auto`: the page's JSON where its tree has no main list. */
  readonly source?: ListSource;
  /** A JSON Schema of one record, which each record's `data` then follows. */
  readonly schema?: Readonly<Record<string, unknown>>;
  /** The short form of `schema`, as in `name,cost:number,posted:date`. */
  readonly columns?: string;
  readonly include?: readonly Include[];
  /** Gives only the region at this place, from 0, among those that `scope` gives. */
  readonly region?: number;
  /** Regions below it are dropped. */
  readonly minConfidence?: number;
  /** The most records to give, over all regions. */
  readonly limit?: number;
  /** A BCP 47 tag, which settles ambiguous numbers and dates. */
  readonly locale?: string;
  /** An ISO 4217 code, which settles a bare `$`. */
  readonly currency?: string;
  /** An IANA name. */
  readonly timezone?: string;
  /** The ISO 8601 instant that relative dates count from. Without it they stay null. */
  readonly now?: string;
}
