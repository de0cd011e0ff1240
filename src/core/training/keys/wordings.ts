// Other ways in which a user might have asked for a table: in other words, with fewer keys, without types, with examples.

import type { TableCandidates } from '../../fields/candidates/pieces.ts';
import { termsIn } from '../../fields/schema/asked.ts';
import { keysOfField } from '../../fields/schema/readings.ts';
import type { ConceptName, Lexicon, Relation } from '../../lexicon/lexicon.ts';
import type { Look } from '../../lexicon/looks.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import { FIELD_PATHS, type FieldPath } from '../../typed-fields.ts';
import type { Dice } from '../made-up/dice.ts';
import { type KeyRules, type WantedTable, withExamples } from './tables.ts';

/** A key as someone might write it, and the labelled key that it stands for. */
export interface Wording {
  readonly name: string;
  readonly rules: KeyRules;
  /** A made-up key has none. It means the candidate that is called `from`, or without that, nothing on the page. */
  readonly labelled?: string;
  readonly from?: string;
}

export interface WeightedSchema {
  readonly keys: readonly Wording[];
  readonly weight: number;
}

/** Against a reworded schema. The label's own is the most like a user's, and keys with examples are easily learnt. */
const [WRITTEN_WEIGHT, EXAMPLES_WEIGHT] = [4, 0.6];
const [TEXT, NUMBER, ADDRESS] = [{ type: 'string' }, { type: 'number' }, { type: 'string', format: 'uri' }];
const RULES_BY_LOOK: Readonly<Partial<Record<Look, KeyRules>>> = {
  ...{ money: NUMBER, number: NUMBER, integer: NUMBER, rating: NUMBER },
  ...{ url: ADDRESS, file: ADDRESS, media: ADDRESS, date: { type: 'string', format: 'date' } },
};
/** A page may well have these without naming them, though its table does not ask for them. */
const COMMON =
  /^(?:name|title|body|url|image|date|posted|time|author|person|location|organization|price|salePrice|regularPrice|amount|currency|id|count|rating|reviews|category|group|start|decided|artist|venue|address|employer|website|subtitle)$/;

type ExampleValue = string | number;

export class Rewording {
  private readonly lexicon: Lexicon;
  private readonly specific: readonly ConceptName[];
  private readonly dice: Dice;
  /** The first value of every key of the corpus, by the key's words and by its type. */
  private readonly examples = new Map<string, ExampleValue[]>();

  constructor(tables: readonly WantedTable[], lexicon: Lexicon, dice: Dice) {
    this.lexicon = lexicon;
    this.dice = dice;
    this.specific = (Object.keys(lexicon.concepts) as ConceptName[]).filter(
      (concept) =>
        lexicon.looksOf(concept).length > 0 && !COMMON.test(concept) && !lexicon.kindsOf(concept).includes('record'),
    );
    for (const table of tables)
      for (const [name, { examples = [], ...rules }] of Object.entries(withExamples(table)))
        for (const kind of this.kindsOf(name, rules))
          this.examples.set(kind, [...(this.examples.get(kind) ?? []), ...examples]);
  }

  private kindsOf(name: string, { type, format }: KeyRules): string[] {
    return [`${type} ${format} ${wordsOf(name).at(-1)}`, `${type} ${format}`];
  }

  /** Each word that has one meaning gives way to another word for it, of any language. */
  private synonymOf(name: string): string {
    const terms = this.dice.chance(0.5)
      ? termsIn(name, this.lexicon)
      : wordsOf(name).flatMap((word) => termsIn(word, this.lexicon));
    const words = terms.map(({ word, concepts }) =>
      concepts.length === 1 ? (this.dice.pick(this.lexicon.list(concepts[0])) ?? word) : word,
    );
    return words.join(' ') || name;
  }

  /** A value such as the site's other pages have: of the same form, and not on this page. */
  private altered(example: ExampleValue): ExampleValue {
    if (typeof example === 'number')
      return Number((example * (1 + this.dice.random()) + 1).toFixed(Number.isInteger(example) ? 0 : 1));
    if (/^\d{4}-\d\d-\d\d/.test(example)) return `${example.slice(0, 5)}${example[6] === '3' ? '04' : '03'}-17`;
    const digits = example.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 3) % 10));
    if (digits !== example) return digits;
    return example.replace(/(?<=\p{L})\p{L}{2,}(?=\P{L}*$)/u, (letters) => [...letters].reverse().join(''));
  }

  /** One from this page, from another of the site, or from another site, which may have what this one lacks. */
  private exampleFor({ labelled = '', rules }: Wording, { rows }: WantedTable): ExampleValue[] {
    const own = rows.flatMap((row) => row[labelled] ?? []);
    const [named, typed] = this.kindsOf(labelled, rules).map(
      (kind) => this.examples.get(kind)?.filter((one) => !own.includes(one)) ?? [],
    );
    const chance = this.dice.random();
    if (own.length === 0 || (chance < 0.15 && named.length > 0))
      return [this.dice.pick(named.length > 0 ? named : typed) ?? []].flat();
    return [chance < 0.6 ? this.altered(this.dice.pick(own)) : this.dice.pick(own)];
  }

  /** Some of the keys, at times in another order. */
  private someOf(keys: readonly Wording[]): Wording[] {
    const share = 0.2 + 0.8 * this.dice.random();
    const some = keys.filter(() => this.dice.chance(share));
    if (this.dice.chance(0.3)) some.push(...some.splice(0, Math.floor(this.dice.random() * some.length)).reverse());
    return some;
  }

  /** A key for a concept that none of the table's keys has. Most are easily mistaken for one of these, or for a typed field. */
  private absentKey(written: readonly Wording[], candidates: TableCandidates): Wording[] {
    const { lexicon } = this;
    const conceptsOf = (name: string): ConceptName[] => termsIn(name, lexicon).flatMap(({ concepts }) => concepts);
    const own = written.flatMap(({ name }) => conceptsOf(name));
    const typed = conceptsOf(keysOfField(this.dice.pick(candidates.typed())?.from ?? '')[0] ?? '');
    const is = (one: ConceptName, others: readonly ConceptName[], ...relations: Relation[]): boolean =>
      others.some((other) => relations.includes(lexicon.relation(one, other) as Relation));
    const alike = this.dice.pick(['money', 'url', 'media', 'file', 'date', 'word'] as const);
    const tests: ((one: ConceptName) => boolean)[] = [
      () => true,
      (one) => is(one, own, 'near', 'kind') || lexicon.looksOf(one)[0] === alike,
      (one) => is(one, typed, 'near', 'kind'),
    ];
    const concept = this.dice.pick(
      this.specific.filter((one) => !is(one, own, 'same', 'general')).filter(this.dice.pick(tests)),
    );
    if (concept === undefined) return [];
    const [look] = lexicon.looksOf(concept);
    const word = this.dice.pick(lexicon.list(`${concept}.names`).slice(0, 4)) ?? concept;
    // `shipping cost` is no more the price than `shipping` is.
    const broader = this.dice.pick([
      ...lexicon.kindsOf(concept).slice(1),
      ...(look === 'money' ? ['price', 'cost'] : []),
    ]);
    const name = broader && this.dice.chance(0.5) ? `${word} ${broader}` : word;
    const rules = RULES_BY_LOOK[look] ?? TEXT;
    const examples = this.dice.chance(0.3)
      ? [this.dice.pick(this.examples.get(this.kindsOf(name, rules)[1]) ?? []) ?? []].flat()
      : [];
    // A short example may be like the page's values by chance.
    const isBare = rules === TEXT && /\d{3}/.test(String(examples[0])) && this.dice.chance(0.7);
    return [{ name: isBare ? 'c' : name, rules: { ...rules, examples } }];
  }

  /** Keys that call a typed field or a labelled column by its own name, or by another word for that. */
  private namingKeys(candidates: TableCandidates): Wording[] {
    const typed = candidates.typed().flatMap(({ from }) => {
      const format =
        from === 'url' || from === 'image'
          ? 'uri'
          : /^date\.(?:iso|end)$/.test(from)
            ? this.dice.oneOf('date|date-time')
            : undefined;
      // A record's date is when it was posted, or when it starts.
      const names =
        from === 'date.iso' ? [this.dice.pick(['date', 'posted', 'start', 'start'])] : keysOfField(from).slice(-1);
      // These say whose the value is, and not that it is another.
      const lead =
        format === 'uri' && this.dice.chance(0.4)
          ? `${this.dice.pick(this.lexicon.list('record', 'body.classes'))} `
          : '';
      return names.map((name) => ({
        name: lead + name,
        from,
        rules: { type: FIELD_PATHS[from as FieldPath], format },
      }));
    });
    const shown = Object.values(candidates.rows.sources).map(({ column }) => `fields.${column}`);
    const labelled = candidates.fields().flatMap(({ from, names, sample }) => {
      const [name] = names.find(([, origin]) => origin === 'label' || origin === 'header') ?? [];
      const isNumber = sample.every(({ text }) => /^\d[\d.,]* ?\D{0,4}$/.test(text));
      return name === undefined || shown.includes(from) ? [] : { name, from, rules: isNumber ? NUMBER : TEXT };
    });
    const [first, second] = [this.dice.pick(typed), this.dice.pick(typed)];
    const isOther = first?.from.split('.')[0] !== second?.from.split('.')[0];
    return [first, isOther ? second : undefined, this.dice.pick(labelled)].flatMap((key) =>
      key ? { ...key, name: this.dice.chance(0.6) ? this.synonymOf(key.name) : key.name } : [],
    );
  }

  /** A nameless key for one of the page's codes, with an example such as another page would give. */
  private codeKey(candidates: TableCandidates): Wording[] {
    const isCode = (text: string): boolean => /^(?=.*\d\d)(?=.*[A-Z/-])[\w./-]{5,24}$/.test(text);
    const code = this.dice.pick(
      [...candidates.typed(), ...candidates.fields()].filter(
        ({ from, sample }) => /^(?:id$|fields\.)/.test(from) && sample.every(({ text }) => isCode(text)),
      ),
    );
    if (!code) return [];
    const example = code.typical.text.replace(/\d/g, () => String(1 + Math.floor(9 * this.dice.random())));
    return [{ name: 'c', from: code.from, rules: { ...TEXT, examples: [example] } }];
  }

  /** Beside a price, a key such as `shipping cost`, which is not on the page. */
  private otherAmountKey(written: readonly Wording[], { rows }: TableCandidates): Wording[] {
    if (!rows.sources.price) return [];
    const own = written.flatMap(({ name }) => termsIn(name, this.lexicon).flatMap(({ concepts }) => concepts));
    const concept = this.dice.pick(
      this.specific.filter((one) => this.lexicon.relation(one, 'price') === 'near' && !own.includes(one)),
    );
    const word = this.dice.pick(this.lexicon.list(concept).slice(0, 4));
    return [{ name: `${word} ${this.dice.pick(['cost', 'price', ''])}`.trim(), rules: NUMBER }];
  }

  /** A nameless key that only its values tell: a number or a measure like its column's as its example, or its few texts as an `enum`. */
  private valueKey(candidates: TableCandidates): Wording[] {
    const keys = candidates.fields().flatMap(({ from, sample }): Wording[] => {
      const texts = [...new Set(sample.map(({ text }) => text))];
      const [measure] = this.lexicon.measuredBy(texts[0]);
      if (measure && texts.length > 2 && texts.every((text) => /^[\d.,]+ ?\D{1,8}$/.test(text))) {
        const example = `${this.dice.oneOf('2|1,5|7.25|40')} ${this.dice.pick(this.lexicon.list(`${measure}.units`))}`;
        return [{ name: 'c', from, rules: { ...NUMBER, examples: [example] } }];
      }
      const number = /^\D*(\d{3,9})\D*$/.exec(texts[0])?.[1];
      if (number && texts.length > 2) return [{ name: 'c', from, rules: { ...NUMBER, examples: [Number(number)] } }];
      const isChoice =
        texts.length > 1 && texts.length < sample.length && texts.every((text) => /^\D{3,24}$/.test(text));
      return isChoice ? [{ name: 'c', from, rules: { enum: texts } }] : [];
    });
    return keys.length > 0 ? [this.dice.pick(keys)] : [];
  }

  schemasOf(table: WantedTable, candidates: TableCandidates): WeightedSchema[] {
    const wordings = (properties: WantedTable['properties']): Wording[] =>
      Object.entries(properties).map(([name, rules]) => ({ name, rules, labelled: name }));
    const written = wordings(table.properties);
    const isUntyped = this.dice.chance(0.4);
    const reworded = this.someOf(written).map((key, i): Wording => {
      const chance = this.dice.random();
      const rules = isUntyped ? { type: 'string' } : { type: key.rules.type, format: key.rules.format };
      if (chance < 0.15)
        return { ...key, name: `c${i}`, rules: { ...rules, description: wordsOf(key.name).join(' ') } };
      return { ...key, name: chance < 0.7 ? this.synonymOf(key.name) : key.name, rules };
    });
    const exemplified = this.someOf(written).map((key, i): Wording => {
      if (this.dice.chance(0.2)) return key;
      const values = table.rows.flatMap((row) => row[key.labelled as string] ?? []);
      const choices = [...new Set(values)];
      if (!key.rules.format && 3 * choices.length <= values.length && choices.length > 1 && this.dice.chance(0.5))
        return { ...key, name: `c${i}`, rules: { ...key.rules, enum: choices } };
      const examples = this.exampleFor(key, table);
      const isOwn = table.rows.some((row) => row[key.labelled as string] === examples[0]);
      return {
        ...key,
        name: this.dice.chance(isOwn ? 0.5 : 0.25) ? `c${i}` : key.name,
        rules: { ...key.rules, examples },
      };
    });
    const absent = (): Wording[] => this.absentKey(written, candidates);
    const madeUp = this.someOf(
      this.dice.shuffled([...this.namingKeys(candidates), ...absent(), ...absent(), ...absent()]),
    );
    // One schema serves many sites, most of which lack more of its keys than a label's does.
    const lacking = [written[0], ...this.dice.shuffled([...absent(), ...absent(), ...this.codeKey(candidates)])];
    // Nor need a key that is asked for alone be on the page.
    const alone = [
      absent(),
      absent(),
      [this.dice.pick(written)],
      this.namingKeys(candidates).slice(0, 1),
      this.valueKey(candidates),
      this.otherAmountKey(written, candidates),
      [written[0], ...this.otherAmountKey(written, candidates)],
      // A key that says nothing of itself means nothing.
      this.dice.chance(0.3) ? [written[0], { name: 'c', rules: TEXT }] : [],
    ];
    return [
      { keys: written, weight: WRITTEN_WEIGHT },
      ...[wordings(withExamples(table)), exemplified].map((keys) => ({ keys, weight: EXAMPLES_WEIGHT })),
      ...[lacking, [...reworded, ...absent()], madeUp, ...alone].map((keys) => ({ keys, weight: 1 })),
    ].filter(({ keys }) => keys.length > 0);
  }
}
