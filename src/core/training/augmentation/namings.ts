// Augmentations that change only class names and ids.
import { type Augmentation, between, named, pick, wholeRecords } from './augmentation.ts';
import { descendants } from './draft.ts';

/** Every other record has a class of its own, for its background. */
export const striped: Augmentation = (draft, random) => {
  const records = wholeRecords(draft, 4);
  const stripes = [
    named(pick(['shaded', 'dark', 'rowb', 'grey'], random)),
    random() < 0.5 ? named('plain') : undefined,
  ];
  const first = between(0, 1, random);
  records?.forEach((record, i) => {
    record.attributes = stripes[(first + i) % 2] ?? record.attributes;
  });
  return records !== undefined;
};

/** Names that say nothing, as build tools make them, or no names at all. */
export const unnamed: Augmentation = (draft, random) => {
  const scrambled = random() < 0.6;
  const scramble = (value: string): string =>
    value.replace(/[a-z]/gi, (letter) => 'qzxjkvwfgbypmhdlcrsntuoiae'[(letter.charCodeAt(0) - 1) % 32]);
  for (const node of descendants(draft.root)) {
    node.attributes = node.attributes.flatMap(({ name, value }) => {
      if (name !== 'class' && name !== 'id') return { name, value };
      return scrambled ? { name, value: scramble(value) } : [];
    });
  }
  return true;
};
