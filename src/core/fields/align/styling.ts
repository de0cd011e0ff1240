// What a class says about an element: its marks, and the part of it that tells one kind of element from another.

import type { Name } from '../../analysis/naming.ts';
import { hashText } from '../../hashing.ts';
import { Mark, marksOfName } from './marks.ts';

export interface Styling {
  readonly marks: number;
  /** Elements of one kind share it. 0 without a class. */
  readonly stem: number;
}

/** `d-flex` and `mt-2` start the classes of quite different elements. */
const LAYOUT = /^(?:[a-z]{1,2}-|(?:flex|grid|col|row|block|inline|relative|absolute|font|hidden)(?:-|$))/;
/** `roweventitle` and `rowoddtitle` are one class. */
const STATES = /odd|even|first|last|active|selected|alt/g;

/** `meta date` and `meta author` are two classes. */
const FIELDS = Mark.title | Mark.price | Mark.date | Mark.author | Mark.stock;

export function stylingOf(name: Name): Styling {
  const { stem, words } = name;
  const telling = (LAYOUT.test(stem) ? stem + words.slice(0, 4).join('') : stem).replace(STATES, '');
  const marks = marksOfName(name);
  return { marks, stem: stem === '' ? 0 : hashText(telling) ^ (marks & FIELDS) };
}
