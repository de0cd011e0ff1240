import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { isSpacer } from '../../analysis/spacers.ts';
import { attribute, children, type Page } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { sourceOf } from '../page/facts.ts';
import type { Parts } from './parts.ts';

const LAZY_SOURCE = /^data-(?:lazy-?|original-?|image-?|img-?|full-?)?(?:src|original|lazy|image|url|echo|bg)$/;
const LAZY_SET = /^data-(?:lazy-?)?srcset$/;
const STAND_IN =
  /^(?:data:|about:|#)|(?:^|\/)(?:[\w-]{0,12}[_.-])?(?:placeholder|blank|spacer|loading|loader|lazy(?:load)?|transparent|pixel|1x1)[\w-]{0,12}\.(?:gif|png|svg|jpg)(?:$|\?)/i;
const ORNAMENT =
  /(?:^|[^a-z])(?:icons?|emojis?|smil(?:ie|ey)s?|emoticons?|stars?|ratings?|flags?|badges?|buttons?|btn|arrow|bullet|sprite|swatch(?:es)?|ranks?|statusicon)(?![a-z])/i;
const BACKGROUND = /url\(\s*['"]?([^'")]+)/;
const SMALLEST_PICTURE = 32;
const MOST_PICTURES = 8;
const LONGEST_NOSCRIPT = 4000;

/** The largest of `a.jpg 1x, b.jpg 2x`. An address may hold commas, but no space. */
function largestOf(srcset: string | undefined): string | undefined {
  let best: string | undefined;
  let bestSize = 0;
  for (const [, address, size = '1'] of srcset?.matchAll(/([^\s,]\S*)(?:\s+(\d[\d.]{0,8})[wx])?/g) ?? []) {
    if (Number(size) > bestSize && !STAND_IN.test(address))
      [best, bestSize] = [address.replace(/,$/, ''), Number(size)];
  }
  return best;
}

/** A lazy picture's real address waits in a `data-` attribute, a `srcset` or a `source`, while `src` is a stand-in. */
function imageSource(page: Page, image: number): string | undefined {
  let src: string | undefined;
  let srcset: string | undefined;
  for (const { name, value } of page.attributes[image]) {
    if (name === 'src') src = value.trim();
    else if (name === 'srcset') srcset ??= value;
    else if (name.startsWith('data-')) {
      if (LAZY_SET.test(name)) srcset = value;
      else if (LAZY_SOURCE.test(name) && /[./]/.test(value) && !/^data:|[{]|%7B/.test(value)) return value;
    }
  }
  if (src && !STAND_IN.test(src)) return isSpacer(page, image) ? undefined : src;
  const parent = page.parent[image];
  const source =
    page.name[parent] === 'picture' ? children(page, parent).find((node) => page.name[node] === 'source') : undefined;
  return (
    largestOf(srcset) ??
    (source === undefined
      ? undefined
      : largestOf(attribute(page, source, 'data-srcset') ?? attribute(page, source, 'srcset')))
  );
}

function sourceOfPicture(page: Page, node: number): string | undefined {
  if (page.name[node] === 'img') return imageSource(page, node);
  if (page.name[node] !== 'noscript')
    return attribute(page, node, 'data-bg') ?? BACKGROUND.exec(attribute(page, node, 'style') ?? '')?.[1];
  const tag = /<img\s[^>]*>/i.exec(sourceOf(page, node).slice(0, LONGEST_NOSCRIPT));
  if (!tag) return undefined;
  const inner = parsePage(tag[0]);
  const image = inner.name.indexOf('img');
  return image < 0 ? undefined : imageSource(inner, image);
}

function isOrnament(page: Page, node: number, source: string): boolean {
  const isSmall = (name: string): boolean => Number(attribute(page, node, name) || SMALLEST_PICTURE) < SMALLEST_PICTURE;
  // A product's own file may be named `star-anise-tea-100g.jpg`.
  const query = source.indexOf('?');
  const path = (query < 0 ? source : source.slice(0, query)).slice(-80);
  const file = path.slice(path.lastIndexOf('/') + 1);
  const telling = file.length >= 20 || /\.jpe?g$/i.test(file) ? path.slice(0, -file.length) : path;
  return (
    isSmall('width') ||
    isSmall('height') ||
    ORNAMENT.test(telling) ||
    ORNAMENT.test(attribute(page, node, 'class')?.slice(0, 80) ?? '')
  );
}

interface Picture {
  readonly source: string;
  /** Pictures in one place of the template share it. */
  readonly place: number;
  readonly position: number;
}

function nextPicture(
  { tree: { page }, naming }: PageAnalysis,
  { pictures }: Parts,
  start: number,
): Picture | undefined {
  for (let position = start; position < Math.min(pictures.length, MOST_PICTURES); position++) {
    const node = pictures[position];
    const source = sourceOfPicture(page, node);
    if (source && !source.startsWith('data:') && !isOrnament(page, node, source))
      return { source, place: naming.kind[node], position };
  }
  return undefined;
}

/** By record: the address, as written, of its first picture that is no icon and no sticker that others carry too. */
export function imagesOf(analysis: PageAnalysis, parts: readonly Parts[]): (string | undefined)[] {
  const firsts = parts.map((part) => nextPicture(analysis, part, 0));
  const uses = new Map<string, number>();
  for (const first of firsts) if (first) uses.set(first.source, (uses.get(first.source) ?? 0) + 1);
  const isShared = ({ source }: Picture): boolean => (uses.get(source) ?? 0) > 1;
  const ownPlaces = new Set<number>();
  for (const first of firsts) if (first && !isShared(first)) ownPlaces.add(first.place);
  return firsts.map((first, record) => {
    if (!first || !isShared(first)) return first?.source;
    let next = nextPicture(analysis, parts[record], first.position + 1);
    while (next && isShared(next)) next = nextPicture(analysis, parts[record], next.position + 1);
    if (ownPlaces.has(first.place) && next?.place !== first.place) return first.source;
    if (next && !/\.gif$/i.test(next.source)) return next.source;
    return ownPlaces.size === 0 && !/\.(?:gif|svg)$/i.test(first.source) ? first.source : undefined;
  });
}
