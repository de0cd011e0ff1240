// A record as Markdown, in GitHub's dialect. The writer escapes whatever the page's text has that would read as markup.

import { createRequire } from 'node:module';
import type * as md from 'mdast';
import type { Handle, Unsafe } from 'mdast-util-to-markdown';
import { attribute, type Page, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS } from '../dom/tags.ts';
import { visibleText } from '../dom/text.ts';
import { codeOf } from '../sources/dom/dom-table.ts';
import { pictureAddress } from '../sources/dom/record-parts.ts';
import { FieldKeyword, keywordsOf } from '../table/keywords.ts';
import { covers, type PageMetadata, type Span } from '../table/table.ts';
import { absolute, isSavedCopy } from '../text/addresses.ts';
import { tidy } from '../text/words.ts';
import type { AnswerRecord } from '../types.ts';

// Builds a Markdown syntax tree from pieces in reading order. HTML may put blocks in a link, and spaces at the edge of
// an emphasis. Markdown may not, so each piece says what it stands in, and those open only round what they hold.

type Childless<Node> = Node extends unknown ? Omit<Node, 'children'> : never;
type BlockContainer = Childless<md.Blockquote | md.List | md.ListItem>;
type Inline = Childless<md.Link | md.Strong | md.Emphasis | md.Delete>;

/** What a piece stands in, the outermost first. Neighbours share what is the same object. */
interface Ancestry {
  readonly containers: readonly BlockContainer[];
  readonly block: Childless<md.Paragraph | md.Heading>;
  readonly inlines: readonly Inline[];
}

const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;

function append({ children }: md.Parent, node: md.Parent['children'][number]): void {
  const last = children.at(-1);
  if (node.type === 'text' && last?.type === 'text') last.value += node.value;
  else children.push(node);
}

class BlockBuilder {
  readonly root = { type: 'root' as const, children: [] };
  /** The nodes that the last piece went into, and what each was made from. */
  private readonly open: { from: object; node: md.Parent }[] = [];
  private gap: number = Gap.paragraph;

  /** Two line breaks in a row end a paragraph. */
  leave(gap: number): void {
    this.gap = gap === Gap.line && this.gap === Gap.line ? Gap.paragraph : Math.max(gap, this.gap);
  }

  addInline({ containers, block, inlines }: Ancestry, piece: md.PhrasingContent): void {
    const path = [...containers, block, ...inlines];
    const kept = this.closeAllBut(this.gap === Gap.paragraph ? containers : path);
    if (kept > containers.length && this.gap !== Gap.none) {
      const isBreak = this.gap === Gap.line && block.type === 'paragraph';
      append(this.innermost(), isBreak ? { type: 'break' } : { type: 'text', value: ' ' });
    }
    append(this.openAll(path), piece);
    this.gap = Gap.none;
  }

  addCode({ containers }: Ancestry, value: string, lang: string | undefined): void {
    this.closeAllBut(containers);
    append(this.openAll(containers), { type: 'code', value, lang });
  }

  private innermost(): md.Parent {
    return this.open.at(-1)?.node ?? this.root;
  }

  private closeAllBut(path: readonly object[]): number {
    const first = this.open.findIndex(({ from }, i) => from !== path[i]);
    if (first >= 0) this.open.length = first;
    return this.open.length;
  }

  private openAll(path: readonly object[]): md.Parent {
    for (const from of path.slice(this.open.length)) {
      const node = { ...from, children: [] } as unknown as md.Paragraph;
      append(this.innermost(), node);
      this.open.push({ from, node });
    }
    return this.innermost();
  }
}

/** Each level indents every line inside it, and the writer recurses. Deeper ones join the last. */
const MOST_CONTAINERS = 16;
const [STRONG, EMPHASIS, DELETE]: Inline[] = [{ type: 'strong' }, { type: 'emphasis' }, { type: 'delete' }];
const INLINES = new Map(
  Object.entries({ b: STRONG, strong: STRONG, i: EMPHASIS, em: EMPHASIS, s: DELETE, strike: DELETE, del: DELETE }),
);
const LANGUAGE = /\blang(?:uage)?-([\w+#-]+)/;

/** Where a body stands, and the nodes there that are no part of it. */
export interface BodySpan extends Span {
  readonly omitted?: ReadonlySet<number>;
}

interface DomRecordPlace {
  readonly page: Page;
  readonly metadata: PageMetadata;
  readonly nodes: readonly number[];
  readonly body?: BodySpan;
}

/** An element that is open. */
interface Surroundings extends Ancestry {
  readonly end: number;
  /** What follows it. */
  readonly gap: number;
  /** The list that its `li`s belong to. */
  readonly list?: BlockContainer;
  /** The kinds of element that make up the quote that it is in. */
  readonly quoteParts?: readonly string[];
}

const OUTERMOST: Surroundings = {
  end: Infinity,
  gap: Gap.none,
  containers: [],
  block: { type: 'paragraph' },
  inlines: [],
};

function gapAround(tag: string, { quoteParts }: Surroundings): number {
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

/** A record's nodes as a Markdown syntax tree. It shows the words that `visibleText` does. */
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

  /** Of the whole record, or only of a `part`. */
  read(part?: BodySpan): md.Root {
    const { page, builder } = this;
    const { nodes } = this.place;
    for (const [i, top] of nodes.entries()) {
      const scopes = [OUTERMOST];
      if (top !== page.end[nodes[i - 1]]) builder.leave(Gap.space);
      for (let node = top; node < page.end[top]; ) {
        const isOutside =
          part !== undefined && (node >= part.to || page.end[node] <= part.from || part.omitted?.has(node));
        const inner = isOutside ? undefined : this.visit(node, scopes[scopes.length - 1], node === top, part);
        if (inner) scopes.push(inner);
        node = inner ? node + 1 : page.end[node];
        while (scopes[scopes.length - 1].end <= node) builder.leave((scopes.pop() as Surroundings).gap);
      }
    }
    return builder.root;
  }

  /** Adds a node that has no parts in Markdown. Of any other, gives the scope of its children. */
  private visit(node: number, scope: Surroundings, isTop: boolean, part: Span | undefined): Surroundings | undefined {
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

  private addText(text: string, scope: Surroundings): void {
    const value = tidy(text);
    if (/^\s/.test(text)) this.builder.leave(Gap.space);
    if (value !== '') this.builder.addInline(scope, { type: 'text', value });
    if (text !== text.trimEnd()) this.builder.leave(Gap.space);
  }

  private addPicture(node: number, scope: Surroundings): void {
    const url = this.addressOf(pictureAddress(this.page, node));
    if (!url) return;
    this.builder.addInline(scope, { type: 'image', url, alt: tidy(attribute(this.page, node, 'alt') ?? '') });
    this.builder.leave(Gap.space);
  }

  /** Some forums write a block of code as `code`, with a `br` after each line. */
  private addCode(node: number, scope: Surroundings): void {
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

  private meaningOf(node: number, scope: Surroundings, isAround: boolean): Partial<Surroundings> | undefined {
    const { page } = this;
    const tag = page.name[node];
    const inside = (...more: BlockContainer[]): readonly BlockContainer[] =>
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
    if (/^h[1-6]$/.test(tag)) return { block: { type: 'heading', depth: Number(tag[1]) as md.Heading['depth'] } };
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

/** The writer's own rule escapes every `&` before a letter, and whoever copied `?a=1\&b=2` would have a wrong address. */
const CHARACTER_REFERENCE: Unsafe = { character: '&', after: '#?\\w+;', inConstruct: 'phrasing' };

let writer: ((tree: md.Root) => string) | undefined;

/** The libraries take a tenth of a second to load, so only a request for Markdown loads them. */
function loadWriter(): (tree: md.Root) => string {
  const require = createRequire(import.meta.url);
  const { toMarkdown, defaultHandlers }: typeof import('mdast-util-to-markdown') = require('mdast-util-to-markdown');
  const { gfmToMarkdown }: typeof import('mdast-util-gfm') = require('mdast-util-gfm');
  const root: Handle = (node, parent, state, info) => {
    state.unsafe = state.unsafe.map((rule) => (rule.character === '&' ? CHARACTER_REFERENCE : rule));
    return defaultHandlers.root(node, parent, state, info);
  };
  const extensions = [gfmToMarkdown()];
  return (tree) => toMarkdown(tree, { extensions, handlers: { root }, bullet: '-' }).trimEnd();
}

function textTree(text: string): md.Root {
  const builder = new BlockBuilder();
  for (const line of text.split(/[\r\n]/)) {
    if (line.trim() !== '') builder.addInline(OUTERMOST, { type: 'text', value: line.trim() });
    builder.leave(Gap.line);
  }
  return builder.root;
}

/** Without a `place`, as for a list in JSON, there is only text to write. */
export function markdownOf(
  { text, body }: Pick<AnswerRecord, 'text' | 'body'>,
  place: DomRecordPlace | undefined,
): Pick<AnswerRecord, 'markdown' | 'bodyMarkdown'> {
  writer ??= loadWriter();
  const markdown = writer(place ? new DomReader(place).read() : textTree(text));
  if (body === null) return { markdown };
  return { markdown, bodyMarkdown: writer(place?.body ? new DomReader(place).read(place.body) : textTree(body)) };
}
