// Reads the keyboard, the mouse and a gamepad, under the names that scripts/tools/play/controls.lua knows.

/** By `KeyboardEvent.code`, which is a key's place, whatever is printed on it. @type {Record<string, string>} */
const KEY_NAMES = {
  Space: "Space",
  ShiftLeft: "Left Shift",
  ShiftRight: "Left Shift",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Minus: "-",
  Equal: "=",
  Semicolon: ";",
  Quote: "'",
  Slash: "/",
};

/** In the order of the standard layout. */
const PAD_BUTTONS = `a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick
  dpup dpdown dpleft dpright`.split(/\s+/);

const WHEEL_NOTCH = 100; // pixels

/** @param {string} code @returns {string | undefined} */
const nameOf = code => KEY_NAMES[code] ?? code.match(/^(?:Key|Digit|Arrow)(\w+)$/)?.[1];

/** Whether the element with the focus has a use of its own for the key. @param {KeyboardEvent} event */
function isTaken({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return code.startsWith("Arrow");
  if (target.closest("dialog, #editor")) return true;
  return target.matches("button, summary, a, [type=checkbox]") ? code === "Space" : target.matches("input, select");
}

export class Devices {
  hasGamepad = false;
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Set<string>} */
  #pad = new Set();
  /** @type {Set<string>} */
  #pressed = new Set();
  #mouse = { mouse_x: 0, mouse_y: 0, wheel: 0 };

  /** @param {HTMLElement} stage where a drag looks round */
  constructor(stage) {
    addEventListener("keydown", event => {
      const name = nameOf(event.code);
      if (!name || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#pressed.add(name);
      this.#keys.add(name);
    });
    addEventListener("keyup", event => this.#keys.delete(nameOf(event.code) ?? ""));
    addEventListener("blur", () => this.#keys.clear());
    stage.addEventListener("pointerdown", event => {
      if (!(event.target instanceof Element && event.target.closest("#notice")))
        stage.setPointerCapture(event.pointerId);
    });
    stage.addEventListener("pointermove", event => {
      if (!stage.hasPointerCapture(event.pointerId)) return;
      this.#mouse.mouse_x += event.movementX;
      this.#mouse.mouse_y += event.movementY;
    });
    stage.addEventListener("contextmenu", event => event.preventDefault());
    stage.addEventListener("wheel", event => {
      event.preventDefault();
      this.#mouse.wheel -= Math.max(-1, Math.min(1, event.deltaY / WHEEL_NOTCH));
    });
  }

  /** What has happened since the last call, as `native.Devices`. */
  take() {
    const pads = navigator.getGamepads?.().filter(pad => pad !== null) ?? [];
    const pad = pads.find(({ mapping }) => mapping === "standard") ?? pads[0];
    const down = PAD_BUTTONS.filter((_, index) => pad?.buttons[index]?.pressed).map(name => `Pad ${name}`);
    for (const name of down) if (!this.#pad.has(name)) this.#pressed.add(name);
    this.#pad = new Set(down);
    this.hasGamepad = pad !== undefined;

    const [left_x = 0, left_y = 0, right_x = 0, right_y = 0] = pad?.axes ?? [];
    const asSet = (/** @type {string[]} */ names) => Object.fromEntries(names.map(name => [name, true]));
    const held = asSet([...this.#keys, ...down]);
    const devices = { held, pressed: asSet([...this.#pressed]), ...this.#mouse, left_x, left_y, right_x, right_y };
    this.#pressed.clear();
    this.#mouse = { mouse_x: 0, mouse_y: 0, wheel: 0 };
    return devices;
  }
}
