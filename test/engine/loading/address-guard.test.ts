// Classification only: nothing here opens a socket.
import { addressGuard, isPublicAddress } from '../../../src/engine/loading/address-guard.ts';

test.each([
  ['loopback', ['127.0.0.1', '127.255.0.9', '::1', '0:0:0:0:0:0:0:1']],
  ['unspecified', ['0.0.0.0', '0.1.2.3', '::']],
  ['private', ['10.0.0.1', '172.16.0.1', '172.31.255.255', '192.168.1.1', 'fd00::1', 'fec0::1']],
  ['link-local', ['169.254.0.1', 'fe80::1', 'fe80::1%eth0']],
  ['shared and reserved', ['100.64.0.1', '192.0.0.8', '198.18.0.1', '203.0.113.5', '240.0.0.1', '2001:db8::1']],
  ['multicast and broadcast', ['224.0.0.1', '255.255.255.255', 'ff02::1']],
  [
    'IPv4 inside IPv6',
    ['::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::', '2001::a00:1'],
  ],
  ['other spellings', ['2130706433', '0x7f.1', '0177.0.0.1', '127.1']],
  ['no address', ['', 'shop.test']],
])('%s addresses are not public', (_kind, addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

test('the rest are', () => {
  const addresses = ['11.0.0.1', '172.32.0.1', '100.128.0.1', '2a00::1', '::ffff:11.0.0.1', '64:ff9b::b00:1'];
  expect(addresses.filter(isPublicAddress)).toEqual(addresses);
});

test.each([
  ['shop.test', '11.0.0.1', true],
  ['shop.test', '10.1.2.3', true],
  ['shop.test', '::ffff:10.1.2.3', true],
  ['shop.test', '10.2.0.1', false],
  ['shop.test', 'fd00::5', true],
  ['192.168.0.7', '192.168.0.7', true],
  ['192.168.0.8', '192.168.0.8', false],
  ['::1', '::1', true],
  ['wiki.office.test', '172.16.0.1', true],
  ['wiki.office.test.', '172.16.0.1', true],
  ['a.wiki.office.test', '172.16.0.1', false],
])('with a list of allowances, %s at %s: %s', (host, address, permitted) => {
  const permits = addressGuard(['10.1.0.0/16', 'fd00::/8', '192.168.0.7', '[::1]', 'Wiki.Office.test']);
  expect(permits(host, address)).toBe(permitted);
});
