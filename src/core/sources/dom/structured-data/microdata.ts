import { attribute, contains, type Page } from '../../../dom/page.ts';
import { visibleText } from '../../../dom/text.ts';
import type { Thing } from './things.ts';

/** In nodes. It keeps properties that stand inside each other from each being read whole. */
const LARGEST_PROPERTY = 16;
const ADDRESS = /^(?:url|image|thumbnailUrl|contentUrl|availability|priceType|validForMemberTier)$/;
/** The properties by which a list holds its record. */
const HOLDS_RECORD = /^(?:item|itemListElement|itemOffered)$/;

function propertyValue(page: Page, node: number, property: string): string | undefined {
  const given = attribute(page, node, 'content') ?? attribute(page, node, 'datetime') ?? attribute(page, node, 'value');
  if (given !== undefined) return given;
  if (ADDRESS.test(property) && (property !== 'availability' || attribute(page, node, 'href')))
    return attribute(page, node, 'href');
  return page.end[node] - node <= LARGEST_PROPERTY && property !== 'description'
    ? visibleText(page, [node])
    : undefined;
}

/** `properties` are the elements of a record's `nodes` that have an `itemprop`. */
export function microdataOf(page: Page, nodes: readonly number[], properties: readonly number[]): Thing {
  const record: Thing = Object.create(null);
  const open: { node: number; thing: Thing }[] = [];
  for (const node of properties) {
    while (open.length > 0 && !contains(page, open[open.length - 1].node, node)) open.pop();
    const owner = open.at(-1)?.thing ?? record;
    const names = (attribute(page, node, 'itemprop') as string).trim().split(/\s+/, 4);
    const isItem = attribute(page, node, 'itemscope') !== undefined;
    if (isItem && (nodes.includes(node) || HOLDS_RECORD.test(names[0]))) continue;
    const thing: Thing | undefined = isItem ? Object.create(null) : undefined;
    if (thing) {
      thing['@type'] = attribute(page, node, 'itemtype');
      open.push({ node, thing });
    }
    for (const name of names) {
      const value = thing ?? propertyValue(page, node, name);
      if (!value) continue;
      owner[name] ??= [];
      if (Array.isArray(owner[name])) owner[name].push(value);
    }
  }
  return record;
}
