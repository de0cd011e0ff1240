import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { formatModel } from '../core/skoga/model-file.ts';
import { LOSSES, type LossName } from '../core/training/fit.ts';
import { CORPUS_OPTIONS, train } from '../core/training/train.ts';
import { readCorpus } from './corpus.ts';

export const trainCommand = new Command('train')
  .description('train a general model on a folder of labelled pages')
  .argument('<corpus>', 'folder of ID.html.gz and ID.json files')
  .requiredOption('-o, --out <file>', 'where to write the model')
  .addOption(new Option('--loss <name>', 'what training minimises').choices(LOSSES).default('record'))
  .action((corpus: string, { out, loss }: { out: string; loss: LossName }) => {
    const pages = readCorpus(corpus);
    console.error(`${pages.length} labelled pages`);
    const model = train(pages, CORPUS_OPTIONS[loss], (step, done) =>
      console.error(`${Math.round(100 * done)}% ${step}`),
    );
    writeFileSync(out, formatModel(model));
    console.error(`Wrote revision ${model.revision} to ${out}`);
  });
