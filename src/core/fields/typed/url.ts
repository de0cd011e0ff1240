import { attribute, contains, NONE, type Page } from '../../dom/page.ts';
import { sampleOf } from '../align/sample.ts';
import type { Table } from '../align/table.ts';
import type { Stretch } from '../align/template.ts';
import type { Value } from '../align/values.ts';
import { hrefOf } from '../page/links.ts';
import type { Parts } from './parts.ts';

const ACTION =
  /\b(?:cart|basket|wishlist|compare|login|signin|share|sharer|reply|newreply|quote|report|post_report|edit|vote|intent)\b/i;
const SLUG = /(?<![\w-])(?!add-to-)\w+(?:-\w+){2,}/g;
const PERMALINK =
  /permalink|\/(?:posts?|comments?|a)\/\d+\/?(?:$|[?#])|[?&](?:p|post|comment)=\d+|\/post-\d+$|#(?:p|post|msg|comment|entry)[-_]?\d+$/i;

const OTHER_POST = /\/(?:posts?|comments?)\/\d+\/?$/;

/** Whether an address does something, such as `/reply?to=5`. A slug such as `how-to-edit-a-vote` does not. */
export const isAction = (href: string): boolean => ACTION.test(href.slice(-200).replace(SLUG, '').slice(-80));

/** Links that several records share, such as a category's, lead to none of them. */
export function sharedLinks({ page }: Table, parts: readonly Parts[]): Set<string> {
  const owner = new Map<string, Parts>();
  const shared = new Set<string>();
  for (const part of sampleOf(parts)) {
    for (const link of part.links) {
      const href = attribute(page, link, 'href')?.trim() ?? '';
      if ((owner.get(href) ?? part) !== part) shared.add(href);
      owner.set(href, part);
    }
  }
  return shared;
}

export function titleLink(page: Page, title: Value | undefined, { links }: Parts): string | undefined {
  if (!title) return undefined;
  const link = title.link !== NONE ? title.link : links.find((at) => at >= title.from && at < title.to);
  return link === undefined ? undefined : hrefOf(page, link);
}

/** For a record whose title is no link: that of its picture, or else the first that is its own. */
export function ownLink(
  page: Page,
  { links, pictures }: Parts,
  shared: ReadonlySet<string>,
  author?: Value,
): string | undefined {
  const profile = author && author.link !== NONE ? hrefOf(page, author.link) : undefined;
  const own = links.filter((link) => {
    const href = hrefOf(page, link);
    return href !== undefined && href !== profile && href[0] !== '#' && !shared.has(href) && !isAction(href);
  });
  const link = own.find((at) => pictures.length > 0 && contains(page, at, pictures[0])) ?? own[0];
  return link === undefined ? undefined : hrefOf(page, link);
}

/** A post's link to itself: one that ends in its anchor, or is its date. A quote's link to another post is in the body. */
export function permalink(
  page: Page,
  { links }: Parts,
  id: string | undefined,
  date?: Value,
  body?: Stretch,
): string | undefined {
  const number = id && /\d{2,}/.exec(id)?.[0];
  let best: string | undefined;
  let bestScore = 1;
  for (const link of links) {
    const href = hrefOf(page, link);
    if (!href || (body && link >= body.from && link < body.to) || isAction(href)) continue;
    let score =
      PERMALINK.test(href) ||
      /permalink|bookmark/i.test(`${attribute(page, link, 'title')} ${attribute(page, link, 'rel')}`)
        ? 2
        : 0;
    if (date?.link === link) score += 2;
    if (id && href.endsWith(`#${id}`)) score += 3;
    else if (number && href.includes(number)) score += 1;
    // `in reply to` leads to another post.
    else if (number && OTHER_POST.test(href)) score -= 1;
    if (score > bestScore) [best, bestScore] = [href, score];
  }
  return best;
}
