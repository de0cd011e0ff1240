// Work on many items at once, with the results in the items' order. A slow item or a slow reader holds up the taking
// of items, so memory stays bounded however many there are.

/** How far the work may run ahead of an item that is slow, as a multiple of `width`. */
const LOOK_AHEAD = 16;

interface OrderBounds<Item, Result> {
  /** Items in progress at once. */
  readonly width: number;
  /** No item is taken while those in progress and the results that wait hold this much. */
  readonly maxBytes: number;
  readonly itemBytes: (item: Item) => number;
  readonly resultBytes: (result: Result) => number;
}

/**
 * Rejects when taking an item, `work` or `deliver` does, and then takes no more. An item with several results hands
 * all but its last to `early`.
 */
export async function inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  { width, maxBytes, itemBytes, resultBytes }: OrderBounds<Item, Result>,
  work: (item: Item, early: (result: Result) => Promise<void>) => Promise<Result>,
  deliver: (result: Result) => Promise<void>,
): Promise<void> {
  let [running, undelivered, bytes] = [0, 0, 0];
  let failed = false;
  let wake = (): void => {};
  let delivered: Promise<void> = Promise.resolve();

  async function run(item: Item, before: Promise<void>): Promise<void> {
    let [latest, isFirst] = [before, false];
    before.then(
      () => (isFirst = true),
      () => {},
    );
    const queue = (result: Result): Promise<void> => {
      bytes += resultBytes(result);
      latest = latest.then(async () => {
        await deliver(result);
        bytes -= resultBytes(result);
      });
      // Whoever waits for it hears of a failure.
      latest.catch(() => {});
      return latest;
    };
    const size = itemBytes(item);
    running++;
    bytes += size;
    const last = await work(item, async (result) => {
      const written = queue(result);
      if (isFirst || failed || bytes >= maxBytes) await written;
    });
    running--;
    bytes -= size;
    const written = queue(last);
    wake();
    await written;
    undelivered--;
    wake();
  }

  for await (const item of items) {
    undelivered++;
    delivered = Promise.all([run(item, delivered), delivered]).then(() => {});
    delivered.catch(() => {
      failed = true;
      wake();
    });
    while (!failed && (running >= width || undelivered >= width * LOOK_AHEAD || bytes >= maxBytes)) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    if (failed) break;
  }
  await delivered;
}
