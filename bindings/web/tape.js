// Values on their way between JavaScript and Lua, as a run of bytes. tape.c is the other end.

// Each value begins with a mark. Numbers are doubles, and texts and bytes have their size before them.
const [NOTHING, NO, YES, NUMBER, TEXT, BYTES, VECTOR, LIST, RECORD, END] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const DEEPEST = 100;
const LONGEST_NAME = 24; // bytes; for shorter ASCII, a loop is quicker than the browser's codecs

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class TapeWriter {
  #bytes = new Uint8Array(4096);
  #view = new DataView(this.#bytes.buffer);
  #size = 0;

  /**
   * @param {unknown[]} values
   * @returns {Uint8Array} valid until the next call
   */
  write(values) {
    this.#size = 0;
    for (const value of values) this.#put(value, 0);
    return this.#bytes.subarray(0, this.#size);
  }

  /**
   * @param {number} mark
   * @param {number} room bytes that follow it
   * @returns {number} where those start
   */
  #mark(mark, room) {
    const start = this.#size + 1;
    this.#size = start + room;
    if (this.#size > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#size);
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    this.#bytes[start - 1] = mark;
    return start;
  }

  /** @param {Uint8Array} bytes */
  #putBytes(bytes) {
    const start = this.#mark(BYTES, 4 + bytes.length);
    this.#view.setUint32(start, bytes.length, true);
    this.#bytes.set(bytes, start + 4);
  }

  /** @param {string} text */
  #putText(text) {
    const start = this.#mark(TEXT, 4 + 3 * text.length); // the most that UTF-8 can take
    const size = encoder.encodeInto(text, this.#bytes.subarray(start + 4)).written;
    this.#view.setUint32(start, size, true);
    this.#size = start + 4 + size;
  }

  /**
   * @param {object} value
   * @param {number} depth
   */
  #putTable(value, depth) {
    if (depth > DEEPEST)
      throw new TypeError(`Lua cannot be given a value that is over ${DEEPEST} deep, or holds itself`);
    const isList = Array.isArray(value);
    this.#mark(isList ? LIST : RECORD, 0);
    for (const item of isList ? value : Object.entries(value).flat()) this.#put(item, depth + 1);
    this.#mark(END, 0);
  }

  /**
   * @param {unknown} value
   * @param {number} depth
   */
  #put(value, depth) {
    if (value === undefined || value === null) this.#mark(NOTHING, 0);
    else if (typeof value === "boolean") this.#mark(value ? YES : NO, 0);
    else if (typeof value === "number") {
      const start = this.#mark(NUMBER, 8);
      this.#view.setFloat64(start, value, true);
    } else if (typeof value === "string") this.#putText(value);
    else if (value instanceof Uint8Array) this.#putBytes(value);
    else if (typeof value === "object") this.#putTable(value, depth);
    else throw new TypeError(`Lua cannot be given a ${typeof value}`);
  }
}

/**
 * @param {Uint8Array} bytes
 * @returns {any} the one value that they hold
 */
export function readTape(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;

  function number() {
    at += 8;
    return view.getFloat64(at - 8, true);
  }

  /** @returns {number} where the bytes start; they end at `at` */
  function passBytes() {
    const start = at + 4;
    at = start + view.getUint32(at, true);
    return start;
  }

  function text() {
    const start = passBytes();
    let name = "";
    while (start + name.length < at && name.length < LONGEST_NAME && bytes[start + name.length] < 128) {
      name += String.fromCharCode(bytes[start + name.length]);
    }
    return start + name.length === at ? name : decoder.decode(bytes.subarray(start, at));
  }

  function list() {
    const items = [];
    while (bytes[at] !== END) items.push(value());
    at++;
    return items;
  }

  // Assigning would let a script's key "__proto__" change what the object inherits.
  function record() {
    const entries = [];
    while (bytes[at] !== END) entries.push([value(), value()]);
    at++;
    return Object.fromEntries(entries);
  }

  /** @returns {any} */
  function value() {
    const mark = bytes[at++];
    if (mark === NUMBER) return number();
    if (mark === TEXT) return text();
    if (mark === VECTOR) return { x: number(), y: number(), z: number() };
    if (mark === LIST) return list();
    if (mark === RECORD) return record();
    if (mark === BYTES) return bytes.slice(passBytes(), at);
    return mark === NOTHING ? undefined : mark === YES;
  }

  return value();
}
