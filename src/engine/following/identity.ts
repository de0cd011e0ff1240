// What stays the same of a record from one page, or one day, to the next.
import { hash } from 'node:crypto';
import { type DateMatch, findDate } from '../../core/text/dates/find.ts';

/** A longer line is prose, whose dates stay as they were written. */
const LONGEST_LINE = 300;

/** Parameters that say how a visitor came, not where to. */
const TRACKING = new RegExp(
  `^(?:${[
    '(?:utm|mtm|hsa|pd_rd|pf_rd)_\\w+|pk_(?:campaign|source|medium|kwd)|mc_[ce]id|_hs(?:enc|mi)|_g[al]|mkt_tok',
    '(?:g|d|fb|tw|tt|y)clid|msclkid|[gw]braid|gad_\\w+|igshid|srsltid|click_?id',
    'ref_|ref_src|referr?er|spm|_?trk\\w*|_(?:pos|sid|ss|fid|psq)|(?:php|j)sess(?:ion)?_?id',
  ].join('|')})$`,
  'i',
);
/** Forums call their session `sid`, and other sites their stories. A conference numbers its sessions. */
const SESSION = /^s(?:id)?=[\da-f]{32}$|^sess(?:ion)?_?id=.{16}/i;
/** `/p/7?ref=home` says where the visitor was, but `job.php?ref=7001` names the job. */
const [REFERRER, NAMING_PATH] = [/^ref=\D*$/i, /[\d-][^/.]*\/?$/];

/** An address without its tracking parameters, and with the rest in one order. */
export function withoutTracking(address: string): string {
  const [, base, query, fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(address) as string[];
  const path = base.replace(/;jsessionid=[^/]*$|(?<=\d[^/]{0,20})\/ref=[^/]*$/i, '');
  const tracks = (pair: string): boolean =>
    TRACKING.test(pair.split('=', 1)[0]) ||
    SESSION.test(pair) ||
    (REFERRER.test(pair) && NAMING_PATH.test(path.replace(/^.*?\/\/[^/]*/, '').slice(-LONGEST_LINE)));
  const kept = query?.split('&').filter((pair) => pair && !tracks(pair));
  return `${path}${kept?.length ? `?${kept.sort().join('&')}` : ''}${fragment}`;
}

export const digestOf = (value: unknown): string => hash('sha1', JSON.stringify(value), 'binary');

/** Stands for a relative date. It is of Unicode's private use, so no page means anything by it. */
export const AGO = '\ue000';

/** The mark, with the time of day, which stays the same as the date ages. */
export const markOf = ({ parts: { time } }: DateMatch): string => (time ? `${AGO}${time.hour}:${time.minute}` : AGO);

function lineWithoutAgo(line: string): string {
  const match = line.length <= LONGEST_LINE ? findDate(line) : undefined;
  return match?.parts.ago ? line.slice(0, match.start) + markOf(match) + lineWithoutAgo(line.slice(match.end)) : line;
}

/** `3 days ago` and `Yesterday` become one mark, and `Monday` stays. `date` is the record's own, which may be such only when alone. */
export function withoutRelativeDates(text: string, date?: string): string {
  return (date ? text.replaceAll(date, () => lineWithoutAgo(date)) : text).split('\n').map(lineWithoutAgo).join('\n');
}
