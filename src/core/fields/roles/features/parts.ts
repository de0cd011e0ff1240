// Features of links, pictures and amounts.

import { bitMeasures, flag, once, share } from '../../../classifier/feature.ts';
import { Caption } from '../../../lexicon/captions.ts';
import { saying } from '../../../lexicon/lexicon.ts';
import { hasLook } from '../../../lexicon/looks.ts';
import { isButtonText } from '../../../lexicon/phrases.ts';
import { wordsOf } from '../../../lexicon/splitter.ts';
import { FieldKeyword } from '../../../table/keywords.ts';
import { covers, type RecordLink, type RecordPart, type RecordPicture, type TableCell } from '../../../table/table.ts';
import { isAction, isCategory, isProfile, slugShare, withoutFragment } from '../../../text/addresses.ts';
import { type Candidate, overlaps, type RoleName, takenIn } from '../../candidates/candidate.ts';
import { isApart, type Offer, rivalsOf } from '../amounts.ts';
import { placeOf, roleFeatures } from './shared.ts';

const PERMALINK =
  /permalink|\/(?:posts?|comments?|a|answer)\/[\w-]+\/?(?:$|[?#])|[?&](?:p|post|comment|msg|pid)=\d+|[/-]post-?\d+|#(?:p|post|msg|comment|entry|pid)[-_]?\d+$/i;
const ICON =
  /(?:^|[^a-z])(?:icons?|emojis?|smil(?:ie|ey)s?|emoticons?|stars?|ratings?|flags?|badges?|buttons?|btn|arrow|bullet|sprite|swatch(?:es)?|ranks?|statusicon)(?![a-z])/i;

const saysKeep = saying('keeping.phrases');
const namesOf = once(({ typical }: Candidate<RecordPart>) => typical.names);
const named =
  (pattern: RegExp) =>
  (c: Candidate<RecordPart>): boolean =>
    pattern.test(namesOf(c));
const hrefOf = ({ href = '' }: RecordLink): string => href.slice(0, 300);
const leading =
  (pattern: RegExp) =>
  ({ typical }: Candidate<RecordLink>): boolean =>
    pattern.test(hrefOf(typical));
const textOf = (c: Candidate<RecordLink>): string =>
  placeOf(c).end > placeOf(c).first ? placeOf(c).cells[placeOf(c).first].text : '';

/** Whether the link, or another with its address, holds what was taken for a role. */
const leadsFrom =
  (role: RoleName) =>
  (c: Candidate<RecordLink>): number =>
    c.mean(({ href }, record) => {
      const taken = takenIn(c.assignment, role, record);
      return c.table.records[record].links.some((link) => link.href === href && overlaps(link, taken));
    });

/** The numbers by which the record's anchors and keys name it. */
const numbersOf = ({ table }: Candidate, record: number): string[] =>
  [...table.records[record].anchors.slice(0, 6), ...table.records[record].keys.slice(0, 3)].flatMap(
    ({ value }) => /\d{2,}/.exec(value) ?? [],
  );

export const LINK_FEATURES = roleFeatures<RecordLink>({
  isAnchor: ({ origin }) => origin === 'anchor',
  variety: (c) => c.variety(c.sample.map(hrefOf)),
  varietyOfPages: (c) => c.variety(c.sample.map((link) => withoutFragment(hrefOf(link)))),
  length: (c) => c.mean((link) => hrefOf(link).length),
  isAction: ({ typical }) => isAction(hrefOf(typical)),
  isProfile: ({ typical }) => isProfile(hrefOf(typical)),
  isPermalink: leading(PERMALINK),
  isFragment: leading(/^#/),
  hasFragment: leading(/#./),
  hasQuery: leading(/\?/),
  isCategory: ({ typical }) => isCategory(hrefOf(typical)),
  isPicture: ({ typical }) => hasLook(hrefOf(typical), 'image'),
  isElsewhere: ({ typical, table }) =>
    /^(?:https?:)?\/\//.test(hrefOf(typical)) && !hrefOf(typical).includes(table.metadata.base?.split('/')[2] ?? ''),
  holdsNumber: (c) => numbersOf(c, c.record).some((number) => hrefOf(c.typical).includes(number)),
  endsInAnchor: ({ table, record, typical }) =>
    table.records[record].anchors.slice(0, 8).some(({ value }) => hrefOf(typical).endsWith(`#${value}`)),
  repeats: ({ table, record, typical }) =>
    table.records[record].links.filter(({ href }) => href === typical.href).length,
  linksBefore: ({ table, record, typical }) => table.records[record].links.indexOf(typical),
  links: ({ table, record }) => table.records[record].links.length,
  holdsPicture: (c) => c.mean((link, record) => covers(link, c.table.records[record].pictures[0]?.from ?? -1)),
  textLength: (c) => textOf(c).length,
  isButtonText: (c) => isButtonText(textOf(c), c.table.metadata.lexicon),
  isPostNumber: (c) => /^(?:post )?#? ?\d[\d,]*$/i.test(textOf(c)),
  isNamedPermalink: (c) =>
    /permalink|bookmark|postcount|post-?(?:num|link)|link to|^link\b/i.test(`${textOf(c)} ${namesOf(c)}`),
  isNamedAction: named(/quote|reply|report|like|edit|vote|cart|wishlist|compare|parent|prev|next/i),
  isNamedProfile: named(/user|author|avatar|profile/i),
  isNamedShare: named(/share/i),
  /** Whether its own names, its tooltip or its words are those of a button that saves or shares the record. */
  isButton: (c) =>
    saysKeep(
      `${wordsOf(namesOf(c).split('|', 1)[0]).join(' ')} ${textOf(c).length < 30 ? textOf(c) : ''}`,
      c.table.metadata.lexicon,
    ),
  isFile: ({ typical }) => hasLook(hrefOf(typical), 'file'),
  'title.leads': leadsFrom('title'),
  'date.leads': leadsFrom('date'),
  'author.leads': leadsFrom('author'),
  'title.slug': ({ assignment, record, typical }) =>
    slugShare(typical.href, (takenIn(assignment, 'title', record) as TableCell | undefined)?.text ?? ''),
  /** Whether the title has a link, which leaves little to the others. */
  'title.isLinked': (c) =>
    c.mean((_, record) =>
      c.table.records[record].links.some((link) => overlaps(link, takenIn(c.assignment, 'title', record))),
    ),
});

const pathOf = ({ address = '' }: RecordPicture): string => address.split('?', 1)[0].slice(-100);
const stored =
  (pattern: RegExp) =>
  ({ typical }: Candidate<RecordPicture>): boolean =>
    pattern.test(pathOf(typical));
const altOf = ({ table }: Candidate, record: number, { from }: RecordPicture): string =>
  table.records[record].attributes.find((at) => at.from === from && at.name === 'alt')?.value ?? '';
const isLarge = (picture: RecordPicture): boolean =>
  picture.address !== undefined &&
  (picture.size === 0 || picture.size >= 32) &&
  !/\.(?:gif|svg)$/i.test(pathOf(picture)) &&
  !ICON.test(pathOf(picture));

export const PICTURE_FEATURES = roleFeatures<RecordPicture>({
  variety: (c) => c.variety(c.sample.map(({ address }) => address)),
  size: (c) => c.mean(({ size }) => size),
  isSmall: (c) => c.mean(({ size }) => size > 0 && size < 32),
  isLargest: ({ table, record, typical }) => table.records[record].pictures.every(({ size }) => size <= typical.size),
  isPhoto: stored(/\.(?:jpe?g|webp|avif)$/i),
  isDrawing: stored(/\.(?:gif|svg)$/i),
  isStoredAsIcon: stored(ICON),
  isStoredAsAvatar: stored(/avatar|profile|author|logo/i),
  nameLength: (c) => c.mean((picture) => pathOf(picture).length - pathOf(picture).lastIndexOf('/')),
  picturesBefore: ({ table, record, typical }) =>
    table.records[record].pictures.slice(0, 12).filter((other) => other.from < typical.from && isLarge(other)).length,
  pictures: ({ table, record }) => table.records[record].pictures.slice(0, 12).filter(isLarge).length,
  isNamedIcon: named(ICON),
  isNamedAvatar: named(/avatar|profile|author|logo/i),
  isNamedMain: named(/primary|main|featured|thumb|product|cover|teaser/i),
  isNamedSecond: named(/hover|second|alternat|back\b|blur/i),
  altLength: (c) => c.mean((picture, record) => altOf(c, record, picture).length),
  'title.isAlt': (c) =>
    c.mean((picture, record) => {
      const title = (takenIn(c.assignment, 'title', record) as TableCell | undefined)?.text.slice(0, 20);
      return title !== undefined && altOf(c, record, picture).includes(title);
    }),
  'url.leads': (c) =>
    c.mean(({ from }, record) => {
      const own = takenIn(c.assignment, 'url', record) as RecordLink | undefined;
      const link = c.table.records[record].links.find((other) => covers(other, from));
      return link ? (link.href === own?.href ? 1 : -1) : 0;
    }),
});

const FORMER = FieldKeyword.struck | FieldKeyword.old;
const isFormer = ({ cell, captions }: Offer): boolean =>
  flag(
    cell.nearKeywords & FORMER || cell.keywords & FieldKeyword.deleted || captions & (Caption.old | Caption.regular),
  ) === 1;
const isHidden = ({ cell }: Offer): boolean => (cell.keywords & FieldKeyword.hidden) !== 0;
const rivals =
  (test: (other: Offer, offer: Offer) => unknown) =>
  ({ typical }: Candidate<Offer>): number =>
    rivalsOf(typical).filter((other) => test(other, typical)).length;
const paidIn = (c: Candidate<Offer>, record: number): Offer | undefined =>
  takenIn(c.assignment, 'price', record) as Offer | undefined;
const AMOUNT_KEYWORDS =
  'price old regular sale extra conditional struck deleted hidden button title heading body minor count rating';

export const AMOUNT_FEATURES = roleFeatures<Offer>({
  ...bitMeasures('caption', ({ typical }: Candidate<Offer>) => typical.captions, Caption),
  ...bitMeasures('near', ({ typical }: Candidate<Offer>) => typical.cell.nearKeywords, FieldKeyword, AMOUNT_KEYWORDS),
  ...bitMeasures('far', ({ typical }: Candidate<Offer>) => typical.cell.keywords, FieldKeyword, AMOUNT_KEYWORDS),
  isApart: ({ typical }) => isApart(typical),
  columnFill: ({ typical: { column } }) => column.cells.length / column.byRecord.length,
  /** Of a column of titles, few have an amount. */
  columnAmounts: ({ typical: { column }, fill }) => (fill * column.byRecord.length) / column.cells.length,
  textLength: (c) => c.mean(({ cell }) => cell.text.length),
  isZero: ({ typical }) => typical.amount === 0,
  hasSign: ({ typical }) => typical.match.sign !== '',
  isFormer: ({ typical }) => isFormer(typical),
  others: ({ typical }) => typical.all.length - 1,
  'others.signed': ({ typical }) => typical.all.some((other) => other !== typical && other.match.sign !== ''),
  'others.lower': ({ typical }) =>
    typical.all.some(({ amount }) => amount < typical.amount && 2 * amount > typical.amount),
  isBracketed: ({ typical }) => typical.cell.text.startsWith('('),
  isLinked: ({ typical }) => typical.cell.link !== undefined,
  rivals: rivals(() => true),
  'rivals.before': rivals((other, offer) => offer.all.indexOf(other) < offer.all.indexOf(offer)),
  'rivals.lower': rivals((other, { amount }) => other.amount < amount),
  'rivals.lowerAndShown': rivals(
    (other, { amount }) =>
      other.amount < amount &&
      !isHidden(other) &&
      !isFormer(other) &&
      other.amount * 5 > amount &&
      !(other.captions & Caption.wordy && !(other.captions & (Caption.sale | Caption.named))),
  ),
  'rivals.lowerBeside': rivals(
    (other, offer) =>
      other.amount < offer.amount && other.amount * 2 > offer.amount && Math.abs(other.from - offer.from) < 12,
  ),
  'rivals.equalAndFormer': rivals((other, { amount }) => other.amount === amount && isFormer(other)),
  'rivals.higher': rivals((other, { amount }) => other.amount > amount),
  'rivals.higherAndFormer': rivals((other, { amount }) => other.amount > amount && isFormer(other)),
  'rivals.farHigher': rivals((other, { amount }) => other.amount > 5 * amount),
  'rivals.equal': rivals((other, { amount }) => other.amount === amount),
  'rivals.plain': rivals((other) => !isHidden(other) && !isFormer(other) && !(other.captions & Caption.wordy)),
  'rivals.inOtherCurrency': rivals((other, { match }) => other.match.sign !== match.sign),
  'rivals.inOtherColumn': rivals((other, { cell }) => other.cell.gridColumn !== cell.gridColumn),
  'price.ratio': (c) => c.mean(({ amount }, record) => share(amount, paidIn(c, record)?.amount ?? 0)),
  'price.isHigher': (c) => c.mean(({ amount }, record) => amount > (paidIn(c, record)?.amount ?? 0)),
  'price.gap': (c) => Math.abs(c.typical.from - (paidIn(c, c.record)?.from ?? c.typical.from)),
  'price.isSale': (c) =>
    flag(
      (paidIn(c, c.record)?.captions ?? 0) & Caption.sale ||
        (paidIn(c, c.record)?.cell.nearKeywords ?? 0) & FieldKeyword.sale,
    ),
  'price.isRate': (c) => flag((paidIn(c, c.record)?.captions ?? 0) & Caption.rate),
});
