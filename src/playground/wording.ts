/** Such as `1 record` and `1,200 records`. */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** On one line, and cut short where it is long. */
export function clipped(text: string, longest: number): string {
  const line = text
    .trim()
    .slice(0, 4 * longest)
    .replace(/\s+/g, ' ');
  const characters = [...line];
  return characters.length > longest ? `${characters.slice(0, longest).join('').trimEnd()}…` : line;
}
