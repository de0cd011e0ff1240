// The ways to give the playground a page: an address, pasted HTML, a file, or a sample.
import { type Action, byId, counted, element, onSubmit } from '../dom.ts';
import type { PageSource } from '../source.ts';

/** A text box takes seconds to lay out more than this. */
const LONGEST_EDITABLE = 200_000;

const SAMPLES = [
  { name: 'shop', label: 'Shop', url: 'https://kettle-and-leaf.example/tea' },
  { name: 'forum', label: 'Forum', url: 'https://crumb-club.example/t/flat-rye-loaves' },
  { name: 'table', label: 'Table', url: 'https://northsound-ferries.example/sailings' },
  { name: 'papers', label: 'Papers', url: 'https://tidal-letters.example/recent' },
] as const;

export const FIRST_SAMPLE: PageSource = { kind: 'sample', ...SAMPLES[0] };

export const PASTE: Action = { label: 'Paste the page', run: () => byId('button', 'paste-open').click() };

type OnSource = (source: PageSource) => void;

/** People leave out the scheme. An empty field gives undefined, and a bad one says so itself and gives null. */
function addressIn(input: HTMLInputElement): string | undefined | null {
  const typed = input.value.trim();
  if (typed === '') return undefined;
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:\d+)?(\/|$)/i.test(typed);
  const address = typed.includes('://') ? typed : `${isLocal ? 'http' : 'https'}://${typed}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address).href;
  input.setCustomValidity('Enter a web address, such as https://example.com/products.');
  input.reportValidity();
  input.addEventListener('input', () => input.setCustomValidity(''), { once: true });
  return null;
}

function acceptPastes(onSource: OnSource): void {
  const dialog = byId('dialog', 'paste-dialog');
  const box = byId('textarea', 'paste-html');
  const address = byId('input', 'paste-address');
  const { placeholder } = box;
  let held = '';
  const hold = (html: string): void => {
    held = html;
    box.required = html === '';
    box.placeholder = html ? `${counted(html.length, 'character')} pasted: too many to show here.` : placeholder;
  };
  box.addEventListener('input', () => hold(''));
  box.addEventListener('paste', (event) => {
    const html = event.clipboardData?.getData('text/plain') ?? '';
    if (html.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    box.value = '';
    hold(html);
  });
  byId('button', 'paste-open').addEventListener('click', () => {
    // It was another page's.
    address.value = '';
    address.setCustomValidity('');
    dialog.showModal();
    box.select();
  });
  onSubmit('paste-form', () => {
    const url = addressIn(address);
    if (url === null) return;
    dialog.close();
    onSource({ kind: 'paste', html: held || box.value, url });
  });
}

function acceptFiles(onSource: OnSource): void {
  const chooser = byId('input', 'file');
  const take = (file: File | undefined): void => file && onSource({ kind: 'file', file });
  byId('button', 'file-open').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    take(chooser.files?.[0]);
    // So that the same file can be chosen again.
    chooser.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Left alone, the browser would open the file and run its scripts.
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') take(event.dataTransfer.files[0]);
    });
  }
}

export function acceptSources(onSource: OnSource): void {
  onSubmit('address-form', () => {
    const url = addressIn(byId('input', 'address'));
    if (url) onSource({ kind: 'address', url });
  });
  acceptPastes(onSource);
  acceptFiles(onSource);
  for (const sample of SAMPLES) {
    const onclick = (): void => onSource({ kind: 'sample', ...sample });
    byId('nav', 'samples').append(element('button', { type: 'button', value: sample.name, onclick }, sample.label));
  }
}

/** Asks for what a page may not say of itself: its address, and its charset. */
function describePage(source: PageSource, onSource: OnSource): void {
  const { kind, url = '' } = source;
  const [dialog, address] = [byId('dialog', 'page-dialog'), byId('input', 'page-address')];
  const charsets = byId('select', 'page-charset');
  address.value = url;
  address.setCustomValidity('');
  charsets.value = source.charset ?? '';
  byId('label', 'page-address-field').hidden = kind === 'address';
  byId('label', 'page-charset-field').hidden = kind === 'paste';
  onSubmit('page-form', () => {
    const [url, charset] = [addressIn(address), charsets.value || undefined];
    if (url === null) return;
    dialog.close();
    onSource(kind === 'file' || kind === 'paste' ? { ...source, url, charset } : { ...source, charset });
  });
  dialog.showModal();
}

/** Makes the controls say which page is open. */
export function reflectSource(source: PageSource, onSource: OnSource): void {
  byId('button', 'page-open').hidden = source.kind === 'sample';
  byId('button', 'page-open').onclick = () => describePage(source, onSource);
  byId('input', 'address').value = source.kind === 'address' ? source.url : '';
  for (const button of byId('nav', 'samples').querySelectorAll('button')) {
    button.ariaPressed = String(source.kind === 'sample' && source.name === button.value);
  }
}
