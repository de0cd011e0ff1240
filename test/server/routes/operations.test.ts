import { listPage, metric, postJson, testApp } from '../../support/app.ts';

const app = testApp();

test.each([
  ['/health', 'ok'],
  ['/ready', 'ready'],
])('GET %s says %s', async (path, status) => {
  const response = await app.inject(path);
  expect([response.statusCode, response.json()]).toEqual([200, { status }]);
});

test('GET /metrics counts requests, stages and pages', async () => {
  await postJson(app, { html: listPage() });
  await postJson(app, { html: '<p>Closed today.' });
  await postJson(app, { colour: 'green' });
  await app.inject('/no-such-route');
  const expected = {
    'skoga_requests_total{route="/extract",status="200"}': 2,
    'skoga_requests_total{route="/extract",status="400"}': 1,
    'skoga_requests_total{route="unknown",status="404"}': 1,
    'skoga_problems_total{code="invalid-request"}': 1,
    'skoga_stage_duration_seconds_count{stage="queue"}': 2,
    'skoga_stage_duration_seconds_count{stage="parse"}': 2,
    'skoga_stage_duration_seconds_count{stage="serialise"}': 2,
    skoga_page_bytes_sum: listPage().length + 16,
    skoga_page_records_sum: 5,
    'skoga_page_records_bucket{le="0"}': 1,
    skoga_page_confidence_count: 1,
    skoga_queue_depth: 0,
    skoga_workers: 1,
    skoga_worker_restarts_total: 0,
    skoga_open_requests: 0,
    skoga_buffered_bytes: 0,
  };
  for (const [series, value] of Object.entries(expected)) {
    expect([series, await metric(app, series)]).toEqual([series, value]);
  }
});
