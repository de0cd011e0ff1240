// WARC records, written out as crawlers write them.
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const head = (first, fields, eol) =>
  [first, ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`), '', ''].join(eol);

export function record(fields, block, eol = '\r\n') {
  const all = { 'WARC-Date': '2020-03-10T12:00:00Z', ...fields, 'Content-Length': Buffer.byteLength(block) };
  return bytes(head('WARC/1.1', all, eol), block, eol, eol);
}

export function response(url, body, { status = '200 OK', headers = {}, fields = {}, eol = '\r\n' } = {}) {
  return record(
    {
      'WARC-Type': 'response',
      'WARC-Target-URI': url,
      'Content-Type': 'application/http; msgtype=response',
      ...fields,
    },
    bytes(head(`HTTP/1.1 ${status}`, headers, eol), body),
    eol,
  );
}

export function chunked(body) {
  const halves = [Buffer.from(body).subarray(0, 20), Buffer.from(body).subarray(20)];
  return bytes(...halves.flatMap((half) => [`${half.length.toString(16)}\r\n`, half, '\r\n']), '0\r\n\r\n');
}
