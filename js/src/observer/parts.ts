// When one part of a control's text names the control.

import { generatedBy, hasWord } from "../dom/generated";
import { hasLetters } from "../dom/names";
import { isInline, lineAround } from "../dom/text";
import { closest, contains, descendants, parentOf, textBox } from "../dom/tree";
import { floats, isTextShown, styleOf } from "../dom/visibility";

const LOOKS = ["fontSize", "fontWeight", "color"] as const;

const looksTheSame = (a: Text, b: Text) =>
  LOOKS.every((look) => styleOf(parentOf(a)!)[look] === styleOf(parentOf(b)!)[look]);
const startsInLowerCase = (text: Text) => /^\s*(?:\p{Ll}+|&)(?:\s|$)/u.test(text.data);

/** Whether other text in the control is a detail or a status, and not more of the same phrase. */
function isAside(other: Text, title: Text, control: Element) {
  if (/^\s*(?:and|or|as|&)\s/.test(other.data)) return false;
  const [box, own] = [textBox(other), textBox(title)];
  const [line, ownLine] = [lineAround(other), lineAround(title)];
  const em = Number.parseFloat(styleOf(parentOf(title)!).fontSize);
  const isOnOtherLine = box.top >= own.bottom - 2 || box.bottom <= own.top + 2;
  if (!isOnOtherLine && Math.max(box.left - own.right, own.left - box.right) > 1.5 * em)
    return true;
  if (line.block === ownLine.block && line.text === ownLine.text) return false;
  const isPlain = looksTheSame(other, title);
  if (isOnOtherLine) return !(isPlain && startsInLowerCase(other));
  if (startsInLowerCase(other)) return false;
  const isSetApart = (at: Element) =>
    styleOf(at).float !== "none" ||
    floats(at) ||
    (!isInline(at) && styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)");
  const hasOwnBox = (node: Node, rival: Text) =>
    !contains(closest(node, (at) => at === control || isSetApart(at))!, rival);
  const isSmaller = Number.parseFloat(styleOf(parentOf(other)!).fontSize) < em;
  return isSmaller || hasOwnBox(other, title) || hasOwnBox(title, other);
}

/**
 * "Save" is not the name of "Save and publish", but a card may have a title over its details, and
 * a button a status beside its name. `part` is the element, or the text node, that has the name.
 */
export function isTitleOf(part: Node, text: Text, control: Element) {
  const nodes = [control, ...descendants(control)];
  const addsWords = (node: Node) =>
    node instanceof Element && generatedBy(node).some((side) => side.runsOn && hasWord(side.text));
  const rest = nodes.filter(
    (node): node is Text =>
      node instanceof Text && hasLetters(node.data) && !contains(part, node) && isTextShown(node),
  );
  // Bare text that only a line break parts from the rest is one caption with it.
  const isWrapped = (node: Node) => parentOf(node) === parentOf(text);
  return (
    !nodes.some(addsWords) && rest.every((node) => !isWrapped(node) && isAside(node, text, control))
  );
}
