import { encodeAll } from '../../../src/engine/formats/answer-text.ts';

const pieces = ['Tea ', '', '茶 😀', 'é'.repeat(50)];

test.each([0, 5, 112, 1000])('the bytes are whole with room for %i', (room) => {
  expect([...encodeAll(pieces, room)]).toEqual([...Buffer.from(pieces.join(''))]);
});
