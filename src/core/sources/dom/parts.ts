// A record's elements as parts of the table. Most are never asked anything, so each reads the page only when it is.

import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, type Page } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { RecordAttribute, RecordLink, RecordPart, RecordPicture } from '../table.ts';
import { isIcon, pictureAddress } from './pictures.ts';

export class DomPart implements RecordPart {
  readonly from: number;
  private readonly analysis: PageAnalysis;

  constructor(analysis: PageAnalysis, node: number) {
    this.analysis = analysis;
    this.from = node;
  }

  protected get page(): Page {
    return this.analysis.tree.page;
  }

  get to(): number {
    return this.page.end[this.from];
  }

  get path(): number {
    return this.analysis.naming.kind[this.from];
  }

  get tag(): string {
    return this.page.name[this.from];
  }

  get text(): string {
    return visibleText(this.page, [this.from]);
  }

  get title(): string | undefined {
    return attribute(this.page, this.from, 'title');
  }

  get ariaLabel(): string | undefined {
    return attribute(this.page, this.from, 'aria-label');
  }

  get alt(): string | undefined {
    return attribute(this.page, this.from, 'alt');
  }
}

class DomLink extends DomPart implements RecordLink {
  get href(): string | undefined {
    return attribute(this.page, this.from, 'href');
  }

  get rel(): string | undefined {
    return attribute(this.page, this.from, 'rel');
  }
}

export type LinkReader = (node: number) => RecordLink;

/** Gives one object for each link, so that the cells in it and its record share it. */
export function linkReader(analysis: PageAnalysis): LinkReader {
  const links = new Array<RecordLink | undefined>(analysis.tree.page.size);
  return (node) => {
    links[node] ??= new DomLink(analysis, node);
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

  get isIcon(): boolean {
    return isIcon(this.page, this.from, this.address ?? '');
  }
}

export class DomAttribute extends DomPart implements RecordAttribute {
  readonly name: string;
  readonly value: string;
  readonly isOwn: boolean;

  constructor(analysis: PageAnalysis, node: number, name: string, value: string, isOwn: boolean) {
    super(analysis, node);
    this.name = name;
    this.value = value;
    this.isOwn = isOwn;
  }
}
