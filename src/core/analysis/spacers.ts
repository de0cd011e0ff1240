import type { Page } from '../dom/page.ts';

const THINNEST_PICTURE = 5;
const SPACER_FILE = /(?:^|[/_-])(?:spacer?|clear|blank|pixel|shim|trans(?:parent)?)(?:[_-]?\d+x\d+)?\.gif$/i;

/**
 * Whether an `img` only takes up room or draws a line, as in `<td rowspan=3><img src=clear.gif width=9 height=3>`.
 * One with a `data-` attribute or a `srcset` may be standing in for a picture that loads later.
 */
export function isSpacer(page: Page, image: number): boolean {
  let spacer = false;
  for (const { name, value } of page.attributes[image]) {
    if (name === 'width' || name === 'height')
      spacer ||= value !== '' && Number(value) > 0 && Number(value) < THINNEST_PICTURE;
    else if (name === 'src') spacer ||= SPACER_FILE.test(value.slice(-32));
    else if (name === 'srcset' || name.startsWith('data-')) return false;
  }
  return spacer;
}
