import { each, first, five, list } from './rows.ts';

const NOW = '2026-03-01T12:00:00Z';
const column = (...dates) => list(...dates.map((date, i) => `<a href="/s${i}">Story number ${i}</a><p>${date}</p>`));
const isos = (html, options) => each('date', html, options).map((date) => date?.iso ?? null);

test.each([
  ['2024-05-03', '2024-05-03'],
  ['3 May 2024', '2024-05-03'],
  ['May 3rd, 2024 at 2:05 pm', '2024-05-03T14:05'],
  ['Fri, 03 May 2024 14:05:09 GMT', '2024-05-03T14:05:09Z'],
  ['14:05, 3 May 2024', '2024-05-03T14:05'],
  ['03-MAY-24', '2024-05-03'],
  ['May 2024', '2024-05'],
  ['3. Mai 2024, 14:05 Uhr', '2024-05-03T14:05'],
  ['03.05.2024', '2024-05-03'],
  ['le 1er août 2024 à 14h05', '2024-08-01T14:05'],
  ['3 de mayo de 2024', '2024-05-03'],
  ['3 maggio 2024', '2024-05-03'],
  ['3 maja 2024', '2024-05-03'],
  ['3 мая 2024 г.', '2024-05-03'],
  ['2024年5月3日 午後2:05', '2024-05-03T14:05'],
  ['2024년 5월 3일', '2024-05-03'],
  ['2024/5/3', '2024-05-03'],
  ['3 days ago', '2026-02-26'],
  ['vor 2 Stunden', '2026-03-01T10:00Z'],
  ['il y a un mois', '2026-02'],
  ['3日前', '2026-02-26'],
  ['Yesterday at 4:25 PM', '2026-02-28T16:25'],
  ['31 February 2024', null],
])('%s', (text, iso) => {
  expect(isos(column(text, text), { now: NOW })[0]).toBe(iso);
});

test.each(['Buy now', '1/2 inch', 'Version 1.2.10', '5 out of 5', 'Joined: 3 May 2020', 'Order today'])(
  '%s is no date',
  (text) => {
    expect(first('date', column(text, text), { now: NOW })).toBeNull();
  },
);

describe('03/04/2024', () => {
  test('is settled by its column', () => {
    expect(isos(column('03/04/2024', '25/04/2024'))[0]).toBe('2024-04-03');
    expect(isos(column('03/04/2024', '04/25/2024'))[0]).toBe('2024-03-04');
  });

  test('or by the locale, the caller’s before the page’s', () => {
    const html = `<html lang="en-US">${column('03/04/2024', '05/04/2024')}`;
    expect([isos(html)[0], isos(html, { locale: 'en-GB' })[0]]).toEqual(['2024-03-04', '2024-04-03']);
  });

  test('or else keeps only its text', () => {
    expect(first('date', column('03/04/2024', '05/04/2024'))).toEqual({ iso: null, text: '03/04/2024' });
  });
});

test('a datetime is more exact than the words', () => {
  const html = five('<a href="/s#">Story #</a> <time datetime="2024-05-0#T09:30:00+02:00"># days ago</time>');
  expect(first('date', html, { now: NOW })).toEqual({ iso: '2024-05-01T09:30:00+02:00', text: '1 days ago' });
});

test('the time zone gives a time its offset, and a relative date its day', () => {
  expect(isos(column('3 May 2024 14:05', '3 Jan 2024 14:05'), { timezone: 'Europe/Berlin' })).toEqual([
    '2024-05-03T14:05+02:00',
    '2024-01-03T14:05+01:00',
  ]);
  expect(isos(column('today', 'today'), { now: NOW, timezone: 'Pacific/Auckland' })[0]).toBe('2026-03-02');
});

test('a date without a year has one only where it must have passed', () => {
  const written = five('<a href="/s#">Story #</a> <a class="author" href="/u/#">Ann #</a> <span>Dec 2#</span>');
  expect([isos(written, { now: NOW })[0], isos(column('Dec 21', 'Dec 22'), { now: NOW })[0]]).toEqual([
    '2025-12-21',
    null,
  ]);
});

test('a time in an element of its own joins its date', () => {
  const html = five('<a href="/p#">Tea #</a> <span class="date"># May 2024, <span class="time">02:05 PM</span></span>');
  expect(first('date', html).iso).toBe('2024-05-01T14:05');
});
