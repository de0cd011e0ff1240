// Asks for the key that requests carry, and keeps it only once the service has accepted it.
import { call, credentials } from '../api.ts';
import { byId, messageOf, onSubmit } from '../dom.ts';
import { offerSettings } from './settings.ts';

type KeyKind = 'API key' | 'admin key';

interface Access {
  /** Which of the service's keys was sent. */
  readonly key: 'admin' | 'api' | null;
  readonly hasApiKey: boolean;
  readonly hasAdminKey: boolean;
  readonly renders: boolean;
}

/** What the key in use is good for, once the service has said. */
export let access: Access | undefined;

const accessWith = (key: string): Promise<Access> => call('GET', 'playground/access', { key });

/** A key is often copied with the rest of its header. */
const bareKey = (typed: string): string => typed.trim().replace(/^(?:authorization:\s*)?bearer\s+/i, '');

function refusalOf({ key, hasApiKey, hasAdminKey }: Access, needed: KeyKind | undefined): string | undefined {
  if (!hasApiKey && !hasAdminKey) return 'This service has no keys, so leave this empty.';
  if (key === null) return 'The service refused that key.';
  return needed === 'admin key' && key !== 'admin' ? 'That is an API key, and not the admin key.' : undefined;
}

function use(key: string, granted: Access): void {
  credentials.key = key;
  access = granted;
  byId('button', 'key-open').classList.toggle('set', access.key !== null);
  offerSettings(access.renders);
}

/** Asks the service about the key in use. A failure shows at the first extraction, so it is not reported twice. */
export async function checkKey(): Promise<void> {
  const { key } = credentials;
  const granted = await accessWith(key).catch(() => undefined);
  if (granted && key === credentials.key) use(key, granted);
}

/** `retry` runs once the service has accepted a key of the kind that is `needed`. */
export function askKey(needed?: KeyKind, retry?: () => void): void {
  const [dialog, input, failure] = [byId('dialog', 'key-dialog'), byId('input', 'key'), byId('p', 'key-failure')];
  async function submit(): Promise<void> {
    const key = bareKey(input.value);
    failure.textContent = '';
    if (/[^!-~]/.test(key)) throw new Error('A key has no spaces, and only ASCII characters. Copy it again.');
    const granted = await accessWith(key);
    if (!dialog.open) return;
    const refusal = key || needed ? refusalOf(granted, needed) : undefined;
    if (refusal) throw new Error(credentials.key ? `${refusal} The earlier one stays in use.` : refusal);
    dialog.close();
    use(key, granted);
    retry?.();
  }
  onSubmit('key-form', () =>
    submit().catch((error) => {
      failure.textContent = messageOf(error);
      input.select();
    }),
  );
  if (needed) checkKey();
  byId('p', 'key-reason').textContent = needed
    ? `This needs the service’s ${needed}.`
    : 'For a service that has SKOGA_API_KEY or SKOGA_ADMIN_KEY set.';
  failure.textContent = '';
  input.value = needed ? '' : credentials.key;
  input.required = needed !== undefined;
  if (!dialog.open) dialog.showModal();
  input.select();
}
