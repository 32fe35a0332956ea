// What has happened in this document since the last input, and whose doing it was.
import { ask, onSaid, report } from "./bus.js";
import { isEditable } from "./roles.js";
import { flushMutations, lineage, onMutation, onReopen, parentOf, selectAll } from "./tree.js";

// Causes, as hooks.js counts them. A positive one is the number of an action.
const UNKNOWN_CAUSE = 0;
const HOVER_CAUSE = -1;

let current = {
  action: 0,
  heard: false,
  reactions: new Set(),
  unexplained: new Set(),
  storage: "",
};
const lastChanges = new WeakMap();
const rhythms = new WeakMap();
let lastChangeAt = 0;
let wakeOwed = false;

onSaid("heard", () => {
  current.heard = true;
});
onSaid("reacted", (words) => react(words.join(" ")));
onSaid("sent", ([action, method, url]) =>
  report({ sent: { action: Number(action), method, url } }),
);

function react(how) {
  current.reactions.add(how);
  wake();
}

/** Python is woken once per look, so that a busy page cannot flood it. */
export function wakeOnChange() {
  wakeOwed = true;
}

function wake() {
  if (wakeOwed) report({ changed: true });
  wakeOwed = false;
}

function changesNothing(record) {
  if (record.type === "attributes")
    return record.oldValue === record.target.getAttribute(record.attributeName);
  if (record.type === "characterData") return record.oldValue === record.target.data;
  const [added, removed] = [[...record.addedNodes], [...record.removedNodes]];
  return (
    added.length === removed.length && added.every((node, at) => node.isEqualNode(removed[at]))
  );
}

function noteRhythm(element, now) {
  const rhythm = rhythms.get(element) ?? { count: 0, first: now, last: 0 };
  if (rhythm.last !== now) rhythm.count++;
  rhythms.set(element, { ...rhythm, last: now });
}

/** A clock or a spinner: it has changed again and again, and has not stopped. */
function keepsChanging(element) {
  const { count = 0, first, last } = rhythms.get(element) ?? {};
  return count >= 3 && performance.now() - last < Math.max(250, (2 * (last - first)) / (count - 1));
}

onMutation((records) => {
  wake();
  const now = performance.now();
  if (document.readyState === "loading") return;
  const cause = Number(ask("cause") ?? UNKNOWN_CAUSE);
  const isOurs = cause === current.action && cause > 0;
  if (isOurs) current.reactions.add("the page changed");
  for (const record of records) {
    const { target } = record;
    const element = target instanceof Element ? target : (target.host ?? parentOf(target));
    if (!element) continue;
    const change = { action: current.action, cause, at: now, within: element };
    const added = [...record.addedNodes].map((node) => (node instanceof Element ? node : element));
    for (const changed of record.type === "childList" ? added : [element])
      lastChanges.set(changed, change);
    if (changesNothing(record)) continue;
    if (!keepsChanging(element)) lastChangeAt = now;
    if (isOurs || cause === HOVER_CAUSE) continue;
    noteRhythm(element, now);
    if (current.action && current.unexplained.size < 1000) current.unexplained.add(element);
  }
});

// The browser's own answers to an input.
function onNativeEffect(event) {
  const field = event.composedPath()[0];
  const isTrivial =
    event.type === "focus" &&
    !(field instanceof Element && (isEditable(field) || field.localName === "select"));
  if (current.heard && event.isTrusted && !isTrivial) react("the page changed");
}
function listenForEffects() {
  for (const type of ["input", "submit", "reset", "invalid", "beforetoggle", "focus", "drop"]) {
    addEventListener(type, onNativeEffect, true);
  }
  for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, wake, true);
}
listenForEffects();
onReopen(listenForEffects);

function storageSnapshot() {
  try {
    // Plain assignment to a storage key goes past the hooks.
    return [localStorage, sessionStorage]
      .map((store) => Object.values(store).join("\0"))
      .join("\0");
  } catch {
    return ""; // A sandboxed or opaque document has no storage.
  }
}

export function beginAction(action) {
  wakeOwed = false; // A look follows the input anyway.
  flushMutations();
  current = {
    action,
    heard: false,
    reactions: new Set(),
    unexplained: new Set(),
    storage: storageSnapshot(),
  };
  ask(String(action));
}

/** The input was taken in another document, and may have effects in this one. */
export function heardElsewhere(action) {
  if (action === current.action) current.heard = true;
}

export function effectsOf(action) {
  if (action !== current.action || action === 0) return { heard: false, reactions: [], doubts: [] };
  const doubts = [];
  const unwatched = ask("late") !== "false";
  if (unwatched) doubts.push("the page was open before it could be watched in full");
  if (current.heard && current.reactions.size === 0) {
    if (![...current.unexplained].every(keepsChanging)) doubts.push("the page changed");
    if (storageSnapshot() !== current.storage) current.reactions.add("storage changed");
    if (selectAll("canvas").length) doubts.push("a canvas may have changed");
    // No hook can see a message that is posted to a window of another origin.
    const hasNeighbours = selectAll("iframe, frame").length || window !== top || window.opener;
    if (hasNeighbours) doubts.push("another frame may have been told");
  }
  return { heard: current.heard || unwatched, reactions: [...current.reactions], doubts };
}

function latestChange(element) {
  let latest = null;
  for (const at of lineage(element)) {
    const change = at !== document.body && at !== document.documentElement && lastChanges.get(at);
    if (change && (!latest || change.at > latest.at)) latest = change;
  }
  return latest;
}

export function changesByItself(element) {
  const change = latestChange(element);
  if (!change || change.action !== current.action || change.cause === current.action) return false;
  return change.cause !== HOVER_CAUSE && (!current.heard || keepsChanging(change.within));
}

/** It came or changed since the last action, and not plainly by itself. */
export function changedByAction(element) {
  const change = latestChange(element);
  return (
    !!change && change.action === current.action && current.action > 0 && !changesByItself(element)
  );
}

const isActionsOwn = (change) =>
  change?.action > 0 && (change.cause === change.action || change.cause === UNKNOWN_CAUSE);

export const openedByAction = (element) => isActionsOwn(latestChange(element));

export function openedByLastAction(element) {
  const change = latestChange(element);
  return isActionsOwn(change) && change.action === current.action && current.heard;
}

/** How long the document has been still, apart from what never stops. Zero while timers wait. */
export const stillness = () => ({
  stillFor: performance.now() - lastChangeAt,
  timers: Number(ask("timers") ?? 0),
});
