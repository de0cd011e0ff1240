// Writes a list of synthetic records in one of the many ways that sites do, with their labels.
import type { RoleName } from '../../../fields/candidates/candidate.ts';
import type { RecordLabels } from '../labels.ts';
import { capitalised, type Dice } from '../../made-up/dice.ts';

export interface Piece {
  readonly html: string;
  readonly labels?: RecordLabels;
}

/** What a record is given before its parts are written. */
export interface Item {
  readonly number: number;
  readonly title: string;
  readonly href: string;
}

/** A value that the template marks up as it does the others. */
export interface Slot {
  /** The words, parted by bars, by which a class or a label may name it. */
  readonly names: string;
  readonly role?: RoleName;
  readonly value: (item: Item) => string;
  /** The start of the address to which it may link. */
  readonly link?: string;
  readonly icon?: string;
  readonly pictograph?: string;
  /** The word that may lead up to it. */
  readonly lead?: string;
  /** Whether only a name tells what it is. */
  readonly needsName?: boolean;
}

/** A slot, or a part that brings its own markup. */
export type Part = Slot | ((item: Item) => Piece);

export const ORIGIN = 'https://made.test';
export const STYLES = [
  'classes',
  'classes',
  'classes',
  'hashes',
  'plain',
  'labels',
  'terms',
  'icons',
  'table',
] as const;
export type Style = (typeof STYLES)[number];

export const classFor = (dice: Dice, style: Style, names: string): string =>
  style === 'classes' && dice.chance(0.85)
    ? ` class="${dice.oneOf('||card__|item-')}${dice.oneOf(names)}"`
    : style === 'plain' || dice.chance(0.3)
      ? ''
      : ` class="${dice.word()}x"`;

function writerOf(dice: Dice, style: Style, slot: Slot, tag: string): (item: Item) => Piece {
  const { names, role, value, link, icon, pictograph, lead, needsName } = slot;
  const label = capitalised(dice.oneOf(names));
  const isLabelled = (style === 'labels' || style === 'terms') && dice.chance(0.9);
  const hasLead = lead !== undefined && !isLabelled && style !== 'table' && dice.chance(lead.includes(' ') ? 0.5 : 0.2);
  const mustName = needsName && !isLabelled && style !== 'table' && !(hasLead && lead.includes(' '));
  const className = mustName ? ` class="${dice.oneOf(names)}"` : classFor(dice, style, names);
  const [isLinked, isBold, share] = [
    link !== undefined && dice.chance(0.35),
    dice.chance(0.5),
    dice.pick([0.3, 0.7, 1, 1, 1, 1, 1]),
  ];
  const start = dice.chance(0.5) ? link : '/x/';
  const sign = pictograph && dice.chance(0.25) ? `${pictograph} ` : `<i class="icon-${icon}"></i> `;
  const before = hasLead ? `${lead} ` : style === 'icons' && icon ? sign : '';
  return (item) => {
    const text = value(item);
    if (!dice.chance(share)) return { html: '' };
    const shown = isLinked ? `<a href="${start}${text.toLowerCase().replace(/\W+/g, '-')}">${text}</a>` : text;
    const labels = role && { [role]: text };
    if (style === 'table') return { html: shown, labels };
    if (isLabelled && style === 'terms') return { html: `<dl><dt>${label}</dt><dd>${shown}</dd></dl>`, labels };
    const caption = !isLabelled ? '' : isBold ? `<b>${label}:</b> ` : `${label}: `;
    if (tag === '') return { html: caption + text, labels };
    return { html: `<${tag}${className}>${caption}${before}${shown}</${tag}>`, labels };
  };
}

/** A part in brackets shares a line with its neighbours there. */
export function listOf(
  dice: Dice,
  style: Style,
  parts: readonly (Part | readonly Part[])[],
  items: readonly Item[],
  kind: string,
): { html: string; labels: RecordLabels[] } {
  const block = dice.oneOf('p|div|div|span');
  const lines = (style === 'table' ? parts.flat() : parts).map((line) => {
    const isRow = Array.isArray(line) && line.length > 1 && dice.chance(0.6);
    const isBare =
      isRow &&
      (style === 'plain' || style === 'hashes') &&
      [line].flat().every((part) => typeof part !== 'function' && !part.needsName && part.role !== 'author') &&
      dice.chance(0.6);
    const tag = isBare ? '' : isRow ? dice.oneOf('span|span|div') : block;
    const writers = [line].flat().map((part) => (typeof part === 'function' ? part : writerOf(dice, style, part, tag)));
    return {
      writers,
      open: isRow ? `<div${classFor(dice, style, 'meta|info|details|footer')}>` : '',
      gap: isBare ? dice.pick([' - ', ' · ', ' | ']) : isRow ? dice.oneOf(' | | · ') : ' ',
    };
  });
  const [className, wrapper] = [
    classFor(dice, style, kind),
    dice.chance(0.4) ? `<div${classFor(dice, style, 'content|card-body|info|inner')}>` : '',
  ];
  const isFormulaic = items[0].title.endsWith(' 1');
  const records = items.map((item, i) => {
    if (isFormulaic) dice.repeatWith(i + 1);
    const pieces = lines.map(({ writers }) => writers.map((write) => write(item)));
    const written = lines.map(
      ({ open, gap }, i) =>
        `${open}${pieces[i]
          .map(({ html }) => html)
          .filter(Boolean)
          .join(gap)}${open && '</div>'}`,
    );
    const html =
      style === 'table'
        ? `<tr data-record><td>${written.join('<td>')}</tr>`
        : `<li data-record${className}>${wrapper}${written.join(' ')}${wrapper && '</div>'}</li>`;
    return {
      html,
      labels: Object.fromEntries(
        pieces.flat().flatMap(({ labels = {} }) => Object.entries(labels).filter(([, label]) => label !== null)),
      ),
    };
  });
  const header = parts
    .flat()
    .map((part) => `<th>${typeof part === 'function' ? '' : capitalised(dice.oneOf(part.names))}`)
    .join('');
  const rows = records.map(({ html }) => html).join('\n');
  return {
    html: style === 'table' ? `<table><thead><tr>${header}</thead>${rows}</table>` : `<ul>${rows}</ul>`,
    labels: records.map(({ labels }) => labels),
  };
}
