// Server components reach the browser as React's elements, `["$", type, key, props]`. This writes them as HTML.

import { escapeValue } from '../../../dom/markup.ts';
import { VOID_TAGS } from '../../../dom/tags.ts';
import { DEEPEST_JSON } from '../lists/find.ts';
import { type Container, isContainer, isObject, member } from '../payload.ts';

const NAME = /^[a-z][\w-]*$/i;

const rowOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? /^\$[L@]?([\da-f]+)$/.exec(value)?.[1] : undefined;

export const isElement = (value: unknown): value is ['$', unknown, unknown, unknown] =>
  Array.isArray(value) && value[0] === '$';

/**
 * A text that starts with `$` has it doubled, and a date or a big integer follows `$D` or `$n`. Any other such string
 * stands for something that is no text: a row, a symbol, a function, `undefined` or `NaN`.
 */
export function writtenText(value: string): string | undefined {
  if (/^\$[$Dn]/.test(value)) return value.slice(value[1] === '$' ? 1 : 2);
  return /^\$(?:[a-z@-]|[\da-f]+(?::|$))/i.test(value) ? undefined : value;
}

/** A client component's own markup is in its code. Only a link and a picture can be told from their props. */
function tagOf(type: unknown, { href, src }: Container): string | undefined {
  if (typeof type === 'string' && NAME.test(type)) return type;
  return typeof href === 'string' ? 'a' : typeof src === 'string' ? 'img' : undefined;
}

function attributesOf(props: Container): string {
  const written = Object.entries(props).map(([name, value]) => {
    const text = NAME.test(name) && typeof value === 'string' ? writtenText(value) : undefined;
    return text === undefined ? '' : ` ${name === 'className' ? 'class' : name}="${escapeValue(text)}"`;
  });
  return written.join('');
}

const textOf = (value: unknown): string =>
  /string|number/.test(typeof value) ? escapeValue(writtenText(`${value}`) ?? '') : '';

/** `rows` has each row's value by its id. Each is written once: where it is first referred to, or else at the end. */
export function markupOfRows(rows: Map<string, unknown>): string {
  const take = (id: string): unknown => {
    const value = rows.get(id);
    rows.delete(id);
    return value;
  };
  let html = '';
  // Outside `children`, a text is data, and only elements show.
  const write = (value: unknown, isShown: boolean, depth: number): void => {
    const id = rowOf(value);
    if (depth > DEEPEST_JSON) return;
    if (id !== undefined) write(take(id), isShown, depth + 1);
    else if (isElement(value)) writeElement(value[1], isObject(value[3]) ? value[3] : {}, depth + 1);
    else if (isContainer(value))
      for (const inner of Object.values(value)) write(inner, isShown && !isObject(value), depth + 1);
    else if (isShown) html += textOf(value);
  };
  const writeElement = (type: unknown, { children, ...props }: Container, depth: number): void => {
    const tag = tagOf(type, props);
    const given = member(props.dangerouslySetInnerHTML, '__html');
    const raw = take(rowOf(given) ?? '') ?? given;
    if (tag) html += `<${tag}${attributesOf(props)}>`;
    if (typeof raw === 'string') html += raw;
    write(props, false, depth);
    write(children, true, depth);
    if (tag && !VOID_TAGS.has(tag)) html += `</${tag}>`;
  };
  for (const id of ['0', ...rows.keys()]) write(take(id), false, 0);
  return html;
}
