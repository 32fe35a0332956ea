// Whether a count in brackets is decoration, as in the tab "Inbox (3)", or data, as in the row
// "Report (1)".

import { hasWord } from "../dom/generated";
import { countsAlike, hasLetters, normalise } from "../dom/names";
import { hasRole, headingLevel, isControl, looksClickable, ROWS, roleOf } from "../dom/roles";
import { lineAround, shownText } from "../dom/text";
import { closest, contains, descendants, lineage, parentOf, someBelow, textBox } from "../dom/tree";
import type { PageElement } from "../dom/types";
import type { NameUse } from "./matching";
import { firstText, opens } from "./regions";

const MOST_LEVELS = 4;
const MOST_PEERS = 50;
const CAPTIONS = "label, legend, caption, figcaption, summary";

const nearby = (element: Element) => [...lineage(element)].slice(0, MOST_LEVELS);
const isNavigation = (element: Element) =>
  /^(?:navigation|menu|menubar|tablist)$/.test(roleOf(element));
const sharesLine = (a: DOMRect, b: DOMRect) => a.top < b.bottom - 1 && b.top < a.bottom - 1;

function siblingsLike(element: Element) {
  const isLike = (other: Element) => other !== element && other.localName === element.localName;
  return [...(element.parentNode?.children ?? [])].filter(isLike).slice(0, MOST_PEERS);
}

/** The other entries of the list that this is an entry of. */
function peersOf(element: Element, isPeer: (other: Element, own: Element) => unknown = () => true) {
  const peers = nearby(element).map((at) => siblingsLike(at).filter((other) => isPeer(other, at)));
  return peers.find((some) => some.some(firstText))?.filter(firstText) ?? [];
}

const titlesOf = (peers: Element[]) => peers.map((peer) => lineAround(firstText(peer)!).text);

function otherChoices(choice: PageElement) {
  const isChoice = (at: PageElement) => roleOf(at.control ?? at) === roleOf(choice);
  const holdsChoice = (at: Element) => isChoice(at) || !!someBelow(at, isChoice);
  return titlesOf(peersOf(choice.labels?.[0] ?? choice, holdsChoice));
}

/** A row, list item or article; or, with no role to say so, one of several boxes built alike. */
function itemOf(element: Element) {
  if (closest(element, isNavigation)) return null;
  const build = (at: Element) =>
    [at.classList[0], ...[...at.children].map((c) => c.localName)].join();
  const isItem = (at: Element) =>
    at !== element &&
    new Set([...at.children].map((child) => child.localName)).size > 1 &&
    siblingsLike(at).some((other) => build(other) === build(at));
  return closest(element, (at) => ROWS.has(roleOf(at))) ?? nearby(element).find(isItem);
}

/** In a column of titles each row has its own, and in a column of actions they are the same. */
function isInTitleColumn(control: Element, row: Element) {
  const cell = closest(control, (at) => parentOf(at) === row)!;
  const column = [...row.children].indexOf(cell);
  const wording = (at: Element) => normalise(shownText(at, 200).replace(/[([].*/, ""));
  const others = siblingsLike(row)
    .map((other) => other.children[column])
    .filter((other) => other && someBelow(other, isControl));
  return others.length > 0 && others.every((other) => wording(other) !== wording(cell));
}

/** Whether a link or a button has its item's own text, or quotes it, as "Delete Report (1)" does. */
function speaksForItem(control: Element, item: Element, shown: string) {
  const enter = (at: Element) => at !== control && !at.matches("ul, ol");
  const rest = [...descendants(item, enter)].filter((node) => node !== control);
  const texts = rest.filter((node): node is Text => node instanceof Text && hasLetters(node.data));
  const isQuoted = ({ data }: Text) =>
    /[([]/.test(data) && hasWord(data) && shown.includes(data.trim());
  if (texts.some(isQuoted)) return true;
  if (hasRole(item, "row")) return opens(item, control) || isInTitleColumn(control, item);
  // A list of bare links is a menu.
  const holdsMore = texts.length || rest.some((node) => node instanceof Element && isControl(node));
  return opens(item, control) && !!holdsMore;
}

/** Text with no role passes for a tab beside its like, and for a heading on a line of its own. */
function isTabOrHeading(element: Element, shown: string) {
  const box = textBox(element);
  const peers = peersOf(element, (other, own) => other.classList[0] === own.classList[0]).filter(
    (peer) => !someBelow(peer, isControl),
  );
  if (nearby(element).some(looksClickable)) {
    const isInColumn = peers.some((peer) => !sharesLine(box, textBox(peer)));
    return !isInColumn || countsAlike(shown, titlesOf(peers));
  }
  const isBeside = (at: Element) => isControl(at) && sharesLine(box, at.getBoundingClientRect());
  const isInColumn = peers.some((peer) => !sharesLine(box, textBox(peer)));
  return !isInColumn && !someBelow(parentOf(element) ?? element, isBeside);
}

/** `shown` is the name with its count. It is wanted `as` a "target", an "option" or an "anchor". */
export function isCountDecoration(element: Element, shown: string, as: NameUse) {
  const isHolder = (at: Element) =>
    isControl(at) || headingLevel(at) || at.matches(CAPTIONS) || roleOf(at) === "columnheader";
  const found = nearby(element).find(isHolder);
  const holder = found?.control ?? found;
  const role = holder ? roleOf(holder) : "";
  if (/^(?:option|treeitem|radio|menuitemradio)$/.test(role))
    return countsAlike(shown, otherChoices(holder!));
  if (as === "option") return countsAlike(shown, titlesOf(peersOf(element)));
  if (closest(element, isNavigation) || /^(?:tab|columnheader)$/.test(role)) return true;
  const item = itemOf(holder ?? element);
  if (role === "checkbox") {
    const others = otherChoices(holder!);
    return others.length ? countsAlike(shown, others) : !item;
  }
  if (!holder) {
    const [isOwnText, isRow] = [shownText(element, 400).includes(shown), ROWS.has(roleOf(element))];
    // A section may be named after its heading.
    if (!isRow && element.matches("fieldset, table, [aria-label], [aria-labelledby]")) return true;
    const isInBar =
      isRow && siblingsLike(item!).some((at) => sharesLine(textBox(at), textBox(item!)));
    return item ? isInBar && as !== "anchor" : isOwnText && isTabOrHeading(element, shown);
  }
  if (!item) return true;
  if (role === "heading") {
    const isTitle = ROWS.has(roleOf(item)) && opens(item, holder);
    return !isTitle || countsAlike(shown, titlesOf(siblingsLike(item).filter(firstText)));
  }
  if (as === "anchor")
    return contains(found!, element) && found!.matches("legend, caption, summary");
  return !speaksForItem(found!, item, shown);
}
