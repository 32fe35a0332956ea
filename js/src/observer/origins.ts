// Which input a field's value, or an overlay, comes from.

import { editorAround } from "../dom/editors";
import { ask, askAbout } from "../dom/hookMessages";
import { descendants, lineage, onReopen } from "../dom/tree";
import type { ArmArgs, InputKind } from "../wire";

// Causes, as hooks/attribution.ts counts them. A positive one is the number of an action.
export const UNKNOWN_CAUSE = 0;
export const HOVER_CAUSE = -1;
export const OWN_CAUSE = -2;

/** A change whose cause is not known is a step's if it comes this soon after its input. */
const SOON_MS = 1500;
const MOST_NODES = 100;
/** A modal sets these on all that lies behind it. */
const SHOWS_NOTHING = /aria-|^inert$|^tabindex$/;

/** A change in the document. `action` is the last input's number, and `at` is when it came. */
export interface Change {
  action: number;
  cause: number;
  at: number;
}

interface Input {
  action: number;
  kind?: InputKind;
  at?: number;
}

const unasked = new Set<number | undefined>();
const added = new WeakMap<Node, Change>();
const edited = new WeakMap<Node, Change>();
const shown = new WeakMap<Node, Input>();
const used = new WeakSet<Element>();
let input: Input = { action: 0 };
let stepInput = input;

export const lastInput = () => input;

export const isUnasked = (action: number) => unasked.has(action);

export function noteInput({
  action,
  kind,
  barrier,
  element,
}: Pick<ArmArgs, "action" | "kind" | "barrier"> & { element: Element | null }) {
  input = { action, kind, at: performance.now() };
  if (barrier) unasked.add(action);
  else stepInput = input;
  if (element && !barrier && kind !== "hover") for (const at of lineage(element)) used.add(at);
}

const isSteps = ({ cause, at }: Change, heard: boolean) =>
  cause === UNKNOWN_CAUSE
    ? heard && input === stepInput && at - input.at! < SOON_MS
    : cause > 0 && !unasked.has(cause);

/** `element` is the record's target, or the element that holds it. */
export function noteMutation(
  record: MutationRecord,
  element: Element,
  change: Change,
  heard: boolean,
) {
  const note = isSteps(change, heard) ? (at: Node) => shown.set(at, stepInput) : () => {};
  if (record.type === "attributes") {
    if (/^aria-(?:checked|pressed)$/.test(record.attributeName!)) edited.set(element, change);
    if (!SHOWS_NOTHING.test(record.attributeName!)) note(element);
    return;
  }
  edited.set(element, change);
  for (const node of record.addedNodes) {
    added.set(node, change);
    note(node);
  }
}

function onNativeChange(event: Event) {
  if (!event.isTrusted) return;
  const [target] = event.composedPath() as Element[];
  const change = { action: input.action, cause: Number(ask("cause")), at: performance.now() };
  if (event.type === "input") edited.set(target, change);
  else if (event.type === "reset")
    for (const field of (target as HTMLFormElement).elements) edited.set(field, change);
  else if (isSteps(change, true)) shown.set(target, stepInput);
}

function listenForChanges() {
  for (const type of ["input", "reset", "beforetoggle"])
    addEventListener(type, onNativeChange, true);
}
listenForChanges();
onReopen(listenForChanges);

function* editsOf(element: Element): Generator<Change | 0 | undefined> {
  for (const at of lineage(element)) yield added.get(at);
  yield edited.get(element);
  if (element.matches("input, textarea, select")) {
    const [cause, action, at] = askAbout(element, "edit").map(Number);
    return yield at && { cause, action, at };
  }
  let left = MOST_NODES;
  for (const node of descendants(element)) {
    if (!left--) return;
    yield edited.get(node);
  }
}

/** The step's input that last changed its text or state, 0 if none did, or null if unknown. */
export function changedBy(element: Element) {
  const edits = [...editsOf(editorAround(element) ?? element)].filter(Boolean);
  const { cause, action } = edits.sort((one, other) => other.at - one.at)[0] ?? {};
  if (cause === HOVER_CAUSE) return action;
  if (cause === OWN_CAUSE || unasked.has(cause)) return 0;
  return cause || null;
}

/** The input that showed an overlay. One that came with the target's whole view was not opened. */
export function openerOf(overlay: Element, target: Element) {
  const around = new Set([...lineage(target), document.body, document.documentElement]);
  for (const at of lineage(overlay)) {
    const opener = shown.get(at);
    const cameWithIt =
      around.has(at) && opener === stepInput && added.has(at) && added.get(at)!.at >= opener.at!;
    if (opener && (cameWithIt || !around.has(at)))
      return { ...opener, isLast: opener === stepInput };
  }
  return null;
}

export const cameWithLastInput = (element: Element) =>
  input.action > 0 && [...lineage(element)].some((at) => added.get(at)?.action === input.action);

export const wasUsed = (element: Element) => used.has(element);
