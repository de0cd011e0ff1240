// The candidates that are cut from others or joined of them, and what stands above a record. They are costly, so a kind
// is made only when a key asks for it.

import { mix } from '../../hashing.ts';
import type { Line } from '../../table/table.ts';
import { hasDigit, Shape } from '../../text/shape.ts';
import { keyOf } from '../../text/words.ts';
import {
  type Cut,
  codes,
  dates,
  delimitedLike,
  hosts,
  numbers,
  phones,
  SEPARATED,
  times,
  unframed,
  wordsApart,
  writtenLike,
  years,
} from './cuts.ts';

import {
  blank,
  type CandidateName,
  type Found,
  LONGEST_LABEL,
  LONGEST_LINE,
  MOST_OF_A_KIND,
  type NamedCandidate,
  RECORDS_SEARCHED,
  RECORDS_SEEN,
  retold,
  usualOf,
  WholeCandidates,
} from './named.ts';

const FORMS = { code: [codes], year: [years], time: [times], phone: [phones], host: [hosts], date: [dates] };
export type Form = keyof typeof FORMS;
export const FORM_NAMES = Object.keys(FORMS) as readonly Form[];

const isText = ({ origin, fill }: NamedCandidate): boolean =>
  origin !== 'wrapper' && origin !== 'attribute' && fill > 0.2;
const isWorded = (whole: NamedCandidate): boolean =>
  isText(whole) &&
  whole.typical.text.length <= LONGEST_LINE &&
  whole.typical.shape !== Shape.MONEY &&
  whole.typical.text.includes(' ');

export class TableCandidates extends WholeCandidates {
  /** `70 m²`, `12 comments` and `Season 2`, by that word. */
  private measured(): NamedCandidate[] {
    const stemOf = (words: string): string => keyOf(words.split(' ', 1)[0]).replace(/(?<=...)(?:ies|[ysne])$/, '');
    return this.once('measured', () =>
      this.linedUp('unit', (record) =>
        this.cellsOf(record).flatMap((cell) =>
          cell.shape === Shape.NUMBER || cell.text.length > LONGEST_LINE
            ? []
            : this.piecesOf(numbers, cell.text).flatMap(({ text, before, after }): Found[] => {
                const own = retold(cell, text);
                const word = before?.split(' ').at(-1);
                return [
                  ...(after ? [{ place: stemOf(after), cell: own, name: [after, 'after'] } as const] : []),
                  ...(before && word
                    ? [{ place: `${keyOf(word)}_`, cell: own, name: [before, 'before'] } as const]
                    : []),
                ];
              }),
        ),
      ),
    );
  }

  private readonly cutTexts = new Map<Cut, Map<string, ReturnType<Cut>>>();

  private piecesOf(cut: Cut, text: string): ReturnType<Cut> {
    const known = this.cutTexts.get(cut) ?? new Map<string, ReturnType<Cut>>();
    const pieces = known.get(text) ?? cut(text, this.table.metadata.languages);
    if (known.size < RECORDS_SEEN * MOST_OF_A_KIND) this.cutTexts.set(cut, known.set(text, pieces));
    return pieces;
  }

  /** The pieces that at least a third of a candidate's values have. */
  private cut(whole: NamedCandidate, cut: Cut, origin: string): NamedCandidate[] {
    const all = whole.sample.flatMap(({ text }) => this.piecesOf(cut, text));
    return [...new Set(all.map(({ place }) => place))].flatMap((place) => {
      const own = all.filter((piece) => piece.place === place);
      const isWhole = own.length === whole.sample.length && own.every(({ text }, i) => text === whole.sample[i].text);
      if (!this.isThorough && (isWhole || 3 * own.length < whole.sample.length)) return [];
      const names: CandidateName[] = [
        [usualOf(own.map(({ before }) => before)), 'before'],
        [usualOf(own.map(({ after }) => after)), 'after'],
        ...whole.names.map(([text]): CandidateName => [text, 'within']),
      ];
      const from = `piece:${whole.from.replace(/^fields\.|^cell:/, '')}:${place}`;
      return this.candidate({ origin, from, names, whole, column: whole.column }, (record) => {
        const cell = whole.at(record);
        const piece = cell && this.piecesOf(cut, cell.text).find((one) => one.place === place);
        return piece && retold(cell, piece.text);
      });
    });
  }

  /** Those with different values, of all that the page shows whole. */
  private wholes(): NamedCandidate[] {
    return this.once('wholes', () => {
      const known = new Set<number>();
      return [...this.fields(), ...this.shown(), ...this.labelled()].filter(({ sample }) => {
        const hash = sample.reduce((sum, { from, text }) => mix(mix(sum, from), text.length), 0);
        return !known.has(hash) && known.add(hash);
      });
    });
  }

  private cutAll(origin: string, cuts: readonly Cut[], admits: (whole: NamedCandidate) => boolean): NamedCandidate[] {
    return this.once(origin, () =>
      this.wholes()
        .filter((whole) => whole.origin !== 'fixed' && admits(whole))
        .slice(0, MOST_OF_A_KIND)
        .flatMap((whole) => cuts.flatMap((cut) => this.cut(whole, cut, origin))),
    );
  }

  texts(): NamedCandidate[] {
    const framed = this.once('inner', () =>
      this.wholes()
        .filter(isWorded)
        .flatMap((whole) => {
          const cut = unframed(whole.sample.map(({ text }) => text));
          return cut ? this.cut(whole, cut, 'inner') : [];
        }),
    );
    return [
      ...this.plain(),
      ...this.above('heading'),
      ...this.measured(),
      ...framed,
      ...this.cutAll('line', SEPARATED.slice(0, 1), isText),
      ...this.cutAll('part', [...SEPARATED.slice(1), wordsApart], isWorded),
    ];
  }

  /** The pieces of one form, for a key that asks for a text of that form. */
  formed(form: Form): NamedCandidate[] {
    if (form === 'date') return [...this.above('date'), ...this.cutDates()];
    return this.cutAll(form, FORMS[form], (whole) => isText(whole) && whole.typical.shape !== Shape.MONEY);
  }

  /** The last heading, or the last line with a date, that stands anywhere above a record. */
  private above(what: 'heading' | 'date'): NamedCandidate[] {
    const isWanted = ({ text, isHeading }: Line): boolean =>
      what === 'heading'
        ? isHeading
        : /\d{4}|\d\D+\d|\d.*\p{L}{3}|\p{L}{3}.*\d/u.test(text) &&
          this.piecesOf(dates, text).some((date) => hasDigit(date.text));
    return this.once(`above ${what}`, () => {
      const texts: (string | undefined)[] = [];
      return this.candidate({ origin: 'above', from: `above:${what}`, names: [] }, (record) => {
        while (texts.length <= record)
          texts.push(this.table.linesBefore?.(texts.length).find(isWanted)?.text ?? texts.at(-1));
        const text = texts[record];
        return text ? blank(record, text) : undefined;
      });
    });
  }

  private cutDates(): NamedCandidate[] {
    return this.cutAll('date', [dates], ({ origin, typical }) => origin !== 'wrapper' && hasDigit(typical.text));
  }

  numbers(): NamedCandidate[] {
    const cut = this.cutAll(
      'number',
      [numbers],
      ({ origin, typical }) => origin !== 'wrapper' && typical.text.length <= 2 * LONGEST_LINE,
    );
    return [...this.plain(), ...this.measured(), ...cut];
  }

  dates(): NamedCandidate[] {
    return [...this.plain(), ...this.above('date'), ...this.cutDates(), ...this.joinedDates()];
  }

  /** A day whose month stands above it or beside it. */
  private joinedDates(): NamedCandidate[] {
    return this.once('joined', () => {
      const short = this.wholes().filter(
        ({ origin, typical, fill }) => origin !== 'attribute' && typical.text.length <= LONGEST_LABEL && fill > 0.5,
      );
      const heading = [
        ...this.shown().filter(({ origin }) => origin === 'group'),
        ...this.above('heading'),
        ...this.above('date'),
      ];
      const join = (first: NamedCandidate, second: NamedCandidate) =>
        this.candidate(
          {
            origin: 'joined',
            from: `${first.from}+${second.from}`,
            names: [...first.names.map(([text]): CandidateName => [text, 'within']), ...second.names],
            whole: first,
          },
          (record) => {
            const [a, b] = [first.at(record), second.at(record)];
            return a && b && retold(a, `${/\d+/.exec(a.text)} ${b.text}`);
          },
        );
      const days = short.filter(({ sample }) => sample.every(({ text }) => /^\D*[0-3]?\d\D*$/.test(text)));
      const months = [...heading, ...short].filter(({ typical }) => {
        if (days.length === 0) return false;
        const [date] = this.piecesOf(dates, `17 ${typical.text}`);
        return date?.text.startsWith('17') && !/(?<!\d)\d\d?(?!\d)/.test(typical.text);
      });
      return days.slice(0, 3).flatMap((day) => months.slice(0, 3).flatMap((month) => join(day, month)));
    });
  }

  /** The first few records that show a text. */
  recordsWith(text: string): number[] {
    const wanted = text
      .toLowerCase()
      .split(/\s/)
      .reduce((a, b) => (b.length > a.length ? b : a));
    const start = text.toLowerCase().slice(0, 8);
    const shows = (own: string): boolean => own.includes(wanted) && own.includes(start);
    const found: number[] = [];
    for (let record = 0; record < Math.min(this.table.records.length, RECORDS_SEARCHED) && found.length < 2; record++)
      if (
        this.cellsOf(record).some((cell) => shows(cell.text.slice(0, 2 * LONGEST_LINE).toLowerCase())) ||
        this.table.records[record].links.some(({ href = '' }) => href.length > 8 && text.endsWith(href))
      )
        found.push(record);
    return found;
  }

  /** The pieces that stand as an example does in one of these records, or that are written as it is. */
  like(example: string, records: readonly number[]): NamedCandidate[] {
    return this.once(`like ${example}`, () => {
      const form = writtenLike(example);
      return this.wholes().flatMap((whole) => {
        const holder = records.map((record) => whole.at(record)?.text ?? '').find((text) => text.includes(example));
        const between = holder && example.length > 1 ? delimitedLike(example, holder) : undefined;
        const isLine = whole.origin !== 'wrapper' && whole.typical.text.length <= LONGEST_LINE;
        return [
          ...(between ? this.cut(whole, between, 'between') : []),
          ...(form && isLine ? this.cut(whole, form, 'like') : []),
        ];
      });
    });
  }
}
