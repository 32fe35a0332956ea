// What the document shows as an error, for the report of a failed run. No verdict depends on it.

import { hasLetters } from "../dom/names";
import { isControl, isEditable } from "../dom/roles";
import { lineAround, namesOf } from "../dom/text";
import { allTextNodes, selectAll } from "../dom/textIndex";
import { closest, parentOf } from "../dom/tree";
import { isShown, isTextShown, styleOf } from "../dom/visibility";
import { changedByAction } from "./effects";

const MOST_NODES = 5000;
const MOST_NEW_LINES = 2;

function isRed(colour: string) {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const isClear = alpha < 0.5 || !colour.startsWith("rgb");
  return !isClear && red > 1.6 * Math.max(green, blue, 50) && green < blue + 50;
}

/** The elements that fields which are marked invalid name as their explanation. */
function explanations() {
  return selectAll("[aria-invalid=true]").flatMap((field) => [
    ...(field.ariaErrorMessageElements ?? field.ariaDescribedByElements ?? []),
  ]);
}

/** The browser draws these outside the document. */
function validationMessages() {
  return selectAll(":user-invalid")
    .filter((field) => isShown(field))
    .map((field) => {
      const { validationMessage } = field as HTMLInputElement;
      return [namesOf(field)[0], validationMessage].filter(Boolean).join(": ");
    });
}

/**
 * Lines that are marked or drawn as errors, and only those that the last input brought if there are
 * any. If there are none, `orNew` adds whatever short text it did bring.
 */
export function errorTexts({ orNew }: { orNew: boolean }): string[] {
  const explaining = new Set<Element>(explanations());
  const [brought, marked, red, plain] = [0, 1, 2, 3].map(() => new Set<string>());
  for (const node of allTextNodes().slice(0, MOST_NODES)) {
    const holder = parentOf(node);
    if (!holder || !hasLetters(node.data) || !isTextShown(node)) continue;
    if (closest(node, (at) => isControl(at) || isEditable(at))) continue;
    const isMarked = closest(node, (at) => explaining.has(at) || at.matches("[role^=alert]"));
    const { color, backgroundColor } = styleOf(holder);
    const errors = isMarked ? marked : isRed(color) || isRed(backgroundColor) ? red : null;
    const lines = changedByAction(holder) ? (errors ? brought : plain) : errors;
    lines?.add(lineAround(node).text);
  }
  const answers = [...brought, ...validationMessages()];
  if (answers.length) return answers;
  return [...(orNew && plain.size <= MOST_NEW_LINES ? plain : []), ...marked, ...red];
}
