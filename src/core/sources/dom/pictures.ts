// A picture's address, wherever the markup keeps it.

import { isSpacer } from '../../analysis/content-tree.ts';
import { attribute, children, type Page } from '../../dom/page.ts';
import { parsePage } from '../../dom/parse.ts';
import { rawTextOf } from './metadata.ts';

const LAZY_SOURCE = /^data-(?:lazy-?|original-?|image-?|img-?|full-?)?(?:src|original|lazy|image|url|echo|bg)$/;
const LAZY_SET = /^data-(?:lazy-?)?srcset$/;
const STAND_IN = 'blank|spacer|loading|loader|lazy(?:load)?|transparent|pixel|1x1';
const FILLER = `${STAND_IN}|ajax|img|image|pic|bg|default|white|gr[ae]y|clear|small|large|\\d+x\\d+|\\d+px`;
/** A file whose name says nothing else. `blank-notebook.jpg` is a picture. */
const PLACEHOLDER = new RegExp(
  `^(?:data:|about:|#)|placeholder[\\w-]{0,12}\\.(?:gif|png|svg|jpg)(?:$|\\?)|` +
    `(?:^|/)(?:(?:${FILLER})[_.-]){0,3}(?:${STAND_IN})(?:(?:[_.-](?:${FILLER})){0,3}\\.(?:png|jpg)|[\\w-]{0,12}\\.(?:gif|svg))(?:$|\\?)`,
  'i',
);
const BACKGROUND = /url\(\s*['"]?([^'")]+)/;
const LONGEST_NOSCRIPT = 4000;

/** The largest of `a.jpg 1x, b.jpg 2x`. An address may hold commas, but no space. */
function largestOf(srcset: string | undefined): string | undefined {
  let best: string | undefined;
  let bestSize = 0;
  for (const [, address, size = '1'] of srcset?.matchAll(/([^\s,]\S*)(?:\s+(\d[\d.]{0,8})[wx])?/g) ?? []) {
    if (Number(size) > bestSize && !PLACEHOLDER.test(address))
      [best, bestSize] = [address.replace(/,$/, ''), Number(size)];
  }
  return best;
}

/** A lazy picture's real address waits in a `data-` attribute, a `srcset` or a `source`, while `src` is a placeholder. */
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
  if (src && !PLACEHOLDER.test(src)) return isSpacer(page, image) ? undefined : src;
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

export function pictureAddress(page: Page, node: number): string | undefined {
  if (page.name[node] === 'img') return imageSource(page, node);
  if (page.name[node] !== 'noscript')
    return attribute(page, node, 'data-bg') ?? BACKGROUND.exec(attribute(page, node, 'style') ?? '')?.[1];
  const tag = /<img\s[^>]*>/i.exec(rawTextOf(page, node).slice(0, LONGEST_NOSCRIPT));
  if (!tag) return undefined;
  const inner = parsePage(tag[0]);
  const image = inner.name.indexOf('img');
  return image < 0 ? undefined : imageSource(inner, image);
}
