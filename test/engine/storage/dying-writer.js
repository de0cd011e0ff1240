// node dying-writer.js FOLDER STEP add FILE | remove | stall FILE
// Changes the model "shop", and kills itself with SIGKILL just before its STEPth change to the disk.
// With `stall` it adds the file too, but says "stalled" at that step, and goes on when its input ends.
import { readFileSync, writeSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { FolderBackend } from '../../../dist/engine/storage/folder/backend.js';
import { ModelStore } from '../../../dist/engine/storage/model-store.js';

const [folder, fatalStep, action, path] = process.argv.slice(2);
const file = path && (await fs.readFile(path));

let steps = 0;
function step() {
  if (++steps !== Number(fatalStep)) return;
  if (action !== 'stall') process.kill(process.pid, 'SIGKILL');
  writeSync(1, 'stalled');
  readFileSync(0);
}

for (const name of ['rename', 'rm']) {
  const real = fs[name];
  fs[name] = (...values) => {
    step();
    return real(...values);
  };
}
const { open } = fs;
fs.open = async (...values) => {
  const handle = await open(...values);
  handle.writeFile = async (content) => {
    const bytes = Buffer.from(content);
    for (const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]) {
      step();
      await handle.write(half);
    }
  };
  return handle;
};
syncBuiltinESMExports();

const models = new ModelStore(new FolderBackend(folder), undefined, 1);
if (action === 'remove') await models.remove('shop');
else await models.add('shop', { revision: JSON.parse(file).revision, file }, { source: 'imported', base: null }, true);
