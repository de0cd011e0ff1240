// Every option of an extraction, declared once. The JSON body, the query string, the OpenAPI document, a queued job's
// data, the command's flags and the library's options are all made from this table. docs/api.md describes each.
import { z } from 'zod';
import { INCLUDES, METHODS, type Options, SCOPES, SOURCES } from '../core/options.ts';
import { FORMATS } from './answer.ts';
import * as check from './checks.ts';

/** The ways in which options arrive. `body` is JSON: that of POST /extract, and a queued job's data. */
type Channel = 'body' | 'query' | 'command' | 'library';

/** The headings of the command's help. */
export const [OUTPUT, FINDING] = ['Output:', 'Finding records:'];
const READING = 'Reading pages:';

interface OptionDeclaration {
  /** Its type, check and default. */
  readonly schema: z.ZodType;
  readonly help: string;
  /** The channels that do not take it. */
  readonly except?: readonly Channel[];
  /** Where a query string can spell only some of its values. */
  readonly querySchema?: z.ZodType;
  readonly flag?: readonly [heading: string, usage: string, help: string];
}

export const OPTIONS = {
  html: {
    schema: z.string('must hold the page, as a string').optional(),
    help: 'The page. It is never decoded again.',
    except: ['query', 'command', 'library'],
  },
  json: {
    schema: z.unknown().optional(),
    help: 'A JSON document, or its text, in place of a page.',
    except: ['query', 'command', 'library'],
  },
  url: {
    schema: check.address.optional(),
    help: 'Alone, it is fetched. With a page it is only the base for links, and nothing is fetched.',
    flag: [READING, '--url <address>', 'the base for the links of files and standard input'],
  },
  model: {
    schema: check.text(200).default('default'),
    help: "A model's name, or `name@revision` to pin one.",
    // The command's own --model takes a file too.
    except: ['command'],
  },
  method: {
    schema: check.oneOf(METHODS).default('skoga'),
    help: '`skoga` uses the model. `clue` looks for what `clues` names.',
    flag: [FINDING, '--method <name>', 'by default clue if a clue is given, else skoga'],
  },
  scope: {
    schema: check.oneOf(SCOPES).default('main'),
    help: '`main`: the lists that the page exists to show. `all`: the runner-up lists too, after them. `item`: the one product, article or other thing that the page is about.',
    flag: [OUTPUT, '--scope <name>', 'all adds the runner-up lists; item gives the one thing that the page is about'],
  },
  source: {
    schema: check.oneOf(SOURCES).optional(),
    help: "Where to look: `dom`, `json` (the page's scripts), or by default `auto`: JSON where the tree has no main list.",
    flag: [FINDING, '--source <name>', "by default auto: the page's JSON where its tree has no list"],
  },
  schema: {
    schema: z.record(z.string(), z.unknown(), 'must be a JSON Schema of one record, as an object').optional(),
    help: "A JSON Schema of one record. Each record's `data` then has exactly its keys.",
    except: ['query'],
    flag: [OUTPUT, '--schema <file>', 'your own columns, as a JSON Schema'],
  },
  columns: {
    schema: check.text(10_000).optional(),
    help: 'The short form of `schema`, as in `name,cost:number,posted:date`. `=` gives an example: `docket=25-1004`.',
    flag: [OUTPUT, '--columns <list>', 'your own columns, as in name,cost:number,posted:date'],
  },
  region: {
    schema: check.wholeNumber(0, 1_000_000).optional(),
    help: 'Gives only the region at this place, from 0, among those that `scope` gives.',
    flag: [OUTPUT, '--region <number>', 'give only the list at this place, from 0'],
  },
  minConfidence: {
    schema: check.chance.optional(),
    help: 'Drops the regions below it.',
    flag: [OUTPUT, '--min-confidence <number>', 'drop the lists below it, from 0 to 1'],
  },
  limit: {
    schema: check.wholeNumber(1, 1_000_000_000).optional(),
    help: 'The most records to give. `truncated` says how many were left out.',
    flag: [OUTPUT, '--limit <number>', 'the most records to give for each input'],
  },
  include: {
    schema: check.listOf(check.oneOf(INCLUDES), 0, 16).default([]),
    help: "`html` and `markdown` add each record's, `labels` each region's labels, and `confidence` a column to CSV and NDJSON.",
    flag: [OUTPUT, '--include <part>', `add ${INCLUDES.join(', ')}`],
  },
  format: {
    schema: check.oneOf(FORMATS).optional(),
    help: 'Without it, the `Accept` header chooses, and then `json`.',
    // The command's own --format is for a whole run.
    except: ['command', 'library'],
  },
  charset: {
    schema: check.charset.optional(),
    help: 'For a page given as bytes, which declares no charset or a wrong one.',
    flag: [
      READING,
      '--charset <name>',
      'of files, archives and standard input, where they declare none or a wrong one',
    ],
  },
  locale: {
    schema: check.locale.optional(),
    help: 'A BCP 47 tag, which settles ambiguous numbers and dates.',
    flag: [READING, '--locale <tag>', 'settles ambiguous numbers and dates, as in de-DE'],
  },
  currency: {
    schema: check.currency.optional(),
    help: 'An ISO 4217 code, which settles a bare `$`.',
    flag: [READING, '--currency <code>', 'settles a bare $, as in CAD'],
  },
  timezone: {
    schema: check.timezone.optional(),
    help: "The IANA time zone of the page's dates.",
    flag: [READING, '--timezone <name>', "of the pages' dates, as in Europe/Paris"],
  },
  now: {
    schema: check.instant.optional(),
    help: 'The instant that relative dates count from. Default: the clock.',
    flag: [READING, '--now <instant>', 'what relative dates count from (default: the capture time, or the clock)'],
  },
  timeoutMs: {
    schema: check.milliseconds.optional(),
    help: "A deadline for the whole request, where it is shorter than the service's own.",
    except: ['library'],
    flag: [READING, '--timeout-ms <number>', 'a deadline for each page'],
  },
  render: {
    schema: check.oneOf(['never', 'auto', 'always']).optional(),
    help: 'Whether a browser builds the page: `never` (default), `always`, or `auto` where it looks built by scripts.',
    except: ['library'],
    flag: [READING, '--render <when>', 'build the page in the browser that SKOGA_BROWSER names'],
  },
  maxPages: {
    schema: check.wholeNumber(1, 1_000_000).optional(),
    help: 'Follows the list from `url`, for at most this many pages. `{page}` in `url` counts from 1. Default 1.',
    except: ['library'],
    flag: [READING, '--max-pages <number>', 'follow each list for at most this many pages'],
  },
  details: {
    schema: z.boolean('must be true or false').optional(),
    help: "Also reads each record's `url` as an item, within the list's site, and gives that as the record's `details`.",
    except: ['library'],
    flag: [READING, '--details', "also read each record's own page, for what the list lacks"],
  },
  delayMs: {
    schema: check.wholeNumber(0, 3_600_000).optional(),
    help: 'The least time between requests to one host, with `maxPages` or `details`. Default 1000.',
    except: ['library'],
    flag: [READING, '--delay-ms <number>', 'the least time between requests to one host (default: 1000)'],
  },
  robots: {
    schema: z.boolean('must be true or false').optional(),
    help: 'Whether followed links obey robots.txt and its crawl delay. Default true.',
    except: ['library'],
    flag: [READING, '--no-robots', 'follow links whatever robots.txt says'],
  },
  clues: {
    schema: check.clues.optional(),
    help: 'For the method `clue`: what every record holds. Default `["price"]`.',
    querySchema: check.builtInClues.optional(),
  },
  headers: {
    schema: check.headers.optional(),
    help: 'Sent with the fetch.',
    except: ['query', 'library'],
    flag: [READING, '-H, --header <line>', 'send User-Agent, Accept-Language, Cookie or Authorization'],
  },
} as const satisfies Record<keyof Options, OptionDeclaration> & Record<string, OptionDeclaration>;

type OptionTable = typeof OPTIONS;
type ChannelsWithout<Option> = Option extends { except: readonly (infer Left)[] } ? Left : never;
type OptionShape<Via extends Channel> = {
  -readonly [Name in keyof OptionTable as Via extends ChannelsWithout<OptionTable[Name]>
    ? never
    : Name]: OptionTable[Name]['schema'];
};

/** The options once they are checked, with their defaults and without the page. */
export type RequestOptions = Omit<z.output<z.ZodObject<OptionShape<'body'>>>, 'html'>;

export function optionsFor(channel: Channel): [name: string, option: OptionDeclaration][] {
  return Object.entries<OptionDeclaration>(OPTIONS).filter(([, { except }]) => !except?.includes(channel));
}

/** For `z.strictObject`. */
export function shapeFor<Via extends Channel>(channel: Via): OptionShape<Via> {
  const described = optionsFor(channel).map(([name, { schema, querySchema = schema, help }]) => [
    name,
    (channel === 'query' ? querySchema : schema).describe(help),
  ]);
  return Object.fromEntries(described);
}

/** Its schema without the default, which tells how to read it from text. */
export function valueSchemaOf({ schema }: OptionDeclaration): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? schema.unwrap() : schema;
}
