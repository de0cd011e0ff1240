import { attribute, type Page } from '../../../dom/page.ts';
import type { StructuredData } from '../../../table/table.ts';
import { absolute } from '../../../text/addresses.ts';
import { squashed, wordSet } from '../../../text/words.ts';
import { parsedJson } from '../../json/payload.ts';
import { type DomMetadata, rawTextOf } from '../metadata.ts';
import { dataOf, isThing, type Resolver, type Thing, typeOf } from './things.ts';

/** Things that describe the page, the site or another thing, whatever their address. */
const NOT_RECORDS =
  /^$|\b(?:Web(?:Site|Page)|CollectionPage|SiteNavigationElement|ImageObject|Brand|ItemList|\w*Rating)\b/;
/** The properties whose things are parts of their owner. */
const PARTS = wordSet(
  'offers author review reviews brand publisher seller organizer hiringOrganization location jobLocation',
);

/** An escape, a quote, control characters, or a comma before a closing bracket. */
const MAY_BE_FAULT = /\\u[\da-fA-F]{4}|\\[^\p{Cc}]?|"|\p{Cc}+|,(?=\s*[\]}])/gu;
const VALID_ESCAPE = /^\\(?:["\\/bfnrt]|u.)/;

/** Without the faults that a site's templates leave in JSON, or the comment or CDATA that they put round it. */
function mended(source: string): string {
  const text = source.replace(/<!\[CDATA\[|\]\]>/g, '');
  let inString = false;
  return text
    .slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1)
    .replace(MAY_BE_FAULT, (token) => {
      if (token === '"') inString = !inString;
      if (token === '"' || VALID_ESCAPE.test(token)) return token;
      if (token === ',') return inString ? token : '';
      return token === "\\'" ? "'" : token[0] === '\\' ? `\\${token}` : ' ';
    });
}

/** The value of a JSON-LD script, or undefined where it is broken beyond repair. */
export const linkedDataIn = (source: string): unknown => parsedJson(source) ?? parsedJson(mended(source));

/** The things that may be records, and all things by their `@id`. */
function thingsIn(documents: unknown[]): { things: Thing[]; byId: Map<unknown, Thing> } {
  const things: Thing[] = [];
  const byId = new Map<unknown, Thing>();
  const open = documents.filter(isThing).map((thing) => ({ thing, isPart: false }));
  for (let next = open.pop(); next; next = open.pop()) {
    const { thing, isPart } = next;
    const type = typeOf(thing);
    if (type === 'BreadcrumbList') continue;
    if (type !== '' && thing['@id'] !== undefined) byId.set(thing['@id'], thing);
    if (isThing(thing.itemOffered)) things.push({ url: thing.url, offers: thing, ...thing.itemOffered });
    else if (isThing(thing.item) && thing.url !== undefined) things.push({ url: thing.url, ...thing.item });
    else if (!isPart && !NOT_RECORDS.test(type) && !isThing(thing.item)) things.push(thing);
    for (const key in thing) {
      const value = thing[key];
      if (isThing(value)) open.push({ thing: value, isPart: isPart || PARTS.has(key) });
    }
  }
  return { things, byId };
}

export const isLinkedData = (page: Page, script: number): boolean =>
  /^\s*application\/ld\+json\s*(?:;|$)/i.test(attribute(page, script, 'type') ?? '');

/** The things of a page's JSON-LD that may be records. */
export function linkedThingsOf(page: Page, scripts: readonly number[]): { things: Thing[]; resolve: Resolver } {
  const own = scripts.filter((script) => isLinkedData(page, script));
  const { things, byId } = thingsIn(own.map((script) => linkedDataIn(rawTextOf(page, script))));
  return { things, resolve: (thing) => (thing['@type'] === undefined && byId.get(thing['@id'])) || thing };
}

/** Two things under one key add up, unless they disagree: then the key finds neither. */
function file(things: Map<string, StructuredData | null>, key: string, structured: StructuredData): void {
  const known = things.get(key);
  const differ = (field: keyof StructuredData): boolean =>
    !!known?.[field] && !!structured[field] && known[field] !== structured[field];
  things.set(
    key,
    known === null || differ('price') || differ('date') || differ('id') ? null : { ...known, ...structured },
  );
}

/** The page's JSON-LD things, found by a record's address or else by its title. */
export class LinkedData {
  private readonly byAddress = new Map<string, StructuredData | null>();
  private readonly byTitle = new Map<string, StructuredData | null>();

  constructor(page: Page, { scripts, base }: DomMetadata) {
    const { things, resolve } = linkedThingsOf(page, scripts);
    const variants = new Set(things.flatMap(({ hasVariant }) => hasVariant ?? []));
    for (const thing of things) {
      const structured = dataOf(thing, resolve);
      const id = thing.item ?? thing['@id'];
      if (typeof id === 'string' && !id.includes('#')) structured.url ??= id;
      const address = absolute(structured.url, base);
      // A review often has the address and the name of what it is about, and a variant those of its group.
      const isReview = /Review/.test(typeOf(thing));
      if (isReview && (thing.itemReviewed !== undefined || !address?.includes('#'))) continue;
      if (address && !(variants.has(thing) && this.byAddress.has(address))) file(this.byAddress, address, structured);
      if (structured.title && !variants.has(thing)) file(this.byTitle, squashed(structured.title), structured);
    }
  }

  about(url: string | null, title: string | null): StructuredData | undefined {
    if (this.byAddress.size + this.byTitle.size === 0) return undefined;
    const exact = url && this.byAddress.get(url);
    if (exact) return exact;
    const named = title ? this.byTitle.get(squashed(title)) : undefined;
    // The same name at another address is another thing, such as the product in another size.
    const slug = (address: string): string | undefined => address.split(/[?#]/, 1)[0].split('/').findLast(Boolean);
    return named && (!url || !named.url || slug(url) === slug(named.url)) ? named : undefined;
  }
}
