// Every shown element that goes by a name. The index narrows the search to a few text nodes and
// attributes; roles, names and styles are worked out for those alone.
import { fieldBeside } from "./captions.js";
import { EXACT, hasWords, likeness, NORMALISED, spelledState } from "./names.js";
import {
  isCheckable,
  isControl,
  isEditable,
  isFileInput,
  isPressable,
  looksClickable,
  roleOf,
} from "./roles.js";
import {
  asDrawn,
  contentForms,
  isInline,
  labelledBy,
  lineAround,
  namesOf,
  shownText,
} from "./text.js";
import {
  attributedFor,
  childrenOf,
  closest,
  contains,
  descendants,
  lineage,
  parentOf,
  selectAll,
  textBox,
  textNodesFor,
} from "./tree.js";
import { facesOf, isTextShown } from "./visibility.js";

const MOST_LEVELS = 8;

/**
 * A map of element to { likeness, text, captioned }. `text` is the node that showed the name, for
 * a match by plain text. `within` spares the work for nodes that could not count anyway.
 */
export function elementsNamed(
  name,
  { within = () => true, wholeLines = false, captions = true, frames = false } = {},
) {
  const found = new Map();
  const add = (element, fit, more = {}) => {
    if (fit > (found.get(element)?.likeness ?? 0)) found.set(element, { likeness: fit, ...more });
  };
  const tried = new Set();
  const tryNamesOf = (element) => {
    if (tried.has(element)) return;
    tried.add(element);
    const fit = bestFit(name, namesOf(element), element);
    if (fit && (facesOf(element).length || isFileInput(element))) add(element, fit);
  };
  const referrers = labelReferrers();
  const texts = textNodesFor(name).filter(within);
  for (const source of [...texts, ...attributedFor(name).filter(within)]) {
    let levels = 0;
    for (const element of lineage(source)) {
      if (levels++ >= MOST_LEVELS) break;
      const isGraphic = element.localName === "svg" && source instanceof Text;
      if (element === source || isPressable(element) || isGraphic) tryNamesOf(element);
      else if (roleOf(element) === "combobox") tryNamesOf(element);
      if (element.localName === "label" && element.control) tryNamesOf(element.control);
      if (element.matches("legend, caption, figcaption")) tryNamesOf(parentOf(element));
      referrers.get(element)?.forEach(tryNamesOf);
    }
  }
  const namesControl = (text) =>
    closest(text, (at) => found.has(at.control ?? at) && isControl(at.control ?? at));
  for (const text of texts) {
    const match = !namesControl(text) && plainMatch(name, text, wholeLines);
    if (!match) continue;
    const control = closest(text, isPressable);
    if (control && !isTitleOf(match.element, control)) continue;
    add(control ?? match.element, control ? NORMALISED : match.fit, { text });
    const field = captions && !control && fieldBeside(text);
    if (field && (frames || field.localName !== "iframe"))
      add(field, match.fit, { caption: match.element });
  }
  return found;
}

function labelReferrers() {
  const referrers = new Map();
  for (const element of selectAll("[aria-labelledby]")) {
    for (const label of labelledBy(element))
      referrers.set(label, [...(referrers.get(label) ?? []), element]);
  }
  return referrers;
}

function bestFit(name, names, element) {
  const fits = names.map((shown) => {
    const toggles = isCheckable(element) || spelledState(shown) !== null;
    return likeness(name, shown, toggles);
  });
  // Only a name that the element gives in full can be exact: "Inbox" with a badge is not.
  const full = names[0] ?? "";
  const exact = names.some(
    (shown, at) =>
      fits[at] === EXACT &&
      (at === 0 || !isPressable(element) || !full.includes(shown) || full === shown),
  );
  return exact ? EXACT : Math.min(NORMALISED, Math.max(0, ...fits));
}

/** The element whose whole text, or one of whose lines, is the name. */
function plainMatch(name, text, wholeLines) {
  if (text.data.trim().length > name.length + 300) return null;
  const line = lineAround(text);
  const lineFit = likeness(name, line.text, !wholeLines && spelledState(line.text) !== null);
  let match = null;
  for (const element of lineage(text)) {
    const forms = contentForms(element);
    const fit = forms.map((form, at) =>
      Math.min(likeness(name, form), at === 2 ? NORMALISED : EXACT),
    );
    const best = Math.max(...fit);
    if (best && (lineFit || !isInline(element) || (!wholeLines && standsAlone(element)))) {
      match = { element, fit: best };
    }
    if (match || forms.at(-1).length > name.length + 40 || element === document.body) break;
  }
  match ??= lineFit ? { element: parentOf(text), fit: lineFit } : null;
  const isTyped = closest(text, isEditable);
  return match && isTextShown(text) && !(isTyped && !wholeLines) ? match : null;
}

/** An inline element that is not just a stressed word of a longer phrase. */
function standsAlone(element) {
  for (const at of lineage(element)) {
    if (!isInline(at) || looksClickable(at) || at.localName === "label") return true;
    const siblings = [...childrenOf(parentOf(at))];
    if (siblings.some((node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)))
      return false;
    if (looksClickable(parentOf(at)) && shownText(parentOf(at)) !== shownText(element))
      return false;
  }
  return true;
}

/** "Save" is not the name of "Save and publish", but a card may have a title over its details. */
function isTitleOf(element, control) {
  if (element === control) return false;
  const rest = [...descendants(control)].filter(
    (node) =>
      node instanceof Text &&
      /[\p{L}\p{N}]/u.test(node.data) &&
      !contains(element, node) &&
      isTextShown(node),
  );
  const box = textBox(element);
  const onOtherLine = (node) => {
    const other = textBox(node);
    return other.top >= box.bottom - 2 || other.bottom <= box.top + 2;
  };
  return rest.every(onOtherLine) && !rest.some((node) => /^\s*(?:and|or|as|&)\s/.test(node.data));
}

/** The elements that show these words as a part of their text. */
export function elementsSaying(words, within = () => true) {
  const found = new Map();
  for (const text of textNodesFor(words).filter(within)) {
    const says = (shown) =>
      hasWords(shown, words) || hasWords(asDrawn(shown, parentOf(text)), words);
    const line = lineAround(text);
    let holder = says(line.text) ? parentOf(text) : null;
    // A phrase can run over the cells of a row, or the items of a flex box.
    if (!holder && /\s/.test(words.trim()) && !line.text.includes(words)) {
      holder = [...lineage(line.block)]
        .slice(0, 3)
        .find((at) => says(shownText(at, 400)) && isOneLine(at));
    }
    if (holder && isTextShown(text))
      found.set(holder, { likeness: NORMALISED, text, byWords: true });
  }
  return found;
}

function isOneLine(element) {
  const texts = [...descendants(element)].filter(
    (node) => node instanceof Text && node.data.trim(),
  );
  if (element.querySelector(":scope > br")) return true;
  const boxes = texts.slice(0, 50).filter(isTextShown).map(textBox);
  return boxes.every((box) => box.top < boxes[0].bottom && boxes[0].top < box.bottom);
}
