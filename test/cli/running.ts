// The built command as a process, and the files that it reads.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { fileOf, formatModel } from '../../src/core/models/model-file.ts';
import { Svm } from '../../src/core/segment/skoga/svm.ts';
import { defaultModel } from '../../src/engine/models.ts';
import { SHORT_LIVED } from '../support/programs.ts';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Deadlines that a crowded machine still meets, and none of the settings of whoever runs the tests. */
const ENVIRONMENT = {
  PATH: process.env.PATH,
  SKOGA_WORKERS: '1',
  SKOGA_EXTRACT_TIMEOUT_MS: '100000',
  SKOGA_FETCH_TIMEOUT_MS: '100000',
  SKOGA_REQUEST_TIMEOUT_MS: '100000',
};

/** A folder for the enclosing block, and the command run in it. What still runs after the block is killed. */
export function testFolder() {
  const path = mkdtempSync(join(tmpdir(), 'skoga-'));
  const children = [];
  afterAll(() => {
    for (const child of children) child.kill('SIGKILL');
    rmSync(path, { recursive: true });
  });

  /** `shell` is run first, for its limits and redirections. `flags` are Node's. */
  function start(args, { env = {}, main = MAIN, shell = '', flags = SHORT_LIVED } = {}) {
    const [program, ...rest] = [...(shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh'] : []), process.execPath];
    const child = spawn(program, [...rest, ...flags, main, ...args], { cwd: path, env: { ...ENVIRONMENT, ...env } });
    child.stdin.on('error', () => {});
    children.push(child);
    return Object.assign(child, { exited: once(child, 'exit').then(([status]) => status) });
  }

  return {
    path,
    start,
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(path, name)), { recursive: true });
        writeFileSync(join(path, name), content);
      }
    },
    async run(args, { input = '', ...options } = {}) {
      const child = start(args, options);
      child.stdin.end(input);
      const [status, stdout, stderr] = await Promise.all([child.exited, text(child.stdout), text(child.stderr)]);
      // A crowded machine adds lines of progress.
      return { status, stdout, stderr: stderr.replace(/^(?:\[[#-]+\] .*|[\d,]+ pages?, .* a second)\n/gm, '') };
    },
    /** Starts `serve` or `worker` on a free port. `log` grows as it runs. */
    async listen(command, options) {
      const child = start([command, '--port', '0'], options);
      const log = [];
      const origin = await new Promise((resolve, reject) => {
        createInterface(child.stdout).on('line', (line) => {
          log.push(line);
          const [, address] = /listening at (http:[^"]+)/.exec(line) ?? [];
          if (address) resolve(address);
        });
        text(child.stderr).then((said) => reject(new Error(`It ended without listening. ${said}`)));
      });
      return Object.assign(child, { origin, log });
    },
  };
}

export const parseLines = (lines) => lines.split('\n').flatMap((line) => (line === '' ? [] : JSON.parse(line)));

/** The file of a model that answers otherwise than the shipped one. */
export function contraryModel() {
  const { records } = defaultModel();
  const svm = new Svm(
    records.svm.space,
    records.svm.weights.map((weight) => -weight),
  );
  const model = fileOf({ records: { ...records, svm } });
  return { revision: model.revision, file: formatModel(model) };
}
