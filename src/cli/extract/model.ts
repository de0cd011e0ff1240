// What --model names: a file, or a model that the service has stored.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import {
  DEFAULT_MODEL_NAME,
  DEFAULT_MODEL_PATH,
  type ServedModel,
  servedModel,
  shippedModel,
} from '../../engine/served-model.ts';
import type { Settings } from '../../engine/settings.ts';

export function isModelFile(reference: string): boolean {
  return /[/\\]|\.json$/i.test(reference) || (existsSync(reference) && statSync(reference).isFile());
}

async function fromFile(path: string): Promise<ServedModel> {
  const { revision } = (await import('../../engine/models.ts')).readModel(path);
  return servedModel(parse(path).name, revision, readFileSync(path));
}

/** The files that `findModel` may read. */
export function modelFiles({ dataDir }: Settings, reference = DEFAULT_MODEL_NAME): string[] {
  if (reference === DEFAULT_MODEL_NAME) return [DEFAULT_MODEL_PATH];
  if (isModelFile(reference)) return [reference];
  const folder = join(dataDir, 'models');
  const stored = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [DEFAULT_MODEL_PATH, ...stored.map((file) => join(folder, file))];
}

/** Found once, so that a whole run uses one revision. */
export async function findModel(settings: Settings, reference = DEFAULT_MODEL_NAME): Promise<ServedModel> {
  if (reference === DEFAULT_MODEL_NAME) return shippedModel();
  if (isModelFile(reference)) return fromFile(reference);
  const { openStorage } = await import('../../engine/storage/open.ts');
  const storage = await openStorage(settings);
  try {
    return await storage.models.resolve(reference);
  } finally {
    await storage.close();
  }
}
