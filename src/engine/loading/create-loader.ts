import type { Settings } from '../settings.ts';
import { HttpLoader } from './http-loader.ts';
import type { PageLoader } from './loader.ts';

/** The loader that the settings describe, for every front end and for training. */
export const createLoader = (settings: Settings): PageLoader => new HttpLoader(settings);
