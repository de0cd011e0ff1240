import { isoOf } from '../../../src/core/text/dates/calendar.ts';
import { findDate } from '../../../src/core/text/dates/find.ts';

const now = Date.parse('2026-03-01T12:00:00Z');
const read = (text, context = {}, locales = 'en') => isoOf(findDate(text, locales), { now, ...context });

test.each([
  ['14 Feb 21', '2021-02-14'],
  ['14Feb21', '2021-02-14'],
  ['14 Feb. 99', '1999-02-14'],
  ['Sun 14th February 21', '2021-02-14'],
  ['Feb 14, 21', '2021-02-14'],
  ['14 Feb 21 14:05', '2021-02-14T14:05'],
  ['14 Feb 21, 2:05 pm', '2021-02-14T14:05'],
  ['14 Feb 21 - 14:05', '2021-02-14T14:05'],
  ['Posted 14 Feb 21 by Ann', '2021-02-14'],
  ['14. Februar 21 um 14:05', '2021-02-14T14:05', 'de'],
  ['14 févr. 21 à 14h05', '2021-02-14T14:05', 'fr'],
  ['21年2月14日', '2021-02-14', 'zh'],
  ['21년 2월 14일', '2021-02-14', 'ko'],
  ['21/02/14', '2021-02-14', 'ja'],
  ['21.02.14', '2021-02-14', 'ko'],
  ['平成21年2月14日', '2009-02-14', 'ja'],
  ['14 Feb 21:00', '2026-02-14T21:00'],
  ['14 Feb 10 am', '2026-02-14T10:00'],
  ['14. Feb 21 Uhr', '2026-02-14T21:00', 'de'],
  ['14. Feb 19-21 Uhr', '2026-02-14', 'de'],
  ['14 Feb 21 comments', '2026-02-14'],
  ['Feb 14, 21 and 28', '2026-02-14'],
  ['14 Feb 21 High Street', null],
])('two digits beside the day and month: %s', (text, iso, locales = 'en') => {
  expect(read(text, {}, locales).iso).toBe(iso);
});

test.each([
  ['Mar 25 Sep 2012 12:39', '2012-09-25T12:39', 'fr'],
  ['Mar 25 Déc 2012', '2012-12-25', 'en'],
  ['mar. 24 févr. 18:30', '2026-02-24T18:30', 'fr'],
  ['mar 24 de feb', '2026-02-24', 'es'],
  ['Mar 25 at 10:00', '2026-03-25T10:00', 'en'],
  ['Mar 25, 2012', '2012-03-25', 'fr'],
])('"mar" is Tuesday before a day and a month, and otherwise March: %s', (text, iso, locales) => {
  expect(read(text, {}, locales).iso).toBe(iso);
});

test('a range of years of two digits', () => {
  expect(read('14 Feb 21 – 16 Mar 22')).toEqual({ iso: '2021-02-14', end: '2022-03-16' });
});

describe('a zone in the text outranks the default', () => {
  const timezone = 'Europe/London';

  test.each([
    ['', '+01:00'],
    ['ET', '-04:00'],
    ['(ET)', '-04:00'],
    ['E.T.', '-04:00'],
    ['PT', '-07:00'],
    ['Eastern', '-04:00'],
    ['Central Time', '-05:00'],
    ['Pacific Standard Time', '-08:00'],
    ['Central European Summer Time', '+02:00'],
    ['est', '-05:00'],
    ['AEST', '+10:00'],
    ['UTC', 'Z'],
    ['GMT+2', '+02:00'],
    ['(UTC−3:30)', '-03:30'],
    ['-0500', '-05:00'],
    ['Asia/Tokyo', '+09:00'],
    ['BST', '+01:00'],
    ['IST', '+05:30', 'IN'],
    ['IST', '+01:00', 'IE'],
    ['CST', '+08:00', 'CN'],
    ['CST', '-06:00', 'US'],
    ['PST', '+08:00', 'PH'],
    ['IST', ''],
    ['CST', ''],
    ['NPT', ''],
    ['Sydney time', ''],
    ['Asia/Nowhere', ''],
    ['Central Library', '+01:00'],
    ['SOLD OUT', '+01:00'],
    ['et demie', '+01:00'],
  ])('2:00 PM %s', (zone, offset, country = '') => {
    expect(read(`14 July 2026, 2:00 PM ${zone}`.trim(), { timezone, countries: [country] }).iso).toBe(
      `2026-07-14T14:00${offset}`,
    );
  });

  test.each([
    ['14 January 2026, 2:00 PM ET', '2026-01-14T14:00-05:00'],
    ['14.07.2026, 14:00 Uhr MESZ', '2026-07-14T14:00+02:00'],
    ['14:00, 14 July 2026 (UTC)', '2026-07-14T14:00Z'],
    ['2026-07-14 14:00:00+02', '2026-07-14T14:00:00+02:00'],
    ['2026-07-14T14:00-05:00', '2026-07-14T14:00-05:00'],
    ['14 July 2026, 1:00 – 2:00 PM ET', '2026-07-14T13:00-04:00', '2026-07-14T14:00-04:00'],
    ['14 July 2026, 13:00 ET – 14:00', '2026-07-14T13:00-04:00', '2026-07-14T14:00-04:00'],
    ['14 July 2026 13:00 – 15 July 2026 14:00 ET', '2026-07-14T13:00-04:00', '2026-07-15T14:00-04:00'],
    ['14 July 2026, 10:00-12:00', '2026-07-14T10:00+01:00', '2026-07-14T12:00+01:00'],
  ])('%s', (text, iso, end = undefined) => {
    expect(read(text, { timezone })).toEqual({ iso, end });
  });
});
