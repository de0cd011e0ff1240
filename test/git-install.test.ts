// `npm install` from a git URL, with real npm and the project's own scripts. The package around them is a small one,
// whose dependencies are tarballs, since a test reaches no registry.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { testFolder } from './cli/running.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const { path, write } = testFolder();
const env = { PATH: process.env.PATH, HOME: path, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
const exec = (folder, program, ...args) =>
  execFileSync(program, args, { cwd: join(path, folder), env, encoding: 'utf8', stdio: 'pipe' });
const url = `git+${pathToFileURL(join(path, 'repository'))}`;

beforeAll(() => {
  const { name, version, type, bin, files, scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const tarball = (dependency) => ({ [dependency]: `file:${join(path, `${dependency}-1.0.0.tgz`)}` });
  const manifest = { name, version, type, bin, files, scripts };
  write({
    'tea/package.json': '{ "name": "tea", "version": "1.0.0" }',
    'tea/index.js': "module.exports = 'Sencha';",
    'typescript/package.json': '{ "name": "typescript", "version": "1.0.0" }',
    'typescript/bin/tsc': "require('fs').cpSync('src/cli/main.ts', 'dist/cli/main.js');",
    'esbuild/package.json': '{ "name": "esbuild", "version": "1.0.0" }',
    'esbuild/index.js': 'exports.buildSync = () => {};',
    'repository/package.json': JSON.stringify({
      ...manifest,
      dependencies: tarball('tea'),
      devDependencies: { ...tarball('typescript'), ...tarball('esbuild') },
    }),
    'repository/tsconfig.json': '{}',
    'repository/src/cli/main.ts': "#!/usr/bin/env node\nimport tea from 'tea';\nconsole.log(tea);",
    'user/package.json': '{}',
  });
  cpSync(join(ROOT, 'scripts'), join(path, 'repository/scripts'), { recursive: true });
  exec('.', 'npm', 'pack', './tea', './typescript', './esbuild');
  exec('repository', 'npm', 'install', '--package-lock-only', '--ignore-scripts');
  // npm writes a tarball's path relative to the project, and its clone lies elsewhere.
  const lock = readFileSync(join(path, 'repository/package-lock.json'), 'utf8');
  write({ 'repository/package-lock.json': lock.replaceAll('file:..', `file:${path}`) });
  exec('repository', 'git', 'init');
  exec('repository', 'git', 'add', '.');
  exec('repository', 'git', '-c', 'user.name=test', '-c', 'user.email=test@shop.test', 'commit', '-m', 'Add all');
});

test('with -g it gives the command, with its dependencies and without the compiler', () => {
  exec('.', 'npm', 'install', '-g', '--prefix', join(path, 'global'), url);
  expect(exec('.', join(path, 'global/bin/skoga'))).toBe('Sencha\n');
  expect(readdirSync(join(path, 'global/lib/node_modules/skoga/node_modules'))).not.toContain('typescript');
});

test('without, it gives the same to a project', () => {
  exec('user', 'npm', 'install', url);
  expect(exec('user', join(path, 'user/node_modules/.bin/skoga'))).toBe('Sencha\n');
});
