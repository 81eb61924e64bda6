// The plain data of the API. Units are centimeters, seconds and degrees; X is forward, Y right and Z up.

/** @typedef {{ x: number, y: number, z: number }} Vector */
/** @typedef {Vector | readonly [number, number, number]} VectorLike */
/** @typedef {{ position: Vector, rotation: { x: number, y: number, z: number, w: number } }} Pose */
/** @typedef {number | boolean | string | VectorLike | readonly number[]} ParamValue */

/**
 * @typedef {object} Solid
 * @property {number} number from 1, in the order of the level
 * @property {"blocking" | "water" | "trigger" | "marker"} kind
 * @property {string | undefined} name
 * @property {string[]} tags
 * @property {boolean} moves whether it is a mover, a prop or a rigid body
 * @property {Float32Array} triangles nine numbers each, in its own coordinates. Placings of one mesh share the array
 * @property {Float32Array} line three numbers for each corner, if it is a line
 * @property {Pose} pose where it is at the start
 */

/**
 * @typedef {object} SpawnOptions
 * @property {VectorLike | string} [at] a point or the name of a start; the first start by default
 * @property {number} [yaw] also for the look direction; the start's by default
 * @property {VectorLike} [up]
 * @property {VectorLike} [velocity]
 * @property {string} [mode]
 * @property {string} [tree] the state tree that drives it
 * @property {string} [name] "hero", "hero2" and so on by default
 * @property {Record<string, ParamValue | Record<string, ParamValue>>} [params] a script's go under its name
 */

/**
 * @typedef {object} CharacterStatus
 * @property {Vector} position of its feet
 * @property {Vector} drawnPosition between the last two ticks, as far as `update` has got
 * @property {Vector} velocity relative to what carries it
 * @property {Vector} forward
 * @property {Vector} up
 * @property {Vector} axis along the capsule: its up, unless it lies
 * @property {number} yaw
 * @property {number} lookYaw
 * @property {number} lookPitch
 * @property {number} radius
 * @property {number} halfHeight
 * @property {boolean} lying
 * @property {string} mode
 * @property {boolean} grounded
 * @property {boolean} crouched
 * @property {string | undefined} montage
 * @property {number | undefined} montageFrame
 */

/**
 * @typedef {object} PropStatus
 * @property {Vector} position
 * @property {Vector} velocity
 * @property {number} yaw
 * @property {number} radius
 * @property {boolean} solid
 * @property {boolean} moving
 */

/**
 * @typedef {object} Hit
 * @property {Vector} point
 * @property {Vector} normal
 * @property {number} distance
 * @property {boolean} walkable
 * @property {string} [name]
 */

export {};
