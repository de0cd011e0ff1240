// Leaves out the records that a list has given before: pinned, sponsored, or pushed on to the next page by a new one.
// A copy differs in nothing but a badge, a rank or a relative date. When in doubt, a record is kept.
import { anyWord } from '../../core/lexicon/lexicon.ts';
import type { AnswerRecord, AnswerRegion } from '../../core/types.ts';
import { digestOf, withoutRelativeDates, withoutTracking } from './identity.ts';

/** Words that say why a record is shown here, and nothing of the record. */
const BADGES = anyWord('advert.phrases', 'badgeText.phrases', 'pinned.phrases');
const BADGE = new RegExp(
  `^[^\\p{L}\\p{N}]{0,4}(?:is_)?(?:${BADGES}|pr)(?: ${anyWord('badged.words')})?[^\\p{L}\\p{N}]{0,4}$`,
  'iu',
);
const RANK = /^#?(\d{1,6})[.)]?(?:\s|$)/;
/** A page of so many records that all look like earlier ones is more likely a list of like records. */
const FEWEST_LOOKALIKES = 3;

/** The place of a record's rank: a key of its `fields`, or the start of its text. */
const LEADING = '';

const rankOf = (record: AnswerRecord, key: string): RegExpExecArray | null =>
  RANK.exec(key === LEADING ? record.text : (record.fields[key] ?? ''));

/** All that a record shows besides its link, less its badges. With `ranks`, less those and its relative dates too. */
function contentOf(record: AnswerRecord, ranks?: readonly string[]): string {
  const { id, image, title, date, group } = record;
  const lasting = (value: string): string => (ranks ? withoutRelativeDates(value, date?.text) : value);
  const unranked = (value: string, key: string): string => (ranks?.includes(key) ? value.replace(RANK, '') : value);
  const name = title && ranks?.includes(LEADING) ? title.replace(RANK, '') : title;
  // The title is set aside, since it may have a badge's word in it.
  let text = unranked(record.text, LEADING).replace(name ?? '', '');
  // The text of a record in JSON has only some of its values.
  const unshown: string[] = [];
  for (const [key, value] of Object.entries(record.fields)) {
    if (value === null || value === title || (BADGE.test(key) && /^(?:true|false)$/.test(value))) continue;
    if (record.pointer !== undefined || !record.text.includes(value))
      unshown.push(`${key}=${withoutTracking(lasting(unranked(value, key)))}`);
    else if (BADGE.test(value)) text = text.replace(value, '');
    else if (ranks?.includes(key) && !ranks.includes(LEADING)) text = text.replace(value, unranked(value, key));
  }
  const lines = lasting(text).split('\n');
  // A badge takes white space with it. Only that between digits tells records apart.
  const shown = lines
    .filter((line) => !BADGE.test(line))
    .join(' ')
    .replace(/\s+/g, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
  const day = date && withoutRelativeDates(date.text) === date.text ? date.iso : null;
  return digestOf([id, name, image && withoutTracking(image), group, day, shown, unshown.sort()]);
}

/** A page that is served again may have its own number, or a token, in every link. A year there makes it another page. */
function ownParts(links: readonly string[]): string[][] {
  const parts = links.map((link) => link.split(/[?&]/));
  const isShared = (part: string): boolean =>
    links.length > 1 && !/=(?:19|20)\d\d/.test(part) && parts.every((others) => others.includes(part));
  const shared = new Set(parts[0]?.slice(1).filter(isShared));
  return parts.map((own) => own.filter((part) => !shared.has(part)));
}

/** A reply to a record that was left out answers none. */
export function withRecords(region: AnswerRegion, keeps: (record: AnswerRecord, i: number) => boolean): AnswerRegion {
  const places = new Map<number | null, number>();
  const kept = region.records.filter((record, i) => keeps(record, i) && places.set(i, places.size));
  return { ...region, records: kept.map((record) => ({ ...record, replyTo: places.get(record.replyTo) ?? null })) };
}

/** It holds three hashes for each record. */
export class Repeats {
  /** Of records, and of whole pages. */
  private readonly seen = new Set<string>();
  /** By id or link, the content without ranks and relative dates. Gone once two different records have shared one. */
  private named: Map<string, string> | undefined = new Map();
  /** Where the first page counted its records from 1, and every page since has counted too. */
  private ranks: string[] | undefined;
  /** Whether one page has shown like rows with nothing to name them. Such rows are each a record, on any page. */
  private hasLikeRows = false;

  without(region: AnswerRegion): AnswerRegion {
    const { seen } = this;
    const { records } = region;
    const links = records.map(({ url }) => withoutTracking(url ?? ''));
    const contents = records.map((record) => contentOf(record));
    const page = digestOf([contents, ownParts(links)]);
    if (seen.has(page)) return { ...region, records: [] };
    seen.add(page);

    const digests = contents.map((content, i) => digestOf([content, links[i]]));
    const names = records.map(({ id }, i) => (id || links[i]) && digestOf([id, links[i]]));
    const wasNamed = this.namedBefore(records, names);
    const unnamed = digests.filter((_, i) => !(this.named && names[i]));
    this.hasLikeRows ||= new Set(unnamed).size < unnamed.length;
    const isSame = digests.map((digest, i) => seen.has(digest) && (wasNamed[i] || !this.hasLikeRows));
    const areLookalikes =
      records.length >= FEWEST_LOOKALIKES && records.every((_, i) => wasNamed[i]) && !isSame.some(Boolean);
    if (areLookalikes) this.named = undefined;
    for (const digest of digests) seen.add(digest);
    return withRecords(region, (_, i) => !isSame[i] && !(this.named && wasNamed[i]));
  }

  /** For each record, whether an earlier one had its id or link, as long as those tell the list's records apart. */
  private namedBefore(records: readonly AnswerRecord[], names: readonly string[]): boolean[] {
    const ranks = this.named ? this.ranksIn(records) : [];
    const found = records.map((record, i) => {
      if (!this.named || !names[i]) return false;
      const [earlier, content] = [this.named.get(names[i]), contentOf(record, ranks)];
      this.named.set(names[i], content);
      if (earlier !== undefined && earlier !== content) this.named = undefined;
      return earlier === content;
    });
    return this.named ? found : [];
  }

  private ranksIn(records: readonly AnswerRecord[]): string[] {
    const counts = (key: string): boolean => {
      const numbers = records.flatMap((record) => rankOf(record, key)?.[1] ?? []).map(Number);
      const first = this.ranks ? numbers[0] : 1;
      return (this.ranks !== undefined || numbers.length > 1) && numbers.every((number, i) => number === first + i);
    };
    this.ranks = (this.ranks ?? [LEADING, ...Object.keys(records[0]?.fields ?? {})]).filter(counts);
    return this.ranks;
  }
}
