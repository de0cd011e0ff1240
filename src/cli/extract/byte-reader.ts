// Reads a stream with a look ahead, and a way back to where damage may have begun.

/** The way back is at most this long. */
const KEPT_BYTES = 8 * 2 ** 20;
/** Going back never multiplies the work by more than this, whatever the stream holds. */
const MOST_REREADINGS = 8;

export class ByteReader {
  /** Of the next byte, in the stream. */
  offset = 0;
  private readonly chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  /** Holds the stream from `start` to `end`. Its bytes are never overwritten, so a view of it stays true. */
  private window = Buffer.alloc(0);
  private start = 0;
  private end = 0;
  private marked = Number.POSITIVE_INFINITY;
  private reread = 0;

  constructor(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
    this.chunks = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  /** The bytes that come next: at least so many, unless the stream ends sooner. */
  async peek(least = 1): Promise<Buffer> {
    while (this.end - this.offset < least) {
      const { done, value } = await this.chunks.next();
      if (done) break;
      this.append(value);
    }
    return this.view(this.offset, this.end);
  }

  /** Fewer only where the stream ends. */
  async read(count: number): Promise<Buffer> {
    const bytes = (await this.peek(count)).subarray(0, count);
    this.offset += bytes.length;
    return bytes;
  }

  /** With its line feed, unless the stream or the `most` bytes end first. */
  async readLine(most: number): Promise<Buffer> {
    for (let searched = 0; ; ) {
      const ahead = (await this.peek(searched + 1)).subarray(0, most);
      const length = ahead.indexOf('\n', searched) + 1;
      if (length > 0 || ahead.length === searched) return this.read(length || searched);
      searched = ahead.length;
    }
  }

  /** As they come, up to the offset `end`. */
  async *readUpTo(end = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
    while (this.offset < end && (await this.peek()).length > 0) yield this.read(Math.min(end, this.end) - this.offset);
  }

  mark(): void {
    this.marked = this.offset;
  }

  sinceMark(): Buffer {
    return this.view(this.firstKept(), this.offset);
  }

  /** Moves to the first `pattern` after the mark, or to the stream's end. */
  async resumeAt(pattern: Buffer): Promise<void> {
    const mayGoBack = this.reread <= KEPT_BYTES + MOST_REREADINGS * this.end;
    const from = Math.max(mayGoBack ? this.firstKept() : this.offset, this.marked + 1);
    this.reread += this.offset - from;
    this.offset = from;
    this.marked = Number.POSITIVE_INFINITY;
    for (;;) {
      const ahead = await this.peek(pattern.length);
      const found = ahead.length < pattern.length ? ahead.length : ahead.indexOf(pattern);
      this.offset += found < 0 ? ahead.length - pattern.length + 1 : found;
      if (found >= 0) return;
    }
  }

  private firstKept(): number {
    return Math.max(Math.min(this.marked, this.offset), this.offset - KEPT_BYTES, this.start);
  }

  private view(from: number, to: number): Buffer {
    return this.window.subarray(from - this.start, to - this.start);
  }

  private append(chunk: Uint8Array): void {
    if (this.end + chunk.length > this.start + this.window.length) {
      const kept = this.view(this.firstKept(), this.end);
      this.window = Buffer.allocUnsafe(2 * kept.length + chunk.length);
      this.start = this.end - kept.copy(this.window);
    }
    this.window.set(chunk, this.end - this.start);
    this.end += chunk.length;
  }
}

export const isMarkup = (bytes: Uint8Array): boolean =>
  /^\s*<[a-z!?]/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
