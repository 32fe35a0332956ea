// The text that an element shows, and the names that it goes by.
import { type GeneratedText, generatedBy, hasWord, isIconFont } from "./generated";
import { squeeze } from "./names";
import { cachedRead } from "./readCache";
import { isEditable, isField, isList, isPressable, roleOf } from "./roles";
import { childrenOf, closest, contains, descendants, parentOf } from "./tree";
import type { ElementTest, PageElement, Root } from "./types";
import { isRendered, isScreenReaderOnly, styleOf } from "./visibility";

const MOST_TEXT = 2000;

export const isInline = cachedRead((element: Element) =>
  /^(?:inline|contents|ruby)$/.test(styleOf(element).display),
);

/** An inline element that is set apart by a gap reads as a word of its own. */
function standsApart(element: Element) {
  if (!isInline(element) || element.localName === "br") return true;
  const { marginLeft, marginRight, paddingLeft } = styleOf(element);
  return [marginLeft, marginRight, paddingLeft].some((gap) => Number.parseFloat(gap) > 2);
}

/** A count, tag, shortcut or icon that is no part of the name. */
function isDecoration(element: Element) {
  const text = element.textContent.trim();
  if (text.length > 24) return false;
  const hint = element.getAttribute("class") ?? "";
  return (
    element.localName === "kbd" ||
    /badge|(?:^|[\s_-])(?:count|counter|pill|shortcut)(?:$|[\s_-])/i.test(hint) ||
    isIconFont(styleOf(element)) ||
    (/^\d+[k+]?$/i.test(text) && (standsApart(element) || /^su[bp]$/.test(element.localName)))
  );
}

const isSpoken = (element: Element) => element.getAttribute("aria-hidden") !== "true";
const isSeen = (element: Element) => !isScreenReaderOnly(element);
const isCore = (element: Element) => isSpoken(element) && isSeen(element) && !isDecoration(element);

// Which of the text that a style sheet adds is read, and how it is spaced.
const asGenerated = ({ text, runsOn }: GeneratedText) =>
  !text || (runsOn && !hasWord(text)) ? text : ` ${text} `;
const wordsOnly = (side: GeneratedText) => (hasWord(side.text) ? asGenerated(side) : "");
const coreWords = (side: GeneratedText, element: Element) =>
  (side.runsOn && hasWord(side.text.trim().slice(0, 1))) || !element.textContent.trim()
    ? wordsOnly(side)
    : "";

interface TextOptions {
  keep: ElementTest;
  /** Read an element's own label in place of its content. */
  alternatives?: boolean;
  most?: number;
  hidden?: boolean;
  /** What to read of the text that a style sheet adds. */
  added?: false | ((side: GeneratedText, element: Element) => string);
}

function gather(
  element: Element,
  { keep, alternatives = false, most = MOST_TEXT, hidden = false, added }: TextOptions,
) {
  let text = "";
  const walk = (parent: Element) => {
    if (added) text += added(generatedBy(parent)[0], parent);
    for (const node of childrenOf(parent)) {
      if (text.length > most) return;
      if (node instanceof Text) text += node.data.replace(/\s+/g, " ");
      if (!(node instanceof Element) || !(hidden || isRendered(node)) || !keep(node)) continue;
      const alternative = alternatives && ownLabel(node);
      const gap = alternative || standsApart(node) ? " " : "";
      text += gap + (alternative || "");
      if (!alternative && !node.matches("select, svg title, svg desc")) walk(node);
      text += gap;
    }
    if (added) text += added(generatedBy(parent)[1], parent);
  };
  walk(element);
  return squeeze(text);
}

function ownLabel(element: Element) {
  if (isField(element)) return "";
  const title = element.localName === "svg" && element.querySelector(":scope > title")?.textContent;
  return element.getAttribute("aria-label") || element.getAttribute("alt") || title || "";
}

export const shownText = (element: Element, most = MOST_TEXT) =>
  gather(element, { keep: isSeen, most });

/** With what the style sheet adds to it. */
export const drawnText = (element: Element, most = MOST_TEXT) =>
  gather(element, { keep: isSeen, most, added: asGenerated });

/** Whether even the barest form of its content is longer than this. It reads no further. */
export const saysMoreThan = (element: Element, most: number) =>
  gather(element, { keep: isCore, most: 2 * most }).length > most;

/** An element's content as it is heard, as it is seen, and without its decorations. */
export function contentForms(
  element: Element,
  {
    keep = () => true,
    hidden = false,
    styled = false,
  }: { keep?: ElementTest; hidden?: boolean; styled?: boolean } = {},
) {
  const form = (test: ElementTest, alternatives: boolean, added: TextOptions["added"]) =>
    gather(element, {
      keep: (node) => test(node) && keep(node),
      alternatives,
      hidden,
      most: 600,
      added: styled && added,
    });
  const heard = form(isSpoken, true, wordsOnly);
  const isBare = !element.firstElementChild && childrenOf(element) === element.childNodes;
  if (isBare && !(styled && generatedBy(element).some(wordsOnly))) return [heard];
  return [heard, form(isSeen, false, wordsOnly), form(isCore, false, coreWords)];
}

function labelForms(label: Element, control: Element) {
  const keep = (node: Element) => node !== control && !isField(node) && roleOf(node) !== "button";
  const forms = contentForms(label, {
    keep,
    hidden: !isRendered(label),
    styled: !label.textContent.trim(),
  });
  // It may end in a link that is no part of its caption, such as "Clear" or "Forgot it?".
  if (label.querySelector("a"))
    forms.push(...contentForms(label, { keep: (node) => keep(node) && node.localName !== "a" }));
  // A label may hold a line of help below its caption.
  for (const node of descendants(label, (inner) => keep(inner) && isRendered(inner))) {
    if (node instanceof Text && node.data.trim()) return [...forms, lineAround(node, label).text];
  }
  return forms;
}

export function labelledBy(element: Element) {
  const ids = element.getAttribute("aria-labelledby")?.trim().split(/\s+/) ?? [];
  return ids.map((id) => (element.getRootNode() as Root).getElementById(id)).filter(Boolean);
}

/** The browser ties a label only to a native control, though `for` may name a drawn one. */
export function controlOf(label: PageElement): PageElement | null {
  if (label.localName !== "label") return null;
  if (label.control || !label.htmlFor) return label.control as PageElement | null;
  const meant = (label.getRootNode() as Root).getElementById(label.htmlFor);
  return meant && isField(meant) ? meant : null;
}

/** Where an id is used twice, the browser gives the labels of both to the first. */
function labelsOf(element: PageElement) {
  if (!element.labels && element.id && isField(element))
    return [
      ...(element.getRootNode() as Root).querySelectorAll(`label[for="${CSS.escape(element.id)}"]`),
    ];
  const labels = [...(element.labels ?? [])];
  const id = labels.length > 1 && element.getAttribute("id");
  const isShared =
    id && (element.getRootNode() as Root).querySelectorAll(`#${CSS.escape(id)}`).length > 1;
  return isShared ? labels.slice(0, 1) : labels;
}

/** The names that its author gave it, as opposed to its content, tooltip or placeholder. */
export const givenNames = cachedRead((element: Element) => {
  const sources = labelledBy(element);
  const parts = sources.map((label) =>
    label === element ? contentForms(label) : labelForms(label, element),
  );
  const labels = labelsOf(element).flatMap((label) => labelForms(label, element));
  const caption = element.querySelector(":scope > :is(legend, caption, figcaption)");
  return [
    parts.map((forms) => forms[0]).join(" "),
    element.getAttribute("aria-label"),
    ...labels,
    ...(parts[0] ?? []),
    // A list is often labelled by its choice first, and then by its caption.
    ...(parts[1] && isList(element) && contains(element, sources[0]) ? parts[1] : []),
    ...(caption ? contentForms(caption) : []),
  ].filter((name): name is string => !!name?.trim());
});

/** Every name of an element. The first is its accessible name. */
export const namesOf = cachedRead((element: PageElement) => {
  const isPlainButton = element.matches("input:is([type=submit], [type=button], [type=reset])");
  const byDefault = ({ submit: "Submit", reset: "Reset" } as Record<string, string>)[element.type!];
  const byContent =
    isPressable(element) ||
    /^(?:heading|cell|gridcell|rowheader|columnheader)$/.test(roleOf(element)) ||
    (roleOf(element) === "combobox" && !isEditable(element) && element.localName !== "select");
  const names = [
    ...givenNames(element),
    isPlainButton && (element.value || byDefault),
    element.localName === "option" && element.label,
    ownLabel(element),
    ...(byContent ? contentForms(element, { styled: isPressable(element) }) : []),
    ...["title", "placeholder", "aria-placeholder", "data-placeholder"].map((name) =>
      element.getAttribute(name),
    ),
    byContent &&
      !element.textContent.trim() &&
      element.querySelector<HTMLElement>("[title]")?.title,
  ];
  return names
    .filter((name): name is string => typeof name === "string" && !!name.trim())
    .map(squeeze);
});

/**
 * The run of inline text that a text node is part of: what a person reads as one phrase.
 * With `styled`, it has what the style sheet adds.
 */
export function lineAround(node: Text, limit: Element | null = null, styled = false) {
  const breaks = (element: Element) =>
    !isInline(element) || element.localName === "br" || isField(element);
  const block = closest(node, (element) => element === limit || breaks(element));
  let [line, found]: [string[], boolean] = [[], false];
  const walk = (parent: Element): boolean => {
    if (styled) line.push(asGenerated(generatedBy(parent)[0]));
    for (const child of childrenOf(parent)) {
      if (child instanceof Text) {
        line.push(child.data);
        found ||= child === node;
      } else if (child instanceof Element && isRendered(child) && isSeen(child)) {
        if (breaks(child)) {
          if (found) return true;
          line = [];
          continue;
        }
        const gap = standsApart(child) ? " " : "";
        line.push(gap);
        if (walk(child)) return true;
        line.push(gap);
      }
    }
    if (styled) line.push(asGenerated(generatedBy(parent)[1]));
    return false;
  };
  if (block) walk(block);
  return { text: squeeze(found ? line.join("") : node.data), block: block ?? parentOf(node)! };
}

/** The text as the style sheet has it drawn. */
export function asDrawn(text: string, element: Element) {
  const change = styleOf(element).textTransform;
  if (change === "uppercase") return text.toUpperCase();
  if (change === "lowercase") return text.toLowerCase();
  return change === "capitalize" ? text.replace(/(?<!\S)\p{L}/gu, (c) => c.toUpperCase()) : text;
}
