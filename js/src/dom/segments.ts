// Dates and times that are made of one small field for each part.

import type { WireSegment } from "../wire";
import { cachedRead } from "./readCache";
import { isField } from "./roles";
import { descendants, lineage } from "./tree";
import type { PageElement } from "./types";
import { isRendered, isShown } from "./visibility";

type Unit = WireSegment["unit"];

const MOST_LEVELS = 5;
const MOST_NODES = 150;
const PARTS = "[role=spinbutton], input:is([type=number], [inputmode], [maxlength], [size])";
const PERIOD = /^[ap]\.?\s?m\.?$/i;
const UNITS_BY_WORD: [Unit, RegExp][] = [
  ["period", /am.?pm|meridie|day.?period/i],
  ["year", /year|^y{2,4}$/im],
  ["month", /month/i],
  ["day", /day(?!s)|^dd$/im],
  ["hour", /hour|^hh$/im],
  ["minute", /minute/i],
  ["second", /second|^ss$/im],
];
const NAMING = ["data-type", "aria-label", "autocomplete", "placeholder", "name"];

/** Without the marks that set the direction of writing. */
export const segmentText = (element: PageElement) =>
  (element.value || element.textContent).replace(/\p{Cf}/gu, "").trim();

const holdsPeriod = (element: PageElement) =>
  PERIOD.test(segmentText(element)) &&
  element.matches(`input, select, button, [tabindex], ${PARTS}`);

/** Its range tells in any language. `before` is the unit of the part before it. */
function unitOf(element: PageElement, before?: Unit): Unit | undefined {
  if (holdsPeriod(element)) return "period";
  if (!element.matches(`${PARTS}, select`)) return;
  const names = [element.labels?.[0]?.textContent, ...NAMING.map((a) => element.getAttribute(a))];
  for (const name of names.filter(Boolean)) {
    // "Day, Year of birth" is a day.
    const named = UNITS_BY_WORD.find(([, words]) => words.test(name.split(",")[0].trim()));
    if (named) return named[0];
  }
  const most = Number(element.ariaValueMax ?? element.getAttribute("max"));
  if (most === 59 || (before === "hour" && !most)) return before === "minute" ? "second" : "minute";
  if (most === 23 || most === 24) return "hour";
  if (most >= 28 && most <= 31) return "day";
  if (most === 11 || most === 12 || /^mm$/i.test(element.placeholder ?? "")) return "month";
  return most >= 2000 ? "year" : undefined;
}

/** The parts of the date or time that an element holds. None if it holds any other field. */
export const segmentsIn = cachedRead((group: Element) => {
  const parts: { element: PageElement; unit: Unit }[] = [];
  if (!group.firstElementChild || !group.querySelector(PARTS)) return parts;
  let left = MOST_NODES;
  for (const element of descendants(group, (at) => isRendered(at) && !isField(at))) {
    if (!left--) return [];
    if (!(element instanceof Element && (isField(element) || holdsPeriod(element)))) continue;
    if (!isShown(element) || element.ariaHidden === "true") continue;
    const unit = unitOf(element, parts.at(-1)?.unit);
    if (!unit) return [];
    if (unit === "minute" && parts.at(-1)?.unit === "month") parts.at(-1)!.unit = "hour";
    parts.push({ element, unit });
  }
  const has = (unit: Unit) => parts.some((part) => part.unit === unit);
  const isWhole = (has("month") && (has("day") || has("year"))) || (has("hour") && has("minute"));
  return isWhole ? parts : [];
});

export const isSegmented = (element: Element) => segmentsIn(element).length > 0;

/** The date or time that the element is, or is a part of. */
export function segmentedAround(element: Element): PageElement | null {
  if (!element.matches(PARTS)) return isSegmented(element) ? element : null;
  let group: Element | null = null;
  for (const at of [...lineage(element)].slice(1, 1 + MOST_LEVELS)) {
    const units = segmentsIn(at).map(({ unit }) => unit);
    const isOne = new Set(units).size === units.length;
    if (isOne && units.length > (group ? segmentsIn(group).length : 0)) group = at;
  }
  return group;
}

/** The browser's own fields show their parts in the order of its language. */
function nativeSegments({ type, value }: PageElement): WireSegment[] {
  const [year = "", month = "", day = ""] = value!.split(/[-T]/);
  const [hour = "", minute = ""] = value!.split("T").at(-1)!.split(":");
  const texts = { year, month, day, hour, minute };
  const order = new Intl.DateTimeFormat(navigator.language).formatToParts(0).map((p) => p.type);
  const units = [...(type === "time" ? [] : order), ...(type === "date" ? [] : ["hour", "minute"])];
  return units
    .filter((unit): unit is keyof typeof texts => unit in texts)
    .map((unit) => ({ unit, text: texts[unit] }));
}

export function describeSegments(element: PageElement): WireSegment[] | undefined {
  if (element.matches("input:is([type=date], [type=time], [type=datetime-local])"))
    return nativeSegments(element);
  const group = segmentedAround(element);
  if (group)
    return segmentsIn(group).map((at) => ({ unit: at.unit, text: segmentText(at.element) }));
}

/** As a person would write it. Empty while only placeholders show. */
export function segmentedValue(group: Element) {
  const parts = segmentsIn(group);
  let value = "";
  for (const [at, { element, unit }] of parts.entries()) {
    const isDate = (some?: Unit) => /year|month|day/.test(some ?? "");
    const mark = /minute|second/.test(unit)
      ? ":"
      : isDate(unit) && isDate(parts[at - 1]?.unit)
        ? "/"
        : " ";
    value += (at ? mark : "") + segmentText(element);
  }
  return /\d/.test(value) ? value : "";
}
