// The key that requests carry. It stays in this tab's memory, and nowhere else.
import type { Api, ApiError } from '../api.ts';
import { byId, dialogById, onSubmit } from '../dom.ts';

export class KeyDialog {
  private readonly dialog = dialogById('key-dialog');
  private readonly input = byId('input', 'key');
  private readonly reason = byId('p', 'key-reason');
  private readonly api: Api;
  private retry: (() => void) | undefined;

  constructor(api: Api, onChange: () => void) {
    this.api = api;
    const button = byId('button', 'key-open');
    button.addEventListener('click', () => this.open('For a service that has SKOGA_API_KEY or SKOGA_ADMIN_KEY set.'));
    onSubmit(byId('form', 'key-form'), () => {
      const { retry } = this;
      this.retry = undefined;
      api.key = this.input.value.trim();
      button.classList.toggle('set', api.key !== '');
      this.dialog.close();
      onChange();
      retry?.();
    });
  }

  /** `retry` runs once a key has been entered. */
  ask(needed: 'API key' | 'admin key', refusal: ApiError, retry: () => void): void {
    this.retry = retry;
    // The service may have no admin key yet, and then only it can say what to do.
    if (refusal.code === 'forbidden') this.open(`The service refused: ${refusal.message}`);
    else if (this.api.key) this.open(`That key was refused. Enter the ${needed}.`);
    else this.open(`This needs the service’s ${needed}.`);
  }

  private open(reason: string): void {
    this.reason.textContent = reason;
    this.input.value = this.api.key;
    if (!this.dialog.open) this.dialog.showModal();
    this.input.select();
  }
}
