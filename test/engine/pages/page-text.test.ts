import { savedAddressIn } from '../../../src/core/text/addresses.ts';
import { checkedText, pageText } from '../../../src/engine/pages/page-text.ts';

const read = (latin1: string, declared?: string, asked?: string) =>
  pageText(Buffer.from(latin1, 'latin1'), declared, 'client', asked);

const STYLE = `<style>${'p { color: red }\n'.repeat(5000)}</style>`;

test.each([
  ['late in the head', `<head>${STYLE}<meta charset="windows-1251"></head><body>\xd7\xe0\xe9`],
  [
    'late, in capitals',
    `<HEAD>${STYLE}<META HTTP-EQUIV=Content-Type CONTENT="text/html; CHARSET=KOI8-R"><BODY>\xfe\xc1\xca`,
  ],
  ['late, with no body tag', `${STYLE}<meta charset=windows-1251><p>\xd7\xe0\xe9`],
  ['across the end of the first kilobyte', `${' '.repeat(1010)}<meta charset=windows-1251><body>\xd7\xe0\xe9`],
  ['after a server error in brackets', '[an error occurred]<meta charset=windows-1251>\xd7\xe0\xe9'],
])('a meta charset counts %s', (_case, page) => {
  expect(read(page)).toMatch(/Чай$/);
});

test.each([
  ['far into the body', `<head>${STYLE}</head><body><meta charset=windows-1251>Th\xc3\xa9`],
  ['in a JSON document', `[{"html": "<meta charset='windows-1251'>", "name": "Th\xc3\xa9"}]`],
])('a meta charset does not count %s', (_case, page) => {
  expect(read(page)).toContain('Thé');
});

test("the request's charset outranks Content-Type's, which outranks the page's", () => {
  const page = '<meta charset=utf-8>\xe9';
  expect([read(page, 'windows-1252'), read(page, 'windows-1252', 'windows-1251')].map((text) => text.at(-1))).toEqual([
    'é',
    'й',
  ]);
});

describe('MHTML', () => {
  const ADDRESS = 'https://tea.example/shop/?page=2';
  const part = (headers: string[], body: string) => `--cut\r\n${headers.join('\r\n')}\r\n\r\n${body}\r\n`;
  const page = (encoding: string, body: string, type = 'text/html') =>
    part([`Content-Type: ${type}`, `Content-Transfer-Encoding: ${encoding}`, `Content-Location: ${ADDRESS}`], body);
  const archive = (parts: string, parameters = '') =>
    `From: <Saved>\r\nSubject: Tea\r\n shop\r\nContent-Type: multipart/related;\r\n\tboundary="cut"${parameters}\r\n\r\n${parts}--cut--\r\n`;
  const QUOTED = page('quoted-printable', '<p class=3D"a">Th=C3=\r\n=A9</p>');
  const PICTURE = part(['Content-Type: image/gif', 'Content-Transfer-Encoding: binary'], 'GIF89a\0\0\0\0\0\0\0\0');
  const FRAME = part(['Content-Type: text/html', 'Content-ID: <frame>'], '<p>Advert</p>');
  const HTML = '<p class="a">Thé</p>';

  test.each([
    ['in quoted-printable', archive(QUOTED)],
    ['in base64', archive(page('BASE64', Buffer.from(HTML).toString('base64').replace(/.{8}/g, '$&\r\n')))],
    ['in binary, as Chrome on Android saves it', archive(page('binary', '<p class="a">Th\xc3\xa9</p>') + PICTURE)],
    [
      "in the part's charset",
      archive(page('quoted-printable', '<p class=3D"a">Th=E9</p>', 'text/html;\r\n charset="iso-8859-1"')),
    ],
    ['between a picture and a frame', archive(PICTURE + QUOTED + FRAME)],
    ['that `start` names', archive(FRAME + QUOTED.replace('Content-T', 'Content-ID: <top>\r\n$&'), '; start="<top>"')],
    ['with line feeds alone', archive(QUOTED).replaceAll('\r', '')],
    ['with returns alone', archive(QUOTED).replaceAll('\n', '')],
    ['in UTF-16, as PowerShell redirects it', Buffer.from(`\ufeff${archive(QUOTED)}`, 'utf16le').toString('latin1')],
    ['after a byte order mark and a blank line', `\xef\xbb\xbf\r\n${archive(QUOTED)}`],
    ['with headers in lower case', archive(QUOTED).replace(/^Content-[\w-]+/gm, (name) => name.toLowerCase())],
    ['with a folded address', archive(QUOTED.replace('/shop', '\r\n\t/shop'))],
    ['that is cut short after the page', archive(QUOTED + PICTURE).slice(0, -20)],
  ])('gives the page and its address: %s', (_case, saved) => {
    const text = read(saved);
    expect([savedAddressIn(text), text.replace(/^<!--.*?-->/, '').trim()]).toEqual([ADDRESS, HTML]);
  });

  test("as text, it still has the page's own charset", () => {
    const saved = archive(page('quoted-printable', '<meta charset=3Dwindows-1252>Th=E9'));
    expect(checkedText(saved, 'client')).toContain('Thé');
    expect(checkedText(archive(page('8bit', '<meta charset=windows-1252>Thé')), 'client')).toContain('Thé');
  });

  test("the request's charset reaches into it", () => {
    const saved = archive(page('quoted-printable', '<meta charset=3Dwindows-1252>Th=C3=A9'));
    expect(read(saved, undefined, 'utf-8')).toContain('Thé');
  });

  test('its address cannot add markup, and one that is not on the web is no base', () => {
    const located = (address) => read(archive(QUOTED.replace(ADDRESS, address)));
    expect(savedAddressIn(located('https://tea.example/--><b>'))).toBe('https://tea.example/--%3E%3Cb%3E');
    expect(located('file:///C:/tea.html').trim()).toBe(HTML);
  });

  test.each([
    [archive(QUOTED).slice(0, -20), 'is cut short in the middle of its page'],
    [archive(PICTURE), 'holds no HTML'],
    [archive(QUOTED).replace('boundary', 'border'), 'names no boundary'],
  ])('a damaged one is refused, with the cause (%#)', (saved, cause) => {
    expect(() => read(saved)).toThrow(
      expect.objectContaining({ code: 'not-html', message: expect.stringContaining(cause) }),
    );
  });
});
