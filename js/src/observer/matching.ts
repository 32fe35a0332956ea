// Every shown element that goes by a name. The index narrows the search to a few text nodes and
// attributes; roles, names and styles are worked out for those alone.

import { generatorsFor } from "../dom/generated";
import {
  EXACT,
  hasDigits,
  hasLetters,
  hasSymbols,
  hasWords,
  likeness,
  NORMALISED,
  spelledState,
} from "../dom/names";
import { cachedRead } from "../dom/readCache";
import {
  isCheckable,
  isControl,
  isEditable,
  isFileInput,
  isPressable,
  looksClickable,
  roleOf,
} from "../dom/roles";
import {
  asDrawn,
  contentForms,
  controlOf,
  drawnText,
  givenNames,
  isInline,
  labelledBy,
  lineAround,
  namesOf,
  saysMoreThan,
  shownText,
} from "../dom/text";
import { attributedFor, selectByMarkup, textNodesFor } from "../dom/textIndex";
import { childrenOf, closest, descendants, lineage, parentOf, textBox } from "../dom/tree";
import type { NodeTest, PageElement } from "../dom/types";
import { clickablesOf, isShown, isTextShown } from "../dom/visibility";
import { fieldBeside } from "./captions";
import { isCountDecoration } from "./counts";
import { customSelectFor } from "./customSelects";
import { drawnLine, showsOtherNumber, showsOtherSymbol } from "./drawn";
import { isTitleOf } from "./parts";

const MOST_LEVELS = 8;

/** How an element came to match a name. */
export interface NameMatch {
  likeness: number;
  /** The node that showed the name, for a match by plain text. */
  text?: Text;
  /** The element that showed the name, for a field that stands beside it. */
  caption?: Element;
  /** The name is only some of the words of its text. */
  byWords?: boolean;
  /** The name that it has, where the target does not give that in full. */
  name?: string;
}

/** What a part of a line may name. */
export type Parts = "none" | "control" | "field" | "region";
/** An "anchor" is what `inside` or `near` names. */
export type NameUse = "target" | "option" | "anchor";

export interface NameOptions {
  /** Spares the work for nodes that could not count anyway. */
  within?: NodeTest;
  parts?: Parts;
  captions?: boolean;
  frames?: boolean;
  as?: NameUse;
  /** The one text, or element with an attribute, from which the name was read. */
  source?: Text | Element;
}

export function elementsNamed(
  name: string,
  {
    within = () => true,
    parts = "control",
    captions = true,
    frames = false,
    as = "target",
    source: only,
  }: NameOptions = {},
) {
  const found = new Map<PageElement, NameMatch>();
  const add = (element: Element, fit: number, more: Partial<NameMatch> = {}) => {
    if (fit > (found.get(element)?.likeness ?? 0)) found.set(element, { likeness: fit, ...more });
  };
  const dropsData = (element: Element, names: string[]) => {
    if (parts === "none") return false;
    const shown = names.find((own) => needsCountDropped(name, own));
    return !!shown && element.ariaLabel !== name && !isCountDecoration(element, shown, as);
  };
  const [tried, namedControls, refused] = [
    new Set<Element>(),
    new Set<Element>(),
    new Set<Element>(),
  ];
  const tryNamesOf = (element: Element) => {
    if (tried.has(element)) return;
    tried.add(element);
    const names = [...namesOf(element), ...promptOf(element)];
    const fit = bestFit(name, names, element);
    if (!fit) return;
    if (isDrawnOtherwise(name, names, element) || dropsData(element, names)) {
      refused.add(element);
      return;
    }
    const isThere = clickablesOf(element).length || isFileInput(element);
    const shown = isThere
      ? element
      : element.localName === "select" && customSelectFor(element as HTMLSelectElement);
    if (!shown) return;
    add(shown, fit);
    namedControls.add(element);
  };
  const referrers = labelReferrers(document);
  const texts = only
    ? [only].filter((at) => at instanceof Text)
    : textNodesFor(name).filter(within);
  const tryAround = (source: Node) => {
    let levels = 0;
    for (const element of lineage(source)) {
      if (levels++ >= MOST_LEVELS) break;
      const isGraphic = element.localName === "svg" && source instanceof Text;
      if (element === source || isPressable(element) || isGraphic) tryNamesOf(element);
      else if (roleOf(element) === "combobox") tryNamesOf(element);
      const control = controlOf(element);
      if (control) tryNamesOf(control);
      if (element.matches("legend, caption, figcaption")) tryNamesOf(parentOf(element)!);
      referrers.get(element)?.forEach(tryNamesOf);
    }
  };
  const sources = only ? [only] : [...texts, ...attributedFor(name).filter(within)];
  for (const source of sources) tryAround(source);
  const isNamed = (at: Element) => (found.has(at) || namedControls.has(at)) && isControl(at);
  const namesControl = (text: Text) => closest(text, (at) => isNamed(controlOf(at) ?? at));
  for (const text of texts.filter(isTextShown)) {
    if (refused.size && closest(text, (at) => refused.has(controlOf(at) ?? at))) continue;
    const named = namesControl(text);
    // A caption may be a link to its own help page, or the header of a section that is open.
    const mayCaption = named && (roleOf(named) === "link" || isOpenHeader(named));
    if (named && !(captions && mayCaption)) continue;
    const control = closest(text, isPressable);
    const match = plainMatch(name, text, parts, !!control && !named);
    if (!match) continue;
    const drawn = () => (control ? drawnText(control, 300) : drawnLine(text));
    if (hasSymbols(name) && showsOtherSymbol(drawn(), name)) continue;
    if (hasDigits(name) && showsOtherNumber(drawnLine(text), name)) continue;
    if (dropsData(match.element, [lineAround(text).text])) continue;
    const part = match.element === control ? text : match.element;
    if (control && !named && !isTitleOf(part, text, control)) continue;
    add(control ?? match.element, control ? NORMALISED : match.fit, { text });
    const field = captions && (!control || (named && parts === "field")) && fieldBeside(text);
    if (field && (frames || field.localName !== "iframe"))
      add(field, match.fit, { caption: match.element });
  }
  if (only) return found;
  // Style sheets are searched only for what the document itself lacks.
  if (parts === "none" || as === "anchor" ? found.size : [...found.keys()].some(isControl))
    return found;
  for (const element of generatorsFor(name).filter(within).filter(isShown)) {
    tryAround(element);
    if (closest(element, (at) => isPressable(at) || controlOf(at))) continue;
    const drawn = drawnText(element, name.length + 300);
    const isSaid = parts === "none" && hasWords(drawn, name);
    add(element, likeness(name, drawn, false, false) || (isSaid ? NORMALISED : 0));
  }
  return found;
}

const isOpenHeader = (control: Element) => control.ariaExpanded === "true" && !control.ariaHasPopup;

const needsCountDropped = (name: string, shown: string) =>
  /[([]/.test(shown) && likeness(name, shown, true) && !likeness(name, shown, true, false);

/** A name may leave out an arrow or a minus that is drawn on the control or on its label. */
function isDrawnOtherwise(name: string, names: string[], element: PageElement) {
  const fitting = (some: string[]) => some.filter((own) => likeness(name, own, true));
  if (hasSymbols(name) && !fitting(names).some(hasSymbols)) {
    const clickables = [...(isPressable(element) ? [element] : []), ...(element.labels ?? [])];
    if (clickables.some((clickable) => showsOtherSymbol(drawnText(clickable, 300), name)))
      return true;
  }
  if (!hasDigits(name) || !isPressable(element) || fitting(givenNames(element)).length)
    return false;
  return showsOtherNumber(drawnText(element, 300), name);
}

/** "Choose a role" is the placeholder of a list that has no name, for as long as it shows. */
function promptOf(element: PageElement) {
  const isBlank =
    element.localName === "select" &&
    (element as HTMLSelectElement).selectedIndex === 0 &&
    !element.value;
  return isBlank && !namesOf(element).length
    ? [(element as HTMLSelectElement).options[0].label]
    : [];
}

const labelReferrers = cachedRead((_: Document) => {
  const referrers = new Map<Element, Element[]>();
  for (const element of selectByMarkup("[aria-labelledby]")) {
    for (const label of labelledBy(element))
      referrers.set(label, [...(referrers.get(label) ?? []), element]);
  }
  return referrers;
});

function bestFit(name: string, names: string[], element: Element) {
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
function plainMatch(name: string, text: Text, parts: Parts, mayBeAnyPart: boolean) {
  if (text.data.trim().length > name.length + 300) return null;
  const wholeLines = parts === "none";
  if (!wholeLines && closest(text, isEditable)) return null;
  const line = lineAround(text);
  const lineFit = likeness(name, line.text, !wholeLines && spelledState(line.text) !== null);
  const counts = (element: Element) =>
    lineFit ||
    mayBeAnyPart ||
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
    if (forms.at(-1)!.length > name.length + 40 || element === document.body) break;
  }
  const fit =
    lineFit || (!wholeLines && isFollowedOnlyByControls(text) && likeness(name, text.data));
  return fit ? { element: parentOf(text)!, fit } : null;
}

/** "Milk" in `<li>Milk <a>Edit</a> | <a>Delete</a></li>`. */
function isFollowedOnlyByControls(text: Text) {
  const parent = parentOf(text)!;
  const isAside = (node: Node) =>
    node instanceof Element
      ? isControl(node) || looksClickable(node)
      : !hasLetters((node as CharacterData).data);
  return (
    !isInline(parent) && [...childrenOf(parent)].every((node) => node === text || isAside(node))
  );
}

/** An inline element that is not just a stressed word of a longer phrase. */
export function standsAlone(element: Element) {
  for (const at of lineage(element)) {
    if (!isInline(at) || looksClickable(at) || at.localName === "label") return true;
    const siblings = [...childrenOf(parentOf(at)!)];
    if (siblings.some((node) => node instanceof Text && hasLetters(node.data))) return false;
    if (looksClickable(parentOf(at)!) && shownText(parentOf(at)!) !== shownText(element))
      return false;
  }
  return true;
}

/** The elements that show these words as a part of their text. */
export function elementsSaying(words: string, within: NodeTest = () => true) {
  const found = new Map<PageElement, NameMatch>();
  for (const text of textNodesFor(words).filter(within).filter(isTextShown)) {
    const says = (shown: string) =>
      hasWords(shown, words) || hasWords(asDrawn(shown, parentOf(text)!), words);
    const line = lineAround(text);
    const hasSigns = hasDigits(words) || hasSymbols(words);
    let holder: Element | null | undefined = says(hasSigns ? drawnLine(text) : line.text)
      ? parentOf(text)
      : null;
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

function isOneLine(element: Element) {
  if (element.querySelector(":scope > br")) return true;
  let [first, left]: [DOMRect | null, number] = [null, 50];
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
