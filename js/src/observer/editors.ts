// Replacing the text of a code editor, and reading it back. Such an editor adds brackets and
// indentation to what is typed, and draws only some lines. It takes a paste as it is, and gives
// all of its text to a copy. Neither event touches the clipboard.

import { editorAround, isMonospace } from "../dom/editors";
import { ask } from "../dom/hookMessages";
import { contains, focusedElement, onReopen } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { nextFrame } from "./actionability";

/** What an editor gave to a copy, and what it drew then. */
interface Copied {
  text: string;
  drawn: string;
  /** Lines of the text that were drawn, and whether those were all. */
  lines: string[];
  isWhole: boolean;
  gotKey?: boolean;
}

const copies = new WeakMap<EventTarget, Copied>();
const withoutSpace = (text: string) => text.replace(/[\s\p{Cf}]/gu, "");
const drawnIn = (field: Element) => (editorAround(field) ?? field).textContent;

function listenForKeys() {
  const onKey = (event: KeyboardEvent) => {
    const copied = copies.get(event.composedPath()[0]);
    if (copied && !event.key.startsWith("Arrow")) copied.gotKey = true;
  };
  addEventListener("keydown", onKey, true);
}
listenForKeys();
onReopen(listenForKeys);

export function isCodeEditor(field: PageElement, text: string) {
  if (editorAround(field) || field.editContext) return true;
  if (!field.isContentEditable) return false;
  return isMonospace(field) || (field.spellcheck === false && /[([{<"'`]/.test(text));
}

/** What the page left in the event, or null if it left the event to the browser. */
export function sendClipboardEvent(field: Element, type: "copy" | "paste", text?: string) {
  const clipboardData = new DataTransfer();
  if (text) clipboardData.setData("text/plain", text);
  const how = { clipboardData, bubbles: true, cancelable: true, composed: true };
  ask("hear");
  const isTaken = !field.dispatchEvent(new ClipboardEvent(type, how));
  return isTaken ? clipboardData.getData("text/plain") : null;
}

const hasFocus = (field: Element | null): field is PageElement =>
  !!field && contains(field, focusedElement()!);

/** True if the text has yet to be inserted. */
export async function pasteInto(field: Element | null, text: string) {
  await nextFrame(); // An editor may learn of the selection only now.
  return hasFocus(field) && sendClipboardEvent(field, "paste", text) === null;
}

/** Keeps the selected text as the editor's value. */
export async function copyFrom(field: Element | null) {
  await nextFrame();
  if (!hasFocus(field)) return null;
  // Some put the selection into their hidden field, for the browser to copy.
  const text = (sendClipboardEvent(field, "copy") ?? field.value)?.replace(/\r\n/g, "\n");
  if (text === undefined) return null;
  const drawn = withoutSpace(drawnIn(field));
  const all = text.split("\n").map(withoutSpace).filter(Boolean);
  const lines = all.filter((line) => drawn.includes(line));
  copies.set(field, { text, drawn, lines, isWhole: lines.length === all.length });
  return text;
}

/** The copied text for as long as it shows. Null if it cannot be read, and undefined for no editor. */
export function editorValue(field: Element) {
  const copied = copies.get(field);
  const unknown = editorAround(field) ? null : undefined;
  if (!copied) return unknown;
  const drawn = withoutSpace(drawnIn(field));
  if (drawn === copied.drawn) return copied.text;
  if (copied.gotKey || !copied.lines.length) return unknown;
  const isDrawn = (line: string) => drawn.includes(line);
  const shows = copied.isWhole ? copied.lines.every(isDrawn) : copied.lines.some(isDrawn);
  return shows ? copied.text : unknown === null ? drawnIn(field) : undefined;
}
