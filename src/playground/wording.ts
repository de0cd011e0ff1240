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

/** An estimate is never certain either way. */
export const percentage = (chance: number): string =>
  chance < 0.01 ? '<1%' : `${Math.min(99, Math.round(chance * 100))}%`;

/** Request fields and routes that the screen has no control for. */
const FOR_PROGRAMS = /"(?:render|url|html|json|maxPages|headers|drop|records)"|the headers|(?:GET|PUT|POST) \//;

/** A message of the service's, without the advice that only a program could follow. */
export const forScreen = (message: string): string =>
  message
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence, i) => i === 0 || !FOR_PROGRAMS.test(sentence))
    .join(' ');

export const messageOf = (error: unknown): string => forScreen(error instanceof Error ? error.message : String(error));
