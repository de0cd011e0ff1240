import type { JsonModel } from '../../sources/json/source.ts';
import { hasRecordLabels } from '../../teaching/example.ts';
import type { FieldExample } from '../fields/labels.ts';
import { trainLists } from './lists.ts';
import { jsonExampleOf } from './pages.ts';

/** Undefined where no page holds its labelled records in a script. */
export function trainJson(pages: readonly FieldExample[]): JsonModel | undefined {
  const examples = pages.filter(hasRecordLabels).flatMap((page) => jsonExampleOf(page) ?? []);
  if (examples.every(({ right }) => right.length === 0)) return undefined;
  return { list: trainLists(examples), keys: undefined };
}
