// The request that a browser makes when a control of a pager's form is pressed.

import { attribute, isButtonInput, NONE, type Page, ROOT } from '../dom/page.ts';
import { LEXICON } from '../lexicon/lexicon.ts';
import { rawTextOf } from '../sources/dom/metadata.ts';
import type { SegmentedPage } from '../sources/source.ts';
import { absolute, isAction, withoutFragment } from '../text/addresses.ts';
import { tidy, wordSet } from '../text/words.ts';
import type { FormRequest } from '../types.ts';

type FormField = [name: string, value: string];

const POST_BACK = /(?:__doPostBack|WebForm_PostBackOptions)\(\s*\\?['"]([^'"\\]*)\\?['"]\s*,\s*\\?['"]([^'"\\]*)/;
const FIELDS = wordSet('input select textarea');
const TABLE_PARTS = wordSet('table tbody thead tfoot tr');
const PURCHASE = LEXICON.pattern('checkout.words');

const has = (page: Page, node: number, name: string): boolean => attribute(page, node, name) !== undefined;
const typeOf = (page: Page, node: number): string | undefined => attribute(page, node, 'type')?.toLowerCase();

/** What an ASP.NET control puts in `__EVENTTARGET` and `__EVENTARGUMENT`. */
export function postBackOf(page: Page, control: number): { target: string; argument: string } | undefined {
  const script = `${attribute(page, control, 'href') ?? ''} ${attribute(page, control, 'onclick') ?? ''}`;
  const [, target, argument] = POST_BACK.exec(script.replace(/%2[247]/g, decodeURIComponent)) ?? [];
  return target === undefined ? undefined : { target, argument };
}

/** A form that starts between a table's rows is empty in the tree, and has the fields up to the next form or the table's end. */
function endOf(page: Page, form: number): number {
  if (page.end[form] > form + 1 || !TABLE_PARTS.has(page.name[page.parent[form]])) return page.end[form];
  const next = page.name.indexOf('form', form + 1);
  return Math.min(next === NONE ? page.size : next, page.end[page.parent[form]]);
}

function formOf(page: Page, control: number): number {
  const id = attribute(page, control, 'form');
  if (id !== undefined) return page.name.findIndex((name, at) => name === 'form' && attribute(page, at, 'id') === id);
  const form = page.name.lastIndexOf('form', control);
  return form !== NONE && control < endOf(page, form) ? form : NONE;
}

function fieldsOf(page: Page, form: number): number[] {
  const [id, end] = [attribute(page, form, 'id'), endOf(page, form)];
  const fields: number[] = [];
  for (let node = ROOT; node < page.size; node++) {
    if (!FIELDS.has(page.name[node])) continue;
    const owner = attribute(page, node, 'form');
    if (owner === undefined ? node > form && node < end : owner === id) fields.push(node);
  }
  return fields;
}

function valuesOf(page: Page, field: number): string[] {
  if (page.name[field] === 'textarea') return [rawTextOf(page, field)];
  if (page.name[field] === 'input') {
    const [type = 'text', value] = [typeOf(page, field), attribute(page, field, 'value')];
    if (type === 'checkbox' || type === 'radio') return has(page, field, 'checked') ? [value ?? 'on'] : [];
    return isButtonInput(page, field) ? [] : [value ?? ''];
  }
  const options: number[] = [];
  for (let node = field; node < page.end[field]; node++)
    if (page.name[node] === 'option' && !has(page, node, 'disabled')) options.push(node);
  const selected = options.filter((option) => has(page, option, 'selected'));
  const chosen = has(page, field, 'multiple') ? selected : [...options.slice(0, 1), ...selected].slice(-1);
  return chosen.map((option) => attribute(page, option, 'value') ?? tidy(rawTextOf(page, option)));
}

/** What pressing it adds to the form's fields. Undefined unless it submits the form. */
function pressedEntries(page: Page, control: number): FormField[] | undefined {
  const [tag, name] = [page.name[control], attribute(page, control, 'name')];
  const type = tag === 'button' ? (typeOf(page, control) ?? 'submit') : tag === 'input' && typeOf(page, control);
  const postBack = postBackOf(page, control);
  const isOwnScript = /__doPostBack/.test(attribute(page, control, 'onclick') ?? '');
  if (postBack && (isOwnScript || (type !== 'submit' && type !== 'image')))
    return [
      ['__EVENTTARGET', postBack.target],
      ['__EVENTARGUMENT', postBack.argument],
    ];
  if (type === 'image') return ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']);
  // A script on a button with no name sets the page's number, and without it the form would give this page again.
  if (type !== 'submit' || (!name && !postBack && has(page, control, 'onclick'))) return undefined;
  return name ? [[name, attribute(page, control, 'value') ?? '']] : [];
}

const bytesByCharset = new Map<string, ReadonlyMap<string, readonly number[]>>();

/** `TextEncoder` writes only UTF-8, so another charset's bytes are found by decoding every one and every pair. */
function bytesIn(charset: string): ReadonlyMap<string, readonly number[]> {
  const known = bytesByCharset.get(charset);
  if (known) return known;
  const decoder = new TextDecoder(charset);
  const table = new Map<string, number[]>();
  const note = (...bytes: number[]): boolean => {
    const char = decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode();
    const isWhole = char.length === 1 && char !== '\uFFFD';
    if (isWhole && !table.has(char)) table.set(char, bytes);
    return isWhole;
  };
  for (let lead = 0x80; lead <= 0xff; lead++)
    if (!note(lead)) for (let trail = 0x40; trail <= 0xfe; trail++) note(lead, trail);
  bytesByCharset.set(charset, table);
  return table;
}

function declaredCharsetOf(page: Page): string {
  for (let meta = page.name.indexOf('meta'); meta !== NONE; meta = page.name.indexOf('meta', meta + 1)) {
    const label =
      attribute(page, meta, 'charset') ??
      /;\s*charset=["']?([\w-]+)/i.exec(attribute(page, meta, 'content') ?? '')?.[1];
    if (label) return label;
  }
  return '';
}

/** The first of these labels that names a charset. A page in UTF-16 sends UTF-8. */
function charsetOf(labels: readonly string[]): string {
  for (const label of labels) {
    try {
      return new TextDecoder(label).encoding.replace(/^utf-16.*/, 'utf-8');
    } catch {
      // An unknown label is passed over, as in a browser.
    }
  }
  return 'utf-8';
}

/** As a form sends it in UTF-8. */
export const formEncoded = (text: string): string => new URLSearchParams({ _: text }).toString().slice(2);

function urlEncoded(entries: readonly FormField[], charset: string): string {
  const inCharset = (char: string): string =>
    bytesIn(charset)
      .get(char)
      ?.reduce((all, byte) => `${all}%${byte.toString(16).toUpperCase()}`, '') ??
    formEncoded(`&#${char.codePointAt(0)};`);
  const encoded = (text: string): string =>
    text
      .replace(/\r\n?|\n/g, '\r\n')
      .replace(/([\0-\x7f]+)|./gsu, (run, ascii) => (ascii || charset === 'utf-8' ? formEncoded(run) : inCharset(run)));
  return entries.map((entry) => entry.map(encoded).join('=')).join('&');
}

/** Undefined unless the control submits a form that is safe to send: to the page's origin, with no password or file. */
export function formRequestOf(
  { analysis, metadata }: SegmentedPage,
  control: number,
  charset: string | undefined,
): FormRequest | undefined {
  const { page } = analysis.tree;
  const { address, base } = metadata;
  const pressed = pressedEntries(page, control);
  const form = pressed ? formOf(page, control) : NONE;
  if (!pressed || form === NONE || address === undefined) return undefined;
  const setting = (name: string): string =>
    (attribute(page, control, `form${name}`) ?? attribute(page, form, name) ?? '').trim();
  const action = setting('action') === '' ? address : absolute(setting('action'), base);
  if (action === null) return undefined;
  const [url, here] = [new URL(withoutFragment(action)), new URL(address)];
  const isElsewhere = url.pathname !== here.pathname;
  if (url.origin !== here.origin || PURCHASE.test(url.pathname) || (isElsewhere && isAction(url.pathname)))
    return undefined;
  const fields = fieldsOf(page, form);
  if (fields.some((field) => /^(?:password|file)$/.test(typeOf(page, field) ?? ''))) return undefined;

  const entries = fields.flatMap((field): FormField[] => {
    const name = attribute(page, field, 'name');
    if (!name || has(page, field, 'disabled') || (name.startsWith('__EVENT') && pressed.some(([own]) => own === name)))
      return [];
    return valuesOf(page, field).map((value) => [name, value]);
  });
  const accepted = attribute(page, form, 'accept-charset')?.split(/[\s,]+/) ?? [];
  const body = urlEncoded([...entries, ...pressed], charsetOf([...accepted, charset ?? declaredCharsetOf(page)]));
  if (setting('method').toLowerCase() === 'post') return { url: url.href, body };
  url.search = body;
  return body === '' || url.href === withoutFragment(address) ? undefined : { url: url.href };
}
