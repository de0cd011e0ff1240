// Makes a list from two clicked records, and mends a list by further clicks and by the size of its records.

import { NONE } from '../../core/dom/page.ts';
import { listsFromNodes } from '../../core/teaching/examples/samples/samples.ts';
import { byId } from '../dom.ts';
import type { RecordNodes } from '../list.ts';
import type { OpenPage } from '../source.ts';
import { counted } from '../wording.ts';
import { toggleRecord } from './amend.ts';
import type { Pointer, PointingRound } from './pointer.ts';
import { largerRecords, smallerRecords } from './resize.ts';

type Records = readonly RecordNodes[];

/** Takes the lists that the user may mean, the likeliest first. */
type OnPick = (picked: readonly Records[]) => void;

export class RecordPicker {
  private readonly pointer: Pointer;
  private readonly onPick: OnPick;
  private round: PointingRound | undefined;
  private records: Records = [];
  /** The sizes that the records have had, by steps up from the first, so that a step back gives the same again. */
  private sizes = new Map<number, Records>();
  private size = 0;

  constructor(pointer: Pointer, onPick: OnPick) {
    this.pointer = pointer;
    this.onPick = onPick;
    byId('button', 'larger').addEventListener('click', () => this.round && this.resize(1, this.round));
    byId('button', 'smaller').addEventListener('click', () => this.round && this.resize(-1, this.round));
  }

  /** From these records, or without any from two clicks. */
  start(page: OpenPage, opener: HTMLElement, records: Records): void {
    const round = this.pointer.start(page, opener, 'Click a record.', (node) => this.click(node, round));
    this.round = round;
    this.records = records;
    this.sizes.clear();
    if (records.length > 0) this.prompt();
  }

  private prompt(words = 'Click to drop one or add one, then train.'): void {
    this.pointer.prompt(`${counted(this.records.length, 'record')}. ${words}`, true);
  }

  private click(node: number, round: PointingRound): void {
    const { analysis, pinned } = round;
    round.pinned = NONE;
    this.sizes.clear();
    if (this.records.length > 0) this.offer([toggleRecord(analysis, this.records, node)], round);
    else if (pinned !== NONE) this.offer(listsFromNodes(analysis, pinned, node), round);
    else {
      round.pinned = node;
      this.pointer.prompt('Now click another record of the same list.');
    }
  }

  private resize(step: 1 | -1, round: PointingRound): void {
    const { records, sizes } = this;
    sizes.set(this.size, records);
    const resized = sizes.get(this.size + step) ?? (step > 0 ? largerRecords : smallerRecords)(round.analysis, records);
    if (resized === undefined) this.prompt(`They cannot be ${step > 0 ? 'larger' : 'smaller'}.`);
    else {
      this.size += step;
      this.offer([resized], round);
    }
  }

  private offer(picked: readonly Records[], round: PointingRound): void {
    if (picked.length === 0) {
      this.pointer.prompt('Those are not two records of one list. Click a record.');
      return;
    }
    this.records = picked[0];
    round.next = byId('button', 'train-open');
    this.prompt();
    this.onPick(picked);
  }
}
