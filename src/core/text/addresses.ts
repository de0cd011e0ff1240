/** The absolute address, or null unless it is http or https. */
export function absolute(reference: string | undefined, base?: string): string | null {
  if (reference === undefined || reference.trim() === '') return null;
  const href = URL.parse(reference, base)?.href;
  if (!href?.startsWith('http://') && !href?.startsWith('https://')) return null;
  return href.endsWith('#') ? href.slice(0, -1) : href;
}

/** Where a link leads, as written. One that leads nowhere, such as `#` or a script, gives undefined. */
export function targetOf(written: string | undefined): string | undefined {
  const href = written?.trim();
  return !href || /^(?:#!?$|javascript:|mailto:|tel:)/i.test(href) ? undefined : href;
}

export const withoutFragment = (url: string): string => url.split('#', 1)[0];
