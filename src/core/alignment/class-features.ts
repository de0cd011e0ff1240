// What a class says about an element: its keywords, and the part of it that tells one template node from another.

import type { Name } from '../analysis/naming.ts';
import { hashText } from '../hashing.ts';
import { FieldKeyword, keywordsOf, keywordsOfWords } from '../table/keywords.ts';

export interface ClassFeatures {
  readonly keywords: number;
  /** The elements of one template node share it. 0 without a class. */
  readonly stem: number;
}

/** `d-flex` and `mt-2` start the classes of quite different elements. */
const LAYOUT = /^(?:[a-z]{1,2}-|(?:flex|grid|col|row|block|inline|relative|absolute|font|hidden)(?:-|$))/;
/** `roweventitle` and `rowoddtitle` are one class. */
const STATES = /odd|even|first|last|active|selected|alt/g;

/** `meta date` and `meta author` are two classes. */
const FIELDS = FieldKeyword.title | FieldKeyword.price | FieldKeyword.date | FieldKeyword.author | FieldKeyword.stock;

export function classFeaturesOf(name: Name): ClassFeatures {
  const { stem, words } = name;
  const telling = (LAYOUT.test(stem) ? stem + words.slice(0, 4).join('') : stem).replace(STATES, '');
  const keywords = keywordsOfWords(words);
  return { keywords, stem: stem === '' ? 0 : hashText(telling) ^ (keywords & FIELDS) };
}

/** The same for the value of an attribute such as `itemprop="datePublished"` or `data-testid="card-title"`. */
export function attributeFeaturesOf(value: string): ClassFeatures {
  return { keywords: keywordsOf(value), stem: hashText(value.replace(/\d+/g, '')) };
}
