import { stringify } from 'csv-stringify/sync';
import type { Answer, AnswerRecord } from '../../core/types.ts';

type CsvValue = string | number | null | undefined;

/** The columns that vary. The header and every line of one file must be written with the same layout. */
export interface CsvLayout {
  /** Names of columns that come before `region`, such as the page that a row came from. */
  readonly lead?: readonly string[];
  /** Each gives a column `fields.KEY`. A stream of pages cannot know them: without, `fields` is one column of JSON. */
  readonly keys?: readonly string[];
  readonly html?: boolean;
}

const TYPED_COLUMNS: Readonly<Record<string, (record: AnswerRecord) => CsvValue>> = {
  id: ({ id }) => id,
  title: ({ title }) => title,
  url: ({ url }) => url,
  image: ({ image }) => image,
  price: ({ price }) => price?.amount,
  priceMax: ({ price }) => price?.max,
  currency: ({ price }) => price?.currency,
  regularPrice: ({ regularPrice }) => regularPrice?.amount,
  availability: ({ availability }) => availability,
  date: ({ date }) => date?.iso,
  author: ({ author }) => author,
  body: ({ body }) => body,
  group: ({ group }) => group,
  replyTo: ({ replyTo }) => replyTo,
  text: ({ text }) => text,
};

/** RFC 4180. A text that starts like a formula gets an apostrophe before it. */
const DIALECT = { record_delimiter: 'windows', quote_record_delimiter: true, escape_formulas: true } as const;

/** The layout that holds all of one answer. */
export function csvLayout({ regions }: Pick<Answer, 'regions'>): CsvLayout {
  return {
    keys: [...new Set(regions.flatMap(({ columns }) => columns))],
    html: regions.some(({ records }) => records.some(({ html }) => html !== undefined)),
  };
}

/** Starts with a byte order mark, without which Excel reads UTF-8 as a legacy charset. */
export function csvHeader({ lead = [], keys, html }: CsvLayout): string {
  const fields = keys?.map((key) => `fields.${key}`) ?? ['fields'];
  const names = [...lead, 'region', ...Object.keys(TYPED_COLUMNS), ...fields, ...(html ? ['html'] : [])];
  return stringify([names], { ...DIALECT, bom: true });
}

/** One record a row. `lead` has the values of the layout's leading columns. */
export function csvLines(
  { regions }: Pick<Answer, 'regions'>,
  { keys, html }: CsvLayout,
  lead: readonly CsvValue[] = [],
): string {
  const typed = Object.values(TYPED_COLUMNS);
  const rows = regions.flatMap(({ records }, region) =>
    records.map((record) => [
      ...lead,
      region,
      ...typed.map((value) => value(record)),
      ...(keys?.map((key) => (Object.hasOwn(record.fields, key) ? record.fields[key] : null)) ?? [
        JSON.stringify(record.fields),
      ]),
      ...(html ? [record.html] : []),
    ]),
  );
  return stringify(rows, DIALECT);
}
