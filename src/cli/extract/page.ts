import type { Warning } from '../../core/types.ts';
import type { Payload } from '../../engine/pages/payload.ts';
import type { Problem } from '../../engine/problem.ts';

/** A page that an input holds or names, or the problem that stands in its place. */
export interface InputPage {
  /** For the output: a path, an address, `-`, or an archive's path and `#` with the record's number. */
  readonly source: string;
  readonly problem?: Problem;
  /** Without it, `url` is fetched. */
  readonly payload?: Payload;
  readonly url?: string;
  readonly capturedAt?: string;
  readonly warning?: Warning;
  /** Whether it comes from a folder or an archive, which could have held more. */
  readonly oneOfMany?: boolean;
  /** How many files and addresses have been read once it is done. It has a fraction within an archive. */
  readonly position?: number;
}
