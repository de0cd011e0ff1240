import type { TableColumn } from '../../sources/table.ts';

/** Each has its columns, best first. */
export interface Roles {
  readonly title: readonly TableColumn[];
  readonly date: readonly TableColumn[];
  readonly author: readonly TableColumn[];
  readonly body: readonly TableColumn[];
  /** Whether the records are messages, which have an author and a permalink and seldom a title. */
  readonly arePosts: boolean;
}
