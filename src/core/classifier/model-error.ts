export class ModelError extends Error {
  constructor(reason: string) {
    super(`The model file is not usable: ${reason}.`);
    this.name = 'ModelError';
  }
}
