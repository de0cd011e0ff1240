// parse5's tree construction (HTML Standard 13.2.6), fed by our tokenizer.
//
// This file relies on internals of parse5, whose version is pinned for that reason: the `Parser` class,
// its token handlers, `insertionMode`, `framesetOk`, `skipNextNewLine`, its stack of open elements and list of
// formatting elements, and the `state` and `inForeignNode` that it sets on its own tokenizer, which reads only the
// doctype. The tests compare our trees with those of `parse5.parse`.
import { html, InsertionMode, Parser, Token, type TreeAdapter } from 'parse5';
import { type Builder, type Handles, NIL } from './builder.ts';
import { replaceEach, type SourceName, skipSpace } from './tag-reader.ts';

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
    super({ treeAdapter: builder as Builder & TreeAdapter<Handles> });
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

// Most tokens of a page only open an element, close the current one, or add text to it. Each function here does what
// the "in body" rules (HTML Standard 13.2.6.4.7) come to in such a case, without parse5's long chains of comparisons,
// and returns false, having changed nothing, in any other.

const { IN_BODY, IN_CELL, IN_ROW, IN_TABLE, IN_TABLE_BODY } = InsertionMode;
const { P, TABLE, TBODY, TR, UNKNOWN } = html.TAG_ID;
const { HTML } = html.NS;

const INLINE = 1;
const BLOCK = 2;
const FORMATTING = 3;
const LINK = 4;
const VOID = 5;
/** Only the end tag is simple. */
const ITEM = 6;

/** By tag id. An element that parse5 has no id for, such as `time` or `my-card`, is inline. */
const KINDS = new Uint8Array(256);
KINDS[UNKNOWN] = INLINE;
for (const [kind, names] of [
  [INLINE, 'span label sub sup'],
  [BLOCK, 'div p ul ol dl article aside center figcaption figure footer header nav section'],
  [FORMATTING, 'b code em font i small strong u'],
  [LINK, 'a'],
  [VOID, 'br img'],
  [ITEM, 'li dd dt h1 h2 h3 h4 h5 h6 button'],
] as const) {
  for (const name of names.split(' ')) KINDS[html.getTagID(name)] = kind;
}

const inPlainBody = (tree: Construction): boolean =>
  (tree.insertionMode === IN_BODY || tree.insertionMode === IN_CELL) &&
  tree.inHtml &&
  !tree.framesetOk &&
  !tree.skipNextNewLine &&
  tree.openElements.tmplCount === 0;

function shortcutStartTag(tree: Construction, token: Token.TagToken): boolean {
  const kind = KINDS[token.tagID];
  if (kind === 0 || kind === ITEM || !inPlainBody(tree)) return false;
  const { builder, openElements, activeFormattingElements } = tree;
  if (kind === BLOCK && openElements.hasInButtonScope(P)) return false;
  if (kind === LINK && activeFormattingElements.getElementEntryInScopeWithTagName('a')) return false;
  if (kind !== BLOCK) tree._reconstructActiveFormattingElements();
  const element = builder.createElement(token.tagName, HTML, token.attrs);
  builder.appendChild(openElements.current as number, element);
  if (kind !== VOID) openElements.push(element, token.tagID);
  if (kind === FORMATTING || kind === LINK) activeFormattingElements.pushElement(element, token);
  return true;
}

function shortcutEndTag(tree: Construction, name: SourceName): boolean {
  const kind = KINDS[name.id];
  const { builder, openElements, activeFormattingElements } = tree;
  if (kind === 0 || !inPlainBody(tree) || builder.name[openElements.current as number] !== name.text) return false;
  if (kind === FORMATTING || kind === LINK) {
    const entry = activeFormattingElements.newest;
    if (entry === null || !('element' in entry) || entry.element !== openElements.current) return false;
    activeFormattingElements.removeEntry(entry);
  }
  openElements.pop();
  return true;
}

/** `<table> <tr> <td>`: white space between the parts of a table stays where it is. */
function isTableSpacing(tree: Construction, text: string): boolean {
  const mode = tree.insertionMode;
  const id = tree.openElements.currentTagId;
  return (
    (mode === IN_ROW || mode === IN_TABLE_BODY || mode === IN_TABLE) &&
    (id === TR || id === TBODY || id === TABLE) &&
    skipSpace(text, 0) === text.length
  );
}

function shortcutText(tree: Construction, text: string): boolean {
  if (inPlainBody(tree)) tree._reconstructActiveFormattingElements();
  else if (!isTableSpacing(tree, text)) return false;
  tree.builder.insertText(tree.openElements.current as number, text);
  return true;
}
