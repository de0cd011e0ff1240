// What a page may load once the user allows it: styles and pictures from the origins that it names, but never from
// this service. A policy can only list what is allowed, so the list is made here.
import { attribute, type Page, TEXT } from '../../core/dom/page.ts';

const MOST_ORIGINS = 40;
/** For a page without an address, whose relative links must not lead to this service. It never resolves. */
const NOWHERE = 'https://page.invalid/';
const PLAIN_ORIGIN = /^https?:\/\/[a-z0-9.-]{1,100}(:\d+)?$/;
const CSS_ADDRESS = /(?:url\(|@import)\s{0,8}["']?((?:https?:)?\/\/[\w.:-]+)/gi;
const LOOPBACK = /^(127\.|0\.0\.0\.0$)|(^|\.)localhost$/;
/** Where a lazy loader keeps the real picture comes first. */
const PICTURE_SOURCES = ['data-src', 'data-original', 'data-lazy-src', 'src'];

function webAddress(address: string | undefined, base: string): URL | undefined {
  if (address === undefined || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
}

/** What the page's relative addresses resolve against. */
export function baseOf(tree: Page, url = NOWHERE): string {
  const node = tree.name.indexOf('base');
  return webAddress(node < 0 ? undefined : attribute(tree, node, 'href'), url)?.href ?? url;
}

/** The address of the style sheet or the picture that an element stands for. */
export function resourceOf(tree: Page, node: number): string | undefined {
  const read = (name: string): string | undefined => attribute(tree, node, name)?.trim() || undefined;
  if (tree.name[node] === 'img') return PICTURE_SOURCES.map(read).find(Boolean) ?? read('srcset')?.split(/\s/)[0];
  if (tree.name[node] !== 'link') return undefined;
  const isStyle = /^stylesheet$/i.test(read('rel') ?? '') || read('as') === 'style';
  return isStyle ? read('href') : undefined;
}

/** A service has many names, so any host on its port counts. On a web port, its own name and loopback do. */
function mayBeService(url: URL, service: URL): boolean {
  const onWebPort = ({ port }: URL): boolean => ['', '80', '443'].includes(port);
  if (!onWebPort(service)) return url.port === service.port;
  const host = url.hostname.replace(/\.$/, '');
  return (host === service.hostname && onWebPort(url)) || LOOPBACK.test(host);
}

export function allowedOrigins(tree: Page, base: string, service: URL): string[] {
  const origins = new Set<string>();
  const add = (address: string | undefined): void => {
    const url = webAddress(address, base);
    if (url && PLAIN_ORIGIN.test(url.origin) && !mayBeService(url, service)) origins.add(url.origin);
  };
  if (base !== NOWHERE) add(base);
  for (let node = 0; node < tree.size && origins.size < MOST_ORIGINS; node++) {
    add(resourceOf(tree, node));
    const inStyle = tree.name[node] === TEXT && tree.name[tree.parent[node]] === 'style';
    const css = inStyle ? tree.data[node] : (attribute(tree, node, 'style') ?? '');
    for (const [, address] of css.matchAll(CSS_ADDRESS)) add(address);
  }
  origins.delete(new URL(NOWHERE).origin);
  return [...origins].slice(0, MOST_ORIGINS);
}
