// Joins the parts of the page.
import { Checker } from "./checker.js";
import { Vocabulary } from "./completion.js";
import { Desk } from "./desk.js";
import { Devices } from "./devices.js";
import { byId, make, messageOf, notify } from "./dom.js";
import { download } from "./download.js";
import { Game } from "./game.js";
import { showGuide } from "./guide.js";
import { Levels } from "./levels.js";
import { fragmentOf } from "./link.js";
import { addOutput, clearPanes, showPane } from "./panes.js";
import { listOf, Runner } from "./runner.js";
import { Sliders } from "./sliders.js";
import { loadLevel } from "./store.js";
import { connectTransport } from "./transport.js";
import { View } from "./view.js";

const NO_WEBGL =
  "This browser has no WebGL, so the game cannot be drawn. You can still edit, run scenarios and download.";
const NO_SERVER =
  "A browser does not run the playground from a file. Serve its folder, as with: python3 -m http.server";
const NO_FLOOR =
  "The level has no start and no flat floor. If it lies on its side or has the wrong size, drop it together with a .lua level that places it with mesh { file = ..., up = ..., scale = ... }.";

const stage = byId("stage");

/** @param {string} text in place of the game; nothing, to show that */
function cover(text) {
  byId("cover").textContent = text;
  byId("cover").hidden = !text;
  byId("readout").hidden = byId("keys").hidden = Boolean(text);
}

function openView() {
  try {
    return new View(byId("canvas", HTMLCanvasElement), byId("captions"));
  } catch {
    cover(NO_WEBGL);
  }
}

/** The keys go back to the game after a click on a control, or on Escape. */
function keepFocusOnGame() {
  addEventListener("click", ({ target, detail }) => {
    const isControl = target instanceof Element && target.matches("button, summary, [type=checkbox]");
    if (isControl && detail > 0 && !byId("sharing", HTMLDialogElement).open) stage.focus();
  });
  addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && stage.focus());
  addEventListener("keydown", event => {
    if (event.key === "Escape" && !event.defaultPrevented) stage.focus();
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) event.preventDefault(); // it is saved already
  });
  byId("sharing").addEventListener("close", () => stage.focus());
  stage.focus();
}

function connectSplitter() {
  const splitter = byId("splitter");
  splitter.onpointerdown = event => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) document.body.style.setProperty("--side", `${innerWidth - clientX}px`);
  };
}

/** @param {import("./types.js").Work} work */
async function share(work) {
  const address = byId("address", HTMLInputElement);
  address.value = location.href.replace(/#.*/, "") + (await fragmentOf(work));
  byId("copied").textContent = "";
  byId("sharing", HTMLDialogElement).showModal();
  address.select();
  const isCopied = await navigator.clipboard?.writeText(address.value).then(
    () => true,
    () => false,
  );
  byId("copied").textContent = isCopied ? "It is on your clipboard." : "Copy it from here.";
}

/** @param {string} id of a button @param {string} failure @param {() => Promise<void>} action */
function onPress(id, failure, action) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = async () => {
    button.disabled = true;
    await action().catch(error => notify(`${failure}: ${messageOf(error)}.`, true));
    button.disabled = false;
  };
}

async function start() {
  const view = openView();
  const runner = new Runner(addOutput);
  const [entries, classes, ownLevel] = await Promise.all([
    runner.call("catalog.list"),
    runner.call("vocabulary.classes"),
    loadLevel(),
  ]);
  const vocabulary = new Vocabulary(classes);
  const devices = new Devices(stage);
  const starts = byId("start", HTMLSelectElement);
  /** @type {import("./types.js").Button[]} */
  let buttons = [];
  let hadGamepad = false;

  const explain = () => showGuide(desk.entry.name, game.script, buttons, devices.hasGamepad);
  const go = () => game.open(levels.placeFor(desk.entry), desk.work.script);
  const levels = new Levels(ownLevel, go);
  const desk = new Desk(entries, vocabulary, {
    opened() {
      clearPanes();
      showPane("sliders");
      levels.leaveShipped();
      go();
    },
    edited() {
      game.script = desk.work.script;
      byId("results").classList.add("outdated");
    },
  });
  const checker = new Checker(desk, levels);
  const docs = new Map(vocabulary.wordsOf("Params").map(({ name, text }) => [name, text]));
  const sliders = new Sliders(byId("sliders"), byId("search", HTMLInputElement), docs, desk.setParam.bind(desk));
  const game = new Game(runner, devices, {
    opened(outline, { entry, level, start }) {
      buttons = outline.buttons;
      sliders.begin(outline, entry.script);
      starts.replaceChildren(
        ...listOf(outline.starts).map(name => make("option", { value: name, selected: name === start }, name)),
      );
      const isNew = levels.opened(level);
      explain();
      if (view) cover("");
      if (isNew && outline.lacks_floor) notify(NO_FLOOR, true);
    },
    edited(outline, script) {
      buttons = outline.buttons;
      sliders.show(outline, script);
      explain();
      if (!outline.has_problem) checker.checkSpelling(script);
    },
    drawn(picture, status) {
      view?.draw(picture);
      showStatus(status);
      desk.runsShipped = status.runs_shipped;
      desk.report("play", status.problem ? [status.problem] : []);
      if (hadGamepad !== devices.hasGamepad) explain();
      hadGamepad = devices.hasGamepad;
    },
    levelFailed: levels.failed.bind(levels),
    failed: message => cover(`The game has stopped: ${message}. Your work is kept; reload the page to go on.`),
  });
  const showStatus = connectTransport(game);
  starts.onchange = () => Object.assign(game.asked, { start: starts.value });
  onPress("share", "There is no link", () => share(desk.work));
  onPress("download", "There is no download", () => download(desk.project, levels.own));
  await desk.begin();
  await game.run();
}

byId("notice-close").onclick = () => notify("");
keepFocusOnGame();
connectSplitter();
showPane("sliders");
if (location.protocol === "file:") cover(NO_SERVER);
else start().catch(error => cover(`The playground cannot run here: ${messageOf(error)}.`));
