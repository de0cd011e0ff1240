// How a choice is made, be it of a list, a column or a value: rivals compete with one another and with "none", whose odds
// are 1. `fitRanking` trains the forests that score them.

export interface Ranked<Rival> {
  readonly rival: Rival;
  readonly odds: number;
}

/** The best of some rivals that say the same, with the odds of them all. */
export interface Pooled<Rival> extends Ranked<Rival> {
  /** That they are right, and neither another rival nor none is. */
  readonly chance: number;
}

const byOdds = (a: Ranked<unknown>, b: Ranked<unknown>): number => b.odds - a.odds;

/** The best first. A score is the log odds. */
export const ranked = <Rival>(
  rivals: readonly Rival[],
  scoreOf: (rival: Rival, i: number) => number,
): Ranked<Rival>[] => rivals.map((rival, i) => ({ rival, odds: Math.exp(scoreOf(rival, i)) })).sort(byOdds);

/** The likeliest first. */
export function pooled<Rival>(all: readonly Ranked<Rival>[], agree: (a: Rival, b: Rival) => boolean): Pooled<Rival>[] {
  const total = all.reduce((sum, { odds }) => sum + odds, 1);
  const pools: { rival: Rival; odds: number }[] = [];
  for (const { rival, odds } of all) {
    const pool = pools.find((better) => agree(better.rival, rival));
    if (pool) pool.odds += odds;
    else pools.push({ rival, odds });
  }
  return pools.map(({ rival, odds }) => ({ rival, odds, chance: odds / total })).sort(byOdds);
}
