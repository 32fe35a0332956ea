// Every shown element that goes by a name. The index narrows the search to a few text nodes and
// attributes; roles, names and styles are worked out for those alone.
import { fieldBeside } from "./captions.js";
import { attributedFor, selectByMarkup, textNodesFor } from "./index.js";
import { EXACT, hasLetters, hasWords, likeness, NORMALISED, spelledState } from "./names.js";
import {
  isCheckable,
  isControl,
  isEditable,
  isFileInput,
  isPressable,
  looksClickable,
  roleOf,
} from "./roles.js";
import { standInFor } from "./standins.js";
import {
  asDrawn,
  contentForms,
  controlOf,
  isInline,
  labelledBy,
  lineAround,
  namesOf,
  saysMoreThan,
  shownText,
} from "./text.js";
import { childrenOf, closest, contains, descendants, lineage, parentOf, textBox } from "./tree.js";
import { facesOf, isTextShown } from "./visibility.js";

const MOST_LEVELS = 8;

/**
 * A map of element to { likeness, text, captioned }. `text` is the node that showed the name, for
 * a match by plain text. `within` spares the work for nodes that could not count anyway.
 * `parts` says what a part of a line may name: "none", a "control", a "field" or a "region".
 */
export function elementsNamed(
  name,
  { within = () => true, parts = "control", captions = true, frames = false } = {},
) {
  const found = new Map();
  const add = (element, fit, more = {}) => {
    if (fit > (found.get(element)?.likeness ?? 0)) found.set(element, { likeness: fit, ...more });
  };
  const [tried, namedControls] = [new Set(), new Set()];
  const tryNamesOf = (element) => {
    if (tried.has(element)) return;
    tried.add(element);
    const fit = bestFit(name, [...namesOf(element), ...promptOf(element)], element);
    if (!fit) return;
    const isThere = facesOf(element).length || isFileInput(element);
    const shown = isThere ? element : element.localName === "select" && standInFor(element);
    if (!shown) return;
    add(shown, fit);
    namedControls.add(element);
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
      const control = controlOf(element);
      if (control) tryNamesOf(control);
      if (element.matches("legend, caption, figcaption")) tryNamesOf(parentOf(element));
      referrers.get(element)?.forEach(tryNamesOf);
    }
  }
  const isNamed = (at) => (found.has(at) || namedControls.has(at)) && isControl(at);
  const namesControl = (text) => closest(text, (at) => isNamed(controlOf(at) ?? at));
  for (const text of texts.filter(isTextShown)) {
    const named = namesControl(text);
    // A caption may be a link to its own help page.
    if (named && !(captions && roleOf(named) === "link")) continue;
    const match = plainMatch(name, text, parts);
    if (!match) continue;
    const control = closest(text, isPressable);
    if (control && !named && !isTitleOf(match.element, control)) continue;
    add(control ?? match.element, control ? NORMALISED : match.fit, { text });
    const field = captions && (!control || (named && parts === "field")) && fieldBeside(text);
    if (field && (frames || field.localName !== "iframe"))
      add(field, match.fit, { caption: match.element });
  }
  return found;
}

/** "Choose a role" is the placeholder of a list that has no name, for as long as it shows. */
function promptOf(element) {
  const isBlank = element.localName === "select" && element.selectedIndex === 0 && !element.value;
  return isBlank && !namesOf(element).length ? [element.options[0].label] : [];
}

function labelReferrers() {
  const referrers = new Map();
  for (const element of selectByMarkup("[aria-labelledby]")) {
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
function plainMatch(name, text, parts) {
  if (text.data.trim().length > name.length + 300) return null;
  const wholeLines = parts === "none";
  if (!wholeLines && closest(text, isEditable)) return null;
  const line = lineAround(text);
  const lineFit = likeness(name, line.text, !wholeLines && spelledState(line.text) !== null);
  const counts = (element) =>
    lineFit ||
    !isInline(element) ||
    (!wholeLines && standsAlone(element)) ||
    (parts === "region" && element.matches("b, strong"));
  for (const element of lineage(text)) {
    if (element !== parentOf(text) && saysMoreThan(element, name.length + 40)) break;
    const forms = contentForms(element);
    const fits = forms.map((form, at) =>
      Math.min(likeness(name, form), at === 2 ? NORMALISED : EXACT),
    );
    const fit = Math.max(...fits);
    if (fit && counts(element)) return { element, fit };
    if (forms.at(-1).length > name.length + 40 || element === document.body) break;
  }
  const fit =
    lineFit || (!wholeLines && isFollowedOnlyByControls(text) && likeness(name, text.data));
  return fit ? { element: parentOf(text), fit } : null;
}

/** "Milk" in `<li>Milk <a>Edit</a> | <a>Delete</a></li>`. */
function isFollowedOnlyByControls(text) {
  const parent = parentOf(text);
  const isAside = (node) =>
    node instanceof Element ? isControl(node) || looksClickable(node) : !hasLetters(node.data);
  return (
    !isInline(parent) && [...childrenOf(parent)].every((node) => node === text || isAside(node))
  );
}

/** An inline element that is not just a stressed word of a longer phrase. */
function standsAlone(element) {
  for (const at of lineage(element)) {
    if (!isInline(at) || looksClickable(at) || at.localName === "label") return true;
    const siblings = [...childrenOf(parentOf(at))];
    if (siblings.some((node) => node instanceof Text && hasLetters(node.data))) return false;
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
      hasLetters(node.data) &&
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
  for (const text of textNodesFor(words).filter(within).filter(isTextShown)) {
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
    if (holder) found.set(holder, { likeness: NORMALISED, text, byWords: true });
  }
  return found;
}

function isOneLine(element) {
  if (element.querySelector(":scope > br")) return true;
  let [first, left] = [null, 50];
  for (const node of descendants(element)) {
    if (!(node instanceof Text && node.data.trim())) continue;
    if (left-- === 0) break;
    const box = textBox(node);
    if (first && box.top < first.bottom && first.top < box.bottom) continue;
    if (!isTextShown(node)) continue;
    if (first) return false;
    first = box;
  }
  return true;
}
