// The options of lists: native ones, and those built from other elements.
import { changedByAction, changesByItself } from "./effects.js";
import { elementsNamed } from "./matching.js";
import { EXACT, likeness, squeeze } from "./names.js";
import {
  isCheckable,
  isChoice,
  isChoiceSet,
  isEditable,
  isField,
  isList,
  roleOf,
} from "./roles.js";
import { isBareStandIn, nativeBehind } from "./standins.js";
import { namesOf, shownText } from "./text.js";
import { closest, contains, descendants, lineage, parentOf, selectAll, someBelow } from "./tree.js";
import { boxAround, floats, isFramed, isShown, isTextShown, styleOf } from "./visibility.js";

const OVERHANG = 16;
const MARKED = "[aria-selected=true], [aria-checked=true], [aria-pressed=true], :checked";

const isOption = (element) => /^(?:option|menuitem\w*|treeitem|radio)$/.test(roleOf(element));
const isPopup = (element) => /^(?:listbox|menu|tree|grid)$/.test(roleOf(element));

export const isNativeList = (element) => element.localName === "select" || !!element.list;

/** By label first, since one option's value can be another's label. */
export function nativeOptions(list, wanted) {
  const options = [...(list.list ?? list).options].filter((option) => !option.hidden);
  const tests = [
    (option) => likeness(wanted, option.label) === EXACT,
    (option) => option.value === wanted,
    (option) => likeness(wanted, option.label),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
}

const standsOpen = (list) =>
  /^(?:listbox|radiogroup)$/.test(roleOf(list)) || (!isList(list) && isChoiceSet(list));

function hangsFrom(box, element) {
  if (!floats(element)) return false;
  const [outer, inner] = [box, element].map((at) => at.getBoundingClientRect());
  return inner.top < outer.top - OVERHANG || inner.bottom > outer.bottom + OVERHANG;
}

const barePopupOf = (list) =>
  isBareStandIn(list) && someBelow(list, (at) => hangsFrom(list, at) && isShown(at));

export function ownPopups(list) {
  const ids = `${list.getAttribute("aria-controls") ?? ""} ${list.getAttribute("aria-owns") ?? ""}`;
  const byId = (id) => list.getRootNode().getElementById(id) ?? document.getElementById(id);
  const owned = [...ids.trim().split(/\s+/).map(byId), barePopupOf(list)].filter(Boolean);
  return standsOpen(list) ? [list, ...owned] : owned;
}

export function isListOpen(list) {
  if (list.getAttribute("aria-expanded") === "true" || standsOpen(list)) return true;
  // One that still moves is most likely closing, after an earlier choice.
  const popup = barePopupOf(list);
  return !!popup && !popup.getAnimations().length;
}

const broughtBy = new WeakMap();

/** In a popup, an option stays the list's own through an animation, and for a second attempt. */
function cameWith(list, element) {
  const isInPopup = list && closest(element, (at) => floats(at) && !contains(at, list));
  if (!isInPopup) return changedByAction(element);
  const isUnfolding = list.getAttribute("aria-expanded") === "true" && changesByItself(element);
  if (isUnfolding || changedByAction(element)) broughtBy.set(element, list);
  return broughtBy.get(element) === list;
}

/** An option must belong to the list, or have come with its opening: any text of that name won't do. */
export function optionsOf(list, wanted) {
  const popups = list ? ownPopups(list).filter(isShown) : [];
  const quoted = `"${CSS.escape(wanted)}"`;
  const byValue = selectAll(`[data-value=${quoted}], [role=option][value=${quoted}]`).filter(
    isShown,
  );
  const named = [...elementsNamed(wanted, { captions: false })];
  const candidates = named.length
    ? named
    : byValue.map((element) => [element, { likeness: EXACT }]);
  const ranked = [
    ...candidates,
    ...(named.length ? byValue.map((e) => [e, { likeness: 0 }]) : []),
  ].flatMap(([element, match]) => {
    const isOwn = popups.some((popup) => contains(popup, element));
    const isNew = cameWith(list, element);
    const fits =
      isOption(element) || (isOwn && isChoice(element))
        ? 2
        : closest(element, (at) => isPopup(at) || at.localName === "li")
          ? 1
          : 0;
    const isValue = list && contains(list, element) && !fits && !isOwn;
    if (isValue || element.localName === "option" || (isField(element) && fits < 2)) return [];
    if (popups.length ? !isOwn : !isNew && !(fits === 2 && !list?.hasAttribute("aria-controls")))
      return [];
    return [{ element, rank: (isNew || isOwn ? 12 : 0) + fits * 3 + match.likeness }];
  });
  const best = Math.max(...ranked.map((match) => match.rank));
  const options = ranked.filter((match) => match.rank === best);
  // An option and its own text are one match.
  return options.filter(
    ({ element }) => !options.some((other) => contains(other.element, parentOf(element))),
  );
}

function nativeChoices(list) {
  const labels = new Set([...list.options].map((option) => option.label));
  return [...list.selectedOptions].flatMap(({ label, value }) =>
    labels.has(value) ? [label] : [label, value],
  );
}

/** The shown text in a box, less that of any popup. The list stands among it, to mark its place. */
function textsIn(box, list) {
  // A closed list may point at the box that shows its choice.
  const popups = list.ariaExpanded === "false" ? [] : ownPopups(list);
  const enter = (at) =>
    !(isPopup(at) || popups.includes(at) || at.matches("ul, ol") || hangsFrom(box, at));
  return [...descendants(box, enter)].filter(
    (node) => node === list || (node instanceof Text && node.data.trim() && isTextShown(node)),
  );
}

/** Chips lead up to a search field, and may fill many lines of the frame that is drawn for it. */
function chipsBefore(field, frame) {
  if (roleOf(field) !== "combobox" || frame !== closest(field, isFramed)) return [];
  const isDrawn = (at) => isFramed(at) || styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
  const texts = textsIn(frame, field);
  const before = texts.slice(0, Math.max(0, texts.indexOf(field)));
  return before.filter((text) => !contains(closest(parentOf(text), isDrawn), field));
}

/** The text in the box around a list's search field. */
function textsAround(field) {
  const isAnother = (node) =>
    node instanceof Element &&
    node !== field &&
    (isField(node) || node.localName === "label") &&
    !isPopup(node) &&
    isShown(node);
  const line = (boxAround(field) ?? field).getBoundingClientRect();
  let box = field;
  for (const outer of [...lineage(field)].slice(1, 4)) {
    if (someBelow(outer, isAnother)) break;
    if (outer.getBoundingClientRect().height > line.height * 2.5 + 16)
      return [...chipsBefore(field, outer), ...textsIn(box, field)];
    box = outer;
  }
  return textsIn(box, field);
}

/** The text that a list shows of its choice. */
function shownChoices(list) {
  const around = isEditable(list) ? textsAround(list) : textsIn(list, list);
  const texts = around.filter((node) => node !== list);
  const pieces = texts.map((node) => shownText(parentOf(node), 200));
  // "Size: Large" has "Large" chosen.
  return [
    ...pieces,
    ...texts.map((node) => squeeze(node.data)),
    ...pieces.map((text) => text.replace(/^[^:]+:\s*/, "")),
  ];
}

/** The labels and values of what a list has chosen. */
export function choicesOf(list) {
  if (list.localName === "select") return nativeChoices(list);
  if (list.list) {
    const chosen = [...list.list.options].filter((option) => option.value === list.value);
    return chosen.flatMap(({ label, value }) => [label, value]).filter(Boolean);
  }
  // In an open popup, `aria-selected` often marks only the highlighted option.
  const settled =
    standsOpen(list) || !isListOpen(list) || list.matches("[aria-multiselectable=true]");
  const marked = ownPopups(list)
    .filter((popup) => settled || popup.matches("[aria-multiselectable=true]"))
    .flatMap((popup) => [...descendants(popup)])
    .filter((node) => node instanceof Element && (isOption(node) || isCheckable(node)))
    .filter((option) => option.matches(MARKED))
    .flatMap((option) => [
      ...namesOf(option),
      option.dataset.value ?? option.getAttribute("value"),
    ]);
  const typed = isEditable(list) && !isListOpen(list) ? [list.value] : [];
  const values = [
    list.dataset?.value,
    parentOf(list)?.querySelector(":scope > input[type=hidden]:only-of-type")?.value,
  ];
  const choices = standsOpen(list)
    ? marked
    : [...typed, ...shownChoices(list), ...marked, ...values];
  const native = nativeBehind(list);
  return [...new Set([...choices, ...(native ? nativeChoices(native) : [])].filter(Boolean))];
}
