import { each, first, five, list, named, region } from './rows.ts';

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
  ['2 years 1 month ago', '2024-02'],
  ['1 week, 2 days ago', '2026-02-20'],
  ['1 month 2 weeks ago', '2026-02'],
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

  test('or by the order of its dates', () => {
    expect(isos(column('03/04/2024', '09/04/2024', '02/05/2024', '08/05/2024'))[0]).toBe('2024-04-03');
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

const shown = (text, lang = '') => first('date', `<html lang="${lang}">${named(`<p>${text}</p>`)}`, { now: NOW });

test.each([
  ['th', '6 มิถุนายน 2568'],
  ['th', '๖ มิ.ย. ๒๕๖๘'],
  ['th', '6 มิ.ย. 68'],
  ['lv', '2025. gada 6. jūnijs'],
  ['ar', '06\u200f/06\u200f/2025'],
  ['vi', '6 tháng 6, 2025'],
  ['vi', 'ngày 6 tháng 6 năm 2025'],
  ['hu', '2025. június 6.'],
  ['el', '6 Ιουνίου 2025'],
  ['he', '6 ביוני 2025'],
  ['hi', '6 जून 2025'],
  ['sw', '6 Juni 2025'],
  ['ar', '٦ يونيو ٢٠٢٥'],
  ['ar', '10 ذو الحجة 1446'],
  ['fa', '۱۶ خرداد ۱۴۰۴'],
  ['ja', '令和7年6月6日'],
  ['zh-TW', '民國114年6月6日'],
  ['en', '6. kesäkuuta 2025'],
])('in %s, %s', (lang, text) => {
  expect(shown(text, lang)?.iso).toBe('2025-06-06');
});

test.each(['Fr. 07.08.2026', 'Fr 07.08.', 'Fr. 07.08. 20:00'])('%s is a Friday, and no sum in francs', (text) => {
  const [{ date, price }] = region(`<html lang="de">${named(`<p>${text}</p>`)}`, { now: NOW }).records;
  expect([date.iso.slice(0, 10), price]).toEqual(['2026-08-07', null]);
});

describe('a date without a year', () => {
  test.each([
    ['zh', '2月20日 18:10', '2026-02-20T18:10'],
    ['en', 'Dec 21', '2025-12-21'],
    ['nl', 'za 14 mrt 19.00 uur', '2026-03-14T19:00'],
    ['de', 'Sa 15.08.', '2026-08-15'],
    ['en', 'Sat, Mar 14, 7:00 PM', '2026-03-14T19:00'],
    ['en', 'Fri, Mar 14', '2025-03-14'],
    ['fr', 'samedi 14 novembre', '2026-11-14'],
  ])('is the nearest that fits: %s %s', (lang, text, iso) => {
    expect(shown(text, lang)?.iso).toBe(iso);
  });

  test('has passed, where the record has a writer', () => {
    const written = five('<a href="/s#">Story #</a> <a class="author" href="/u/#">Ann #</a> <span>Apr 2#</span>');
    expect(isos(written, { now: NOW })[0]).toBe('2025-04-21');
  });

  test('keeps a long programme in order', () => {
    const html = column('June 20', 'August 20', 'October 20', 'December 20', 'January 20');
    expect(isos(html, { now: NOW }).slice(2)).toEqual(['2026-10-20', '2026-12-20', '2027-01-20']);
  });

  test('is unknown without now', () => {
    expect(first('date', column('Dec 21', 'Dec 22'))).toEqual({ iso: null, text: 'Dec 21' });
  });
});

test.each([
  ['February – June 2026', '2026-02', '2026-06'],
  ['Feb 1 – Jun 7, 2026', '2026-02-01', '2026-06-07'],
  ['Nov 9 – Jan 8, 2026', '2025-11-09', '2026-01-08'],
  ['Feb 1–7, 2026', '2026-02-01', '2026-02-07'],
  ['1–7 June 2026', '2026-06-01', '2026-06-07'],
  ['01.02.–07.06.2026', '2026-02-01', '2026-06-07'],
  ['du 1er au 7 juin 2026', '2026-06-01', '2026-06-07'],
  ['2026年2月1日～6月7日', '2026-02-01', '2026-06-07'],
  ['3 May 2026, 7:00 – 9:00 PM', '2026-05-03T19:00', '2026-05-03T21:00'],
  ['3 May 2026, 22:00–04:00', '2026-05-03T22:00', '2026-05-04T04:00'],
  ['<time>Feb 1</time> – <time>Jun 7, 2026</time>', '2026-02-01', '2026-06-07'],
  ['<time datetime="2026-02-01">Feb 1</time> to <time datetime="2026-06-07">Jun 7</time>', '2026-02-01', '2026-06-07'],
])('the range %s', (text, iso, end) => {
  expect(shown(text)).toMatchObject({ iso, end });
});

describe('a day above its events', () => {
  const event = (n) => `<span class="time">1${n}:30</span> <a href="/e${n}">Concert no. ${n}</a>`;
  const expected = ['2026-03-07T11:30', '2026-03-07T12:30', '2026-03-08T13:30', '2026-03-08T14:30'];

  test('in a heading', () => {
    const day = (heading, ...events) => `<h2>${heading}</h2>${events.map((n) => `<p>${event(n)}</p>`).join('')}`;
    const html = `<div>${day('Saturday 7 March 2026', 1, 2)}${day('Sunday 8 March 2026', 3, 4)}</div>`;
    const { records, sources } = region(html, { records: 'p', notes: 'h2' });
    expect(records.map(({ date }) => date.iso)).toEqual(expected);
    expect([sources.date.column, records[2].fields.group]).toEqual(['group', 'Sunday 8 March 2026']);
  });

  test('in a cell that spans their rows', () => {
    const day = (heading, a, b) => `<tr><th rowspan="2">${heading}<td>${event(a)}<tr><td>${event(b)}`;
    const html = `<table>${day('7 March 2026', 1, 2)}${day('8 March 2026', 3, 4)}</table>`;
    expect(isos(html, { records: 'tr' })).toEqual(expected);
  });
});

test('a time in an element of its own joins its date', () => {
  const html = five('<a href="/p#">Tea #</a> <span class="date"># May 2024, <span class="time">02:05 PM</span></span>');
  expect(first('date', html).iso).toBe('2024-05-01T14:05');
});

describe('a date in parts', () => {
  test.each([
    ['November 2026', '<p>Tuesday 17</p>', '2026-11-17', 'en'],
    ['November 2026', '<p>17th</p>', '2026-11-17', 'en'],
    ['November 2026', '<p>Tue 17</p><p>19:30</p>', '2026-11-17T19:30', 'en'],
    ['November 2026', '<p>Di, 17.</p>', '2026-11-17', 'de'],
    ['2026年11月', '<p>17日(火)</p>', '2026-11-17', 'ja'],
  ])('%s above %s', (heading, day, iso, locale) => {
    expect(first('date', `<h2>${heading}</h2>${named(day)}`, { now: NOW, locale }).iso).toBe(iso);
  });

  test.each([
    '<p>Beginn: 20:00</p><p>Einlass: 19:00</p>',
    '<p>Einlass: 19:00</p><p>Beginn: 20:00</p>',
    '<p>Einlass 19 Uhr | Beginn 20 Uhr</p>',
    '<p><span>Doors</span> <b>7pm</b> <span>Starts</span> <b>8pm</b></p>',
  ])('takes the start from %s', (times) => {
    expect(first('date', named(`<p>10.10.2026</p>${times}`)).iso).toBe('2026-10-10T20:00');
  });

  test('a year alone is a date where it is called one', () => {
    expect(first('date', named('<p>Published 199#</p>')).iso).toBe('1991');
    expect(first('date', named('<p>Model 199#</p>'))).toBe(null);
  });
});

test('a button that says "Edit" takes no date away, and the date of an edit is not that of the post', () => {
  const posts = (line) =>
    list(
      ...['Ann Lee', 'Bob Ray', 'Cy Diaz'].map(
        (name, i) =>
          `<a class="author" href="/u/${i}">${name}</a> <span>${line} March 1${i}, 2024</span><p>I baked it ${i + 2} times, and the loaf came out well.</p>`,
      ),
    );
  expect(isos(posts('Edit |'))).toEqual(['2024-03-10', '2024-03-11', '2024-03-12']);
  expect(isos(posts('Last edit:'))).toEqual([null, null, null]);
});
