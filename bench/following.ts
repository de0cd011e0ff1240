// Follows a long list in flat memory.
// npm run bench -- following [pages]
import { readLongList } from './shop.ts';

await readLongList({ pages: Number(process.argv[2] ?? 1000), recordsAPage: 48 }, false);
