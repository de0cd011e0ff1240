import { acceptSources, FIRST_SAMPLE } from './controls/sources.ts';
import { Playground } from './playground.ts';

const playground = new Playground();
acceptSources((source) => playground.open(source));
playground.open(FIRST_SAMPLE);
