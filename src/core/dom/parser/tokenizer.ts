// The tokenization of the HTML Standard (13.2.5). Where that steps through a state for each character, this finds
// the end of each token and takes it as one slice, which it can since it has the whole source and reports no errors.
import { decodeHTML } from 'entities/decode';
import { TokenizerMode } from 'parse5';
import type { Construction } from './construction.ts';
import {
  BANG,
  codeAt,
  find,
  GREATER_THAN,
  isLetter,
  LESS_THAN,
  QUESTION_MARK,
  rawTextEnd,
  replaceEach,
  SLASH,
  scriptEnd,
  TagReader,
  withLineFeeds,
} from './tag-reader.ts';

const DOCTYPE = /^<!doctype/i;
const CDATA = '<![CDATA[';
const COMMENT_END = /--!?>/g;
const CUT_COMMENT_END = /(?:--!|--|-)$/;

export class Tokenizer {
  /** A NUL reads as U+FFFD everywhere but in ordinary text, which is taken from `withNuls`. The indexes agree. */
  private readonly source: string;
  private readonly withNuls: string;
  private readonly hasNuls: boolean;
  private readonly tree: Construction;
  private readonly tag: TagReader;
  /** Text waits for the next token, since it may go on after `</>` or in a CDATA section. */
  private text = '';

  constructor(html: string, tree: Construction) {
    this.withNuls = withLineFeeds(html);
    this.hasNuls = html.includes('\0');
    this.source = this.hasNuls ? replaceEach(this.withNuls, '\0', '\uFFFD') : this.withNuls;
    this.tree = tree;
    this.tag = new TagReader(this.source);
  }

  /** Feeds the whole source to the tree. Each method below returns the index after what it has read. */
  run(): void {
    for (let at = 0; at < this.source.length; ) {
      const open = this.nextMarkup(at);
      if (open > at) {
        const text = this.withNuls.slice(at, open);
        this.text += this.tag.hasAmpersand(at, open) ? decodeHTML(text) : text;
      }
      at = open < this.source.length ? this.markup(open) : open;
    }
    this.flushText();
    this.tree.end();
  }

  /** The next `<` that is not text, as that of `1 < 2` is. */
  private nextMarkup(from: number): number {
    const { source } = this;
    let at = source.charCodeAt(from) === LESS_THAN ? from : find(source, '<', from);
    for (; at < source.length; at = find(source, '<', at + 1)) {
      const next = codeAt(source, at + 1);
      if (next === SLASH ? at + 2 < source.length : isLetter(next) || next === BANG || next === QUESTION_MARK) break;
    }
    return at;
  }

  private markup(open: number): number {
    const next = codeAt(this.source, open + 1);
    if (isLetter(next)) return this.startTag(open);
    if (next === BANG) return this.declaration(open);
    if (next === QUESTION_MARK) return this.bogusComment(open + 1);
    const first = codeAt(this.source, open + 2);
    if (isLetter(first)) return this.endTag(open);
    return first === GREATER_THAN ? open + 3 : this.bogusComment(open + 2);
  }

  private flushText(): void {
    if (this.text === '') return;
    if (this.hasNuls) this.tree.textWithNuls(this.text);
    else this.tree.text(this.text);
    this.text = '';
  }

  private startTag(open: number): number {
    const { tag, tree } = this;
    if (!tag.read(open + 1)) return this.source.length;
    this.flushText();
    tree.startTag(tag.name, tag.attributes, tag.selfClosing);
    return tree.tokenizer.state === TokenizerMode.DATA ? tag.end : this.rawText(tag.end);
  }

  private endTag(open: number): number {
    if (!this.tag.read(open + 2)) return this.source.length;
    this.flushText();
    this.tree.endTag(this.tag.name);
    return this.tag.end;
  }

  /** The content of an element that holds no markup, up to its end tag. */
  private rawText(start: number): number {
    const { source, tree } = this;
    const mode = tree.tokenizer.state;
    tree.tokenizer.state = TokenizerMode.DATA;
    let end = source.length;
    if (mode === TokenizerMode.SCRIPT_DATA) end = scriptEnd(source, start);
    else if (mode !== TokenizerMode.PLAINTEXT) end = rawTextEnd(source, start, this.tag.name.text);
    const text = source.slice(start, end);
    this.text = mode === TokenizerMode.RCDATA ? decodeHTML(text) : text;
    return end;
  }

  private declaration(open: number): number {
    const { source } = this;
    if (source.startsWith('--', open + 2)) return this.comment(open + 4);
    if (this.tree.tokenizer.inForeignNode && source.startsWith(CDATA, open)) {
      const end = find(source, ']]>', open + CDATA.length);
      this.text += this.withNuls.slice(open + CDATA.length, end);
      return end + 3;
    }
    const end = find(source, '>', open) + 1;
    const declaration = source.slice(open, end);
    if (!DOCTYPE.test(declaration)) return this.bogusComment(open + 2);
    this.flushText();
    this.tree.doctype(declaration);
    return end;
  }

  private comment(start: number): number {
    const { source } = this;
    if (codeAt(source, start) === GREATER_THAN) return this.emitComment('', start + 1);
    if (source.startsWith('->', start)) return this.emitComment('', start + 2);
    COMMENT_END.lastIndex = start;
    const close = COMMENT_END.exec(source);
    if (close) return this.emitComment(source.slice(start, close.index), COMMENT_END.lastIndex);
    return this.emitComment(source.slice(start).replace(CUT_COMMENT_END, ''), source.length);
  }

  /** `<?xml ?>`, `<![endif]>` and `</ p>` are comments too. */
  private bogusComment(start: number): number {
    const end = find(this.source, '>', start);
    return this.emitComment(this.source.slice(start, end), end + 1);
  }

  private emitComment(data: string, end: number): number {
    this.flushText();
    this.tree.comment(data);
    return end;
  }
}
