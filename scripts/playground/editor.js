// The editor. It shows one text at a time, and keeps the history of each.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completions, tooltips } from "./completion.js";

/** @typedef {{ line: number, message: string }} Mark */

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "#c9a2ff" },
  { tag: tags.string, color: "#8fdca4" },
  { tag: tags.number, color: "#ffb870" },
  { tag: tags.comment, color: "#8b97ac" },
  { tag: tags.standard(tags.variableName), color: "#7cc0ff" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--code)", lineHeight: "1.55" },
    ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
    ".cm-line": { paddingLeft: "8ch", textIndent: "-8ch" }, // for the rest of a line that is wrapped
    ".cm-activeLine": { backgroundColor: "#ffffff0d" },
    ".cm-gutters": { backgroundColor: "var(--panel)", color: "#66728a", border: "none" },
    ".cm-tooltip, .cm-panels": { backgroundColor: "var(--raised)", border: "1px solid #43506b", borderRadius: "6px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--code)", maxWidth: "330px" },
    ".cm-completionDetail": { color: "#b4bdcd", fontStyle: "normal" },
    ".cm-doc": { maxWidth: "360px", padding: "5px 8px", fontFamily: "system-ui, sans-serif", whiteSpace: "pre-wrap" },
    ".cm-doc code": { display: "block", marginBottom: "3px", color: "var(--accent)", fontFamily: "var(--code)" },
    ".cm-tooltip-lint": { maxWidth: "420px" },
    ".cm-lintRange-error": { backgroundColor: "#ff5a5026" },
  },
  { dark: true },
);

export class Editor {
  #view;
  #vocabulary;
  #onChange;
  #key = "";
  /** @type {Map<string, EditorState>} */
  #states = new Map();

  /**
   * @param {HTMLElement} parent
   * @param {import("./completion.js").Vocabulary} vocabulary
   * @param {(text: string, isTyped: boolean) => void} onChange not for what `show` changes
   */
  constructor(parent, vocabulary, onChange) {
    this.#view = new EditorView({ parent });
    this.#vocabulary = vocabulary;
    this.#onChange = onChange;
  }

  /**
   * @param {string} key that tells it from other texts
   * @param {import("./types.js").FileKind} kind
   * @param {string} text
   */
  show(key, kind, text, isReadOnly = false) {
    this.#states.set(this.#key, this.#view.state);
    const known = this.#states.get(key) ?? this.#stateOf(kind, text, isReadOnly);
    const changes = { from: 0, to: known.doc.length, insert: text };
    const state = known.sliceDoc() === text ? known : known.update({ changes }).state;
    if (state !== this.#view.state) this.#view.setState(state);
    if (key !== this.#key)
      this.#view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
    this.#key = key;
  }

  /** Changes the text, where it can be seen and undone. @param {{ from: number, to: number, insert: string }} changes */
  change(changes) {
    const isWhole = changes.to - changes.from === this.#view.state.doc.length;
    const anchor = isWhole ? 0 : changes.from + changes.insert.length;
    const effects = EditorView.scrollIntoView(anchor, { yMargin: 40 });
    this.#view.dispatch({
      changes,
      selection: { anchor },
      effects,
      annotations: isWhole ? isolateHistory.of("full") : [],
    });
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const diagnostics = marks.map(({ line, message }) => {
      const { from, to, text } = this.#line(line);
      return { from: from + Math.max(text.search(/\S/), 0), to, message, severity: /** @type {const} */ ("error") };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** @param {number} line */
  goTo(line) {
    this.#view.dispatch({ selection: { anchor: this.#line(line).to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  /** @param {import("./types.js").FileKind} kind @param {string} doc @param {boolean} isReadOnly */
  #stateOf(kind, doc, isReadOnly) {
    const keys = [{ key: "Tab", run: acceptCompletion }, indentWithTab];
    const usualKeys = defaultKeymap.filter(({ key }) => key !== "Escape"); // which goes back to the game
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), EditorView.lineWrapping, THEME, syntaxHighlighting(COLORS)],
      [StreamLanguage.define(lua), history(), indentOnInput(), bracketMatching(), closeBrackets()],
      autocompletion({ override: [completions(this.#vocabulary, kind)], icons: false }),
      tooltips(this.#vocabulary, kind),
      keymap.of([...keys, ...closeBracketsKeymap, ...usualKeys, ...historyKeymap, ...searchKeymap]),
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": `The ${kind}` }),
      EditorView.updateListener.of(
        ({ docChanged, state, view }) => docChanged && this.#onChange(state.sliceDoc(), view.hasFocus),
      ),
    ];
    return EditorState.create({ doc, extensions });
  }
}
