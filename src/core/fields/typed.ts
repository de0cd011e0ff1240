// The fields that mean the same on every page: what the roles took, and from structured data what the page does not show.

import { Keyword } from '../analysis/keywords.ts';
import type { Score } from '../lexicon/ratings.ts';
import type { StructuredData, Table } from '../table/table.ts';
import { absolute } from '../text/addresses.ts';
import { NO_TYPED_FIELDS, TYPED_FIELDS, TYPED_NAMES } from '../typed-fields.ts';
import type { Rating, TypedFields } from '../types.ts';
import { ROLE_NAMES } from './candidates/candidate.ts';
import type { Choice, Choices } from './roles/choice.ts';
import { availabilitiesOf } from './values/availability.ts';
import { datesOf } from './values/date.ts';
import { idsOf } from './values/id.ts';
import { debitsOf, shownPrice, structuredPrice } from './values/price.ts';
import { REPLY, unshortened } from './values/texts.ts';

const isUsual = ({ taken }: Choice): boolean => taken.filter(Boolean).length * 2 > taken.length;

/** Whether the records are messages, which have a writer and at most the subject of their thread. */
export function arePosts({ keywords }: Table, { title, author, body, date }: Choices): boolean {
  const isSigned = isUsual(author) || (isUsual(date) && (keywords & Keyword.post) !== 0);
  return isSigned && isUsual(body) && (!isUsual(title) || title.values.some((text) => REPLY.test(text ?? '')));
}

export function ratingOf(
  score: Score | undefined,
  shownCount: number | undefined,
  structured: StructuredData,
): Rating | null {
  const stated = (text: string | undefined): number | null =>
    text === undefined ? null : Number(text.replace(',', '.')) || null;
  const value = shownCount === 0 ? null : (score?.value ?? stated(structured.rating));
  const count = shownCount ?? stated(structured.reviews?.replace(/[.,]\d{3}/g, (group) => group.slice(1)));
  if (value === null && count === null) return null;
  // schema.org takes 5 where no best is given.
  const best = score?.best ?? stated(structured.best) ?? (structured.rating && Number(value) <= 5 ? 5 : null);
  return { value, best: value === null ? null : best, count };
}

/** The fields that are a role's text, or else what structured data states. */
const PLAIN_TEXTS = TYPED_NAMES.filter(
  (name) => TYPED_FIELDS[name].type === 'text' && name !== 'title' && ROLE_NAMES.some((role) => role === name),
) as 'author'[];

const isAbsolute = (address: string | undefined): address is string =>
  address !== undefined && /^https?:/.test(address);

/** `copied` is what a copy of the list says of each record. */
export function typedFields(
  table: Table,
  choices: Choices,
  isThread: boolean,
  copied?: readonly StructuredData[],
): TypedFields[] {
  const { metadata, records, headings } = table;
  const { title, url, image, price, regularPrice, date, author, rating, reviews } = choices;
  const urls = url.values.map((address) => (isAbsolute(address) ? address : null));
  const structured = records.map((_, i) => {
    const stated = table.structuredDataOf(i, urls[i] ?? null, isThread ? null : (title.values[i] ?? null));
    return copied ? { ...copied[i], ...stated } : stated;
  });
  const dates = datesOf(
    table,
    records.map((_, i) => date.values[i]),
    structured,
    isThread || isUsual(author),
  );
  const debits = debitsOf(table, price.values);
  const ids = idsOf(table, structured, isThread);
  const availabilities = availabilitiesOf(table, structured, isThread, price.values.some(Boolean));
  return records.map(({ replyTo }, i): TypedFields => {
    const stated = structured[i];
    const [name, picture, paid, regular] = [title.values[i], image.values[i], price.values[i], regularPrice.values[i]];
    const typed: TypedFields = {
      ...NO_TYPED_FIELDS,
      id: ids[i] || null,
      title:
        name === undefined ? (isThread ? null : (stated.title ?? null)) : unshortened(name, () => [stated.title ?? '']),
      url: urls[i] ?? absolute(stated.url, metadata.base),
      image: isAbsolute(picture) ? picture : absolute(stated.image, metadata.base),
      price: paid ? shownPrice(paid, stated, metadata, debits[i]) : structuredPrice('price', stated, metadata),
      regularPrice: regular
        ? shownPrice(regular, stated, metadata)
        : paid
          ? null
          : structuredPrice('regularPrice', stated, metadata),
      availability: availabilities[i],
      date: dates[i],
      // A heading in a thread is its subject, or counts its replies.
      group: isThread ? null : (headings[i] ?? null),
      replyTo: replyTo ?? null,
      rating: ratingOf(rating.values[i], reviews.values[i], stated),
    };
    for (const field of PLAIN_TEXTS) typed[field] = choices[field].values[i] ?? stated[field] ?? null;
    return typed;
  });
}
