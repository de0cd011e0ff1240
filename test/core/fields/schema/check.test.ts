import { z } from 'zod';
import { checkSchema } from '../../../../src/core/fields/schema/check.ts';

const withKey = (schema, more = {}) => ({ schema: { type: 'object', properties: { sku: schema }, ...more } });
const nested = (levels) =>
  levels === 0 ? { type: 'string' } : { type: 'object', properties: { a: nested(levels - 1) } };
const holdsItself = { type: 'object', properties: {} };
holdsItself.properties.again = holdsItself;
/** Each definition refers to the next twice, so that there are a million ways through them. */
const doubling = (both) =>
  Object.fromEntries(Array.from({ length: 21 }, (_, i) => [i, i === 20 ? {} : both({ $ref: `#/$defs/${i + 1}` })]));
const summaryOf = (options) =>
  checkSchema(options).map(({ name, type, format, isList, isRequired }) =>
    [name, type, format, isList && 'list', isRequired && 'required'].filter(Boolean).join(' '),
  );

test.each([
  [{ schema: {} }, /must describe one record/],
  [{ schema: { type: 'array', items: nested(0) } }, /must describe one record/],
  [withKey('string'), /key "sku" must be an object/],
  [withKey({ type: 'text' }), /key "sku" has the type "text"/],
  [withKey(nested(5)), /key "sku.a.a.a.a.a" is too deep/],
  [withKey({ default: JSON.parse('['.repeat(5000) + ']'.repeat(5000)) }), /key "sku" is circular or too deep/],
  [{ schema: holdsItself }, /key "again" is circular/],
  [withKey({ $ref: '#' }), /key "sku" is circular/],
  [withKey({ type: 'array', items: { $ref: '#' } }), /key "sku" is circular/],
  [withKey({ $ref: '#/$defs/A' }, { $defs: { A: { anyOf: [{ $ref: '#/$defs/A' }] } } }), /key "sku" is circular/],
  [withKey({ $ref: '#/$defs/0' }, { $defs: doubling((next) => ({ allOf: [next, next] })) }), /key "sku" has more than/],
  [withKey({ $ref: '#/$defs/Gone' }), /key "sku" refers to "#\/\$defs\/Gone"/],
  [withKey({ $ref: 'https://shop.test/schema.json' }), /key "sku" has a "\$ref" that does not point into/],
  [withKey({ pattern: '(' }), /key "sku" has a pattern that cannot be read/],
  [withKey({ pattern: '(?=a)b' }), /key "sku" has a pattern .* no lookaround/],
  [withKey({ pattern: '(a{30}){30}' }), /key "sku" has a pattern that compiles to/],
  [withKey({ pattern: 5 }), /key "sku" must have a text as its "pattern"/],
  ...['a[', 'a >', 'p::text', ':nope', 'a,'].map((css) => [
    withKey({ 'x-css': css }),
    /key "sku" has an "x-css" that is no CSS/,
  ]),
  [withKey({ 'x-css': ' ' }), /key "sku" must have a text as its "x-css"/],
  [withKey({ 'x-from': 'price' }), /key "sku" must have a typed field/],
  [{ schema: JSON.parse('{"properties": {"__proto__": {}}}') }, /key "__proto__"/],
  [
    { schema: { properties: Object.fromEntries(Array.from({ length: 201 }, (_, i) => [`k${i}`, {}])) } },
    /key "k200" is past/,
  ],
  [{ columns: 'name,cost:money' }, /"cost" the type "money"/],
  [{ columns: 'name,name' }, /"name" twice/],
  [{ columns: 'name,,cost' }, /cannot have the key ""/],
  [{ columns: 'name', ...withKey({}) }, /not both/],
])('refuses bad schema %#, and names the key', (options, message) => {
  expect(() => checkSchema(options)).toThrow(
    expect.objectContaining({ code: 'invalid-request', message: expect.stringMatching(message) }),
  );
});

test('reads what zod writes', () => {
  const schema = z.toJSONSchema(
    z.object({
      name: z.string(),
      cost: z.number().nullable(),
      count: z.int().optional(),
      posted: z.iso.date(),
      host: z.hostname(),
      links: z.array(z.url()).nullable(),
    }),
  );
  expect(summaryOf({ schema })).toEqual([
    'name string required',
    'cost number',
    'count integer',
    'posted string date required',
    'host string required',
    'links string uri list',
  ]);
});

test('reads what pydantic writes', () => {
  const decimal = [{ type: 'number' }, { type: 'string', pattern: '^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$' }];
  const schema = {
    $defs: {
      'Kind/1': { enum: ['green', 'black'], title: 'Kind', type: 'string' },
      Farm: { properties: { name: { title: 'Name', type: 'string' } }, required: ['name'], type: 'object' },
    },
    properties: {
      cost: { anyOf: decimal, title: 'Cost', 'x-unknown': [1] },
      kind: { allOf: [{ $ref: '#/$defs/Kind~11' }], default: 'green' },
      farm: { $ref: '#/$defs/Farm' },
      packer: { anyOf: [{ $ref: '#/$defs/Farm' }, { type: 'null' }], default: null },
      size: { anyOf: [{ const: 'S' }, { const: 'L' }] },
    },
    required: ['cost', 'farm'],
    title: 'Tea',
    type: 'object',
  };
  expect(summaryOf({ schema })).toEqual([
    'cost number required',
    'kind string',
    'farm.name string required',
    'packer.name string',
    'size string',
  ]);
  expect(checkSchema({ schema }).flatMap((key) => key.enum ?? [])).toEqual(['green', 'black', 'S', 'L']);
});

test('reads the examples of the short form', () => {
  const keys = checkSchema({
    columns: 'name,docket=25-1004,rent:number=1,250,link:url=https://x.test/?a=1,at:time=14:05',
  });
  expect(keys.map(({ name, examples }) => [name, ...examples])).toEqual([
    ['name'],
    ['docket', '25-1004'],
    ['rent', '1,250'],
    ['link', 'https://x.test/?a=1'],
    ['at', '14:05'],
  ]);
});

test('reads the short form', () => {
  expect(summaryOf({ columns: 'Full name, cost:Number,posted : date,link:url,tags:list' })).toEqual([
    'Full name string',
    'cost number',
    'posted string date',
    'link string uri',
    'tags string list',
  ]);
});
