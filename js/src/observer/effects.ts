// What has happened in this document since the last input, and whose doing it was.

import { ask, onSaid } from "../dom/hookMessages";
import { isEditable } from "../dom/roles";
import { selectAll } from "../dom/textIndex";
import { flushMutations, lineage, onMutation, onReopen, parentOf } from "../dom/tree";
import type { Reaction, Stillness, WireEffects } from "../wire";
import { changesContent, changesNothing, hasRoom } from "./changes";
import { type Change, HOVER_CAUSE, noteMutation, OWN_CAUSE, UNKNOWN_CAUSE } from "./origins";
import { report } from "./report";

const TIMER_STARTED: Reaction = "a timer started";

/** What has happened since an input. */
interface SinceInput {
  action: number;
  heard: boolean;
  reactions: Set<Reaction>;
  unexplained: Set<Element>;
  /** The mutations that may be the input's doing. */
  records: MutationRecord[];
  storage: string;
  /** When the last look before the input was made. */
  lookedAt: number;
  field?: Element | null;
  stopped?: boolean;
  /** Its effects reach beyond the focus, the view and the field's own text. */
  spread?: boolean;
  sent?: boolean;
  contentChanged?: boolean;
  linkClick?: Event;
}

/** How often an element has changed, and when it first and last did. */
interface Rhythm {
  count: number;
  first: number;
  last: number;
}

interface ElementChange extends Change {
  within: Element;
}

const since = (
  action: number,
  more: Pick<SinceInput, "storage" | "lookedAt" | "field">,
): SinceInput => ({
  action,
  heard: false,
  reactions: new Set(),
  unexplained: new Set(),
  records: [],
  ...more,
});

let current = since(0, { storage: "", lookedAt: Infinity });
const lastChanges = new WeakMap<Node, ElementChange>();
const rhythms = new WeakMap<Element, Rhythm>();
let lastChangeAt = 0;
let lookedAt = Infinity;
let wakeOwed = false;

onSaid("heard", () => {
  current.heard = !current.stopped;
});
onSaid("reacted", (words) => react(words.join(" ") as Reaction));
onSaid("spread", () => {
  current.spread = true;
});
onSaid("held", (words) => report({ held: words.join(" ") }));
onSaid("unprompted", () => report({ unprompted: current.action }));
onSaid("sent", ([action, method, url]) => {
  if (Number(action) === current.action) current.sent = true;
  report({ sent: { action: Number(action), method, url } });
});
// A new tab may have been written anew, which drops the hooks' listeners, before this script ran.
if (document.readyState !== "loading") ask("listen");

function react(how: Reaction) {
  current.reactions.add(how);
  wake();
}

/** Python is woken once per look, so that a busy page cannot flood it. */
export function noteLook() {
  lookedAt = performance.now();
  wakeOwed = true;
}

function wake() {
  if (wakeOwed) report({ changed: true });
  wakeOwed = false;
}

function noteRhythm(element: Element, now: number) {
  const rhythm = rhythms.get(element) ?? { count: 0, first: now, last: 0 };
  if (rhythm.last !== now) rhythm.count++;
  rhythms.set(element, { ...rhythm, last: now });
}

/** A clock or a spinner: it has changed again and again, and has not stopped. */
function keepsChanging(element: Element) {
  const { count = 0, first, last } = rhythms.get(element) ?? ({} as Rhythm);
  return count >= 3 && performance.now() - last < Math.max(250, (2 * (last - first)) / (count - 1));
}

onMutation((records) => {
  wake();
  const now = performance.now();
  if (document.readyState === "loading" && !current.action) return;
  const cause = Number(ask("cause") ?? UNKNOWN_CAUSE);
  const isOurs = cause === current.action && cause > 0;
  if (isOurs) current.reactions.add("the page changed");
  for (const record of records) {
    const { target } = record;
    const element =
      target instanceof Element ? target : ((target as ShadowRoot).host ?? parentOf(target));
    if (!element) continue;
    const change = { action: current.action, cause, at: now, within: element };
    if (record.type !== "childList") lastChanges.set(element, change);
    else
      for (const node of record.addedNodes)
        lastChanges.set(node instanceof Element ? node : element, change);
    if (current.action) noteMutation(record, element, change, current.heard);
    const mayBeOurs =
      isOurs || (cause === UNKNOWN_CAUSE && current.heard && !keepsChanging(element));
    if (mayBeOurs && !current.contentChanged && hasRoom(current.records))
      current.records.push(record);
    if (changesNothing(record)) continue;
    if (!keepsChanging(element)) lastChangeAt = now;
    if (isOurs || cause === HOVER_CAUSE) continue;
    noteRhythm(element, now);
    if (current.action && current.unexplained.size < 1000) current.unexplained.add(element);
  }
});

// The browser's own answers to an input.
function onNativeEffect(event: Event) {
  const field = event.composedPath()[0];
  const isTrivial =
    event.type === "focus" &&
    !(field instanceof Element && (isEditable(field) || field.localName === "select"));
  if (!current.heard || !event.isTrusted || isTrivial) return;
  current.spread ||= event.type !== "input" && event.type !== "focus";
  react("the page changed");
}

/** The browser fetches a download, or a page for another tab or frame, out of this one's sight. */
function onClick(event: Event) {
  const isLink = (at: EventTarget) =>
    at instanceof Element && at.matches(":any-link:not([href^=javascript i])");
  if (event.composedPath().some(isLink)) current.linkClick = event;
}

function listenForEffects() {
  for (const type of ["click", "auxclick"]) addEventListener(type, onClick, true);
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

/** `field` is what the input types into or chooses from, if anything. */
export function beginAction(action: number, field: Element | null) {
  wakeOwed = false; // A look follows the input anyway.
  flushMutations();
  current = since(action, { storage: storageSnapshot(), lookedAt, field });
  ask(`${action}`);
}

/** The hooks saw a press go towards a listener, but the guard let no listener have it. */
export function pressWasStopped() {
  Object.assign(current, { heard: false, stopped: true });
}

/** The layout shifted between the press and the click. That alone changes no content. */
export function targetMoved() {
  flushMutations();
  current.records = current.records.filter(({ attributeName }) => attributeName !== "style");
}

/** The input was taken in another document, and may have effects in this one. */
export function heardElsewhere(action: number) {
  if (action === current.action) current.heard = true;
}

/** Where the work of a handler that seems to have done nothing may have gone. */
function unseenEffects() {
  const possibleReactions: Reaction[] = [];
  if (![...current.unexplained].every(keepsChanging)) possibleReactions.push("the page changed");
  if (selectAll("canvas").length) possibleReactions.push("a canvas may have changed");
  // No hook can see a message that is posted to a window of another origin.
  const hasNeighbours = selectAll("iframe, frame").length || window !== top || window.opener;
  if (hasNeighbours) possibleReactions.push("another frame may have been told");
  if (current.linkClick?.defaultPrevented === false) possibleReactions.push("a link was followed");
  if (ask("interval") === "true") possibleReactions.push("a timer of the page has yet to run");
  return possibleReactions;
}

export function effectsOf(action: number): WireEffects {
  if (action !== current.action || action === 0)
    return {
      heard: false,
      reactions: [],
      possibleReactions: [],
      confined: true,
      contentChanged: false,
    };
  const unwatched = ask("late") !== "false";
  const possibleReactions: Reaction[] = unwatched
    ? ["the page was open before it could be watched in full"]
    : [];
  if (current.heard && current.reactions.size === 0) possibleReactions.push(...unseenEffects());
  const contentChanged = current.contentChanged || changesContent(current.records, current.field);
  current.contentChanged = contentChanged;
  const isConfined = () => !(current.spread || contentChanged);
  if (current.heard && isConfined() && storageSnapshot() !== current.storage) {
    current.reactions.add("storage changed");
    current.spread = true;
  }
  const reply = { heard: current.heard || unwatched, confined: isConfined(), contentChanged };
  // All that the handler did is still to come, and the next step must not get ahead of it.
  const isDeferred = current.reactions.size === 1 && startedTimer();
  if (isDeferred && Number(ask("deferred")) > 0)
    return { ...reply, reactions: [], possibleReactions: [TIMER_STARTED] };
  return { ...reply, reactions: [...current.reactions], possibleReactions };
}

function latestChange(element: Element) {
  let latest: ElementChange | null = null;
  for (const at of lineage(element)) {
    const change = at !== document.body && at !== document.documentElement && lastChanges.get(at);
    if (change && (!latest || change.at > latest.at)) latest = change;
  }
  return latest;
}

const isOfUnsureCause = (change: ElementChange | null) =>
  change?.action === current.action && ![current.action, HOVER_CAUSE].includes(change.cause);

const isUnprompted = (change: ElementChange | null) =>
  isOfUnsureCause(change) && (!current.heard || keepsChanging(change!.within));

export function changesByItself(element: Element) {
  const change = latestChange(element);
  if (!isOfUnsureCause(change)) return false;
  // A handler with no effect of its own may have left its work to one of the page's timers.
  const isPolls = change!.cause === OWN_CAUSE && (current.sent || current.reactions.size > 0);
  return change!.cause > 0 || isPolls || isUnprompted(change);
}

/** The page redrew it by itself after the last look, and before the input that followed. */
export function redrawnBeforeInput(element: Element) {
  const change = latestChange(element);
  if (change?.cause !== OWN_CAUSE) return false;
  return change.action !== current.action && change.at >= current.lookedAt;
}

/** It came or changed since the last action, and not plainly by itself. */
export function changedByAction(element: Element) {
  const change = latestChange(element);
  return change?.action === current.action && current.action > 0 && !isUnprompted(change);
}

const isActionsOwn = (change: ElementChange | null) =>
  !!change &&
  change.action > 0 &&
  (change.cause === change.action || change.cause === UNKNOWN_CAUSE);

export const openedByAction = (element: Element) => isActionsOwn(latestChange(element));

export function openedByLastAction(element: Element) {
  const change = latestChange(element);
  return isActionsOwn(change) && change!.action === current.action && current.heard;
}

/** Some pages draw what an action asked for, and attach its handlers a moment later. */
export const isSettling = () => Number(ask("settling")) > 0;

export const startedTimer = () => current.reactions.has(TIMER_STARTED);

/** How long the document has been still, apart from what never stops. Zero while timers wait. */
export const stillness = (): Stillness => ({
  stillFor: performance.now() - lastChangeAt,
  timers: Number(ask("timers") ?? 0),
});
