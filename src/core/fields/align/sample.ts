const SAMPLE_SIZE = 16;

/** A few of the items, evenly spread. */
export function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  const sample: Item[] = [];
  for (let i = 0; i < SAMPLE_SIZE; i++) sample.push(items[Math.floor((i * items.length) / SAMPLE_SIZE)]);
  return sample;
}
