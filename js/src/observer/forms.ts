// The fields and the text of this document, from which a complaint about a form is told.

import { withReadCache } from "../dom/readCache";
import { isEditable, isField, isList, isPressable } from "../dom/roles";
import { allTextNodes, selectAll } from "../dom/textIndex";
import { closest, contains, lineage, onMutation } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { clickablesOf, isTextShown } from "../dom/visibility";
import type { ReadFormsArgs, WireForms, WireShownText } from "../wire";
import { choicesOf } from "./choices";
import { checkedState, fieldValue, nameOf } from "./describe";
import { documentId, elementOf, handleOf } from "./handles";

const MOST_TEXTS = 5000;
const LONGEST_TEXT = 2000;
const ALERT = "[role=alert], [aria-live=assertive]";
const STATUS = "[role=status], [role=log], output";
const BUTTON = "button, [role=button], input:is([type=submit], [type=button], [type=image])";
const MAY_BE_FIELD = "input:not([type=hidden]), select, textarea, [contenteditable], [role]";

const textHandles = new WeakMap<Node, string>();
let handed = 0;
/** An alert may be gone by the time that it is asked for. Null until a submit is read. */
let alertsSince: Map<Text, string> | null = null;

function textHandle(node: Text) {
  if (!textHandles.has(node)) textHandles.set(node, `${documentId}:text${++handed}`);
  return textHandles.get(node)!;
}

const wordsOf = (node: Text) => node.data.slice(0, LONGEST_TEXT).replace(/\s+/g, " ").trim();

onMutation((records) => {
  if (!alertsSince) return;
  for (const { type, target, addedNodes } of records) {
    for (const added of type === "characterData" ? [target] : addedNodes) {
      const around = (added instanceof Element ? added : added.parentElement)?.closest(ALERT);
      const inside = added instanceof Element ? added.querySelectorAll(ALERT) : [];
      for (const root of around ? [added] : inside) {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
        for (let at: Node | null = root; at; at = walker.nextNode()) {
          const isShown = at instanceof Text && at.parentElement?.checkVisibility();
          if (isShown && alertsSince.size < 50) alertsSince.set(at as Text, wordsOf(at as Text));
        }
      }
    }
  }
});

/** With no `form` element, a form is the smallest part that holds a field and a button. */
function formFinder(fields: Element[], buttons: Element[]) {
  const above = (elements: Element[]) => new Set(elements.flatMap((it) => [...lineage(it)]));
  const [withField, withButton] = [above(fields), above(buttons)];
  return (element: Element): Element | null =>
    (element as HTMLInputElement).form ??
    closest(element, (at) => at.localName === "form") ??
    closest(element, (at) => withField.has(at) && (withButton.has(at) || at === document.body));
}

function keysOf(fields: Element[]) {
  const counts = new Map<string, number>();
  return fields.map((field) => {
    const name = field.getAttribute("name") || field.id || nameOf(field);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name}#${counts.get(name)}`;
  });
}

function describeField(field: PageElement) {
  const text = fieldValue(field)?.trim() ?? "";
  const said = field.getAttribute("aria-invalid");
  return {
    handle: handleOf(field),
    value: JSON.stringify([text, checkedState(field), isList(field) ? choicesOf(field) : []]),
    hasText: !!text && !!isEditable(field) && field.type !== "password",
    shown: clickablesOf(field).length > 0,
    // Not the browser's own rules: a form that was saved and emptied breaks `required`.
    invalid: (!!said && said !== "false") || !!(field as HTMLInputElement).validity?.customError,
  };
}

function read(handle: string | null): WireForms {
  const fields = selectAll(MAY_BE_FIELD).filter(isField);
  const buttons = selectAll(BUTTON);
  const [formOf, keys] = [formFinder(fields, buttons), keysOf(fields)];
  const lastButtons = new Map(buttons.map((button) => [formOf(button), button]));
  const [members, described] = [new Map<Element | null, string[]>(), new Map<Element, string[]>()];
  fields.forEach((field, at) => {
    const form = formOf(field);
    members.set(form, [...(members.get(form) ?? []), keys[at]].slice(0, 5));
    const ids = ["aria-errormessage", "aria-describedby"].map((it) => field.getAttribute(it) ?? "");
    for (const id of ids.join(" ").split(/\s+/).filter(Boolean)) {
      const note = (field.getRootNode() as Document).getElementById(id);
      if (note) described.set(note, [keys[at]]);
    }
  });

  const placeOf = (node: Text): Pick<WireShownText, "place" | "fieldKeys"> => {
    if (closest(node, (at) => at.matches(ALERT))) return { place: "alert", fieldKeys: [] };
    const note = closest(node, (at) => described.has(at));
    if (note) return { place: "field", fieldKeys: described.get(note)! };
    if (closest(node, (at) => isPressable(at) || isEditable(at) || at.localName === "option"))
      return { place: "control", fieldKeys: [] };
    // What follows a form's last button is its status line, and not about a field.
    const form = closest(node, (at) => members.has(at));
    const last = form && lastButtons.get(form);
    const follows = last && last.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!form || follows || closest(node, (at) => at.matches(STATUS)))
      return { place: "page", fieldKeys: [] };
    return { place: "field", fieldKeys: members.get(form)! };
  };

  const nodes = [...allTextNodes()].filter((node) => node.data.trim());
  const texts = nodes
    .slice(0, MOST_TEXTS)
    .filter(isTextShown)
    .map((node) => ({ text: wordsOf(node), handle: textHandle(node), ...placeOf(node) }));
  const asked = handle ? elementOf(handle) : null;
  if (asked) alertsSince = new Map();
  for (const [node, text] of alertsSince ?? []) {
    if (text) texts.push({ text, handle: textHandle(node), place: "alert", fieldKeys: [] });
  }
  const form = asked && formOf(asked);
  return {
    document: documentId,
    fields: fields.map((field, at) => ({
      ...describeField(field),
      key: keys[at],
      inForm: !!form && (formOf(field) === form || contains(form, field)),
    })),
    texts,
    complete: nodes.length <= MOST_TEXTS,
  };
}

export const readForms = ({ handle }: ReadFormsArgs) => withReadCache(() => read(handle));
