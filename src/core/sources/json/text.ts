// A string in JSON may be HTML, or plain text with angle brackets in it, as in `Vec<String>` or `The <div> element`.

import { decodeHTMLStrict } from 'entities/decode';
import { ROOT } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { BLOCK_TAGS, BOX_TAGS, SILENT_TAGS, VOID_TAGS } from '../../dom/tags.ts';
import { visibleText } from '../../dom/text.ts';
import { Refusal } from '../../refusal.ts';

const INLINE_TAGS =
  'a abbr audio b bdi bdo big cite code del dfn em font html i ins kbd label mark nobr picture q rp rt ruby s samp ' +
  'small span strike strong sub sup time tt u var video';
const HTML_TAGS = new Set([...BLOCK_TAGS, ...BOX_TAGS, ...SILENT_TAGS, ...VOID_TAGS, ...INLINE_TAGS.split(' ')]);

const START_TAG = /<([a-z][\w:-]*)/gi;
const END_TAG = /<\/([a-z][\w:-]*)\s*>/gi;
/** Markup that needs no end tag: a line break, a picture, or a first paragraph. */
const UNCLOSED_MARKUP = /<(?:br|hr|wbr)\s*\/?>|<img\s[^<>]*\bsrc=|^\s*<p[\s>]/i;
/** As in `List<Object>` and `Pair<A, B>`. */
const TYPE_NAME = /^(?:[A-Z][a-z]|[ABIQSU]$)/;

const namesIn = (text: string, tag: RegExp): Set<string> =>
  new Set(Array.from(text.matchAll(tag), ([, name]) => name.toLowerCase()));

/** What a reader would be shown. A text counts as HTML only where it closes an HTML element that it opened, or has one that needs no end. */
export function plainText(text: string): string {
  const closed = text.includes('</') ? namesIn(text, END_TAG) : undefined;
  const hasElement = closed && [...namesIn(text, START_TAG)].some((name) => closed.has(name) && HTML_TAGS.has(name));
  const isHtml = hasElement || UNCLOSED_MARKUP.test(text);
  if (!isHtml && decodeHTMLStrict(text) === text) return text.trim();
  // A search engine marks its matches with tags, and may leave the rest of the text unescaped.
  const isTag = (name: string): boolean =>
    closed?.has(name.toLowerCase()) ||
    /[:-]\w/.test(name) ||
    (HTML_TAGS.has(name.toLowerCase()) && !TYPE_NAME.test(name));
  const html = isHtml
    ? text.replace(START_TAG, (start, name) => (isTag(name) ? start : `&lt;${name}`))
    : text.replaceAll('<', '&lt;');
  try {
    return visibleText(parsePage(html), [ROOT]);
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}
