import { readFileSync } from 'node:fs';
import { listPage } from '../support/app.ts';
import { testFolder } from './running.ts';

const { run, listen } = testFolder();

test('the help lists the commands, and each has its own', async () => {
  const { status, stdout } = await run(['--help']);
  expect([status, stdout.match(/^ {2}[a-z]+/gm).map((name) => name.trim())]).toEqual([
    0,
    expect.arrayContaining(['extract', 'serve', 'worker', 'train']),
  ]);
  expect((await run(['help', 'serve'])).stdout).toContain('--port <number>');
});

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect(await run(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  [['extrat'], 2, 'Did you mean extract?'],
  [['serve', '--port', 'http'], 2, 'It must be a whole number from 0 to 65535.'],
  [['worker'], 1, 'skoga: The queue needs SKOGA_REDIS_URL'],
])('%j says what is wrong', async (args, status, message) => {
  expect(await run(args)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test('serve answers pages, its flags outrank the environment, and SIGTERM ends it', async () => {
  const server = await listen('serve', { env: { PORT: 'not used' } });
  const response = await fetch(`${server.origin}/extract`, {
    method: 'POST',
    headers: { 'content-type': 'text/html' },
    body: listPage(),
  });
  expect((await response.json()).regions[0].records).toHaveLength(5);
  server.kill('SIGTERM');
  expect(await server.exited).toBe(0);
});
