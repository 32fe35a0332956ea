// What kind of thing an element is.
import { spelledState } from "./names";
import { closest, descendants, parentOf } from "./tree";
import type { PageElement } from "./types";
import { styleOf } from "./visibility";

const words = (list: string) => new Set(list.split(" "));

const BY_TAG: Record<string, string> = {
  article: "article",
  aside: "complementary",
  button: "button",
  dd: "definition",
  details: "group",
  dialog: "dialog",
  dt: "term",
  fieldset: "group",
  figure: "figure",
  footer: "contentinfo",
  form: "form",
  header: "banner",
  hr: "separator",
  iframe: "iframe",
  img: "img",
  li: "listitem",
  main: "main",
  menu: "list",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  p: "paragraph",
  progress: "progressbar",
  search: "search",
  section: "region",
  summary: "button",
  svg: "img",
  table: "table",
  td: "cell",
  textarea: "textbox",
  tr: "row",
  ul: "list",
};
const BY_INPUT_TYPE: Record<string, string> = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  hidden: "",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
// A person who asks for the first would accept the others.
const ALSO: Record<string, Set<string>> = {
  cell: words("gridcell rowheader columnheader"),
  checkbox: words("switch menuitemcheckbox"),
  dialog: words("alertdialog"),
  image: words("img"),
  menuitem: words("menuitemcheckbox menuitemradio"),
  table: words("grid treegrid"),
  textbox: words("searchbox"),
};

const CHECKABLE = words("checkbox switch radio menuitemcheckbox menuitemradio");
const PRESSABLE = words("button link menuitem tab option treeitem");
const FIELD = words("textbox searchbox spinbutton slider combobox listbox radiogroup");
export const ROWS = words("row listitem article treeitem option");
export const SECTIONS = words(
  "dialog alertdialog region form group tabpanel navigation complementary table grid menu search main",
);

export function roleOf(element: PageElement) {
  const given = element.getAttribute("role")?.trim().toLowerCase().split(/\s+/)[0];
  if (given && given !== "presentation" && given !== "none") return given;
  const tag = element.localName;
  if (tag === "input") {
    return element.list ? "combobox" : (BY_INPUT_TYPE[element.type!] ?? "textbox");
  }
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
  if (tag === "select") return element.multiple || element.size! > 1 ? "listbox" : "combobox";
  if (tag === "th") return element.closest("thead") ? "columnheader" : "rowheader";
  if (/^h[1-6]$/.test(tag)) return "heading";
  if (isEditingHost(element)) return "textbox";
  return Object.hasOwn(BY_TAG, tag) ? BY_TAG[tag] : "";
}

export function hasRole(element: Element, wanted: string) {
  const role = roleOf(element);
  return role === wanted || (Object.hasOwn(ALSO, wanted) && ALSO[wanted].has(role));
}

const isEditingHost = (element: PageElement) =>
  element.isContentEditable &&
  (element === document.body || !parentOf(element)?.isContentEditable) &&
  element !== document.documentElement;

export function isEditable(element: PageElement) {
  if (element.localName !== "input")
    return element.localName === "textarea" || isEditingHost(element) || !!element.editContext;
  return !/^(?:button|checkbox|file|hidden|image|radio|reset|submit)$/.test(element.type!);
}

export const isFileInput = (element: Element) => element.matches("input[type=file]");

export const isCheckable = (element: Element) =>
  CHECKABLE.has(roleOf(element)) || element.matches("[aria-pressed], [aria-checked]");

export const isPressable = (element: Element) =>
  PRESSABLE.has(roleOf(element)) || isCheckable(element);

/** A button that says only "On" or "Off" is a switch whose name stands beside it. */
export const isBareSwitch = (element: Element) =>
  roleOf(element) === "button" &&
  /^\s*(?:on|off)\s*$/i.test(element.textContent) &&
  spelledState(element.textContent) !== null;

export const isField = (element: Element) =>
  FIELD.has(roleOf(element)) ||
  isEditable(element) ||
  isCheckable(element) ||
  isFileInput(element) ||
  isBareSwitch(element);

export const isControl = (element: Element) => isPressable(element) || isField(element);

export const isList = (element: Element) =>
  /^(?:combobox|listbox|radiogroup)$/.test(roleOf(element)) ||
  element.matches("[aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete]");

/** One answer to a question: a radio button, or a button that stays pressed. */
export const isChoice = (element: Element) =>
  roleOf(element) === "radio" || element.matches("[aria-pressed]");

/** The choices of one question, in a wrapper that has no role to say so. */
export function isChoiceSet(element: Element) {
  const names = [];
  for (const node of descendants(element)) {
    if (!(node instanceof Element && isField(node))) continue;
    if (!isChoice(node)) return false;
    names.push((node as PageElement).name);
  }
  // Radio buttons that a script keeps in step may each have a name of their own.
  return names.length > 1 && [1, names.length].includes(new Set(names).size);
}

/** One that takes a pasted code has no limit, and is known by being as narrow as it is high. */
export function isCodeBox(field: Element) {
  if (field.matches("[maxlength='1'], [size='1']")) return true;
  if (!field.matches("input[autocomplete=one-time-code]")) return false;
  const { width, height } = field.getBoundingClientRect();
  return width < 1.5 * height;
}

/** A code that is typed into a row of boxes, one for each character. */
export function isSplitField(element: Element) {
  if (!element.firstElementChild) return false;
  const fields = [...element.querySelectorAll("input:not([type=hidden]), select, textarea")];
  return fields.length >= 4 && fields.every(isCodeBox) && !/[a-z\d]/i.test(element.textContent);
}

/** It has no role, but was made to be clicked. */
export function looksClickable(element: Element) {
  if (element.matches("[onclick], a, [tabindex]:not([tabindex='-1'], pre, main, section)")) {
    return !SECTIONS.has(roleOf(element));
  }
  const parent = parentOf(element);
  return styleOf(element).cursor === "pointer" && (!parent || styleOf(parent).cursor !== "pointer");
}

export const isDisabled = (element: Element) =>
  element.matches(":disabled") ||
  !!closest(element, (at) => at.matches("[aria-disabled=true], button:disabled"));

export const isDialog = (element: Element) =>
  hasRole(element, "dialog") || element.matches("[aria-modal=true]");

export function headingLevel(element: Element) {
  if (roleOf(element) !== "heading") return 0;
  return Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2;
}
