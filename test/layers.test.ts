// The import rules, checked on the source. Biome refuses cycles.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Each imports only those before it, types included. `core/` stands for the core's other files. */
const CORE = `/ /classifier /text /dom /lexicon /analysis /segment /table /alignment /selector /sources /markdown /fields
  /templates /pagination /models /answer.ts /extract.ts /teaching /training`;
const LAYERS = [...CORE.split(/\s+/).map((name) => `core${name}`), 'engine'];
/** Front ends lie above all layers, and import no other front end but these. */
const STARTS = { cli: ['server', 'queue', 'mcp'], 'index.ts': ['library'] };
/** The core does no I/O. `node:module` only defers an import, which `import()` cannot do in a synchronous call. */
const IO = /^(?:node:(?!crypto$|module$)|undici|ioredis|bullmq|fastify|playwright)/;

const layerOf = (path) => LAYERS.findLast((layer) => path.startsWith(layer)) ?? path.split('/')[0];

function isAllowed(from, specifier) {
  if (!specifier.startsWith('.')) return !(from.startsWith('core/') && IO.test(specifier));
  const [own, other] = [from, posix.join(posix.dirname(from), specifier)].map(layerOf);
  if (other === 'core/training' && own !== other) return own === 'cli';
  if (!LAYERS.includes(other)) return own === other || (STARTS[own]?.includes(other) ?? false);
  return !LAYERS.includes(own) || LAYERS.indexOf(other) <= LAYERS.indexOf(own);
}

test('each file imports only what lies below it, and only the command loads the offline trainer', () => {
  const source = new URL('../src/', import.meta.url);
  const imports = readdirSync(source, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) =>
      [...readFileSync(new URL(path, source), 'utf8').matchAll(/(?:\bfrom |^import |\bimport\()'([^' ]+)'[;)]/gm)].map(
        ([, specifier]) => [path.replaceAll('\\', '/'), specifier],
      ),
    );
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(([from, specifier]) => !isAllowed(from, specifier))).toEqual([]);
});

test.each([
  ['core/dom/a.ts', '../fields/a.ts'],
  ['core/dom/a.ts', 'node:fs'],
  ['core/extract.ts', '../engine/a.ts'],
  ['engine/a.ts', '../server/a.ts'],
  ['engine/a.ts', '../core/training/a.ts'],
  ['server/a.ts', '../queue/a.ts'],
])('%s may not import %s', (from, specifier) => {
  expect(isAllowed(from, specifier)).toBe(false);
});

test('no two types share a name', () => {
  const source = new URL('../src/', import.meta.url);
  const names = readdirSync(source, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap(
      (path) =>
        readFileSync(new URL(path, source), 'utf8').match(/(?<=^(?:export )?(?:interface|type|class) )[A-Z]\w+/gm) ??
        [],
    );
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});
