import { columnsOfType, FIELD_PATHS, TYPED_COLUMNS } from '../../src/core/typed-fields.ts';

test('the CSV columns keep their places', () => {
  expect(Object.keys(TYPED_COLUMNS).join(' ')).toBe(
    'id title url image price priceMax currency regularPrice availability date author body group replyTo text brand ' +
      'rating ratingBest ratingCount organization location dateEnd',
  );
});

test('each column shows a part that its field has', () => {
  expect(Object.values(TYPED_COLUMNS).filter((path) => !(path in FIELD_PATHS))).toEqual([]);
  expect(columnsOfType('date')).toEqual(['date', 'dateEnd']);
  expect(columnsOfType('price')).toEqual(['price', 'priceMax', 'currency', 'regularPrice']);
});
