// Which of a person's keys a recording keeps.
import { isControl, isEditable, isList } from "../dom/roles";

const NO_KEY = /^(?:Control|Alt|Meta|Shift|CapsLock|Dead|Process|Unidentified|AltGraph)$/;
const EDITING_CHORDS = /^(?:[acvxyzbiu]|Arrow\w+|Backspace|Delete|Home|End|Insert)$/i;
const BROWSER_CHORDS = /^(?:[-+=0lnqrtw]|Tab|F\d+|Page\w+)$/i;
const BROWSER_KEYS = /^(?:F\d+|Page\w+|Home|End| )$/;

export const isTickBox = (element: Element | null) =>
  !!element?.matches("input:is([type=checkbox], [type=radio])");

function isShortcut({ key, altKey }: KeyboardEvent, isText?: boolean) {
  const edits = isText && (EDITING_CHORDS.test(key) || (altKey && key.length === 1));
  return !edits && !BROWSER_CHORDS.test(key);
}

/** A native control tells of its own change. In any other, an arrow picks what Enter will take. */
function arrowPicks(key: string, focused: Element | null) {
  if (!focused || isTickBox(focused)) return false;
  return isEditable(focused) ? isList(focused) && /Up|Down/.test(key) : isControl(focused);
}

/** "always", "effect" (only if something comes of it), or null for a key that is never a step. */
export function recordingRuleFor(event: KeyboardEvent, focused: Element | null) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isText = !!focused && isEditable(focused);
  if (NO_KEY.test(key)) return null;
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph"))
    return isShortcut(event, isText) ? "effect" : null;
  if (focused?.localName === "select") return null;
  if (key === "Enter") return isText ? "always" : "effect";
  if (key === "Escape" || key === "Tab") return "effect";
  if (key.startsWith("Arrow")) return arrowPicks(key, focused) ? "always" : null;
  return isText || isTickBox(focused) || BROWSER_KEYS.test(key) ? null : "effect";
}
