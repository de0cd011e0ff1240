import { acceptSources, FIRST_SAMPLE } from './controls/sources.ts';
import { remembered } from './history.ts';
import { Playground } from './playground.ts';

const state = remembered();
const playground = new Playground(state);
acceptSources((source) => playground.open(source));
playground.open(state.source ?? FIRST_SAMPLE);
