export const LONGEST_KEY = 40;

/** `Unit price (€)` as `unit_price`. */
export function keyOf(text: string): string {
  const words =
    text
      .slice(0, 2 * LONGEST_KEY)
      .toLowerCase()
      .replaceAll('%', ' percent ')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join('_')].slice(0, LONGEST_KEY).join('') || (text === '#' ? 'number' : '');
}
