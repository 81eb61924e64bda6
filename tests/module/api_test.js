// The installed package in Node. GAIT names the native program to compare with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { GaitError, loadGait } from "gait";

const FILES = {
  "lane.lua": `return level {
    start { name = "west", at = { -100, 0, 0 }, yaw = 10 },
    box { min = { -9000, -500, -100 }, max = { 9000, 500, 0 } },
    box { name = "tram", center = { 0, 900, 0 }, size = { 10, 20, 30 }, motion = { velocity = { 120, 0, 0 } } },
    box { center = { 300, 300, 2 }, size = { 200, 200, 4 }, prop = "switch", params = { target = "door" } },
    box { name = "door", min = { 700, 200, 0 }, max = { 720, 500, 250 }, prop = "door" },
    line { name = "cable", tags = { "Zip" }, from = { 0, 0, 900 }, to = { 100, 0, 800 } },
  }`,
  "echo.lua": `prop "spark" { state = { bright = true } }
  behavior "echo" {
    params = { word = "hi" },
    state = { count = integer(0), spot = vec3(), marks = array(2, 0.5), friend = actor(), hook = anchor() },
    on_event = function(self, c, name, payload)
      if name == "Ping" then
        self.count, self.friend, self.hook = self.count + 1, payload.who, payload.at * 2
        print("pinged", self.count)
        c:emit("pong", payload)
      elseif name == "Spark" then
        c:emit("sparked", { spark = c:spawn "spark", by = c })
      end
    end,
    tick = function(self, c)
      assert(self.count ~= 13, "broken on purpose")
    end,
  }`,
};
const USE = ["switch", "door", "glide", "echo.lua"];

const printed = [];
const gait = await loadGait({ print: line => printed.push(line) });
for (const [name, text] of Object.entries(FILES)) {
  gait.writeFile(name, text);
  writeFileSync(name, text);
}
const scripts = gait.loadScripts(USE);
const level = gait.loadLevel("lane.lua", scripts);
const lane = () => gait.world({ level, scripts });
const named = (list, name) => list.find(item => item.name === name);
const near = (actual, expected, margin = 1e-3) =>
  assert.ok(Math.abs(actual - expected) < margin, `${actual}, not ${expected}`);
const refuses = (pattern, call) =>
  assert.throws(call, error => error instanceof GaitError && assert.match(error.message, pattern) === undefined);

test("the hash is that of the native program, by the API and by a scenario", () => {
  const scenario = `scenario "same" { level = "lane.lua", use = { "${USE.join('", "')}" }, seed = 7, run = function(s)
    local a, b = s:spawn { at = { 0, 300, 0 } }, s:spawn { at = { 0, 0, 600 }, params = { glide = { speed = 333 } } }
    a:steer(1, 0.01) b:look(12.337, -12.5) b:steer(0.5, -0.25) b:hold "glide" s:step(50)
    a:tap "jump" b:release "glide" s:step(70)
    print("hash " .. s:hash()) end }`;
  writeFileSync("same.lua", scenario);
  gait.writeFile("same.lua", scenario);
  const native = spawnSync(process.env.GAIT, ["run", "same.lua"], { encoding: "utf8" });
  const [line, hash] = (native.stdout + native.stderr).match(/hash ([0-9a-f]{16})/);

  const world = gait.world({ level, scripts, seed: 7 });
  const a = world.spawn({ at: [0, 300, 0] });
  const b = world.spawn({ at: { x: 0, y: 0, z: 600 }, params: { glide: { speed: 333 } } });
  a.steer(1, 0.01);
  b.look(12.337, -12.5);
  b.steer(0.5, -0.25);
  b.hold("glide");
  assert.equal(named(world.step(50), "wings_opened").actor, b);
  a.tap("jump");
  b.release("glide");
  world.step(70);
  assert.equal(world.hash(), hash);
  assert.equal(world.find("door").state("door.is_open"), true);

  const { passed, output } = gait.run("same.lua", "--check-rollback");
  assert.ok(passed && output.includes(line), output);
});

test("a scenario that fails says where", () => {
  gait.writeFile(
    "tests/bad.lua",
    'scenario "a" { level = "../lane.lua", use = { "switch", "door" },\nrun = function() error "no" end }',
  );
  const { passed, output } = gait.run("tests");
  assert.equal(passed, false);
  assert.match(output, /bad\.lua:2: no/);
});

test("frames of any length draw a steady walk", () => {
  const world = lane();
  const hero = world.spawn({ at: [0, 0, 0], params: { max_walk_speed: 300 } });
  const tram = named(level.solids(), "tram");
  hero.steer(1);
  world.step(60);
  world.update(1 / 60);
  const [from, tramFrom] = [hero.status().drawnPosition.x, world.pose(tram).position.x];
  let seconds = 0;
  for (let frame = 1; frame <= 200; frame++) {
    const dt = (((frame * 7) % 23) + 1) / 1000;
    seconds += dt;
    world.update(dt);
    near(hero.status().drawnPosition.x, from + 300 * seconds);
    near(world.pose(tram).position.x, tramFrom + 120 * seconds);
  }
  const tick = world.tick();
  assert.equal(tick, 61 + Math.floor(seconds * 60));
  world.update(3600);
  assert.equal(world.tick(), tick + 15);
});

test("a press between two ticks is not lost, and a change shows at once", () => {
  const world = lane();
  const hero = world.spawn({ at: "west" });
  assert.deepEqual([hero.status().position.x, hero.status().yaw], [-100, 10]);
  hero.hold("jump", true);
  hero.hold("jump", false);
  world.step();
  assert.equal(hero.status().mode, "falling");
  hero.teleport([5, 6, 700]);
  hero.setMode("flying");
  assert.deepEqual([hero.status().position, hero.status().mode], [{ x: 5, y: 6, z: 700 }, "flying"]);
});

test("a status has each field in its place, after any number of controls", () => {
  gait.writeFile(
    "bow.lua",
    `montage "bow" { root = { { frame = 0 }, { frame = 60 } } }
    behavior "actor" { listens_for = { "Bow" }, on_event = function(self, c) c:play_montage "bow" end }`,
  );
  const world = gait.world({ level, scripts: gait.loadScripts([...USE, "bow.lua"]), tickRate: 30 });
  world.spawn().remove();
  const hero = world.spawn({ at: [1, 2, 3000], params: { capsule_radius: 20, crouched_half_height: 50 } });
  const bower = world.spawn({ at: [-500, 0, 0], yaw: 90, params: { capsule_radius: 21, crouched_half_height: 51 } });
  for (let count = 0; count < 5000; count++) bower.look(90, count);
  bower.look(35, -20);
  bower.hold("crouch");
  world.step();
  bower.send("Bow");
  world.step(6);
  const { position, drawnPosition, forward, yaw, ...rest } = bower.status();
  assert.deepEqual(drawnPosition, position);
  near(position.x, -500);
  near(forward.y, Math.sin((yaw * Math.PI) / 180));
  const [still, up] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 1 },
  ];
  assert.deepEqual(rest, {
    ...{ velocity: still, up, axis: up, lookYaw: 35, lookPitch: -20, radius: 21, halfHeight: 51, lying: false },
    ...{ grounded: true, crouched: true, mode: "walking", montage: "bow", montageFrame: 6 },
  });
  assert.deepEqual([hero.status().radius, hero.status().grounded, hero.status().montage], [20, false, undefined]);
  hero.launch({ x: 7, y: 8, z: 9 });
  assert.deepEqual(hero.status().velocity, { x: 7, y: 8, z: 9 });
});

test("the solids are the level's boxes", () => {
  const world = lane();
  const solids = level.solids();
  const spanOfZ = solid => {
    const heights = solid.triangles.filter((_, index) => index % 3 === 2).map(z => z + world.pose(solid).position.z);
    return [solid.triangles.length / 9, Math.min(...heights), Math.max(...heights)];
  };
  const [door, cable] = [named(solids, "door"), named(solids, "cable")];
  assert.deepEqual(
    [spanOfZ(solids[0]), spanOfZ(door)],
    [
      [12, -100, 0],
      [12, 0, 250],
    ],
  );
  assert.deepEqual([cable.kind, cable.tags, [...cable.line]], ["marker", ["Zip"], [0, 0, 900, 100, 0, 800]]);
  const hit = world.ray([500, 300, 50], [900, 300, 50]);
  assert.deepEqual([hit.name, hit.normal.x, hit.walkable], ["door", -1, false]);
  near(hit.distance, 200, 0.1);

  world.find("door").send("Activate");
  assert.equal(named(world.step(70), "arrived").actor, world.find("door"));
  assert.deepEqual([spanOfZ(door), world.find("door").status().position.z], [[12, 250, 500], 375]);
  assert.equal(world.ray([500, 300, 50], [900, 300, 50]), undefined);
});

test("a mesh is read from bytes, and a file that changes is read again", () => {
  for (const height of [1, 2]) {
    const mesh = `v 0 ${height} 0\nv 1 ${height} 0\nv 0 ${height} 1\nf 1 2 3\n`;
    gait.writeFile("art/a.obj", new TextEncoder().encode(mesh));
    gait.writeFile("a.lua", `behavior "a" { params = { size = ${height} } }`);
    assert.equal(gait.loadLevel("art/a.obj").solids()[0].triangles[2], 100 * height);
    const world = gait.world({ level: gait.loadLevel("art/a.obj"), scripts: gait.loadScripts(["a.lua"]) });
    assert.equal(world.spawn().param("a.size"), height);
  }
  assert.deepEqual(gait.listFiles("art"), ["a.obj"]);
});

test("values cross both ways", async () => {
  const world = lane();
  const hero = world.spawn({ name: "ada", params: { "echo.word": "yo" } });
  const door = world.find("door");
  assert.deepEqual([hero.state("echo.friend"), hero.state("echo.hook")], [false, false]);
  const sent = { list: [7, 0.25], deep: { no: false }, at: { x: 1, y: 2, z: 3 }, text: "é", who: door };
  hero.send("Ping", sent);
  const pong = named(world.step(), "pong");
  assert.deepEqual(pong.payload, sent);
  assert.ok(pong.actor === hero && pong.payload.who === door && hero.state("echo.friend") === door);
  hero.setState("echo.spot", [4, 5, 6]);
  hero.setParam("max_walk_speed", 123);
  assert.deepEqual(
    ["count", "spot", "marks", "hook"].map(name => hero.state(`echo.${name}`)),
    [1, { x: 4, y: 5, z: 6 }, [0.5, 0.5], { x: 2, y: 4, z: 6 }],
  );
  assert.deepEqual(
    [hero.name, hero.param("max_walk_speed"), hero.param("echo.word"), door.param("door.seconds")],
    ["ada", 123, "yo", 1],
  );
  await setImmediate();
  assert.match(printed.join("\n"), /pinged\t1/);

  hero.send("Spark");
  const { spark, by } = named(world.step(), "sparked").payload;
  assert.ok(world.findAll("spark")[0] === spark && by === hero);
  assert.deepEqual([spark.kind, spark.state("spark.bright")], ["spark", true]);
  spark.remove();
  world.step();
  assert.equal(spark.exists(), false);
  refuses(/was removed/, () => spark.status());

  hero.send("Spark"); // its events name a prop that is gone by the time that they are taken
  world.findAll("spark")[0].remove();
  assert.equal(named(world.step(), "sparked").payload.spark.exists(), false);
});

test("a restore brings back state, controls and characters", () => {
  const world = lane();
  const [hero, other] = [world.spawn(), world.spawn({ at: [0, -200, 0] })];
  hero.steer(1);
  const saved = world.save();
  world.step(30);
  const hash = world.hash();
  hero.steer(-1);
  other.steer(1);
  other.remove();
  refuses(/was removed/, () => other.steer(1));
  world.restore(saved);
  const late = world.spawn({ at: [0, 200, 0] });
  world.restore(saved);
  assert.deepEqual([other.exists(), late.exists(), hero.status().position.x], [true, false, -100]);
  world.step(30);
  assert.equal(world.hash(), hash);
  world.spawn({ at: [0, 200, 0] }); // with the id that `late` had
  refuses(/was removed/, () => late.status());
  refuses(/this world's save/, () => lane().restore(saved));
  saved.dispose();
  refuses(/after dispose/, () => world.restore(saved));
});

test("mistakes are named, and the game goes on", () => {
  const world = lane();
  const hero = world.spawn();
  const circle = {};
  circle.self = circle;
  gait.writeFile("broken.lua", "\nmode {");
  gait.writeFile("endless.lua", "while true do end");
  refuses(/did you mean 'glide'/, () => gait.loadScripts(["glyde"]));
  refuses(/^broken\.lua:2:/, () => gait.loadScripts(["broken.lua"]));
  refuses(/^endless\.lua:1:/, () => gait.loadScripts(["endless.lua"]));
  refuses(/nowhere\.lua/, () => gait.loadLevel("nowhere.lua"));
  refuses(/expected this Gait's Level/, () => gait.world({ level: scripts }));
  refuses(/did you mean 'tickRate'/, () => gait.world({ level, scripts, tick_rate: 30 }));
  refuses(/no prop 'switch'/, () => gait.world({ level }));
  refuses(/did you mean 'max_walk_speed'/, () => world.spawn({ params: { max_walk_sped: 1 } }));
  refuses(/no start 'east'/, () => world.spawn({ at: "east" }));
  refuses(/finite/, () => world.spawn({ at: { x: 0, y: Number.NaN, z: 0 } }));
  refuses(/dt must be a finite number/, () => world.update());
  refuses(/did you mean 'door'/, () => world.findAll("dor"));
  refuses(/^no button 'glid'; did you mean 'glide'/, () => hero.hold("glid"));
  refuses(/forward must be a finite number/, () => hero.steer(Number.NaN));
  refuses(/did you mean 'stamina'/, () => hero.state("glide.stamna"));
  refuses(/'glide' is a script/, () => hero.state("glide"));
  refuses(/the vector of teleport/, () => hero.teleport([1, 2]));
  refuses(/takes no function/, () => hero.send("Ping", { refuses }));
  refuses(/holds itself/, () => hero.send("Ping", circle));
  refuses(/another world/, () => hero.send("Ping", { who: lane().spawn() }));

  hero.setState("echo.count", 13);
  refuses(/^echo\.lua:15: .*broken on purpose.*for hero,/s, () => world.step(5));
  hero.setState("echo.count", 0);
  world.step();
  assert.equal(world.tick(), 2);
});

test("things are disposed of in any order, and then refuse", () => {
  const ownScripts = gait.loadScripts(USE);
  const ownLevel = gait.loadLevel("lane.lua");
  const [solid] = ownLevel.solids();
  const world = gait.world({ level: ownLevel, scripts: ownScripts });
  const [hero, door, saved] = [world.spawn(), world.find("door"), world.save()];
  ownScripts.dispose();
  ownLevel.dispose();
  world.step(10);
  assert.equal(hero.status().mode, "walking");
  world.dispose();
  world.dispose();
  saved.dispose();
  assert.deepEqual([hero.exists(), door.exists()], [false, false]);
  for (const call of [
    () => ownLevel.solids(),
    () => gait.world({ level, scripts: ownScripts }),
    () => world.step(),
    () => world.pose(solid),
    () => hero.status(),
    () => hero.steer(1),
    () => door.status(),
  ]) {
    refuses(/after dispose/, call);
  }
});

test("what is forgotten is freed, and a character keeps its world", async () => {
  const { Runtime } = await import("./node_modules/gait/runtime.js");
  const collect = async () => {
    for (let round = 0; round < 5; round++) {
      globalThis.gc();
      await setImmediate();
    }
  };
  await collect();
  const usual = Runtime.prototype.call;
  const freed = [];
  Runtime.prototype.call = function (module, name, ...args) {
    if (name === "drop" || args[2] === "forget") freed.push(name === "drop" ? "world" : "save");
    return usual.call(this, module, name, ...args);
  };
  const hero = (() => {
    const world = lane();
    lane().spawn();
    world.save();
    return world.spawn();
  })();
  await collect();
  Runtime.prototype.call = usual;
  assert.deepEqual([freed.sort(), hero.param("echo.word")], [["save", "world"], "hi"]);
});

test("the package has its licenses, and its README's example runs", () => {
  for (const name of ["lua", "ode", "lua-dkjson", "emscripten", "musl"]) {
    assert.ok(readdirSync("node_modules/gait/licenses").includes(`${name}.txt`), name);
  }
  writeFileSync("readme.js", readFileSync("node_modules/gait/README.md", "utf8").match(/```js\n(.*?)```/s)[1]);
  assert.equal(spawnSync(process.execPath, ["readme.js"], { encoding: "utf8" }).stdout, "walking\n");
});
