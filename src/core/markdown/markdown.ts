// A record as Markdown, in GitHub's dialect. The writer escapes whatever the page's text has that would read as markup.

import { createRequire } from 'node:module';
import type { Root } from 'mdast';
import type { Handle, Unsafe } from 'mdast-util-to-markdown';
import type { AnswerRecord } from '../types.ts';
import { BlockBuilder, Gap } from './blocks.ts';
import { type DomRecordPlace, markdownTree } from './from-dom.ts';

/** The writer's own rule escapes every `&` before a letter, and whoever copied `?a=1\&b=2` would have a wrong address. */
const CHARACTER_REFERENCE: Unsafe = { character: '&', after: '#?\\w+;', inConstruct: 'phrasing' };

let writer: ((tree: Root) => string) | undefined;

/** The libraries take a tenth of a second to load, so only a request for Markdown loads them. */
function loadWriter(): (tree: Root) => string {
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

function textTree(text: string): Root {
  const builder = new BlockBuilder();
  const ancestry = { containers: [], block: { type: 'paragraph' as const }, inlines: [] };
  for (const line of text.split(/[\r\n]/)) {
    if (line.trim() !== '') builder.addInline(ancestry, { type: 'text', value: line.trim() });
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
  const markdown = writer(place ? markdownTree(place) : textTree(text));
  if (body === null) return { markdown };
  return { markdown, bodyMarkdown: writer(place?.body ? markdownTree(place, place.body) : textTree(body)) };
}
