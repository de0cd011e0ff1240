import type { Warning } from '../../core/types.ts';
import type { Payload } from '../../engine/pages/payload.ts';
import type { Problem } from '../../engine/problem.ts';
import type { LineRequest } from './address-list.ts';

/** A page that an input holds or names, or the problem that stands in its place. */
export interface InputPage {
  /** For the output: a path, an address, `-`, or an archive's path and `#` with the record's number. */
  readonly source: string;
  readonly problem?: Problem;
  /** Without it, `url` is fetched. */
  readonly payload?: Payload;
  readonly url?: string;
  /** Of a line of --urls. They win over the flags. */
  readonly fields?: LineRequest;
  readonly capturedAt?: string;
  readonly warning?: Warning;
  /** Whether it comes from a folder or an archive, which could have held more. */
  readonly oneOfMany?: boolean;
  /** How many files and addresses have been read once it is done. It has a fraction within an archive. */
  readonly position?: number;
}

/** An archive's record that only points to an earlier capture, or that says that there is no such page. */
export type PagelessRecord = 'revisit' | 'not-found';

export interface ReadingOptions {
  readonly maxPageBytes: number;
  readonly onPageless: (kind: PagelessRecord) => void;
}

export const isMarkup = (bytes: Uint8Array): boolean =>
  /^\s*<[a-z!?]/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
