import { sampleOf } from '../../sources/column.ts';
import { covers, type Span, type Table, type TableCell, type TableRecord } from '../../sources/table.ts';
import { targetOf } from '../../text/addresses.ts';

const ACTION =
  /\b(?:cart|basket|wishlist|compare|login|signin|share|sharer|reply|newreply|quote|report|post_report|edit|vote|intent)\b/i;
const SLUG = /(?<![\w-])(?!add-to-)\w+(?:-\w+){2,}/g;
const PERMALINK =
  /permalink|\/(?:posts?|comments?|a)\/\d+\/?(?:$|[?#])|[?&](?:p|post|comment)=\d+|\/post-\d+$|#(?:p|post|msg|comment|entry)[-_]?\d+$/i;

const OTHER_POST = /\/(?:posts?|comments?)\/\d+\/?$/;

/** Whether an address does something, such as `/reply?to=5`. A slug such as `how-to-edit-a-vote` does not. */
export const isAction = (href: string): boolean => ACTION.test(href.slice(-200).replace(SLUG, '').slice(-80));

/** Links that several records share, such as a category's, lead to none of them. */
export function sharedLinks({ records }: Table): Set<string> {
  const owner = new Map<string, TableRecord>();
  const shared = new Set<string>();
  for (const record of sampleOf(records)) {
    for (const link of record.links) {
      const href = link.href?.trim() ?? '';
      if ((owner.get(href) ?? record) !== record) shared.add(href);
      owner.set(href, record);
    }
  }
  return shared;
}

export const titleLink = ({ links }: TableRecord, title: TableCell | undefined): string | undefined =>
  title && targetOf((title.link ?? links.find(({ from }) => covers(title, from)))?.href);

/** For a record whose title is no link: that of its picture, or else the first that is its own. */
export function ownLink(
  { links, pictures }: TableRecord,
  shared: ReadonlySet<string>,
  author?: TableCell,
): string | undefined {
  const profile = targetOf(author?.link?.href);
  const own = links.filter((link) => {
    const href = targetOf(link.href);
    return href !== undefined && href !== profile && href[0] !== '#' && !shared.has(href) && !isAction(href);
  });
  return targetOf((own.find((link) => pictures.length > 0 && covers(link, pictures[0].from)) ?? own.at(0))?.href);
}

/** A post's link to itself: one that ends in its anchor, or is its date. A quote's link to another post is in the body. */
export function permalink(
  { links }: TableRecord,
  id: string | undefined,
  date?: TableCell,
  body?: Span,
): string | undefined {
  const number = id && /\d{2,}/.exec(id)?.[0];
  let best: string | undefined;
  let bestScore = 1;
  for (const link of links) {
    const href = targetOf(link.href);
    if (!href || (body && covers(body, link.from)) || isAction(href)) continue;
    let score = PERMALINK.test(href) || /permalink|bookmark/i.test(`${link.title} ${link.rel}`) ? 2 : 0;
    if (date?.link === link) score += 2;
    if (id && href.endsWith(`#${id}`)) score += 3;
    else if (number && href.includes(number)) score += 1;
    // `in reply to` leads to another post.
    else if (number && OTHER_POST.test(href)) score -= 1;
    if (score > bestScore) [best, bestScore] = [href, score];
  }
  return best;
}
