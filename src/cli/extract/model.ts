// What --model names: a file, or a model that the service has stored.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { formatModel } from '../../core/models/model-file.ts';
import { DEFAULT_MODEL_PATH, readModel } from '../../engine/default-model.ts';
import { DEFAULT_MODEL_NAME, type ServedModel, servedModel } from '../../engine/served-model.ts';
import type { Settings } from '../../engine/settings.ts';

export function isModelFile(reference: string): boolean {
  return /[/\\]|\.json$/i.test(reference) || (existsSync(reference) && statSync(reference).isFile());
}

function fromFile(path: string): ServedModel {
  const model = readModel(path);
  return servedModel(parse(path).name, model.revision, formatModel(model));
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
  if (reference === DEFAULT_MODEL_NAME) return fromFile(DEFAULT_MODEL_PATH);
  if (isModelFile(reference)) return fromFile(reference);
  const { openStorage } = await import('../../engine/storage/open.ts');
  const storage = await openStorage(settings);
  try {
    return await storage.models.resolve(reference);
  } finally {
    await storage.close();
  }
}
