// Where the records of an output came from, and which of those sources its run did not read whole.
import { basename } from 'node:path';
import type { Warning } from '../../core/types.ts';
import { INCOMPLETE, isEnd, LIST_COLUMNS, meansUnread } from '../../engine/answer.ts';
import { isAddress } from '../extract/entries.ts';

export type StoredRecord = Readonly<Record<string, unknown>>;

/** Why records may be missing. */
export interface SourceGap {
  readonly why: string;
  /** By the user's own `--max-pages` or `--limit`. */
  readonly isAsked?: boolean;
}

export interface Source {
  /** The path or address, or '' where the output names none. */
  readonly name: string;
  /** For a saved page, which the next run may find in another folder or archive: its address, or its file's name. */
  readonly alias: string;
  gap?: SourceGap;
}

/** A schema may have keys of these names, and ours then start with `_`. */
export function leadNamesOf(record: StoredRecord): string[] {
  const names = LIST_COLUMNS.map((name) => (`_${name}` in record ? `_${name}` : name));
  return names[1] in record ? names : [];
}

function gapOf(answer: StoredRecord, isEmpty: boolean): SourceGap | undefined {
  // The answer for a single page has no `complete`.
  const { problem, truncated, total, stopped = 'last-page', complete = isEnd(stopped) } = answer;
  const obstacle = (answer.warnings as Warning[] | undefined)?.find(meansUnread);
  if (problem) return { why: `it failed with "${(problem as StoredRecord).code}"` };
  if (obstacle) return { why: `it has the warning "${obstacle.code}"` };
  if (truncated) return { why: 'it had a limit', isAsked: true };
  if (!complete) {
    const why = isEnd(stopped) ? 'it is not complete' : `it stopped with "${stopped}"`;
    return { why, isAsked: stopped === 'max-pages' };
  }
  return isEmpty && answer.complete !== true && total !== 0 ? { why: 'it gave no record' } : undefined;
}

export class Sources {
  private readonly byName = new Map<string, Source>();
  private readonly byAlias = new Map<string, Source>();
  /** Stretches of records, each with the index of its first. */
  private readonly stretches: { from: number; source: Source }[] = [];
  private records = 0;
  /** How many records the answers so far have held. */
  private answered = 0;

  get all(): Source[] {
    return [...this.byName.values()];
  }

  addRecord(record: StoredRecord): void {
    const [name, pageUrl] = leadNamesOf(record).map((key) => String(record[key] ?? ''));
    if (name !== undefined) {
      const source = this.addStretch(this.records, name, pageUrl.replace(INCOMPLETE, ''));
      if (pageUrl.endsWith(INCOMPLETE)) source.gap = { why: 'it was read only in part' };
    }
    this.records++;
  }

  /** An answer or a failed page of JSON, after its records. */
  addAnswer(answer: StoredRecord): void {
    const url = String(answer.url ?? '');
    const source = this.addStretch(this.answered, String(answer.source ?? url), url);
    source.gap ??= gapOf(answer, this.records === this.answered);
    this.answered = this.records;
  }

  /** A run that was cut off may not have marked its rows. Among several sources, those that it lacks show it. */
  end(path: string): void {
    if (this.stretches.length === 0)
      this.addStretch(0, '', '').gap = this.records ? undefined : { why: 'it has no record' };
    if (this.byName.size === 1 && /\.partial(?:\.\w+)?$/.test(path))
      this.all[0].gap ??= { why: 'it was read only in part' };
  }

  at(index: number): Source {
    let [low, high] = [0, this.stretches.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.stretches[middle].from <= index) low = middle;
      else high = middle - 1;
    }
    return this.stretches[low].source;
  }

  /** The same source in this run. */
  find({ name, alias }: Source): Source | undefined {
    return this.byName.get(name) ?? this.byAlias.get(alias);
  }

  /** For each source of `older`, why this run may lack its records though the site has them. */
  gapsFor(older: Sources): (source: Source) => SourceGap | undefined {
    const absent = { why: 'it gave no record' };
    // Where the runs name all their sources differently, any of them may be the one that failed.
    const unknown = older.all.some((source) => this.find(source))
      ? absent
      : (this.all.find(({ gap }) => gap)?.gap ?? (this.byName.size < older.byName.size ? absent : undefined));
    return (source) => {
      const same = this.find(source);
      return same ? same.gap : unknown;
    };
  }

  private addStretch(from: number, name: string, pageUrl: string): Source {
    const alias = isAddress(name) ? name : isAddress(pageUrl) ? pageUrl : basename(name);
    const source = this.byName.get(name) ?? { name, alias };
    this.byName.set(name, source);
    this.byAlias.set(source.alias, source);
    if (this.stretches.at(-1)?.source !== source) this.stretches.push({ from, source });
    return source;
  }
}
