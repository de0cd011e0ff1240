// Makes a list from two clicked records, and mends a list by further clicks and by the size of its records.

import { NONE } from '../../core/dom/page.ts';
import { listsFromNodes } from '../../core/teaching/examples/samples/samples.ts';
import { byId, counted } from '../dom.ts';
import type { OpenPage } from '../source.ts';
import { largerRecords, type Records, smallerRecords, toggleRecord } from './amend.ts';
import * as pointer from './pointer.ts';

/** From these records, or without any from two clicks. `onPick` takes the lists that may be meant, the likeliest first. */
export function pickRecords(
  page: OpenPage,
  opener: HTMLElement,
  given: Records,
  onPick: (picked: readonly Records[]) => void,
): void {
  const round = pointer.start(page, opener, 'Click a record.', click);
  /** The sizes that the records have had, by steps up from the first, so that a step back gives the same again. */
  const sizes = new Map<number, Records>();
  let [records, size] = [given, 0];
  const prompt = (words = 'Click to drop one or add one, then train.'): void =>
    pointer.prompt(`${counted(records.length, 'record')}. ${words}`, true);

  function offer(picked: readonly Records[]): void {
    if (picked.length === 0) {
      pointer.prompt('Those are not two records of one list. Click a record.');
      return;
    }
    records = picked[0];
    round.next = byId('button', 'train-open');
    prompt();
    onPick(picked);
  }

  function click(node: number): void {
    const { analysis, pinned } = round;
    round.pinned = NONE;
    sizes.clear();
    if (records.length > 0) offer([toggleRecord(analysis, records, node)]);
    else if (pinned !== NONE) offer(listsFromNodes(analysis, pinned, node));
    else {
      round.pinned = node;
      pointer.prompt('Now click another record of the same list.');
    }
  }

  function resize(step: 1 | -1): void {
    sizes.set(size, records);
    const resized = sizes.get(size + step) ?? (step > 0 ? largerRecords : smallerRecords)(round.analysis, records);
    if (resized === undefined) prompt(`They cannot be ${step > 0 ? 'larger' : 'smaller'}.`);
    else {
      size += step;
      offer([resized]);
    }
  }

  byId('button', 'larger').onclick = () => resize(1);
  byId('button', 'smaller').onclick = () => resize(-1);
  if (records.length > 0) prompt();
}
