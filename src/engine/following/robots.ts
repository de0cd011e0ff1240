// What a site's robots.txt allows, by RFC 9309.
import { createRequire } from 'node:module';
import type { LoadedPage, PageRequest } from '../loading/loader.ts';
import { decompress } from '../pages/decompress.ts';
import { pageLimit } from '../pages/payload.ts';
import { Problem } from '../problem.ts';

// Its types describe a default export, which it lacks.
const parseRobots: typeof import('robots-parser').default = createRequire(import.meta.url)('robots-parser');

const PRODUCT = 'skoga';
/** Section 2.5: what follows may be passed over. */
const PARSED_BYTES = 500 * 1024;
const LARGEST_FILE = 16 * PARSED_BYTES;
const LONGEST_DELAY_MS = 3_600_000;
const STANDARD_LINES = ['user-agent', 'allow', 'disallow'];

export interface RobotRules {
  allows(url: URL): boolean;
  readonly delayMs: number;
}

/** A crawler's own name, as in `teabot/1.0` or `Mozilla/5.0 (compatible; teabot/1.0)`. */
function productOf(userAgent = ''): string {
  return /compatible;\s*([\w-]+)/i.exec(userAgent)?.[1] ?? /^(?!Mozilla)[\w-]+/i.exec(userAgent)?.[0] ?? PRODUCT;
}

/** Section 2.3.1: a site without the file allows all. One that fails to give it allows nothing, and this throws. */
async function textOf(loading: Promise<LoadedPage>): Promise<string> {
  try {
    const bytes = decompress((await loading).page, pageLimit(LARGEST_FILE), 'server');
    return new TextDecoder().decode(bytes.subarray(0, PARSED_BYTES));
  } catch (error) {
    if (error instanceof Problem && !error.body().retryable) return '';
    throw error;
  }
}

/** Section 2.2.2: one spelling for a rule and for an address. An escape stays only where it changes the meaning. */
function spelledAlike(path: string): string {
  const queryAt = path.search(/[?=]|$/);
  const decoded = path.replace(/%[2-7][\da-f]/gi, (code, at: number) => {
    const character = decodeURIComponent(code);
    return '%?#&=*$'.includes(character) || (character === '/' && at < queryAt) ? code : character;
  });
  return encodeURI(decoded).replaceAll('%25', '%').replaceAll("'", '%27');
}

/** The lines of these names alone, since the parser lets any other line end a group, against section 2.2.4. */
function linesOf(text: string, names: readonly string[]): string {
  const lines = text.split(/[\r\n]+/).flatMap((line) => {
    const [, written = '', value = ''] = /^([^:#]*):([^#]*)/.exec(line)?.map((part) => part.trim()) ?? [];
    const name = written.toLowerCase();
    if (!names.includes(name)) return [];
    return `${name}: ${name.endsWith('allow') ? spelledAlike(value).replace(/\$(?!$)/g, '%24') : value}`;
  });
  // The parser overlooks a last group that has no rule.
  return [...lines, 'allow:'].join('\n');
}

export async function robotRules(
  { url, headers, delayMs }: PageRequest,
  load: (request: PageRequest) => Promise<LoadedPage>,
): Promise<RobotRules> {
  const text = await textOf(load({ url, headers, delayMs }));
  const robots = parseRobots(url, linesOf(text, STANDARD_LINES));
  const delays = parseRobots(url, linesOf(text, [...STANDARD_LINES, 'crawl-delay']));
  const product = productOf(headers?.['user-agent']);
  return {
    allows({ origin, pathname, search }) {
      const path = spelledAlike(pathname + search)
        .replaceAll('*', '%2A')
        .replaceAll('$', '%24');
      return robots.isAllowed(origin + path, product) !== false;
    },
    delayMs: Math.min(1000 * (delays.getCrawlDelay(product) ?? 0), LONGEST_DELAY_MS),
  };
}
