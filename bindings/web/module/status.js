// Reads the rows of numbers in which a frame's statuses and poses cross. statuses.c and solids.c write them.

/** @import { CharacterStatus, Pose } from "./types.js" */

export const DOUBLES_A_STATUS = 30;
export const DOUBLES_A_POSE = 8;

/**
 * @param {Uint8Array} bytes
 * @param {number} length of a row, which begins with a character's or a solid's number
 * @returns {Map<number, Float64Array>} the rest of each, by that number
 */
export function rowsOf(bytes, length) {
  const numbers = new Float64Array(bytes.buffer);
  const rows = new Map();
  for (let at = 0; at < numbers.length; at += length) rows.set(numbers[at], numbers.subarray(at + 1, at + length));
  return rows;
}

/** @type {(row: Float64Array, at: number) => { x: number, y: number, z: number }} */
const vectorIn = (row, at) => ({ x: row[at], y: row[at + 1], z: row[at + 2] });

/**
 * @param {Float64Array} row
 * @returns {Pose}
 */
export function poseOf(row) {
  return { position: vectorIn(row, 0), rotation: { x: row[3], y: row[4], z: row[5], w: row[6] } };
}

/**
 * @param {Float64Array} row
 * @param {{ modes: readonly string[], montages: readonly string[] }} names
 * @returns {CharacterStatus}
 */
export function statusOf(row, { modes, montages }) {
  return {
    position: vectorIn(row, 0),
    drawnPosition: vectorIn(row, 3),
    velocity: vectorIn(row, 6),
    forward: vectorIn(row, 9),
    up: vectorIn(row, 12),
    axis: vectorIn(row, 15),
    yaw: row[18],
    lookYaw: row[19],
    lookPitch: row[20],
    radius: row[21],
    halfHeight: row[22],
    lying: row[23] !== 0,
    grounded: row[24] !== 0,
    crouched: row[25] !== 0,
    mode: modes[row[26]],
    montage: row[27] < 0 ? undefined : montages[row[27]],
    montageFrame: row[27] < 0 ? undefined : row[28],
  };
}
