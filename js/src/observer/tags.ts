// Fields that turn what is typed into tags, at each comma, semicolon or space.

import { isEditable, roleOf } from "../dom/roles";
import { lineAround } from "../dom/text";
import { closest, descendants, lineage, someBelow } from "../dom/tree";
import { isShown, isTextShown } from "../dom/visibility";

const MOST_LEVELS = 4;
const MOST_NODES = 500;

const typed = new WeakMap<Element, string>();

export const rememberTyped = (field: Element, text: string) => typed.set(field, text);

/** The lines of text around a field, as far as the next field. */
function linesAround(field: Element) {
  const isOtherField = (at: Element) => at !== field && isEditable(at) && isShown(at);
  const outer = [...lineage(field)].slice(1, 1 + MOST_LEVELS);
  const box = outer.findLast((at) => !someBelow(at, isOtherField));
  const lines = new Set<string>();
  let left = MOST_NODES;
  for (const node of box ? descendants(box, (at) => at !== field) : []) {
    if (!left--) break;
    if (!(node instanceof Text && node.data.trim() && isTextShown(node))) continue;
    const isOffered = closest(node, (at) => roleOf(at) === "option" && at.ariaSelected !== "true");
    if (!isOffered) lines.add(lineAround(node).text.replace(/^[×✕✖]\s*|\s*[×✕✖]$/g, ""));
  }
  return lines;
}

/** The tags that were made of the text last typed, if with `value` they are all of it. */
export function tagsOf(field: Element, value: string | null) {
  const [text = "", rest] = [typed.get(field)?.trim(), value?.replace(/\p{Cf}/gu, "").trim() ?? ""];
  if (!/[,;\s]/.test(text) || text === rest || !text.endsWith(rest)) return [];
  const head = text.slice(0, text.length - rest.length);
  if (rest && !/[,;\s]$/.test(head)) return [];
  const lines = linesAround(field);
  const ways = [/\s*[,;]\s*/, /[,;\s]+/].map((marks) => head.trim().split(marks).filter(Boolean));
  return ways.find((tags) => tags.every((tag) => lines.has(tag))) ?? [];
}
