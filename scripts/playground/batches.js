// Geometries that are filled anew for each picture, from the packed shapes and lines of types.js.
import * as THREE from "three";

const SHAPE_WORDS = 11;
const LINE_WORDS = 7;
const MOST_SHAPES = 2048; // of each kind
const MOST_LINES = 8192;
const CORNERS = [0, 1, 2, 2, 1, 3]; // of a line's band, as two triangles

/** @param {Uint8Array} bytes */
export const floatsOf = bytes => new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/** Records of floats that end in a color. WebGL reads one memory as both. */
class Records {
  /** @param {typeof THREE.InterleavedBuffer} Buffer @param {number} words in each @param {number} most */
  constructor(Buffer, words, most) {
    this.bytes = new Uint8Array(most * words * 4);
    this.asBytes = new Buffer(this.bytes, words * 4).setUsage(THREE.DynamicDrawUsage);
    this.asFloats = new Buffer(floatsOf(this.bytes), words).setUsage(THREE.DynamicDrawUsage);
    this.paint = new THREE.InterleavedBufferAttribute(this.asBytes, 4, (words - 1) * 4, true);
  }

  /** @param {number} size @param {number} offset */
  floats(size, offset) {
    return new THREE.InterleavedBufferAttribute(this.asFloats, size, offset);
  }

  /** @param {number} count of the first records, which have changed */
  upload(count) {
    for (const buffer of [this.asBytes, this.asFloats]) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, count * buffer.stride);
      buffer.needsUpdate = count > 0;
    }
  }
}

export class Shapes {
  geometry = new THREE.InstancedBufferGeometry();
  #records = new Records(THREE.InstancedInterleavedBuffer, SHAPE_WORDS, MOST_SHAPES);

  /** @param {THREE.BufferGeometry} unit */
  constructor(unit) {
    this.geometry
      .setIndex(unit.index)
      .setAttribute("position", unit.getAttribute("position"))
      .setAttribute("normal", unit.getAttribute("normal"))
      .setAttribute("middle", this.#records.floats(3, 0))
      .setAttribute("size", this.#records.floats(3, 3))
      .setAttribute("turn", this.#records.floats(4, 6))
      .setAttribute("paint", this.#records.paint);
  }

  /** @param {Uint8Array} packed */
  fill(packed) {
    const count = Math.min(packed.length / (SHAPE_WORDS * 4), MOST_SHAPES);
    this.#records.bytes.set(packed.subarray(0, count * SHAPE_WORDS * 4));
    this.#records.upload(count);
    this.geometry.instanceCount = count;
  }
}

/** Not instances, as three.js's wide lines are: without a graphics card, each of those costs as much as a draw call. */
export class Lines {
  geometry = new THREE.BufferGeometry();
  #records = new Records(THREE.InterleavedBuffer, LINE_WORDS, 4 * MOST_LINES);

  constructor() {
    this.geometry
      .setIndex(Array.from({ length: 6 * MOST_LINES }, (_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]))
      .setAttribute("start", this.#records.floats(3, 0))
      .setAttribute("end", this.#records.floats(3, 3))
      .setAttribute("paint", this.#records.paint);
  }

  /** Of too many, the last are drawn, since the level's come first. @param {Uint8Array} packed */
  fill(packed) {
    const words = new Uint32Array(packed.buffer, packed.byteOffset, packed.length / 4).subarray(
      -MOST_LINES * LINE_WORDS,
    );
    const count = words.length / LINE_WORDS;
    const corners = new Uint32Array(this.#records.bytes.buffer);
    for (let corner = 0; corner < 4 * count; corner++) {
      for (let word = 0; word < LINE_WORDS; word++)
        corners[corner * LINE_WORDS + word] = words[(corner >> 2) * LINE_WORDS + word];
    }
    this.#records.upload(4 * count);
    this.geometry.setDrawRange(0, 6 * count);
  }
}
