// Features of how a candidate's texts are marked up and linked, and of what stands round them.

import { bitMeasures, each, type Measure, type Measures, once, share } from '../../../classifier/feature.ts';
import { FieldKeyword, keywordsOf } from '../../../table/keywords.ts';
import { covers, type TableCell, type TableColumn } from '../../../table/table.ts';
import { isAction, isCategory, isProfile, slugShare, targetOf, withoutFragment } from '../../../text/addresses.ts';
import { Shape } from '../../../text/shape.ts';
import { byWord } from '../../../text/words.ts';
import type { TextCandidate } from '../../candidates/candidate.ts';
import { fillOf, placeOf, roleFeatures, usualColumns } from './shared.ts';
import { lengthOf, startsOf, WORDING } from './wording.ts';

const PICTOGRAPHS = byWord({ location: '📍 📌 🌍', company: '🏢 💼', author: '👤' });
const FIELDS = 'title price date author body brand rating count organization location';
const FAR = `${FIELDS} aside quote button hidden heading bold minor`;
const NEAR = `${FAR} name list label stock`;

/** That of the link that the typical value stands in, or of the first in it. */
const hrefOf = once(
  ({ table, record, typical }: TextCandidate) =>
    (typical.link ?? table.records[record].links.find(({ from }) => covers(typical, from)))?.href?.slice(0, 300) ?? '',
);
const linked =
  (measure: (href: string, candidate: TextCandidate) => number | boolean): Measure<TextCandidate> =>
  (c) =>
    hrefOf(c) !== '' && measure(hrefOf(c), c);

/** What its label, its icon or the folders of its address call it. */
const toldOf = once((c: TextCandidate) => {
  if (c.origin !== 'column') return 0;
  const icon = `${c.table.iconBefore(c.typical)} ${PICTOGRAPHS.get(c.typical.text.slice(0, 2)) ?? ''} `.replace(
    /building|briefcase/,
    'company',
  );
  const path = hrefOf(c)
    .replace(/^\w+:\/\/[^/]+|(?<=\?).*|[^/?]*\/?$/g, '')
    .split('/')
    .filter(Boolean);
  const folders = `${path[0] ?? ''} ${path.at(-1) ?? ''}`;
  return (
    keywordsOf(c.column?.label ?? '', c.table.metadata.lexicon) |
    (keywordsOf(icon + folders, c.table.metadata.lexicon) &
      ~(FieldKeyword.title | FieldKeyword.body | FieldKeyword.price))
  );
});

/** The keywords that only parts of it have, outside quotations. */
const innerOf = once((c: TextCandidate) => {
  const { cells, first, end } = placeOf(c);
  let all = 0;
  for (let i = first; i < end; i++) all |= cells[i].keywords & FieldKeyword.quote ? 0 : cells[i].keywords;
  return all & ~c.typical.keywords;
});

const MARKUP: Measures<TextCandidate> = {
  isWrapper: ({ origin }) => origin === 'wrapper',
  isPiece: ({ origin }) => origin === 'piece',
  /** Of a piece, more the further left it is. */
  piecesAfter: ({ typical }) => Math.ceil(typical.from) - typical.from,
  isGroup: ({ origin }) => origin === 'group',
  isAttribute: ({ column, origin }) => column === undefined && origin !== 'wrapper' && origin !== 'group',
  isAlt: ({ origin }) => origin === 'alt',
  isStyle: ({ origin }) => origin === 'style',
  ...bitMeasures('near', ({ typical }: TextCandidate) => typical.nearKeywords, FieldKeyword, NEAR),
  ...bitMeasures('far', ({ typical }: TextCandidate) => typical.keywords, FieldKeyword, FAR),
  ...bitMeasures('named', (c: TextCandidate) => c.typical.nearKeywords | toldOf(c), FieldKeyword, FIELDS),
  ...bitMeasures('inner', innerOf, FieldKeyword, 'title price date author body aside button heading minor'),
  hasLabel: ({ typical }) => typical.label !== '',
  hasOtherLabel: (c) => c.origin === 'column' && c.column?.label !== '' && toldOf(c) === 0,
  isList: (c) => c.mean(({ isList }) => isList),
  isBlock: ({ typical }) => typical.templateNode.isBlock,
  isFreeText: ({ typical }) => typical.templateNode.isFreeText,
  isProse: ({ typical }) => typical.templateNode.isProse,
  isParagraph: ({ typical }) => typical.templateNode.tag === 'p',
  headingLevel: ({ typical }) => typical.templateNode.headingLevel,
  gridColumn: ({ typical }) => typical.gridColumn,
  /** The short cells in it that most records have: the template's, where a message has only its own. */
  fixedCells: ({ origin, assignment, table, typical, record }) => {
    const isFixed = (other: TableColumn): boolean =>
      other.length < 50 && covers(typical, other.byRecord[record]?.from ?? -1) && fillOf(other) > 0.7;
    return (
      origin === 'wrapper' && usualColumns(assignment).filter(isFixed).length + table.boilerplate.filter(isFixed).length
    );
  },
};

const LINKS: Measures<TextCandidate> = {
  isLinked: (c) => c.mean(({ link }) => link !== undefined),
  'link.variety': linked((_, c) =>
    c.variety((c.column?.sample ?? c.sample).map(({ link }) => withoutFragment(link?.href ?? ''))),
  ),
  'link.leadsNowhere': linked((href) => targetOf(href) === undefined),
  'link.isProfile': linked(isProfile),
  'link.isAction': linked(isAction),
  'link.isCategory': linked(isCategory),
  'link.hasFragment': linked((href) => href.includes('#')),
  'link.spellsIt': linked((href, { typical: { text } }) =>
    href.toLowerCase().includes(text.slice(0, 40).toLowerCase().split(' ', 1)[0]),
  ),
  'link.isWider': ({ typical: { link, from, to } }) => link !== undefined && link.to - link.from > to - from + 6,
  'link.repeats': linked(
    (href, { table, record }) => table.records[record].links.filter((link) => link.href === href).length,
  ),
  'link.isPictures': linked((href, { table, record }) => {
    const { links, pictures } = table.records[record];
    return pictures.length > 0 && links.some((link) => link.href === href && covers(link, pictures[0].from));
  }),
  'link.slug': (c) =>
    c.typical.text.length < 200 && slugShare(hrefOf(c) || c.table.records[c.record].links.at(0)?.href, c.typical.text),
};

const isVariedText = ({ variety, shape, length }: TableColumn): boolean =>
  variety > 0.7 && length > 3 && !(shape & (Shape.NUMBER | Shape.MONEY));

/** Counts of the usual columns beside it. */
const othersOf = once((c: TextCandidate) => {
  const counts = {
    longer: 0,
    texts: 0,
    headings: 0,
    textsBefore: 0,
    linksBefore: 0,
    headingsBefore: 0,
    higherHeadings: 0,
    linkedHeadings: 0,
    namesBefore: 0,
  };
  for (const other of usualColumns(c.assignment)) {
    const cell = other.byRecord[c.record] ?? other.typical;
    if (covers(c.typical, cell.from)) continue;
    const isBefore = cell.record === c.record && cell.from < c.typical.from;
    counts.longer += +(other.length > lengthOf(c) && other.variety > 0.5);
    if (!isVariedText(other)) continue;
    counts.texts++;
    counts.headings += +((cell.keywords & (FieldKeyword.heading | FieldKeyword.title)) !== 0);
    const level = cell.templateNode.headingLevel;
    counts.higherHeadings += +(level > 0 && level < (c.typical.templateNode.headingLevel || 7));
    counts.linkedHeadings += +(level > 0 && cell.link !== undefined);
    if (!isBefore) continue;
    counts.textsBefore++;
    counts.linksBefore += +(cell.link !== undefined);
    counts.headingsBefore += +((cell.keywords & FieldKeyword.heading) !== 0);
    counts.namesBefore += +((cell.nearKeywords & FieldKeyword.name) !== 0);
  }
  return counts;
});
const OTHERS = 'longer texts headings textsBefore linksBefore headingsBefore namesBefore higherHeadings linkedHeadings';

/** The cells that share the value's link, or else its heading, with its own. */
const lineOf = once((c: TextCandidate) => {
  const { cells, first, end } = placeOf(c);
  const { link, templateNode } = cells[first] ?? c.typical;
  const shares = (cell: TableCell | undefined): boolean =>
    cell !== undefined &&
    ((link !== undefined && cell.link === link) ||
      (templateNode.headingLevel > 0 && cell.templateNode.headingLevel === templateNode.headingLevel));
  let [from, to] = [first, end];
  while (shares(cells[from - 1])) from--;
  while (shares(cells[to])) to++;
  return cells.slice(from, to);
});

const SETTING: Measures<TextCandidate> = {
  ...each('others.', OTHERS, (name: keyof ReturnType<typeof othersOf>) => (c: TextCandidate) => othersOf(c)[name]),
  shareOfRecord: (c) =>
    share(
      c.typical.text.length,
      placeOf(c).cells.reduce((sum, { text }) => sum + text.length, 0),
    ),
  'line.otherCells': (c) => lineOf(c).length - (placeOf(c).end - placeOf(c).first),
  'line.share': (c) =>
    share(
      c.typical.text.length,
      lineOf(c).reduce((sum, { text }) => sum + text.length, 0),
    ),
  'line.blocks': (c) =>
    lineOf(c).filter(({ templateNode }) => templateNode.isBlock && templateNode !== c.typical.templateNode).length,
  /** How much more of the address's words the whole line has. */
  'line.slugGain': (c) =>
    lineOf(c).length > 1 &&
    lineOf(c).length < 4 &&
    slugShare(
      hrefOf(c),
      lineOf(c)
        .map(({ text }) => text)
        .join(' '),
    ) - slugShare(hrefOf(c), c.typical.text),
  /** What a wrapper adds to its longest cell. */
  'parts.rest': ({ origin, column, record, typical }) =>
    origin === 'wrapper' && typical.text.length - (column?.byRecord[record]?.text.length ?? 0),
  'parts.areLines': (c) =>
    c.origin === 'wrapper' &&
    placeOf(c).cells[placeOf(c).first]?.templateNode === placeOf(c).cells[placeOf(c).first + 1]?.templateNode,
  /** Whether only one of a wrapper's cells has an icon before it, which then speaks of that cell alone. */
  'parts.oneHasIcon': (c) => {
    const { cells, first, end } = placeOf(c);
    const hasIcon = (cell: TableCell): boolean => keywordsOf(c.table.iconBefore(cell), c.table.metadata.lexicon) !== 0;
    return c.origin === 'wrapper' && end - first < 4 && cells.slice(first, end).filter(hasIcon).length === 1;
  },
  'parts.slugGain': (c) =>
    c.origin === 'wrapper' &&
    c.typical.text.length < 200 &&
    slugShare(hrefOf(c), c.typical.text) - slugShare(hrefOf(c), c.column?.byRecord[c.record]?.text ?? ''),
  lengthBefore: (c) => placeOf(c).cells[placeOf(c).first - 1]?.text.length ?? 0,
  lengthAfter: (c) => placeOf(c).cells[placeOf(c).end]?.text.length ?? 0,
  /** Whether an attribute such as the picture's `alt` says the same as a cell. */
  isEchoed: (c) => {
    const { cells, attributes } = c.table.records[c.record];
    const text = startsOf(c)[c.sample.length >> 1].slice(0, 24);
    const lower = text.toLowerCase();
    return c.column
      ? attributes.some(({ value }) => value.includes(text) || (value.length < 24 && value.toLowerCase() === lower))
      : cells.some((cell) => cell.text.startsWith(text));
  },
};

export const TEXT_FEATURES = roleFeatures({ ...WORDING, ...MARKUP, ...LINKS, ...SETTING });
