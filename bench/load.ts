// npm run bench -- load [FOLDER] [--only overload|hostile] [--rounds 5] [--requests 20000]
// The service under more pages than it can take, and among hostile ones.
import { parseArgs } from 'node:util';
import { mixedLoad } from './load/mixed.ts';
import { overload } from './load/overload.ts';
import { readPages } from './load/service.ts';

const { values, positionals } = parseArgs({
  options: {
    only: { type: 'string' },
    rounds: { type: 'string', default: '5' },
    requests: { type: 'string', default: '20000' },
  },
  allowPositionals: true,
});
const pages = readPages(positionals[0] ?? '../shared/corpus/dev');
if (values.only !== 'hostile') await overload(pages, Number(values.rounds));
if (values.only !== 'overload') await mixedLoad(pages, Number(values.requests));
