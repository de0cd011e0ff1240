// Making and finding elements of the playground's own document. A string always becomes text.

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

export function onSubmit(form: HTMLFormElement, handle: () => void): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    handle();
  });
}

/** A dialog of index.html, whose `.close` buttons close it. */
export function dialogById(id: string): HTMLDialogElement {
  const dialog = byId('dialog', id);
  for (const button of dialog.querySelectorAll('.close')) button.addEventListener('click', () => dialog.close());
  return dialog;
}
