// Boosted trees that pick one of several rivals, or none: the softmax loss, in which none has the score 0.
import type { DecisionTree } from '../classifier/boosted-trees.ts';
import type { Feature } from '../classifier/feature.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import { binned } from './dataset.ts';

/** Any of the `right` ones will do. Without one, the answer is none. A rival may stand in many contests. */
export interface Contest<Rival> {
  readonly right: readonly Rival[];
  readonly wrong: readonly Rival[];
  readonly weight: number;
}

export function fitRanking<Rival>(
  contests: readonly Contest<Rival>[],
  features: readonly Feature<Rival>[],
  options: BoostingOptions,
  paidFor?: Set<string>,
): DecisionTree[] {
  const rows = new Map<Rival, number>();
  const rowOf = (rival: Rival): number => rows.get(rival) ?? (rows.set(rival, rows.size).get(rival) as number);
  const numbered = contests.map(({ right, wrong, weight }) => ({
    rivals: [...right, ...wrong].map(rowOf),
    right: right.length,
    weight,
  }));
  const weights = new Float32Array(rows.size);
  const odds = new Float64Array(rows.size);
  const targets = new Float32Array(rows.size);
  for (const { rivals, weight } of numbered) for (const row of rivals) weights[row] += weight;

  /** A row's chance and target are its means over its contests. The right ones share the target by their odds. */
  const chancesOf = (scores: Float64Array): Float64Array => {
    for (let row = 0; row < odds.length; row++) odds[row] = Math.exp(scores[row]);
    const chances = new Float64Array(rows.size);
    targets.fill(0);
    for (const { rivals, right, weight } of numbered) {
      let ofRight = 0;
      let ofAll = 1;
      for (let i = 0; i < rivals.length; i++) {
        ofAll += odds[rivals[i]];
        if (i < right) ofRight += odds[rivals[i]];
      }
      for (let i = 0; i < rivals.length; i++) {
        const part = (odds[rivals[i]] * weight) / weights[rivals[i]];
        chances[rivals[i]] += part / ofAll;
        if (i < right) targets[rivals[i]] += part / ofRight;
      }
    }
    return chances;
  };
  chancesOf(new Float64Array(rows.size));
  const values = [...rows.keys()].map((rival) => features.map(({ of }) => Number(of(rival, 0))));
  return boost(
    {
      ...binned(
        features.map(({ name }) => name),
        values,
      ),
      targets,
      weights,
      chancesOf,
    },
    options,
    paidFor,
  );
}
