// What a caller may ask of an extraction, as plain data. docs/api.md describes each field.

export const METHODS = ['skoga', 'clue'] as const;
export const SCOPES = ['main', 'all'] as const;
export const INCLUDES = ['html', 'labels'] as const;
export const BUILT_IN_CLUES = ['price', 'date', 'postcode', 'phone', 'email'] as const;

export type Method = (typeof METHODS)[number];
export type Scope = (typeof SCOPES)[number];
export type Include = (typeof INCLUDES)[number];
export type Clue =
  (typeof BUILT_IN_CLUES)[number] | { readonly terms: readonly string[] } | { readonly pattern: string };

export interface Options {
  /** The page's address, which links resolve against. */
  readonly url?: string;
  readonly method?: Method;
  readonly clues?: readonly Clue[];
  readonly scope?: Scope;
  readonly include?: readonly Include[];
  /** A BCP 47 tag, which settles ambiguous numbers and dates. */
  readonly locale?: string;
  /** An ISO 4217 code, which settles a bare `$`. */
  readonly currency?: string;
  /** An IANA name. */
  readonly timezone?: string;
  /** The ISO 8601 instant that relative dates count from. Without it they stay null. */
  readonly now?: string;
}
