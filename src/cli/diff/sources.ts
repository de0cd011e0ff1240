// Where the records of an output came from, and which of those sources its run did not read whole.
import { basename } from 'node:path';
import type { Warning } from '../../core/types.ts';
import { INCOMPLETE, isEnd, LIMITED, LIST_COLUMNS, meansUnread } from '../../engine/answer.ts';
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

const IN_PART: SourceGap = { why: 'it was read only in part' };
const AT_LIMIT: SourceGap = { why: 'it had a limit', isAsked: true };
const NO_RECORD: SourceGap = { why: 'it gave no record' };

function gapOf(answer: StoredRecord, isEmpty: boolean): SourceGap | undefined {
  // The answer for a single page has no `complete`.
  const { problem, truncated, total, stopped = 'last-page', complete = isEnd(stopped) } = answer;
  const obstacle = (answer.warnings as Warning[] | undefined)?.find(meansUnread);
  if (problem) return { why: `it failed with "${(problem as StoredRecord).code}"` };
  if (obstacle) return { why: `it has the warning "${obstacle.code}"` };
  if (truncated) return AT_LIMIT;
  if (!complete) {
    const why = isEnd(stopped) ? 'it is not complete' : `it stopped with "${stopped}"`;
    return { why, isAsked: stopped === 'max-pages' };
  }
  return isEmpty && answer.complete !== true && total !== 0 ? NO_RECORD : undefined;
}

export class Sources {
  private readonly byName = new Map<string, Source>();
  private readonly byAlias = new Map<string, Source>();
  /** By record. Those of a JSON answer are known once that has ended. */
  private readonly ofRecords: Source[] = [];
  private records = 0;

  get all(): Source[] {
    return [...this.byName.values()];
  }

  addRecord(record: StoredRecord): void {
    this.records++;
    const [name, pageUrl] = leadNamesOf(record).map((key) => String(record[key] ?? ''));
    if (name === undefined) return;
    const mark = [INCOMPLETE, LIMITED].find((end) => pageUrl.endsWith(end)) ?? '';
    const source = this.add(name, pageUrl.slice(0, pageUrl.length - mark.length));
    if (mark && source.gap !== IN_PART) source.gap = mark === LIMITED ? AT_LIMIT : IN_PART;
  }

  /** An answer or a failed page of JSON, after its records. */
  addAnswer(answer: StoredRecord): void {
    const [url, isEmpty] = [String(answer.url ?? ''), this.records === this.ofRecords.length];
    this.add(String(answer.source ?? url), url).gap ??= gapOf(answer, isEmpty);
  }

  /** A run that was cut off may not have marked its rows. Among several sources, those that it lacks show it. */
  end(path: string): void {
    if (this.byName.size === 0) this.add('', '').gap = this.records ? undefined : { why: 'it has no record' };
    if (this.byName.size === 1 && /\.partial(?:\.\w+)?$/.test(path)) this.all[0].gap ??= IN_PART;
  }

  /** Rows that name no source, after some that do, count as the last one's. */
  at(index: number): Source {
    return this.ofRecords[index] ?? this.ofRecords.at(-1) ?? this.all[0];
  }

  /** The same source in this run. */
  find({ name, alias }: Source): Source | undefined {
    return this.byName.get(name) ?? this.byAlias.get(alias);
  }

  /** For each source of `older`, why this run may lack its records though the site has them. */
  gapsFor(older: Sources): (source: Source) => SourceGap | undefined {
    // Where the runs name all their sources differently, any of them may be the one that failed.
    const unknown = older.all.some((source) => this.find(source))
      ? NO_RECORD
      : (this.all.find(({ gap }) => gap)?.gap ?? (this.byName.size < older.byName.size ? NO_RECORD : undefined));
    return (source) => {
      const same = this.find(source);
      return same ? same.gap : unknown;
    };
  }

  /** The source of the records that have none yet. */
  private add(name: string, pageUrl: string): Source {
    const alias = isAddress(name) ? name : isAddress(pageUrl) ? pageUrl : basename(name);
    const source = this.byName.get(name) ?? { name, alias };
    this.byName.set(name, source);
    this.byAlias.set(source.alias, source);
    while (this.ofRecords.length < this.records) this.ofRecords.push(source);
    return source;
  }
}
