// Most tokens of a page only open an element, close the current one, or add text to it. Each function here does what
// the "in body" rules (HTML Standard 13.2.6.4.7) come to in such a case, without parse5's long chains of comparisons,
// and returns false, having changed nothing, in any other.
import { html, InsertionMode, type Parser, type Token } from 'parse5';
import type { Builder, Handles } from './builder.ts';
import { skipSpace } from './characters.ts';
import type { SourceName } from './tag-reader.ts';

type TreeState = Parser<Handles> & { readonly builder: Builder; readonly inHtml: boolean };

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

const inPlainBody = (tree: TreeState): boolean =>
  (tree.insertionMode === IN_BODY || tree.insertionMode === IN_CELL) &&
  tree.inHtml &&
  !tree.framesetOk &&
  !tree.skipNextNewLine &&
  tree.openElements.tmplCount === 0;

export function shortcutStartTag(tree: TreeState, token: Token.TagToken): boolean {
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

export function shortcutEndTag(tree: TreeState, name: SourceName): boolean {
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
function isTableSpacing(tree: TreeState, text: string): boolean {
  const mode = tree.insertionMode;
  const id = tree.openElements.currentTagId;
  return (
    (mode === IN_ROW || mode === IN_TABLE_BODY || mode === IN_TABLE) &&
    (id === TR || id === TBODY || id === TABLE) &&
    skipSpace(text, 0) === text.length
  );
}

export function shortcutText(tree: TreeState, text: string): boolean {
  if (inPlainBody(tree)) tree._reconstructActiveFormattingElements();
  else if (!isTableSpacing(tree, text)) return false;
  tree.builder.insertText(tree.openElements.current as number, text);
  return true;
}
