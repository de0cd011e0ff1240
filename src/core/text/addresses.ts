/** The absolute address, or null unless it is http or https. It has no user or password, which would spread to every link. */
export function absolute(reference: string | undefined, base?: string): string | null {
  if (reference === undefined || reference.trim() === '') return null;
  const url = URL.parse(reference, base);
  if (url?.username || url?.password) [url.username, url.password] = ['', ''];
  const href = url?.href;
  if (!href?.startsWith('http://') && !href?.startsWith('https://')) return null;
  return href.endsWith('#') ? href.slice(0, -1) : href;
}

/** Where a link leads, as written. One that leads nowhere, such as `#` or a script, gives undefined. */
export function targetOf(written: string | undefined): string | undefined {
  const href = written?.trim();
  return !href || /^(?:#!?$|javascript:|mailto:|tel:)/i.test(href) ? undefined : href;
}

export const withoutFragment = (url: string): string => url.split('#', 1)[0];

const ACTION =
  /\b(?:cart|basket|wishlist|bookmark|favou?rites?|compare|login|signin|share|sharer|reply|newreply|quote|report|post_report|edit|vote|intent|reactions?)\b/i;
const PROFILE =
  /(?:^|[/?&_.=-])(?:members?|memberlist|users?|u|profiles?|authors?|showuser|userinfo|people|mitglied(?:er)?|membres?|profil)(?:[/=.?;-]|$)|\/[@~][\w.-]+\/?$/i;
const WORDS_IN_A_ROW = /(?<![\w-])(?!add-to-)\w+(?:-\w+){2,}/g;
const SLUG = /(?:^|\/)([a-z\d]+(?:[-_][a-z\d]+)+)(?:\.[a-z]{3,4}|\/\d*\/?)?(?:$|[?#])/i;

/** Whether an address does something, such as `/reply?to=5` or `?do=reportPost`. A slug such as `how-to-edit-a-vote` does not. */
export const isAction = (href: string): boolean =>
  ACTION.test(
    href
      .slice(-200)
      .replace(WORDS_IN_A_ROW, '')
      .slice(-80)
      .replace(/(?<==[a-z]+)(?=[A-Z])/g, ' '),
  );

export const isProfile = (href: string): boolean => PROFILE.test(href);
export const isCategory = (href: string): boolean =>
  /\b(?:categor|tags?\b|section|genre|rubri|brand|search|forumdisplay|viewforum)/i.test(href);

/** The words of an address's last step: green and tea, of `/p/green-tea-104`. */
export const slugWordsOf = (href = ''): string[] =>
  SLUG.exec(href.slice(0, 300))?.[1]
    .toLowerCase()
    .match(/(?<![a-z\d])[a-z]{3,}\d{0,3}(?![a-z\d])/g) ?? [];

/** The share of those words that a text has. */
export function slugShare(href: string | undefined, text: string): number {
  const words = slugWordsOf(href);
  const lower = words.length > 0 ? text.toLowerCase() : '';
  return words.filter((word) => lower.includes(word)).length / (words.length || 1);
}

// What browsers write into a page as they save it.

/** Both comments follow the doctype and the `html` tag at most. */
const COMMENT_REACH = 16 * 1024;
/** Chrome's and Edge's, and SingleFile's. */
const SAVED_FROM =
  /<!--\s*(?:saved from url=\(\d+\)|(?:page saved with|archive processed by) singlefile\s+url: )(\S+?)(?:\s|-->)/i;
/** `Tea_files/a.jpg`. Firefox and Internet Explorer translate the ending. */
const COPY =
  /^(?:\.\/)?[^/:]+(?:[_.]files|-Dateien|_fichiers|_archivos|_arquivos|_ficheiros|_bestanden|_pliki|_soubory|_file|-filer)\/[^/]+$/;

/** The address that a saved page says it came from. */
export const savedAddressIn = (html: string): string | undefined =>
  absolute(SAVED_FROM.exec(html.slice(0, COMMENT_REACH))?.[1]) ?? undefined;

/** The page with Chrome's comment, so that its address stays with it wherever it is sent on. */
export function withSavedAddress(html: string, location: string | undefined): string {
  // An address has no `>` once it is parsed, so it cannot end the comment.
  const address = absolute(location);
  return address ? `<!-- saved from url=(${String(address.length).padStart(4, '0')})${address} -->${html}` : html;
}

/** The page with a `base` element, which outranks the caller's address. It comes last, so as to move no other node. */
export function withBase(html: string, location: string | undefined): string {
  const address = absolute(location);
  return address ? `${html}<base href="${address.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}">` : html;
}

/** Whether this names a file in the folder that a browser saves beside a page. The site has no such address. */
export const isSavedCopy = (reference: string): boolean => COPY.test(reference);
