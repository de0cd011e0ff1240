import { analyse } from '../../analysis/page-analysis.ts';
import type { RoleClassifiers } from '../../fields/roles/choice.ts';
import { type FieldExample, rolesIn, type WeightedExample, weighted } from './labels.ts';
import { trainRoles } from './roles.ts';
import { syntheticList } from './synthetic/lists.ts';

/** A real page's copy with scrambled names, and a synthetic list, weigh this much beside a real page. */
const COPY_WEIGHT = 0.5;
const SYNTHETIC_WEIGHT = 0.2;
const SYNTHETIC_LISTS = 4500;
const NAMING = /^(?:class|itemprop|data-(?:test|qa|cy|ui|at))/;

/** The same page with names that say nothing, as a build tool leaves them. */
function unnamed(example: FieldExample): FieldExample {
  const { page } = example.analysis.tree;
  const scrambled = (name: string): string =>
    name.replace(/[a-y]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 1));
  const attributes = page.attributes.map((own) =>
    own.map(({ name, value }) => ({ name, value: NAMING.test(name) ? scrambled(value) : value })),
  );
  return { ...example, analysis: analyse({ ...page, attributes }) };
}

const hasFieldLabels = ({ fields = [] }: FieldExample): boolean =>
  fields.flat().some((labels) => rolesIn(labels).length > 0);

function roleExamples(examples: readonly FieldExample[]): WeightedExample[] {
  const real = weighted(examples.filter(hasFieldLabels));
  const copies = real.map((example) => ({ ...unnamed(example), weight: example.weight * COPY_WEIGHT }));
  const synthetic = Array.from({ length: SYNTHETIC_LISTS }, (_, seed) => ({
    ...syntheticList(seed),
    weight: SYNTHETIC_WEIGHT,
  }));
  return [...real, ...copies, ...synthetic];
}

/** Undefined where no record has a labelled field. */
export function trainFields(examples: readonly FieldExample[]): RoleClassifiers | undefined {
  return examples.some(hasFieldLabels) ? trainRoles(roleExamples(examples)) : undefined;
}
