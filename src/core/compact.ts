/**
 * For a short array that is kept for each record. One that has grown has room for 17 items or more, and its copy has no
 * spare room. On a long list that room outlives the young generation, so the garbage collector would move all of it.
 */
export const compact = <Item>(items: readonly Item[]): Item[] => items.slice();
