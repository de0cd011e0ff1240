import type { Table } from '../../table/table.ts';
import { absolute, isSavedCopy, targetOf } from '../../text/addresses.ts';

/** Without an address for the page, a relative one is kept as it is, so that it still takes the role. */
export function addressOf(written: string | undefined, { metadata }: Table): string | undefined {
  const target = targetOf(written);
  if (target === undefined) return undefined;
  if (metadata.options.url === undefined && isSavedCopy(target)) return target;
  return (
    absolute(target, target[0] === '#' ? metadata.address : metadata.base) ??
    (/^[\w+.\s-]+:/.test(target) ? undefined : target)
  );
}
