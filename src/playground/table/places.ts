// Asks the service where values stand in a list's records, so that a column holds on the site's other pages.

import { hashText } from '../../core/hashing.ts';
import type { Template } from '../../core/templates/template.ts';
import { call, codeOf } from '../api.ts';
import { isFound, isInJson, isItem, pathsOf } from '../list.ts';
import { ownKeyOf, type ShownColumn } from './columns.ts';
import type { ShownList } from './sheet.ts';

/** A number only says how many like columns came before it on this page. */
const NUMBER = /_\d+$/;

const idOf = (value: object): string => (hashText(JSON.stringify(value)) >>> 0).toString(36);

/** With `isLink`, the value is the address of the link round the node. `width` chooses among the texts round it. */
export interface ClickRequest {
  readonly xpath: string;
  readonly isLink: boolean;
  readonly width?: number;
}

function ask<Answer>({ page, settings, list }: ShownList, asked: object, signal?: AbortSignal): Promise<Answer> {
  const scope = isItem(list) ? 'item' : undefined;
  const content = { html: page.html, url: page.url, scope, lists: [pathsOf(list)], ...asked };
  return call('POST', 'playground/place', { content, query: { model: settings.model }, signal });
}

/** The texts that a click may mean, from the narrowest to the widest, and the index of the whole value. */
export const textsAt = (shown: ShownList, xpath: string): Promise<{ texts: string[]; whole: number }> =>
  ask(shown, { click: { xpath, isLink: false } });

export async function clickedColumn(
  shown: ShownList,
  name: string,
  click: ClickRequest,
  signal: AbortSignal,
): Promise<ShownColumn> {
  const key = `clicked_${idOf([click, shown.list.region.records[0].text])}_${name}`;
  return { name, from: `fields.${key}`, template: await ask(shown, { click: { ...click, key } }, signal) };
}

/** The columns, with a place for each that is known only by a number. */
export async function placedColumns(
  shown: ShownList,
  columns: readonly ShownColumn[],
  signal?: AbortSignal,
): Promise<ShownColumn[]> {
  const keys = shown.list.region.columns;
  const stems = keys.filter((key) => NUMBER.test(key)).map((key) => key.replace(NUMBER, ''));
  const lacksPlace = (column: ShownColumn): boolean => {
    const key = ownKeyOf(column) ?? '';
    return !column.template && keys.includes(key) && stems.includes(key.replace(NUMBER, ''));
  };
  const found = columns.some(lacksPlace) ? await templateOf(shown, keys, signal) : undefined;
  if (found === undefined) return [...columns];
  const prefix = `own_${idOf(found)}_`;
  const template = { ...found, columns: found.columns?.map((column) => ({ ...column, key: prefix + column.key })) };
  return columns.map((column) =>
    lacksPlace(column) ? { ...column, template, pin: `fields.${prefix}${ownKeyOf(column)}` } : column,
  );
}

/** The template that names the list. There is none for the only list that /extract gives anyway. */
export async function namingTemplate(shown: ShownList): Promise<Template | undefined> {
  const { list, answer, settings } = shown;
  const main = answer.regions.filter(({ role }) => role === 'main');
  const isPlain = isFound(list) && !settings.source && !settings.method;
  if (isItem(list)) return undefined;
  if (isPlain && main.length === 1 && main[0] === list.region) return undefined;
  const [{ pointer, xpaths }] = list.region.records;
  return { ...(await templateOf(shown, [])), first: pointer === undefined ? { xpath: xpaths[0] } : { pointer } };
}

/** The records of a list in JSON or in a `noscript` have no nodes of their own, and an item's keys are its labels. */
async function templateOf(
  shown: ShownList,
  keys: readonly string[],
  signal?: AbortSignal,
): Promise<Template | undefined> {
  if (isInJson(shown.list) || isItem(shown.list)) return undefined;
  const texts = keys.map((key) => [key, shown.list.region.records.map(({ fields }) => fields[key])]);
  return ask<Template>(shown, { shown: Object.fromEntries(texts) }, signal).catch((error) =>
    codeOf(error) === 'bad-example' ? undefined : Promise.reject(error),
  );
}
