// Reads what column.hpp packs.

const utf8 = new TextDecoder();

export class Column {
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  get hasMore() {
    return this.at < this.bytes.length;
  }

  /** @returns {number} */
  count() {
    const first = this.bytes[this.at++];
    if (first < 128) return first;
    const second = this.bytes[this.at++];
    const low = first & 127 | (second & 127) << 7;
    return second >= 128 ? low + this.count() * 16384 : low;
  }

  signed() {
    const count = this.count();
    // Bit operations are quicker, but keep only 32 bits.
    if (count < 2 ** 30) return count >> 1 ^ -(count & 1);
    return count % 2 ? -(count + 1) / 2 : count / 2;
  }

  /** The bytes that `add_bytes` wrote. */
  piece() {
    const size = this.count();
    return this.bytes.subarray(this.at, this.at += size);
  }

  text() {
    return utf8.decode(this.piece());
  }
}
