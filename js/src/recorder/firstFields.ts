// The fields that a page came with, which are those that a reload will show again.

import { isDialog, isField } from "../dom/roles";
import { selectAll } from "../dom/textIndex";
import { closest } from "../dom/tree";
import { clickablesOf } from "../dom/visibility";
import { nameOf } from "../observer/describe";

const MOST_FIELDS = 300;

let url = "";
let names = new Set<string>();

/** Call it as each input begins. Only the first at an address counts. */
export function noteFirstFields() {
  if (url === location.href) return;
  url = location.href;
  const fields = selectAll("input, textarea, select, button, [role], [contenteditable]").filter(
    (element) => isField(element) && clickablesOf(element).length,
  );
  names = new Set(fields.slice(0, MOST_FIELDS).map(nameOf));
}

export const cameWithPage = (field: Element) =>
  names.has(nameOf(field)) && !closest(field, isDialog);
