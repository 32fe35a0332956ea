// Names an element of a snapshot, with the finder that a run uses.

import type { WireTarget } from "../wire";
import type { Box } from "./content";
import type { Picker } from "./picker";

/** picker.ts, with the globals of this window in place of its own. See js/build.mjs. */
declare function pickerIn(view: Window): Picker;

const pickers = new WeakMap<Document, Picker>();

interface Picked {
  box: Box;
  target(): WireTarget;
}

/** The point and the box are in the pixels of the frame. */
export function pick(frame: HTMLIFrameElement, x: number, y: number): Picked | null {
  const [page, view] = [frame.contentDocument, frame.contentWindow];
  if (!page?.documentElement || !view) return null;
  frame.inert = false; // Nothing in an inert frame can be hit.
  if (!pickers.has(page)) pickers.set(page, pickerIn(view));
  const picker = pickers.get(page) as Picker;
  const element = picker.workedAt(x, y);
  const box = element.getBoundingClientRect();
  if (element.localName !== "iframe") return { box, target: () => picker.targetOf(element) };
  const [left, top] = [box.x + element.clientLeft, box.y + element.clientTop];
  const inner = pick(element as HTMLIFrameElement, x - left, y - top);
  if (!inner) return null;
  const { width, height } = inner.box;
  return { ...inner, box: { x: left + inner.box.x, y: top + inner.box.y, width, height } };
}

const PLAIN = /^\p{L}[\p{L}\p{N} ._/-]*(?<! )$/u;
const KEYWORD = /^(true|false|null|yes|no|on|off)$/i;

const scalar = (text: string) =>
  PLAIN.test(text) && !KEYWORD.test(text) ? text : JSON.stringify(text.replaceAll("${", "$$${"));

/** As a scenario writes it. */
export function targetText({ names, role, testId, css, at, inside, nth }: WireTarget): string {
  const fields = Object.entries({
    name: names?.length && scalar(names[0]),
    role,
    test_id: testId && scalar(testId),
    css: css && scalar(css),
    at: at && `[${at.x}, ${at.y}]`,
    inside: inside && targetText(inside),
    nth,
  }).filter(([, value]) => value);
  if (fields.length === 1 && fields[0][0] === "name") return `${fields[0][1]}`;
  return `{${fields.map((field) => field.join(": ")).join(", ")}}`;
}
