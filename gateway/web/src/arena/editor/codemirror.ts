// The only module that imports CodeMirror. It is imported dynamically, so other pages do not download it.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { javascript, javascriptLanguage, scopeCompletionSource } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { t } from "./strings";

export interface CodeEditor {
  replaceCode(code: string): void;
  undo(): void;
  /** Selects `line` (1-based). */
  showLine(line: number): void;
  destroy(): void;
}

/** Builds an object for `scopeCompletionSource` from the space-separated names in `values` and `methods`. */
function buildCompletionObject(values: string, methods = ""): object {
  const buildEntries = (names: string, value: unknown) =>
    names
      .split(" ")
      .filter(Boolean)
      .map((name) => [name, value]);
  return Object.assign(
    Object.create(null),
    Object.fromEntries([...buildEntries(values, 0), ...buildEntries(methods, () => {})]),
  );
}

const SEAT_FIELDS = "seat stack streetBet committed isButton";
const COMPLETION_SCOPE = Object.assign(buildCompletionObject("", "print"), {
  me: buildCompletionObject(`${SEAT_FIELDS} cards`, "fold check call bet raise allIn speak"),
  enemy: buildCompletionObject(`${SEAT_FIELDS} name allIn lastAction`),
  game: buildCompletionObject(
    "handNumber maxHands street board pot toCall currentBet minRaiseTo maxRaiseTo smallBlind bigBlind button actions pastHands",
  ),
  poker: buildCompletionObject(
    "combos",
    "rank describe equity index range equities ranks draws without top interpolate multiply add normalise sum",
  ),
  Math,
});

const highlightStyle = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--brass)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--bad)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], fontWeight: "600" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { padding: "0.75rem 0", caretColor: "var(--brass)" },
    ".cm-gutters": { border: "0", background: "var(--night)", color: "var(--muted)" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.6rem" },
    ".cm-activeLine": { background: "#ffffff0a" },
    ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--panel)" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--cloth)" },
  },
  { dark: true },
);

/**
 * Handles typing over a selection. Chromium's default copies the highlight colour into a style attribute, which
 * violates the Content-Security-Policy.
 */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to, empty } = view.state.selection.main;
    if (inputType !== "insertText" || !data || empty) return false;
    const buildInsertTransaction = () =>
      view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const handled = view.state
      .facet(EditorView.inputHandler)
      .some((handler) => handler(view, from, to, data, buildInsertTransaction));
    if (!handled) view.dispatch(buildInsertTransaction());
    return true;
  },
});

export function createEditor(
  host: HTMLElement,
  code: string,
  onChange: (code: string) => void,
  onRun: () => void,
): CodeEditor {
  // In a shadow root CodeMirror uses adopted style sheets. Elsewhere it inserts a <style> element, which violates
  // the Content-Security-Policy.
  const root = host.attachShadow({ mode: "open" });
  const handleRun = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    root,
    parent: root,
    doc: code,
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run: handleRun },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      [
        lineNumbers(),
        highlightActiveLine(),
        EditorView.lineWrapping,
        theme,
        syntaxHighlighting(highlightStyle),
      ],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), autocompletion({ icons: false })],
      [javascript(), javascriptLanguage.data.of({ autocomplete: scopeCompletionSource(COMPLETION_SCOPE) })],
      typeOverSelection,
      EditorView.contentAttributes.of({ "aria-label": t("strategyCode"), tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  return {
    replaceCode(insert) {
      if (insert === view.state.doc.toString()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      });
    },
    undo: () => undo(view),
    showLine(lineNumber) {
      const { from, to } = view.state.doc.line(Math.min(Math.max(lineNumber, 1), view.state.doc.lines));
      view.focus();
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    },
    destroy: () => view.destroy(),
  };
}
