// Reads the own pages of a list's records in flat memory.
// npm run bench -- details [item pages]
import { readLongList } from './shop.ts';

const RECORDS_A_PAGE = 50;

await readLongList(
  { pages: Math.ceil(Number(process.argv[2] ?? 5000) / RECORDS_A_PAGE), recordsAPage: RECORDS_A_PAGE },
  true,
);
