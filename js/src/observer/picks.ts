// What was learned about a list by clicking its option, for lists whose markup tells too little.

import { likeness } from "../dom/names";
import { isCheckable, isDialog, roleOf } from "../dom/roles";
import { shownText } from "../dom/text";
import { closest, contains, elementAt, lineage, onReopen, parentOf } from "../dom/tree";
import { floats, isShown } from "../dom/visibility";
import { buttonsIn, isButtonSet } from "./buttonSets";
import { elementsNamed } from "./matching";

/** The one option that a look found in a list. */
interface Offer {
  list: Element;
  option: Element;
  label: string;
  popup: Element;
}

/** An offer that was pressed, with the page as it was just before. */
interface Pick extends Offer {
  mentions: number;
  marks: string[];
  /** The element that the choice then showed in, and all above it. */
  shownIn?: Element[];
}

let offer: Offer | null = null;
const picks = new WeakMap<Element, Pick>();
const popups = new WeakSet<Element>();

/** The outermost box that floats apart from the list. A virtual list's rows float too. */
export const floatingApart = (list: Element, element: Element) =>
  [...lineage(element)].findLast((at) => !contains(at, list) && floats(at) && at !== element);

export function noteOffer(list: Element, option: Element, label: string) {
  const floating = floatingApart(list, option);
  const parent = parentOf(option)!;
  if (floating) popups.add(floating);
  offer = { list, option, label, popup: floating ?? (contains(parent, list) ? option : parent) };
}

/** A step has chosen from it, so it is a list's popup whatever its role. */
export const isKnownPopup = (element: Element) => popups.has(element);

/** The popup of a list that does not say whether it is open, while nothing else has been pressed. */
export function popupLeftOpen(list: Element) {
  if (offer?.list !== list || offer.popup === offer.option || list.ariaExpanded) return null;
  const { popup } = offer;
  const isClosing = popup.getAnimations().length > 0;
  return isShown(popup) && shownText(popup, 20) && !isClosing ? popup : null;
}

/** Where the label shows apart from the options. A question or a complaint about it is no choice. */
function mentionsOf({ list, label, popup }: Offer) {
  const isApart = (at: Element) =>
    at === popup || ((isDialog(at) || roleOf(at) === "alert") && !contains(at, list));
  const named = elementsNamed(label, { captions: false, as: "option" });
  return [...named.keys()].filter((element) => !closest(element, isApart));
}

const marksOf = (element: Element) => [
  ...element.classList,
  ...[...element.attributes]
    .filter(({ name }) => name !== "class")
    .map(({ name, value }) => `${name}=${value}`),
];

const mentioned = new WeakSet<Element>();

function onPress(event: PointerEvent) {
  const hit = offer && event.isTrusted && elementAt(event.clientX, event.clientY);
  if (!offer || !hit) return;
  if (!contains(offer.popup, hit)) offer = null;
  else if (contains(offer.option, hit) && !isCheckable(offer.option)) {
    const mentions = mentionsOf(offer);
    for (const element of mentions) mentioned.add(element);
    picks.set(offer.list, { ...offer, mentions: mentions.length, marks: marksOf(offer.option) });
  }
}

const listen = () => addEventListener("pointerdown", onPress, true);
listen();
onReopen(listen);

/** The click gave the button a class or an attribute that none of the others has. */
function standsOut({ list, label, marks }: Pick) {
  const buttons = buttonsIn(list);
  const own = buttons.find((button) => likeness(label, shownText(button, 200)));
  const usual = new Set([...marks, ...buttons.filter((at) => at !== own).flatMap(marksOf)]);
  return !!own && marksOf(own).some((mark) => !usual.has(mark));
}

/** The label shows once more than before the click, and has stayed in that place. */
function showsElsewhere(pick: Pick) {
  const mentions = mentionsOf(pick);
  const fresh = mentions.length > pick.mentions && mentions.find((at) => !mentioned.has(at));
  if (fresh) pick.shownIn ??= [...lineage(fresh)];
  const place = pick.shownIn?.find((at) => at.isConnected);
  return !!place && !!fresh && mentions.some((element) => contains(place, element));
}

/** The option that was last clicked, if the page has taken it and `told` does not say so. */
export function untoldChoice(list: Element, told: string[]) {
  const pick = picks.get(list);
  if (!pick || told.some((choice) => likeness(pick.label, choice))) {
    picks.delete(list);
    return [];
  }
  return (isButtonSet(list) && standsOut(pick)) || showsElsewhere(pick) ? [pick.label] : [];
}
