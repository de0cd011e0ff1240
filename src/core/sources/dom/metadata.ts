// What the page as a whole says about its records, gathered in one pass.

import { attribute, NONE, type Page, ROOT, TEXT } from '../../dom/page.ts';
import { LEXICON, type Lexicon } from '../../lexicon/lexicon.ts';
import type { Options } from '../../options.ts';
import type { Locale, PageMetadata } from '../../table/table.ts';
import { absolute } from '../../text/addresses.ts';
import { type CurrencyHints, isCurrency } from '../../text/currencies.ts';
import { byWord } from '../../text/words.ts';

export interface DomMetadata extends PageMetadata {
  readonly title: string;
  /** Its `og:type`, or ''. */
  readonly type: string;
  // Elements, in document order.
  readonly anchors: readonly number[];
  readonly links: readonly number[];
  readonly buttons: readonly number[];
  readonly headings: readonly number[];
  readonly scripts: readonly number[];
  readonly noscripts: readonly number[];
}

/** Endings that sites of any country use. */
const GENERIC_DOMAINS = /^(?:co|io|ai|me|tv)$/;
/** An `active` tab or filter may be called by a word that is also a code. */
const DECLARED_CURRENCY =
  /"(?:priceCurrency|currencyCode|currency|active(?!"\s?:\s?"(?:ALL|TOP)))"\s?:\s?"([A-Z]{3})"/g;
/** A shop declares its currency near the start of a small script. */
const SCRIPT_START = 4000;

function localeOf(tag = ''): Locale {
  const [, language = '', country = ''] = /^([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?\b/i.exec(tag.trim()) ?? [];
  return { language: language.toLowerCase(), country: country.toUpperCase() };
}

const COUNTRY_OF_LANGUAGE = byWord({ JP: 'ja', CN: 'zh', SE: 'sv', DK: 'da', NO: 'nb nn no', IS: 'is', IN: 'hi' });
const countryOf = ({ language, country }: Locale): string => country || (COUNTRY_OF_LANGUAGE.get(language) ?? '');

function countryOfDomain(address = ''): string {
  const ending = /^https?:\/\/[^/]*\.([a-z]{2})(?::\d+)?\//.exec(address)?.[1] ?? '';
  return GENERIC_DOMAINS.test(ending) ? '' : ending.toUpperCase();
}

/** A theme often says `en` whatever the site's language, so that of the domain's country counts too. */
function languagesOf(locales: readonly Locale[], country: string): string {
  const tags = locales.map(({ language, country }) => (language && country ? `${language}-${country}` : language));
  const ofCountry = country && country !== 'UK' ? new Intl.Locale(`und-${country}`).maximize().language : '';
  return [...new Set([...tags, ofCountry])].filter(Boolean).join(' ');
}

/** The text of a `script`, `noscript` or `title`. */
export const rawTextOf = (page: Page, node: number): string =>
  page.end[node] > node + 1 && page.name[node + 1] === TEXT ? page.data[node + 1] : '';

/** `savedFrom` is the address that a saved file gives for itself. */
export function metadataOf(page: Page, options: Options, savedFrom?: string, lexicon: Lexicon = LEXICON): DomMetadata {
  const [anchors, links, buttons, headings, scripts, noscripts] = Array.from({ length: 6 }, (): number[] => []);
  const meta = new Map<string, string | undefined>();
  let baseHref: string | undefined;
  let title = NONE;
  for (let node = ROOT; node < page.size; node++) {
    const name = page.name[node];
    if (name === TEXT || name === 'div') continue;
    if (name === 'a') anchors.push(node);
    else if (name.length === 2) {
      if (name[0] === 'h' && name !== 'hr') headings.push(node);
    } else if (name === 'script') scripts.push(node);
    else if (name === 'button') buttons.push(node);
    else if (name === 'link') links.push(node);
    else if (name === 'noscript') noscripts.push(node);
    else if (name === 'base') baseHref ??= attribute(page, node, 'href');
    else if (name === 'title' && title === NONE && page.foreign[node] === 0) title = node;
    else if (name === 'meta') {
      const key = attribute(page, node, 'property') ?? attribute(page, node, 'http-equiv')?.toLowerCase();
      if (key) meta.set(key, attribute(page, node, 'content'));
    }
  }
  const canonical = links.find((link) => attribute(page, link, 'rel')?.toLowerCase() === 'canonical');
  const ownAddress = canonical === undefined ? meta.get('og:url') : attribute(page, canonical, 'href');
  const address = absolute(options.url) ?? savedFrom ?? absolute(ownAddress) ?? undefined;
  const asked = localeOf(options.locale);
  const own = localeOf(attribute(page, ROOT, 'lang') || meta.get('content-language') || meta.get('og:locale'));
  let declared: string | null | undefined = meta.get('product:price:currency') ?? meta.get('og:price:currency');
  const currency: CurrencyHints = {
    asked: options.currency?.toUpperCase(),
    /** Looked for only once a price needs it. */
    get declared() {
      for (let i = 0; declared === undefined && i < scripts.length; i++) {
        const found = rawTextOf(page, scripts[i]).slice(0, SCRIPT_START).matchAll(DECLARED_CURRENCY);
        declared = Array.from(found, ([, code]) => code).find(isCurrency);
      }
      declared ??= null;
      return declared && isCurrency(declared) ? declared : undefined;
    },
    askedCountry: countryOf(asked),
    countries: [countryOfDomain(address), countryOf(own)],
  };
  return {
    lexicon,
    options,
    address,
    base: absolute(baseHref, address) ?? address,
    locale: asked.language ? asked : own,
    languages: languagesOf([asked, own], countryOfDomain(address)),
    currency,
    title: title === NONE ? '' : rawTextOf(page, title).trim(),
    type: meta.get('og:type') ?? '',
    ...{ anchors, links, buttons, headings, scripts, noscripts },
  };
}

/** For markup that was parsed out of a page: its own elements, under that page's address, locale and currency. */
export function innerMetadata(
  inner: Page,
  { options, address, base, locale, languages, currency, lexicon }: DomMetadata,
): DomMetadata {
  return { ...metadataOf(inner, options, undefined, lexicon), address, base, locale, languages, currency };
}
