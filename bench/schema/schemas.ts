// Three schemas as a user might write them, in other words than the typed fields' names.
import type { RoleName } from '../../dist/core/fields/candidates/candidate.js';

export interface BenchSchema {
  readonly schema: Record<string, unknown>;
  /** The key that each labelled field should arrive under. */
  readonly keys: Partial<Record<RoleName, string>>;
}

const text = { type: 'string' };
const number = { type: 'number' };
const address = { type: 'string', format: 'uri' };

export const SCHEMAS = {
  product: {
    schema: {
      type: 'object',
      required: ['product_name'],
      properties: {
        product_name: text,
        cost: number,
        msrp: number,
        link: address,
        thumbnail: address,
        manufacturer: text,
        stars: number,
        num_reviews: { type: 'integer' },
        in_stock: { type: 'boolean' },
        weight: { type: 'number', examples: ['100 g'] },
      },
    },
    keys: {
      title: 'product_name',
      price: 'cost',
      regularPrice: 'msrp',
      url: 'link',
      image: 'thumbnail',
      brand: 'manufacturer',
      rating: 'stars',
      reviews: 'num_reviews',
    },
  },
  post: {
    schema: {
      type: 'object',
      required: ['message'],
      properties: {
        userName: text,
        message: text,
        postedAt: { type: 'string', format: 'date-time' },
        permalink: address,
      },
    },
    keys: { author: 'userName', body: 'message', date: 'postedAt', url: 'permalink' },
  },
  article: {
    schema: {
      type: 'object',
      required: ['Headline'],
      properties: {
        Headline: text,
        Link: address,
        Teaser: text,
        Writer: text,
        Published: { type: 'string', format: 'date' },
        Picture: address,
        Keywords: { type: 'array', items: text },
      },
    },
    keys: { title: 'Headline', url: 'Link', body: 'Teaser', author: 'Writer', date: 'Published', image: 'Picture' },
  },
} satisfies Record<string, BenchSchema>;
