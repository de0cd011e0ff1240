// parse5's tree construction (HTML Standard 13.2.6), fed by our tokenizer.
//
// This file and shortcuts.ts rely on internals of parse5, whose version is pinned for that reason: the `Parser` class,
// its token handlers, `insertionMode`, `framesetOk`, `skipNextNewLine`, its stack of open elements and list of
// formatting elements, and the `state` and `inForeignNode` that it sets on its own tokenizer, which reads only the
// doctype. The tests compare our trees with those of `parse5.parse`.
import { type html, InsertionMode, Parser, Token } from 'parse5';
import type { Builder, Handles } from './builder.ts';
import { NIL } from './builder.ts';
import { replaceEach, skipSpace } from './characters.ts';
import { shortcutEndTag, shortcutStartTag, shortcutText } from './shortcuts.ts';
import type { SourceName } from './tag-reader.ts';

const { CHARACTER, COMMENT, DOCTYPE, END_TAG, EOF, NULL_CHARACTER, START_TAG, WHITESPACE_CHARACTER } = Token.TokenType;

const WORDS = /[^\t\n\f\r ]+/g;
const NULS = /\0+/g;
const STRAY_DOCTYPE: Token.DoctypeToken = {
  type: DOCTYPE,
  name: null,
  publicId: null,
  systemId: null,
  forceQuirks: true,
  location: null,
};

/** The modes that may drop words and keep the white space between them. */
const SIFTING_MODES = new Set([
  InsertionMode.IN_COLUMN_GROUP,
  InsertionMode.IN_FRAMESET,
  InsertionMode.AFTER_FRAMESET,
  InsertionMode.AFTER_AFTER_FRAMESET,
]);

function tagToken(
  type: Token.TagToken['type'],
  name: SourceName,
  attrs: Token.Attribute[],
  selfClosing: boolean,
): Token.TagToken {
  return { type, tagName: name.text, tagID: name.id, selfClosing, ackSelfClosing: false, attrs, location: null };
}

export class Construction extends Parser<Handles> {
  readonly builder: Builder;
  private ownAttributes: Token.Attribute[] | undefined;
  private closedForm = NIL;

  constructor(builder: Builder) {
    super({ treeAdapter: builder });
    this.builder = builder;
    // `<div><form></div></form>`: parse5 would search all of its stack for the form, which is quadratic in bulk.
    const remove = this.openElements.remove.bind(this.openElements);
    this.openElements.remove = (element) => {
      if (element !== this.closedForm) remove(element);
    };
  }

  /** Whether the current node is an HTML element. */
  get inHtml(): boolean {
    return !this.currentNotInHTML;
  }

  startTag(name: SourceName, attributes: Token.Attribute[], selfClosing: boolean): void {
    const token = tagToken(START_TAG, name, attributes, selfClosing);
    this.ownAttributes = attributes;
    if (!shortcutStartTag(this, token)) this.onStartTag(token);
    this.ownAttributes = undefined;
  }

  endTag(name: SourceName): void {
    if (!shortcutEndTag(this, name)) this.onEndTag(tagToken(END_TAG, name, [], false));
  }

  /** All the text between two other tokens. */
  text(text: string): void {
    if (!shortcutText(this, text)) this.characters(text);
  }

  /** Past the first word, few modes tell white space from words. */
  private characters(text: string): void {
    const firstWord = skipSpace(text, 0);
    this.whiteSpace(text.slice(0, firstWord));
    if (firstWord === text.length) return;
    const chars = text.slice(firstWord);
    this.onCharacter({ type: CHARACTER, chars, location: null });
    if (SIFTING_MODES.has(this.insertionMode) && !this.tokenizer.inForeignNode) {
      this.whiteSpace(chars.replace(WORDS, ''));
    }
  }

  /** In HTML a NUL is dropped, though the first may change the mode. In SVG and MathML a run of them is U+FFFD. */
  textWithNuls(text: string): void {
    const first = text.indexOf('\0');
    if (first < 0) {
      this.text(text);
    } else if (this.tokenizer.inForeignNode) {
      this.framesetOk &&= replaceEach(text, '\0', '').search(WORDS) < 0;
      this.whiteSpace(text.replace(NULS, '\uFFFD'));
    } else {
      this.characters(text.slice(0, first));
      this.onNullCharacter({ type: NULL_CHARACTER, chars: '\0', location: null });
      this.characters(replaceEach(text.slice(first), '\0', ''));
    }
  }

  comment(data: string): void {
    this.onComment({ type: COMMENT, data, location: null });
  }

  /** What a doctype says matters only at the top of the page. */
  doctype(declaration: string): void {
    if (this.insertionMode === InsertionMode.INITIAL) this.tokenizer.write(declaration, false);
    else this.onDoctype(STRAY_DOCTYPE);
  }

  end(): void {
    this.onEof({ type: EOF, location: null });
  }

  override onItemPop(element: number, isTop: boolean): void {
    if (element === this.formElement) this.closedForm = element;
    super.onItemPop(element, isTop);
  }

  /** An element with the attributes of an earlier tag is a formatting element being reopened. */
  override _createElement(name: string, namespace: html.NS, attributes: Token.Attribute[]): number {
    if (attributes !== this.ownAttributes) this.builder.countRepeated(attributes);
    return this.builder.createElement(name, namespace, attributes);
  }

  private whiteSpace(chars: string): void {
    if (chars !== '') this.onWhitespaceCharacter({ type: WHITESPACE_CHARACTER, chars, location: null });
  }
}
