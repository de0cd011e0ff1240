// Asks the service where values stand in a list's records, so that a column holds on the site's other pages.

import { hashText } from '../../core/hashing.ts';
import type { NamedList } from '../../core/templates/named-list.ts';
import type { Template } from '../../core/templates/template.ts';
import { type Api, type ClickRequest, hasCode, type PlaceRequest, type Widths } from '../api.ts';
import { isFound, isInJson, isItem, pathsOf } from '../list.ts';
import { ownKeyOf, type ShownColumn } from './columns.ts';
import type { ShownList } from './sheet.ts';

/** A number only says how many like columns came before it on this page. */
const NUMBER = /_\d+$/;

const idOf = (value: object): string => (hashText(JSON.stringify(value)) >>> 0).toString(36);

export class Places {
  private readonly api: Api;

  constructor(api: Api) {
    this.api = api;
  }

  textsAt(shown: ShownList, click: ClickRequest, signal?: AbortSignal): Promise<Widths> {
    return this.ask(shown, { click }, signal);
  }

  async clicked(shown: ShownList, name: string, click: ClickRequest, signal: AbortSignal): Promise<ShownColumn> {
    const key = `clicked_${idOf([click, shown.list.region.records[0].text])}_${name}`;
    return { name, from: `fields.${key}`, template: await this.ask(shown, { click: { ...click, key } }, signal) };
  }

  /** The columns, with a place for each that is known only by a number. */
  async placed(shown: ShownList, columns: readonly ShownColumn[], signal?: AbortSignal): Promise<ShownColumn[]> {
    const keys = shown.list.region.columns;
    const stems = keys.filter((key) => NUMBER.test(key)).map((key) => key.replace(NUMBER, ''));
    const lacksPlace = (column: ShownColumn): boolean => {
      const key = ownKeyOf(column) ?? '';
      return !column.template && keys.includes(key) && stems.includes(key.replace(NUMBER, ''));
    };
    const found = columns.some(lacksPlace) ? await this.templateOf(shown, keys, signal) : undefined;
    if (found === undefined) return [...columns];
    const prefix = `own_${idOf(found)}_`;
    const template = { ...found, columns: found.columns?.map((column) => ({ ...column, key: prefix + column.key })) };
    return columns.map((column) =>
      lacksPlace(column) ? { ...column, template, pin: `fields.${prefix}${ownKeyOf(column)}` } : column,
    );
  }

  /** Undefined for a list that is the only one that /extract gives anyway. */
  async nameOf(shown: ShownList): Promise<NamedList | undefined> {
    const { list, answer, settings } = shown;
    const main = answer.regions.filter(({ role }) => role === 'main');
    const isPlain = isFound(list) && !settings.source && !settings.method;
    if (isItem(list)) return undefined;
    if (isPlain && main.length === 1 && main[0] === list.region) return undefined;
    const [{ pointer, xpaths }] = list.region.records;
    const markup = (await this.templateOf(shown, []))?.markup;
    return { source: isInJson(list) ? 'json' : 'dom', first: pointer ?? xpaths[0], markup };
  }

  /** The records of a list in JSON or in a `noscript` have no nodes of their own, and an item's keys are its labels. */
  private async templateOf(
    shown: ShownList,
    keys: readonly string[],
    signal?: AbortSignal,
  ): Promise<Template | undefined> {
    if (isInJson(shown.list) || isItem(shown.list)) return undefined;
    const texts = keys.map((key) => [key, shown.list.region.records.map(({ fields }) => fields[key])]);
    return this.ask<Template>(shown, { shown: Object.fromEntries(texts) }, signal).catch((error) =>
      hasCode(error, 'bad-example') ? undefined : Promise.reject(error),
    );
  }

  private ask<Answer>({ page, settings, list }: ShownList, asked: PlaceRequest, signal?: AbortSignal): Promise<Answer> {
    const scope = isItem(list) ? 'item' : undefined;
    return this.api.place(
      { html: page.html, url: page.url, model: settings.model, scope },
      pathsOf(list),
      asked,
      signal,
    );
  }
}
