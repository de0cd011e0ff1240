// Making and finding elements of the playground's own document, and wording what they say. A string always becomes text.

type Tags = HTMLElementTagNameMap;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...content: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** An element of index.html. */
export function byId<Tag extends keyof Tags>(tag: Tag, id: string): Tags[Tag] {
  const found = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (found === null) throw new Error(`index.html has no ${tag}#${id}.`);
  return found;
}

/** It replaces the form's earlier handler, so a dialog can be given a new one each time that it opens. */
export function onSubmit(id: string, handle: () => void): void {
  byId('form', id).onsubmit = (event) => {
    event.preventDefault();
    handle();
  };
}

/** Has a button act on a subject. It is disabled while there is none. */
export function offer<Subject>(
  id: string,
  subject: Subject | undefined,
  run: (subject: Subject, button: HTMLElement) => void,
): void {
  const button = byId('button', id);
  button.disabled = subject === undefined;
  button.onclick = () => subject && run(subject, button);
}

/** What the user can do about a message. */
export interface Action {
  readonly label: string;
  run(): unknown;
}

/** Fills an element with a message, and a button for what can be done about it. Without words, it empties it. */
export function say<Holder extends HTMLElement>(holder: Holder, words = '', action?: Action): Holder {
  const button = action ? [' ', element('button', { type: 'button', onclick: () => action.run() }, action.label)] : [];
  holder.replaceChildren(...(words ? [words, ...button] : []));
  return holder;
}

/**
 * A control that is disabled, hidden or removed drops the focus. Call the result after such a change: it gives the
 * focus back, or where that cannot be, to `fallback`.
 */
export function watchFocus(): (fallback: HTMLElement) => void {
  const before = document.activeElement;
  return (fallback) => {
    const now = document.activeElement;
    if (before === null || before === document.body || (now !== before && now !== document.body)) return;
    if (before.matches(':disabled') || before.getClientRects().length === 0) fallback.focus();
    else (before as HTMLElement).focus({ preventScroll: true });
  };
}

/** Such as `1 record` and `1,200 records`. */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const MOST_NAMED = 5;

/** Such as `a, b, c, d, e and 7 more`. */
export const listed = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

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
