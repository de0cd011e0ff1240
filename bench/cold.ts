// npm run bench -- cold [FOLDER] [--quick]
// What a process that has just started costs, against one that runs `cheerio.load`: on its first 400 pages, through
// HTTP, and as a command for one page. The last two are times on the clock, so they need a quiet machine.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { asHtml, readPages, sendInTurn, startService } from './load/service.ts';
import { clockTimeOf, cpuTime, median, reportRatio } from './measuring.ts';

const FIRST_PAGES = 400;
const COMMAND_RUNS = 9;
const LOAD_ONE_PAGE = `import { load } from 'cheerio'; import { readFileSync } from 'node:fs'; load(readFileSync(process.argv[1], 'utf8'))`;

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, side: { type: 'string' } },
  allowPositionals: true,
});
const pages = readPages(positionals[0] ?? '../shared/corpus/dev').slice(0, FIRST_PAGES);

interface Cost {
  readonly cpu: number;
  readonly clock: number;
}

/** In this process. Imports do not count, and reading the model does. */
async function firstPages(side: string): Promise<Cost> {
  const texts = pages.map(String);
  const read: (html: string) => unknown =
    side === 'cheerio' ? (await import('cheerio')).load : (await import('../dist/index.js')).extract;
  const [cpu, clock] = [cpuTime(), performance.now()];
  for (const html of texts) read(html);
  return { cpu: cpuTime() - cpu, clock: performance.now() - clock };
}

const node = (...args: string[]): string => execFileSync(process.execPath, args, { encoding: 'utf8' });
const inNewProcess = (side: string): Cost => JSON.parse(node(...process.argv.slice(1), '--side', side));

async function throughHttp(): Promise<number> {
  const posts = pages.map(asHtml);
  const service = await startService({});
  const ms = await sendInTurn(service, posts);
  await service.stop();
  return ms;
}

/** On the page of median size. */
async function commandRatio(): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'skoga-bench-'));
  const file = join(folder, 'page.html');
  writeFileSync(file, pages.toSorted((a, b) => a.length - b.length)[pages.length >> 1]);
  const ratios: number[] = [];
  for (let run = 0; run < COMMAND_RUNS; run++) {
    const ours = await clockTimeOf(() => node('dist/cli/main.js', 'extract', '--quiet', file));
    ratios.push(ours / (await clockTimeOf(() => node('--input-type=module', '--eval', LOAD_ONE_PAGE, file))));
  }
  rmSync(folder, { recursive: true });
  return median(ratios);
}

if (values.side) console.log(JSON.stringify(await firstPages(values.side)));
else {
  const rounds: { cpu: number; http: number }[] = [];
  for (let round = 0; round < (values.quick ? 1 : 3); round++) {
    const baseline = inNewProcess('cheerio');
    rounds.push({ cpu: inNewProcess('skoga').cpu / baseline.cpu, http: (await throughHttp()) / baseline.clock });
  }
  console.log(`${pages.length} pages, the median of ${rounds.length} rounds, against cheerio`);
  reportRatio('The first pages of a process, CPU time', median(rounds.map(({ cpu }) => cpu)), 0.6);
  reportRatio('The first pages of a service, one at a time, by the clock', median(rounds.map(({ http }) => http)), 1);
  reportRatio('The command on one page, by the clock', await commandRatio(), 1.3);
}
