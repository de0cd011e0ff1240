// Where to look for lists, by which method and model, and whether a browser builds the page first.
import { BUILT_IN_CLUES, type Clue, SOURCES } from '../../core/options.ts';
import { listModels, type MethodSettings, type ReadingSettings } from '../api.ts';
import { byId, element, onSubmit } from '../dom.ts';

const OWN_CLUES: Readonly<Record<string, { label: string; example: string }>> = {
  terms: { label: 'Terms', example: 'Add to basket, Sold out' },
  pattern: { label: 'Pattern', example: String.raw`\d+ g` },
};

const option = (name: string): HTMLOptionElement => element('option', { value: name }, name);

const method = byId('select', 'method');
const clue = byId('select', 'clue');
const ownClue = byId('input', 'own-clue');
const model = byId('select', 'model');
const sourceChoice = byId('select', 'source');
const renderBox = byId('input', 'render');

clue.append(...[...BUILT_IN_CLUES, ...Object.keys(OWN_CLUES)].map(option));
// Enter in the clue's field is a change too.
onSubmit('settings', () => {});
byId('form', 'settings').addEventListener('change', showFields);
showFields();

/** Undefined while a clue of the user's own is still empty. */
export function methodSettings(): MethodSettings | undefined {
  const source = SOURCES.find((name) => name !== 'auto' && name === sourceChoice.value);
  if (method.value === 'skoga') return { model: model.value === 'default' ? undefined : model.value, source };
  const chosen = chosenClue();
  return chosen && { method: 'clue', clues: [chosen], source };
}

export const rendering = (): ReadingSettings['render'] => (renderBox.checked ? 'always' : undefined);

/** Offers what the key in use gives access to. A failure shows at the first extraction, so it is not reported twice. */
export async function offerSettings(renders: boolean): Promise<void> {
  byId('label', 'render-field').hidden = !renders;
  renderBox.checked &&= renders;
  offerModels((await listModels().catch(() => [])).map(({ name }) => name));
}

export const modelName = (): string => model.value;

export const modelNames = (): string[] => [...model.options].map(({ value }) => value);

export function offerModels(names: readonly string[]): void {
  const chosen = model.value;
  model.replaceChildren(...[...new Set(['default', ...names, chosen])].map(option));
  model.value = chosen;
}

export function forgetModel(name: string): void {
  if (model.value === name) model.value = 'default';
  offerModels(modelNames().filter((other) => other !== name));
}

export function chooseModel(name: string): void {
  offerModels([...modelNames(), name]);
  model.value = name;
  method.value = 'skoga';
  showFields();
}

function chosenClue(): Clue | undefined {
  const typed = ownClue.value;
  if (clue.value === 'pattern') return typed ? { pattern: typed } : undefined;
  if (clue.value !== 'terms') return BUILT_IN_CLUES.find((name) => name === clue.value);
  const terms = typed.split(',').flatMap((term) => term.trim() || []);
  return terms.length > 0 ? { terms } : undefined;
}

function showFields(): void {
  const byClue = method.value === 'clue';
  const own = OWN_CLUES[clue.value];
  byId('label', 'model-field').hidden = byClue;
  byId('label', 'clue-field').hidden = !byClue;
  ownClue.hidden = !byClue || own === undefined;
  ownClue.ariaLabel = own?.label ?? null;
  ownClue.placeholder = own?.example ?? '';
}
