import { parsePage } from '../../src/core/dom/parse.ts';
import { allowedOrigins, baseOf } from '../../src/playground/view/remote.ts';

function allowed(service: string, html: string, url?: string) {
  const tree = parsePage(html);
  return allowedOrigins(tree, baseOf(tree, url), new URL(service));
}

const pictures = (...addresses: string[]) => addresses.map((address) => `<img src="${address}">`).join('');

test('a page may load from its own origin, and from those that its styles and pictures name', () => {
  const html = `<link rel="Stylesheet" href="//css.test/a"><img src="data:," data-src="https://lazy.test/a">
    <p style="background: url('https://inline.test/a')"><a href="https://link.test/"><img src="javascript:a">`;
  expect(allowed('http://localhost:3000', html, 'https://shop.test/tea')).toEqual([
    'https://shop.test',
    'https://css.test',
    'https://lazy.test',
    'https://inline.test',
  ]);
});

test('no name of the service is allowed', () => {
  const onItsPort = pictures('/a', 'http://127.1:3000/', 'http://alias.test:3000/', 'http://[::1]:3000/');
  expect(allowed('http://localhost:3000', onItsPort)).toEqual([]);
  expect(allowed('http://localhost:3000', onItsPort, 'http://localhost:3000/docs')).toEqual([]);
  const onWebPorts = pictures('http://api.test/', 'https://API.test./', 'http://localhost:3000/', 'https://cdn.test/');
  expect(allowed('https://api.test', onWebPorts)).toEqual(['https://cdn.test']);
});
