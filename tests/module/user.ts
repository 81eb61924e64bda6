// A strict user of the package's types. It is compiled and never run.
// Each expected error shows that a type is not `any`.
import { type Character, GaitError, type GaitEvent, loadGait, Prop, type Solid, type Vector, type World } from "gait";

const gait = await loadGait({ print: (line: string) => console.log(line), wasmUrl: new URL("file:///gait-web.wasm") });
const scripts = gait.loadScripts(["glide"]);
const level = gait.loadLevel("levels/gym.lua", scripts);
const world: World = gait.world({ level, scripts, tickRate: 120 });
const hero: Character = world.spawn({ at: [0, 0, 0], params: { max_walk_speed: 1, glide: { speed: 2 } } });
const events: GaitEvent[] = world.update(0.1);
const feet: Vector = hero.status().drawnPosition;
const solids: Solid[] = level.solids();
const corners: Float32Array = solids[0].triangles;
const passed: boolean = gait.run("a.lua").passed;
const moving: boolean[] = events.map(({ actor }) => actor instanceof Prop && actor.status().moving);
const failure: Error = new GaitError("a");
world.restore(world.save());
world.dispose();
console.log(feet, corners, passed, moving, failure);
console.log(world.ray(feet, [0, 0, 1])?.normal.z, world.pose(solids[0])?.rotation.w);

// @ts-expect-error a world needs a level
gait.world({ scripts });
// @ts-expect-error and scripts are not one
gait.world({ level: scripts });
// @ts-expect-error a vector has three parts
hero.teleport([1, 2]);
// @ts-expect-error a misspelt option
world.spawn({ yawn: 3 });
// @ts-expect-error there may be no such prop
world.find("door").status();
// @ts-expect-error a misspelt field
hero.status().positon;
// @ts-expect-error an axis is a number
hero.steer("forward");
