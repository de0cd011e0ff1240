/** For commander: gathers the values of a flag that may be given more than once. */
export const repeatable = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
