// What scripts/tools/playground gives to the page. Lengths are in cm, with X forward, Y right and Z up.

/**
 * @typedef {{ x: number, y: number, z: number }} Vector
 * @typedef {{ name: string, group: string, level: string, start: string, script: string, scenario: string }} Entry
 * @typedef {"script" | "scenario"} FileKind
 * @typedef {{ name: string, script: string, scenario: string, is_from_link?: boolean }} Work
 * @typedef {{ name: string, bytes: Uint8Array }} LevelFile
 * @typedef {{ name: string, files: LevelFile[] }} OwnLevel the file of that name, and those that it may refer to
 *
 * @typedef {{ name: string, type: string, value: number | boolean }} Param
 * @typedef {{ name: string, is_script: boolean, params: Param[] }} Group
 * @typedef {{ name: string, key?: string, pad?: string }} Button
 * @typedef {{ groups: Group[], buttons: Button[], starts: string[], lacks_floor?: boolean, has_problem?: boolean }} Outline
 *
 * @typedef {{ name: string, type: string, text: string, parameters?: string, takes?: string, file_kind?: FileKind }} Word
 * @typedef {Record<string, { parents: string, words: Word[] }>} Classes
 *
 * @typedef {{ name: string, status: string, message: string, line: string, printed: string, measures: string }} Result
 */

/**
 * @typedef {object} Scenery
 * @property {Uint8Array[]} meshes a vertex is a position, a normal, 4 bytes of color, and 2 floats: climbable, planet
 * @property {{ mesh: number, is_volume: boolean, moves: boolean }[]} placings of all meshes but the first, from 1
 * @property {Uint8Array} poses of the placings: a position, a rotation, and 1 if it is present
 */

/**
 * @typedef {object} Viewpoint
 * @property {Vector} eye
 * @property {Vector} target
 * @property {Vector & { w: number }} frame turns Z to the picture's up
 * @property {number} walkable_angle
 * @property {number} climbable_angle
 * @property {Vector} shadow
 * @property {Vector} shadow_up
 * @property {number} shadow_radius
 * @property {number} shadow_drop
 */

/**
 * Numbers are packed as floats, and a color as a byte each of red, green, blue and alpha.
 * @typedef {object} Picture
 * @property {Viewpoint} view
 * @property {Scenery} [level] in the first picture of a level
 * @property {Uint8Array} poses of the placings that move
 * @property {Uint8Array} boxes each a position, a size, a rotation and a color
 * @property {Uint8Array} capsules likewise
 * @property {Uint8Array} lines each two points and a color
 * @property {{ at: Vector, text: string, color: number }[]} captions
 */

/**
 * @typedef {object} Status
 * @property {string} mode
 * @property {number} color of the mode
 * @property {number} speed
 * @property {number} height
 * @property {number} first tick that can be rewound to
 * @property {number} last
 * @property {number} cursor
 * @property {number} tick_rate
 * @property {boolean} is_paused
 * @property {number} [path_change] after a replay
 * @property {{ corrections: number, largest_error: number }} [net]
 * @property {boolean} runs_shipped no edited version has loaded and stayed free of errors
 * @property {string} [problem]
 */

export {};
