// An item's `fields`: the values that the page shows under a label, and the properties of its structured data.

import { decodeHTML } from 'entities/decode';
import { Keyword } from '../../analysis/keywords.ts';
import { children, contains, ROOT, TEXT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { visibleText } from '../../dom/text.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { isThing, type Thing } from '../../sources/dom/structured-data.ts';
import { FieldKeyword, keywordsOf } from '../../table/keywords.ts';
import type { Span } from '../../table/table.ts';
import { hasWords } from '../../text/shape.ts';
import { keyOf, labelAndValue, tidy, wordSet } from '../../text/words.ts';
import type { ItemPage } from './candidates.ts';
import type { StatedThing } from './mentions.ts';
import { Part } from './outline.ts';

/** A property of structured data stands at the root. */
export interface LabelledValue extends Span {
  readonly label: string;
  readonly text: string;
}

const LONGEST_LABEL = 40;
const LONGEST_VALUE = 2000;
/** In nodes. */
const LARGEST_VALUE = 400;
const MOST_OF_A_KIND = 95;
const MOST_VALUES = 100;
const ELSEWHERE =
  Keyword.nav | Keyword.menu | Keyword.foot | Keyword.footer | Keyword.popup | Keyword.extra | Keyword.slider;
const NOT_OWN = Part.discussion | Part.sharing | Part.further | Part.contents | Part.link | Part.button;
/** They are about the page or about other things, or are the whole text again. */
const SKIPPED = wordSet(
  'mainEntityOfPage isPartOf potentialAction breadcrumb review reviews comment hasVariant articleBody video image thumbnailUrl logo sameAs url speakable isRelatedTo isSimilarTo hasMerchantReturnPolicy shippingDetails',
);

const isLabel = (text: string): boolean =>
  text.length <= LONGEST_LABEL && /^[\p{L}(]/u.test(text) && !/[\n!?]/.test(text) && text.split(' ').length <= 5;

function shownValues({ outline, lexicon, heading }: ItemPage): LabelledValue[] {
  const { page, keywords, parts, ownParts } = outline;
  const lengthOf = (node: number): number => outline.sum(outline.text, node);
  const isOwn = (node: number): boolean => !(keywords[node] & ELSEWHERE) && !(parts[node] & NOT_OWN);
  const found: LabelledValue[] = [];
  const add = (label: string, nodes: readonly number[]): void => {
    if (nodes.length === 0 || ownParts[nodes[0]] & Part.button) return;
    const [from, to] = [nodes[0], page.end[nodes[nodes.length - 1]]];
    if (to - from > LARGEST_VALUE || outline.text[to] - outline.text[from] > LONGEST_VALUE) return;
    if (isLabel(label)) found.push({ label, from, to, text: visibleText(page, nodes).replace(/^[:：]\s*/, '') });
  };
  for (let node = ROOT + 1; node < page.size; node++) {
    if (page.end[node] - node < 4 || lengthOf(node) === 0 || !isOwn(node)) continue;
    const members = children(page, node).filter((child) => lengthOf(child) > 0);
    for (const [i, member] of members.entries()) {
      const [tag, next] = [page.name[member], members[i + 1]];
      const isSmall = lengthOf(member) <= LONGEST_LABEL && page.end[member] - member <= LONGEST_LABEL;
      if (next === undefined || !isSmall || !isOwn(member)) continue;
      const text = visibleText(page, [member]);
      const label = text.replace(/\s*[:：]$/, '');
      const texts = [...page.data.slice(member, page.end[member]).entries()].filter(([, data]) => data.trim() !== '');
      const runOf = (goesOn: (other: number) => unknown): number[] => {
        let end = i + 1;
        while (end < members.length && goesOn(members[end])) end++;
        return members.slice(i + 1, end);
      };
      if (tag === 'dt')
        add(
          label,
          runOf((other) => page.name[other] === 'dd'),
        );
      else if (tag === 'th' || tag === 'td') {
        const isPair = members.length === 2 || (tag === 'th' && i % 2 === 0) || label !== text;
        if (isPair && page.name[next] === 'td') add(label, [next]);
      } else if (parts[member + texts[0][0]] & ~parts[node] & Part.heading) {
        // `Ingredients` above a list. Any other heading only starts a section of the text.
        const namesField = label !== text || lexicon.termsOf(label).every(({ concepts }) => concepts.length > 0);
        const isProse = /^(?:p|ul|ol)$/.test(page.name[next]);
        const isOpen = outline.sum(outline.linked, next) * 2 < lengthOf(next) && !(ownParts[next] & Part.heading);
        if (namesField && isOpen && !contains(page, member, heading) && page.name[next] !== 'table')
          add(label, isProse ? runOf((other) => /^(?:p|ul|ol)$/.test(page.name[other])) : [next]);
      } else if (members.length === 2 && !(parts[node] & Part.heading)) {
        const isCalled =
          parts[node] & Part.specifications || keywordsOf(outline.namesOf(member), lexicon) & FieldKeyword.label;
        if (label !== text || (isCalled && texts.length === 1 && tag !== TEXT)) add(label, [next]);
      }
    }
  }
  for (const { from, to, parent, text } of outline.blocks) {
    if (!isOwn(parent) || parts[parent] & (Part.heading | Part.quote)) continue;
    for (const line of text.split('\n', MOST_VALUES)) {
      const [label, value] = (line.length < 200 && labelAndValue(line)) || [];
      if (label && value && isLabel(label)) found.push({ label, from, to, text: value });
    }
  }
  return found;
}

/** A text of structured data, which may be written as HTML. */
export function plainText(value: unknown): string {
  if (typeof value !== 'string') return typeof value === 'number' || typeof value === 'boolean' ? `${value}` : '';
  const text = decodeHTML(value).replace(/^(?:https?:)?\/\/(?:www\.)?schema\.org\//, '');
  if (/<\/?(?:p|br|div|li|b|strong|span|a)\b/i.test(text)) return visibleText(parsePage(text), [ROOT]);
  return text.split('\n').map(tidy).filter(Boolean).join('\n');
}

/** A thing within the thing gives its name, or else its own properties, as `offers price`. */
function statedValues({ thing, resolve }: StatedThing): LabelledValue[] {
  const found: LabelledValue[] = [];
  const listOf = (value: unknown): unknown[] => [value].flat().slice(0, MOST_VALUES);
  const textOf = (value: unknown, depth = 0): string => {
    if (!isThing(value)) return plainText(value);
    const { itemListElement, text, name, '@value': own } = resolve(value);
    const inner = depth < 2 ? listOf(itemListElement ?? text ?? name ?? own) : [];
    return inner
      .map((one) => textOf(one, depth + 1))
      .filter(Boolean)
      .join('\n');
  };
  const read = (owner: Thing, prefix: string): void => {
    for (const [key, value] of Object.entries(owner).slice(0, MOST_VALUES)) {
      if (key.startsWith('@') || SKIPPED.has(key)) continue;
      const [label, values] = [prefix + wordsOf(key).join(' '), listOf(value)];
      const [first] = values;
      if (key === 'additionalProperty') {
        for (const one of values.filter(isThing))
          found.push({ label: textOf(one), from: ROOT, to: ROOT, text: plainText(listOf(one.value)[0]) });
        continue;
      }
      const text =
        key === 'offers'
          ? ''
          : values
              .map((one) => textOf(one))
              .filter(Boolean)
              .join('\n');
      if (text) found.push({ label, from: ROOT, to: ROOT, text });
      else if (prefix === '' && isThing(first)) read(resolve(first), `${label} `);
    }
  };
  read(thing, '');
  return found;
}

/** By key. Of several with one name the first counts, so that no key depends on what else a page has. */
export function labelledValuesOf(item: ItemPage): Map<string, LabelledValue> {
  const values = new Map<string, LabelledValue>();
  const [shown, stated] = [shownValues(item), item.thing ? statedValues(item.thing) : []];
  for (const kind of [stated, shown]) {
    const room = values.size + MOST_OF_A_KIND;
    for (const value of kind) {
      const key = keyOf(value.label);
      if (key !== '' && hasWords(value.text) && !values.has(key) && values.size < room) values.set(key, value);
    }
  }
  return new Map([...values].sort(([, a], [, b]) => a.from - b.from));
}
