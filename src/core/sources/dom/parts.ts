// A record's elements as parts of the table. Most are never asked anything, so each reads the page only when it is.

import type { RecordReader } from '../../alignment/record-reader.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, NONE, type Page } from '../../dom/page.ts';
import { hashText, mix } from '../../hashing.ts';
import type { LinkReader, RecordAttribute, RecordLink, RecordPart, RecordPicture } from '../../table/table.ts';
import { targetOf } from '../../text/addresses.ts';
import { pictureAddress } from './pictures.ts';

const NAMING = /^(?:class|id|rel|itemprop|title|aria-label|data-test(?:id)?|data-icon)$/;
const LONGEST_NAME = 120;
/** In elements, up to a part's nearest class, and in nodes, back to an icon. */
const REACH = 8;

/** The names of an element, without utility classes that hold only in some state, such as `disabled:opacity-50`. */
export function namesOf(page: Page, node: number): string {
  let names = '';
  for (const { name, value } of page.attributes[node] ?? [])
    if (NAMING.test(name)) names += ` ${value.slice(0, LONGEST_NAME)}`;
  return names.includes(':') ? names.replace(/\S+:\S+/g, '') : names;
}

/** The names of what stands between a node and the text before it, and shows no text itself. */
export function iconBefore({ tree: { page } }: PageAnalysis, node: number): string {
  let names = '';
  for (let at = node - 1; at > Math.max(node - REACH, 0) && page.data[at].trim() === ''; at--) {
    if (page.end[at] > node) continue;
    names += `${namesOf(page, at)} ${(attribute(page, at, 'src') ?? attribute(page, at, 'href') ?? '').slice(-24)}`;
  }
  return names;
}

class DomPart implements RecordPart {
  readonly from: number;
  private readonly template: RecordReader;
  private knownPath = 0;

  constructor(template: RecordReader, node: number) {
    this.template = template;
    this.from = node;
  }

  protected get page(): Page {
    return this.template.page;
  }

  get to(): number {
    return this.page.end[this.from];
  }

  /** The tags up to the nearest class inside the record, and that class. */
  get path(): number {
    if (this.knownPath !== 0) return this.knownPath;
    const { template, page } = this;
    let path = 1;
    for (
      let at = this.from, steps = 0;
      at !== NONE && !template.tops[at] && steps < REACH;
      at = page.parent[at], steps++
    ) {
      const { stem } = template.classFeaturesOf(template.analysis.naming.className[at]);
      path = mix(path, hashText(page.name[at]) + stem);
      if (stem !== 0) break;
    }
    this.knownPath = path;
    return path;
  }

  /** Its own, then after a bar those of its first child and of the two elements round it. */
  get names(): string {
    const { template, page, from } = this;
    let names = `${namesOf(page, from)} |${this.to > from + 1 ? namesOf(page, from + 1) : ''}`;
    for (let at = from, steps = 0; steps < 2 && !template.tops[at] && !template.tops[page.parent[at]]; steps++) {
      at = page.parent[at];
      names += namesOf(page, at);
    }
    return names;
  }
}

const GOES_TO =
  /(?:location(?:\.href)?\s*=|(?:location\.(?:assign|replace)|\bopen)\s*\()\s*(['"])([^'"\s]{1,2000})\1\s*(?:$|[;,)])/;

/** The attributes by which a script makes an element a link. */
export const isScripted = (name: string): boolean => name === 'onclick' || name === 'data-href';

/** Where an element leads: by its `href`, or where that leads nowhere, by a script that only names an address. */
export function hrefOf(page: Page, node: number): string | undefined {
  const href = attribute(page, node, 'href');
  if (targetOf(href)) return href;
  const script = `${attribute(page, node, 'onclick') ?? ''};${href ?? ''}`;
  return GOES_TO.exec(script)?.[2] ?? targetOf(attribute(page, node, 'data-href')) ?? href;
}

class DomLink extends DomPart implements RecordLink {
  readonly href: string | undefined = hrefOf(this.page, this.from);
}

/** Gives one object for each link, so that the cells in it and its record share it. */
export function linkReader(template: RecordReader): LinkReader {
  const links = new Array<RecordLink | undefined>(template.page.size);
  return (node) => {
    links[node] ??= new DomLink(template, node);
    return links[node];
  };
}

export class DomPicture extends DomPart implements RecordPicture {
  /** Null until it is read. */
  private known: string | undefined | null = null;

  get address(): string | undefined {
    if (this.known === null) this.known = pictureAddress(this.page, this.from);
    return this.known;
  }

  get size(): number {
    const sides = ['width', 'height']
      .map((name) => Number(attribute(this.page, this.from, name)))
      .filter((side) => side > 0);
    return sides.length > 0 ? Math.min(...sides) : 0;
  }
}

export class DomAttribute extends DomPart implements RecordAttribute {
  readonly name: string;
  readonly value: string;
  readonly isOwn: boolean;

  constructor(template: RecordReader, node: number, name: string, value: string, isOwn: boolean) {
    super(template, node);
    this.name = name;
    this.value = value;
    this.isOwn = isOwn;
  }
}
