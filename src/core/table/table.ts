// What every source gives for a list: a table of records and cells. Nothing here is a node of a page.

import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Options } from '../options.ts';
import type { CurrencyHints } from '../text/currencies.ts';
import type { Layout } from '../types.ts';

/**
 * The positions from `from` up to `to`, in the source's reading order. Spans can be compared for order, distance and
 * nesting, and only their source can turn one back into what it stands for.
 */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export const covers = ({ from, to }: Span, position: number): boolean => from <= position && position < to;

export const MOST_COLUMNS = 200;

/** A place in the records' template, which the cells that stand in it share. */
export interface TemplateNode {
  readonly tag: string;
  readonly hasClass: boolean;
  readonly isBlock: boolean;
  /** From 1 to 6 in a heading, and otherwise 0. */
  readonly headingLevel: number;
  /** A paragraph, a quotation or the like. */
  readonly isProse: boolean;
  /** It holds text of any structure, such as a post's paragraphs and quotes. */
  readonly isFreeText: boolean;
  /** Neighbours in this place are one cell, such as tags. */
  readonly repeats: boolean;
}

/** One value that a record shows. */
export interface TableCell extends Span {
  /** The index of its record. */
  readonly record: number;
  readonly text: string;
  /** The text's `Shape`. */
  readonly shape: number;
  /** The `weight` of `Weight: 100 g`, or ''. */
  readonly label: string;
  /** The words that make a phrase with it, each with its space: the `by ` of `by <a>Ann</a>`. */
  readonly before: string;
  readonly after: string;
  /** Whether the text joins several items, such as tags. */
  readonly isList: boolean;
  /** The link that it stands in. */
  readonly link: RecordLink | undefined;
  /** The `FieldKeyword`s of all that it stands in, up to the record. */
  readonly keywords: number;
  /** Only those from the nearest name downwards. */
  readonly nearKeywords: number;
  readonly templateNode: TemplateNode;
  /** Where the page lays its records out as a grid, the column there, counted from 1. Otherwise 0. */
  readonly gridColumn: number;
}

/** The cells that mean the same in different records. */
export interface TableColumn<Cell extends TableCell = TableCell> {
  readonly cells: readonly Cell[];
  readonly byRecord: readonly (Cell | undefined)[];
  /** A cell of the commonest template node. It stands for the column's markup. */
  readonly typical: Cell;
  /** A few cells from all over the column, so that a long table costs no more to measure than a short one. */
  readonly sample: readonly Cell[];
  /** Its cells' label, or its header in lower case, or ''. */
  readonly label: string;
  /** In JSON: from the record down, the words of each key, or an array's index. */
  readonly path?: readonly (readonly string[] | number)[];
  /** In JSON: whole numbers under a key of money, of which nothing says whether they are cents. */
  readonly mayBeCents?: boolean;
  /** The commonest `Shape`. */
  readonly shape: number;
  /** The mean length of the sample's texts. */
  readonly length: number;
  /** From near 0, where the sample's texts are all the same, to 1. */
  readonly variety: number;
}

/** All that stands under one header of a grid. */
export interface HeadedColumn {
  readonly gridColumn: number;
  /** As the page spells it, or ''. */
  readonly header: string;
  /** What each row of the header says, uncut. */
  readonly headerLines: readonly string[];
  /** By record: the whole text. */
  readonly texts: readonly (string | undefined)[];
  /** The columns that alignment found in it. */
  readonly columns: readonly TableColumn[];
  readonly boilerplate: readonly TableColumn[];
}

/** A piece of a record, with what describes it. A source may work these out only as they are read. */
export interface RecordPart extends Span {
  /** Parts in one place of the template share it, and so line up as a column. */
  readonly path: number;
  /** What the markup calls it and what is right round it, such as classes. */
  readonly names: string;
}

export interface RecordLink extends RecordPart {
  /** As written. */
  readonly href: string | undefined;
}

/** Gives the link at a position. */
export type LinkReader = (position: number) => RecordLink;

export interface RecordPicture extends RecordPart {
  /** As written. It is the real one, where the picture loads lazily. */
  readonly address: string | undefined;
  /** The lesser of its width and its height in pixels, or 0 where neither is given. */
  readonly size: number;
}

/** A value that a record holds and does not show. */
export interface RecordAttribute extends RecordPart {
  readonly name: string;
  readonly value: string;
  /** Whether it is the record's as a whole, and not that of something inside. */
  readonly isOwn: boolean;
}

/** What holds several cells in some records, such as a message with its quotes, or a heading with a brand and a name. */
export interface Wrapper extends Span, Pick<TableCell, 'keywords' | 'nearKeywords' | 'templateNode'> {
  readonly path: number;
}

/** The names of the attributes that may hold a record's key, the most telling first. */
export const KEY_ATTRIBUTES: readonly string[] =
  'sku product-sku asin product-id productid pid item-id itemid post-id postid comment-id commentid answerid questionid message-id topic-id listing-id job-id id'
    .split(' ')
    .map((name) => `data-${name}`);

/** Its lists are in reading order. */
export interface TableRecord {
  /** Its first position. */
  readonly from: number;
  /** Those of boilerplate and those that found no column too. */
  readonly cells: readonly TableCell[];
  readonly links: readonly RecordLink[];
  readonly pictures: readonly RecordPicture[];
  /** Those that may hold a field: a `datetime`, a tooltip, a picture's `alt`, the width of a bar of stars. */
  readonly attributes: readonly RecordAttribute[];
  /** The names that an address's fragment can lead to. */
  readonly anchors: readonly RecordAttribute[];
  /** Those of `KEY_ATTRIBUTES`. */
  readonly keys: readonly RecordAttribute[];
  readonly className: string;
  /** The index of the record that this one answers. */
  readonly replyTo: number | undefined;
}

/** What JSON-LD and microdata say of a record. */
export type StructuredData = Partial<Record<StructuredField, string>>;
export type StructuredField =
  | 'id'
  | 'title'
  | 'url'
  | 'image'
  | 'price'
  | 'max'
  | 'regularPrice'
  | 'currency'
  | 'availability'
  | 'date'
  | 'end'
  | 'author'
  | 'body'
  | 'brand'
  | 'rating'
  | 'best'
  | 'reviews'
  | 'organization'
  | 'location';

export interface Line {
  readonly text: string;
  readonly isHeading: boolean;
}

export interface Locale {
  readonly language: string;
  readonly country: string;
}

/** What the caller and the page as a whole say about how to read its values. */
export interface PageMetadata {
  /** The words by which the page is read: those of the request's model. */
  readonly lexicon: Lexicon;
  readonly options: Options;
  /** The page's own address: the caller's, or else the one that it declares. */
  readonly address: string | undefined;
  /** What links resolve against. */
  readonly base: string | undefined;
  /** The caller's, or else the page's. Both parts may be ''. */
  readonly locale: Locale;
  /** The languages that its dates may be in, as BCP 47 tags with spaces between them. */
  readonly languages: string;
  readonly currency: CurrencyHints;
}

/** The methods are for what is costly and not always wanted. They take only this table's own cells and columns. */
export interface Table {
  readonly metadata: PageMetadata;
  readonly layout: Layout;
  /** The page-level `Keyword`s on and in a typical record. */
  readonly keywords: number;
  readonly records: readonly TableRecord[];
  /** In reading order. */
  readonly columns: readonly TableColumn[];
  /** Buttons and the like, which are no data. */
  readonly boilerplate: readonly TableColumn[];
  /** The cells that found no column, in reading order. */
  readonly unaligned: readonly TableCell[];
  /** By record: the heading that it stands under. */
  readonly headings: readonly (string | null)[];
  /** Whether it is a list in JSON, whose labels are paths and whose numbers are written as programs write them. */
  readonly isData?: boolean;

  /** The markup's names for a column, such as `unit_price`: its own first, then those round it. A level may have ''. */
  namesOf(column: TableColumn): Iterable<string>;
  /** Undefined unless the records are the rows of a grid that has a header. */
  headedColumns(): HeadedColumn[] | undefined;
  /** The `gridColumn` that a position stands in, where it may be in no cell. */
  gridColumnAt?(position: number): number;
  /** The short lines between a record and the one before it, or just above the list. The nearest comes first. */
  linesBefore?(record: number): Line[];
  /** The runs of columns that the template's words join into one line, such as `By Ann on 3 May`. */
  phrases(): TableColumn[][];
  /** What describes a record. The page's own data is matched by the absolute address, or else by the title. */
  structuredDataOf(record: number, url: string | null, title: string | null): StructuredData;
  /** In reading order, the outer first. */
  wrappersIn(record: number): Wrapper[];
  /** What the markup calls an icon that stands just before a cell, or ''. */
  iconBefore(cell: TableCell): string;
  /** The text of the smallest part that holds all these cells of one record. */
  textAround(cells: readonly TableCell[]): string;
  /** Neighbouring cells of a record as running text, with its line breaks and the white space of its code. */
  passageOf(cells: readonly TableCell[]): string;
}
