// Builds a Markdown syntax tree from pieces in reading order. HTML may put blocks in a link, and spaces at the edge of
// an emphasis. Markdown may not, so each piece says what it stands in, and those open only round what they hold.

import type {
  Blockquote,
  Delete,
  Emphasis,
  Heading,
  Link,
  List,
  ListItem,
  Paragraph,
  Parent,
  PhrasingContent,
  Strong,
} from 'mdast';

type Childless<Node> = Node extends unknown ? Omit<Node, 'children'> : never;
export type Container = Childless<Blockquote | List | ListItem>;
export type Inline = Childless<Link | Strong | Emphasis | Delete>;

/** What a piece stands in, the outermost first. Neighbours share what is the same object. */
export interface Ancestry {
  readonly containers: readonly Container[];
  readonly block: Childless<Paragraph | Heading>;
  readonly inlines: readonly Inline[];
}

export const Gap = { none: 0, space: 1, line: 2, paragraph: 3 } as const;

function append({ children }: Parent, node: Parent['children'][number]): void {
  const last = children.at(-1);
  if (node.type === 'text' && last?.type === 'text') last.value += node.value;
  else children.push(node);
}

export class BlockBuilder {
  readonly root = { type: 'root' as const, children: [] };
  /** The nodes that the last piece went into, and what each was made from. */
  private readonly open: { from: object; node: Parent }[] = [];
  private gap: number = Gap.paragraph;

  /** Two line breaks in a row end a paragraph. */
  leave(gap: number): void {
    this.gap = gap === Gap.line && this.gap === Gap.line ? Gap.paragraph : Math.max(gap, this.gap);
  }

  addInline({ containers, block, inlines }: Ancestry, piece: PhrasingContent): void {
    const path = [...containers, block, ...inlines];
    const kept = this.closeAllBut(this.gap === Gap.paragraph ? containers : path);
    if (kept > containers.length && this.gap !== Gap.none) {
      const isBreak = this.gap === Gap.line && block.type === 'paragraph';
      append(this.innermost(), isBreak ? { type: 'break' } : { type: 'text', value: ' ' });
    }
    append(this.openAll(path), piece);
    this.gap = Gap.none;
  }

  addCode({ containers }: Ancestry, value: string, lang: string | undefined): void {
    this.closeAllBut(containers);
    append(this.openAll(containers), { type: 'code', value, lang });
  }

  private innermost(): Parent {
    return this.open.at(-1)?.node ?? this.root;
  }

  private closeAllBut(path: readonly object[]): number {
    const first = this.open.findIndex(({ from }, i) => from !== path[i]);
    if (first >= 0) this.open.length = first;
    return this.open.length;
  }

  private openAll(path: readonly object[]): Parent {
    for (const from of path.slice(this.open.length)) {
      const node = { ...from, children: [] } as unknown as Paragraph;
      append(this.innermost(), node);
      this.open.push({ from, node });
    }
    return this.innermost();
  }
}
