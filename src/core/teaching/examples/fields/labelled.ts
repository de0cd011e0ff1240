// What taught fields are learnt from.

import type { LabelledRecord } from '../../../templates/learning.ts';
import type { Excerpt, ListMarkup } from '../../../templates/template.ts';
import type { Warning } from '../../../types.ts';

export const MOST_FIELDS = 100;
export const FIELD_KEY = /^(?!__proto__$)[^\p{Cc}\s](?:[^\p{Cc}]{0,98}[^\p{Cc}\s])?$/u;

/** By key: the field's value in one or more records, or in none where the template has no such field. */
export type FieldValues = Readonly<Record<string, readonly (string | number)[]>>;

export interface LabelledColumn extends Excerpt {
  readonly key: string;
  readonly list: ListMarkup;
  readonly records: readonly LabelledRecord[];
}

export interface FieldLabels {
  readonly columns: readonly LabelledColumn[];
  /** All that was learnt from, in the form that teaches it again. */
  readonly values: FieldValues;
  readonly warnings: readonly Warning[];
}
