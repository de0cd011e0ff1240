import { ProgressBar } from '../../src/cli/progress.ts';

function watched(stream = {}, options = {}) {
  const seen = { now: 0, written: [] };
  const write = (text) => seen.written.push(text);
  return { seen, bar: new ProgressBar({ stream: { write, ...stream }, clock: () => seen.now, ...options }) };
}

test('on a terminal the bar appears after half a second, and gives way to a message', () => {
  const { seen, bar } = watched({ isTTY: true, columns: 80 });
  bar.update('1 page', 0.01);
  seen.now = 3000;
  bar.update('25 pages', 0.25);
  bar.update('26 pages', 0.26);
  bar.log('a\x1b[2J.html failed');
  bar.clear();
  expect(seen.written).toEqual([
    '\r\x1b[K[######------------------]  25% 25 pages, 9 s left',
    '\r\x1b[K',
    'a\\u001b[2J.html failed\n',
  ]);
});

test('it never wraps', () => {
  const { seen, bar } = watched({ isTTY: true, columns: 10 });
  seen.now = 1000;
  bar.update('12,000 pages so far');
  expect(seen.written).toEqual(['\r\x1b[K12,000 p…']);
});

test('off a terminal it is a plain line every five seconds', () => {
  const { seen, bar } = watched();
  for (seen.now = 0; seen.now <= 12_000; seen.now += 1000) bar.update('fitting', seen.now / 1_000_000);
  bar.clear();
  expect(seen.written).toEqual([
    '[------------------------]   0% fitting, 17 min left\n',
    '[------------------------]   1% fitting, 17 min left\n',
  ]);
});

test('a quiet one writes messages alone', () => {
  const { seen, bar } = watched({ isTTY: true }, { quiet: true });
  seen.now = 60_000;
  bar.update('fitting', 0.5);
  bar.log('failed');
  expect(seen.written).toEqual(['failed\n']);
});
