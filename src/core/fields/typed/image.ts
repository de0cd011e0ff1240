import type { Table, TableRecord } from '../../sources/table.ts';

const MOST_PICTURES = 8;

interface ImageCandidate {
  readonly address: string;
  readonly path: number;
  /** Among its record's pictures. */
  readonly index: number;
}

function nextPicture({ pictures }: TableRecord, start: number): ImageCandidate | undefined {
  for (let index = start; index < Math.min(pictures.length, MOST_PICTURES); index++) {
    const picture = pictures[index];
    const { address } = picture;
    if (address && !address.startsWith('data:') && !picture.isIcon) return { address, path: picture.path, index };
  }
  return undefined;
}

/** By record: the address, as written, of its first picture that is no icon and no sticker that others carry too. */
export function imagesOf({ records }: Table): (string | undefined)[] {
  const firsts = records.map((record) => nextPicture(record, 0));
  const uses = new Map<string, number>();
  for (const first of firsts) if (first) uses.set(first.address, (uses.get(first.address) ?? 0) + 1);
  const isShared = ({ address }: ImageCandidate): boolean => (uses.get(address) ?? 0) > 1;
  const ownPaths = new Set<number>();
  for (const first of firsts) if (first && !isShared(first)) ownPaths.add(first.path);
  return firsts.map((first, record) => {
    if (!first || !isShared(first)) return first?.address;
    let next = nextPicture(records[record], first.index + 1);
    while (next && isShared(next)) next = nextPicture(records[record], next.index + 1);
    if (ownPaths.has(first.path) && next?.path !== first.path) return first.address;
    if (next && !/\.gif$/i.test(next.address)) return next.address;
    return ownPaths.size === 0 && !/\.(?:gif|svg)$/i.test(first.address) ? first.address : undefined;
  });
}
