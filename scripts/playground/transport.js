// The controls of time and of the network under the game, and the figures over it.
import { byId, counted, cssColor, make, setText } from "./dom.js";

/** @type {[string, Record<string, number> | undefined][]} */
const LINKS = [
  ["None", undefined],
  ["Good: 60 ms", { rtt_ms: 60, jitter_ms: 5, loss: 0.01 }],
  ["Bad: 200 ms, 20% lost", { rtt_ms: 200, jitter_ms: 60, loss: 0.2, burst: 8 }],
  ["Awful: 400 ms, 50% lost", { rtt_ms: 400, jitter_ms: 150, loss: 0.5, burst: 30 }],
];

/** @param {number} cm */
const meters = cm => (cm / 100).toFixed(2).replace(/^-(?=0\.00)/, "");

/** @param {number | undefined} change cm */
function pauseNote(change) {
  if (change === undefined) return "Paused. Change the script or a slider, and your last moves replay with the change.";
  if (change < 0.5) return "Replayed with your change. The path is the same.";
  return `Replayed: the new path is up to ${meters(change)} m from the old one, in gray.`;
}

/**
 * @param {import("./game.js").Game} game
 * @returns {(status: import("./types.js").Status) => void} shows a frame's status
 */
export function connectTransport(game) {
  const time = byId("time", HTMLInputElement);
  const link = byId("link", HTMLSelectElement);
  let isDragging = false;
  byId("pause").onclick = () => Object.assign(game.asked, { pause: !game.asked.pause });
  byId("restart").onclick = () => Object.assign(game.asked, { restart: true });
  time.oninput = () => Object.assign(game.asked, { cursor: time.valueAsNumber });
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, ({ target }) => {
      isDragging = type === "pointerdown" && target === time;
    });
  }
  link.append(...LINKS.map(([label]) => make("option", {}, label)));
  link.onchange = () => {
    game.link = LINKS[link.selectedIndex][1];
  };

  return ({ mode, color, speed, height, first, last, cursor, tick_rate, is_paused, path_change, net }) => {
    if (!isDragging && game.asked.cursor === undefined) Object.assign(time, { min: first, max: last, value: cursor });
    setText(byId("clock"), `${(cursor / tick_rate).toFixed(1)} s`);
    setText(byId("pause"), is_paused ? "Play" : "Pause");
    setText(byId("mode"), mode);
    setText(byId("speed"), `${speed.toFixed(0)} cm/s`);
    setText(byId("height"), `${meters(height)} m up`);
    const largest = net?.corrections ? `, up to ${net.largest_error.toFixed(0)} cm` : "";
    setText(byId("corrections"), net ? counted(net.corrections, "correction") + largest : "");
    setText(byId("paused"), pauseNote(path_change));
    byId("paused").hidden = !is_paused;
    byId("swatch").style.background = cssColor(color);
  };
}
