/**
 * The pieces in UTF-8, in a buffer of their own that can be handed to another thread. Guess `room` high: the part of a
 * large buffer that is never written takes no memory, and too little costs a copy.
 */
export function encodeAll(pieces: Iterable<string>, room: number): Uint8Array {
  let buffer = Buffer.alloc(room);
  let length = 0;
  for (const piece of pieces) {
    const needed = length + Buffer.byteLength(piece);
    if (needed > buffer.length) {
      const larger = Buffer.alloc(Math.max(needed, 2 * buffer.length));
      buffer.copy(larger, 0, 0, length);
      buffer = larger;
    }
    length += buffer.write(piece, length);
  }
  return new Uint8Array(buffer.buffer, 0, length);
}
