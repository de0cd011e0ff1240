// A record's nodes as a Markdown syntax tree. It shows the words that `visibleText` does.

import type { Heading, Root } from 'mdast';
import { attribute, type Page, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS } from '../dom/tags.ts';
import { visibleText } from '../dom/text.ts';
import { codeOf } from '../sources/dom/passages.ts';
import { pictureAddress } from '../sources/dom/pictures.ts';
import { FieldKeyword, keywordsOf } from '../table/keywords.ts';
import { covers, type PageMetadata, type Span } from '../table/table.ts';
import { absolute } from '../text/addresses.ts';
import { isSavedCopy } from '../text/saved-pages.ts';
import { type Ancestry, BlockBuilder, type Container, Gap, type Inline } from './blocks.ts';

/** Each level indents every line inside it, and the writer recurses. Deeper ones join the last. */
const MOST_CONTAINERS = 16;
const [STRONG, EMPHASIS, DELETE]: Inline[] = [{ type: 'strong' }, { type: 'emphasis' }, { type: 'delete' }];
const INLINES = new Map(
  Object.entries({ b: STRONG, strong: STRONG, i: EMPHASIS, em: EMPHASIS, s: DELETE, strike: DELETE, del: DELETE }),
);
const LANGUAGE = /\blang(?:uage)?-([\w+#-]+)/;

export interface DomRecordPlace {
  readonly page: Page;
  readonly metadata: PageMetadata;
  readonly nodes: readonly number[];
  readonly body?: Span;
}

/** An element that is open. */
interface Scope extends Ancestry {
  readonly end: number;
  /** What follows it. */
  readonly gap: number;
  /** The list that its `li`s belong to. */
  readonly list?: Container;
  /** The kinds of element that make up the quote that it is in. */
  readonly quoteParts?: readonly string[];
}

const OUTERMOST: Scope = { end: Infinity, gap: Gap.none, containers: [], block: { type: 'paragraph' }, inlines: [] };

const tidied = (text: string): string => text.trim().replace(/\s+/g, ' ');

function gapAround(tag: string, { quoteParts }: Scope): number {
  // A quote's `cite` says who wrote it, on a line that only a style sheet gives it.
  if (BLOCK_TAGS.has(tag) || (tag === 'cite' && quoteParts)) return tag === 'br' ? Gap.line : Gap.paragraph;
  return BOX_TAGS.has(tag) ? Gap.space : Gap.none;
}

/** From the span's first words to its last. */
function wordsIn(page: Page, { from, to }: Span): Span {
  const isBlank = (node: number): boolean => page.name[node] !== TEXT || page.data[node].trim() === '';
  while (from < to && isBlank(from)) from++;
  while (from < to && isBlank(to - 1)) to--;
  return { from, to };
}

class DomReader {
  private readonly builder = new BlockBuilder();
  private readonly place: DomRecordPlace;
  private readonly page: Page;
  private readonly bodyWords: Span | undefined;

  constructor(place: DomRecordPlace) {
    this.place = place;
    this.page = place.page;
    this.bodyWords = place.body && wordsIn(place.page, place.body);
  }

  read(part: Span | undefined): Root {
    const { page, builder } = this;
    const { nodes } = this.place;
    for (const [i, top] of nodes.entries()) {
      const scopes = [OUTERMOST];
      if (top !== page.end[nodes[i - 1]]) builder.leave(Gap.space);
      for (let node = top; node < page.end[top]; ) {
        const isOutside = part !== undefined && (node >= part.to || page.end[node] <= part.from);
        const inner = isOutside ? undefined : this.visit(node, scopes[scopes.length - 1], node === top, part);
        if (inner) scopes.push(inner);
        node = inner ? node + 1 : page.end[node];
        while (scopes[scopes.length - 1].end <= node) builder.leave((scopes.pop() as Scope).gap);
      }
    }
    return builder.root;
  }

  /** Adds a node that has no parts in Markdown. Of any other, gives the scope of its children. */
  private visit(node: number, scope: Scope, isTop: boolean, part: Span | undefined): Scope | undefined {
    const { page, builder } = this;
    const tag = page.name[node];
    const gap = gapAround(tag, scope);
    builder.leave(gap);
    if (tag === TEXT) this.addText(page.data[node], scope);
    else if (tag === 'img') this.addPicture(node, scope);
    else if (tag === 'pre' || tag === 'code') this.addCode(node, scope);
    else if (tag !== 'br' && !SILENT_TAGS.has(tag)) {
      // The elements round a body are the page's layout, not the writer's.
      const isAround = isTop || (part !== undefined && node < part.from);
      return { ...scope, ...this.meaningOf(node, scope, isAround), end: page.end[node], gap };
    }
    return undefined;
  }

  private addText(text: string, scope: Scope): void {
    const value = tidied(text);
    if (/^\s/.test(text)) this.builder.leave(Gap.space);
    if (value !== '') this.builder.addInline(scope, { type: 'text', value });
    if (text !== text.trimEnd()) this.builder.leave(Gap.space);
  }

  private addPicture(node: number, scope: Scope): void {
    const url = this.addressOf(pictureAddress(this.page, node));
    if (!url) return;
    this.builder.addInline(scope, { type: 'image', url, alt: tidied(attribute(this.page, node, 'alt') ?? '') });
    this.builder.leave(Gap.space);
  }

  /** Some forums write a block of code as `code`, with a `br` after each line. */
  private addCode(node: number, scope: Scope): void {
    const { page, builder } = this;
    const text = visibleText(page, [node]);
    if (text === '') return;
    if (page.name[node] === 'code' && !text.includes('\n'))
      builder.addInline(scope, { type: 'inlineCode', value: text });
    else {
      const classes = [node, node + 1].map((holder) => attribute(page, holder, 'class'));
      builder.addCode(scope, codeOf(page, node), LANGUAGE.exec(classes.join(' '))?.[1]);
    }
  }

  private addressOf(reference = ''): string | null {
    const { address, base, options } = this.place.metadata;
    if (options.url === undefined && isSavedCopy(reference)) return null;
    if (/^(?:mailto|tel):/i.test(reference)) return URL.parse(reference)?.href ?? null;
    return /^#!?$/.test(reference) ? null : absolute(reference, reference[0] === '#' ? address : base);
  }

  private meaningOf(node: number, scope: Scope, isAround: boolean): Partial<Scope> | undefined {
    const { page } = this;
    const tag = page.name[node];
    const inside = (...more: Container[]): readonly Container[] =>
      scope.containers.length < MOST_CONTAINERS ? [...scope.containers, ...more] : scope.containers;
    const url = tag === 'a' && this.addressOf(attribute(page, node, 'href')?.trim());
    const inline: Inline | undefined = url ? { type: 'link', url } : INLINES.get(tag);
    if (inline) return { inlines: [...scope.inlines.filter(({ type }) => type !== inline.type), inline] };
    const quotePart = BLOCK_TAGS.has(tag) ? this.quotePartOf(node, isAround) : undefined;
    if (quotePart !== undefined) {
      // `<aside class="quote"><blockquote>` is one quote. Another starts where the same markup comes again.
      const { quoteParts } = scope;
      if (quoteParts && !quoteParts.includes(quotePart)) return { quoteParts: [...quoteParts, quotePart] };
      return { quoteParts: [quotePart], containers: inside({ type: 'blockquote' }), list: undefined };
    }
    if (isAround) return undefined;
    if (/^h[1-6]$/.test(tag)) return { block: { type: 'heading', depth: Number(tag[1]) as Heading['depth'] } };
    if (tag === 'li' && scope.list) return { containers: inside(scope.list, { type: 'listItem' }), list: undefined };
    if (tag !== 'ul' && tag !== 'ol') return undefined;
    const start = /^\d{1,6}$/.exec(attribute(page, node, 'start') ?? '') ?? 1;
    return { list: { type: 'list', ordered: tag === 'ol', start: Number(start), spread: false } };
  }

  /** Forums quote with `blockquote`, or with a class such as `bbcode_quote`. */
  private quotePartOf(node: number, isAround: boolean): string | undefined {
    const className = attribute(this.page, node, 'class') ?? '';
    const keywords = keywordsOf(className);
    if (keywords & (FieldKeyword.signature | FieldKeyword.button)) return undefined;
    if (className !== '' && this.wrapsMessage(node, keywords)) return undefined;
    if (this.page.name[node] === 'blockquote') return '';
    return keywords & FieldKeyword.quote && !isAround ? className : undefined;
  }

  /** `<blockquote class="postcontent">` round each whole message. A note of its last edit may follow that. */
  private wrapsMessage(node: number, keywords: number): boolean {
    const { bodyWords } = this;
    const span = { from: node, to: this.page.end[node] };
    if (!bodyWords || !covers(span, bodyWords.from)) return false;
    const named = keywords & (FieldKeyword.quote | FieldKeyword.body);
    return named === FieldKeyword.body || (named !== FieldKeyword.quote && bodyWords.to <= span.to);
  }
}

/** Of the whole record, or only of a `part`. */
export const markdownTree = (place: DomRecordPlace, part?: Span): Root => new DomReader(place).read(part);
