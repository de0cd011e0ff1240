import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expectProblem, listeningApp, listPage, metric, postJson, testSite, until } from '../support/app.ts';

const head = (length, type = 'text/html') =>
  `POST /extract HTTP/1.1\r\nhost: skoga.test\r\ncontent-type: ${type}\r\ncontent-length: ${length}\r\n\r\n`;

/** A client that sends this much and then waits. */
function client(app, sent) {
  const socket = connect(app.server.address().port, '127.0.0.1');
  socket.write(sent);
  return socket;
}

const reaches = (app, series, value) => until(async () => (await metric(app, series)) === value);

describe('bounds', () => {
  const app = listeningApp({
    SKOGA_MAX_REQUESTS: '2',
    SKOGA_MAX_BUFFERED_BYTES: '10000',
    SKOGA_FETCH_ALLOW: '127.0.0.1',
  });
  const site = testSite();
  afterEach(async () => {
    await reaches(app, 'skoga_open_requests', 0);
    expect(await metric(app, 'skoga_buffered_bytes')).toBe(0);
  });

  test('a request past the count gets a 503, until a client hangs up', async () => {
    const clients = [client(app, head(100)), client(app, head(100))];
    await reaches(app, 'skoga_open_requests', 2);
    const refused = await postJson(app, { html: listPage() });
    expectProblem(refused, 503, 'overloaded', '2 requests');
    expect(refused.headers['retry-after']).toBe('1');
    clients[0].destroy();
    await reaches(app, 'skoga_requests_total{route="/extract",status="499"}', 1);
    expect((await postJson(app, { html: listPage() })).statusCode).toBe(200);
    clients[1].destroy();
  });

  test('bytes are reserved before a body is read, and a fetched page needs them too', async () => {
    const first = client(app, head(9000));
    await reaches(app, 'skoga_buffered_bytes', 9000);
    const second = client(app, head(2000));
    expect(String(await once(second, 'data'))).toMatch(/^HTTP\/1.1 503 /);
    await reaches(app, 'skoga_open_requests', 1);
    const url = site.serve((response) => response.end('a'.repeat(2000)));
    expectProblem(await postJson(app, { url }), 503, 'overloaded', 'memory');
    first.destroy();
    second.destroy();
  });

  test('a page larger than all the reserve is served when it comes alone', async () => {
    expect((await postJson(app, { html: listPage().padEnd(20_000) })).statusCode).toBe(200);
  });

  test('hanging up ends the fetches of a connection, pipelined ones too', async () => {
    const upstreams = [];
    const json = JSON.stringify({ url: site.serve((response) => upstreams.push(once(response, 'close'))) });
    const socket = client(app, (head(json.length, 'application/json') + json).repeat(2));
    await until(() => upstreams.length === 2);
    socket.destroy();
    await Promise.all(upstreams);
    await reaches(app, 'skoga_open_fetches', 0);
  });
});

describe('over a real connection', () => {
  const app = listeningApp({ SKOGA_MAX_PAGE_BYTES: '200000' });
  const post = (body) =>
    fetch(`${app.listeningOrigin}/extract`, {
      method: 'POST',
      headers: { 'content-type': 'text/html' },
      body,
      duplex: 'half',
    });
  const chunked = (page) => new Blob([page]).stream();

  test('a body of unknown length is read whole', async () => {
    const response = await post(chunked(listPage().padStart(200_000)));
    expect((await response.json()).regions[0].records).toHaveLength(5);
  });

  test.each([
    ['declared', String],
    ['unknown', chunked],
  ])('a body of %s length that is too large gets its error', async (_case, form) => {
    expect(await (await post(form('a'.repeat(5_000_000)))).json()).toMatchObject({ status: 413, code: 'too-large' });
  });

  test('what is not HTTP gets a problem too', async () => {
    expect(await text(client(app, 'hello\r\n\r\n'))).toMatch(/^HTTP\/1.1 400 .*"code":"invalid-request"/s);
  });
});

describe('slow clients', () => {
  const app = listeningApp({ SKOGA_REQUEST_TIMEOUT_MS: '100' });

  test.each([
    ['headers', 'POST /extract HTTP/1.1\r\n'],
    ['a body', `${head(100)}<ul>`],
  ])('are cut off with a 408 when they stall in %s', async (_case, sent) => {
    expect(await text(client(app, sent))).toMatch(/^HTTP\/1.1 408 .*problem\+json.*"code":"request-timeout"/s);
    await reaches(app, 'skoga_open_requests', 0);
  });
});
