// The text that an element shows, and the names that it goes by.
import { generatedBy, hasWord, isIconFont } from "../observer/generated.js";
import { squeeze } from "./names.js";
import { cachedRead } from "./readCache.js";
import { isEditable, isField, isList, isPressable, roleOf } from "./roles.js";
import { childrenOf, closest, contains, descendants, parentOf } from "./tree.js";
import { isRendered, isTucked, styleOf } from "./visibility.js";

const MOST_TEXT = 2000;

export const isInline = cachedRead((element) =>
  /^(?:inline|contents|ruby)$/.test(styleOf(element).display),
);

/** An inline element that is set apart by a gap reads as a word of its own. */
function standsApart(element) {
  if (!isInline(element) || element.localName === "br") return true;
  const { marginLeft, marginRight, paddingLeft } = styleOf(element);
  return [marginLeft, marginRight, paddingLeft].some((gap) => Number.parseFloat(gap) > 2);
}

/** A count, tag, shortcut or icon that is no part of the name. */
function isDecoration(element) {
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

const isSpoken = (element) => element.getAttribute("aria-hidden") !== "true";
const isSeen = (element) => !isTucked(element);
const isCore = (element) => isSpoken(element) && isSeen(element) && !isDecoration(element);

// Which of the text that a style sheet adds is read, and how it is spaced.
const asGenerated = ({ text, runsOn }) =>
  !text || (runsOn && !hasWord(text)) ? text : ` ${text} `;
const wordsOnly = (side) => (hasWord(side.text) ? asGenerated(side) : "");
const coreWords = (side, element) =>
  (side.runsOn && hasWord(side.text.trim().slice(0, 1))) || !element.textContent.trim()
    ? wordsOnly(side)
    : "";

function gather(element, { keep, alternatives = false, most = MOST_TEXT, hidden = false, added }) {
  let text = "";
  const walk = (parent) => {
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

function ownLabel(element) {
  if (isField(element)) return "";
  const title = element.localName === "svg" && element.querySelector(":scope > title")?.textContent;
  return element.getAttribute("aria-label") || element.getAttribute("alt") || title || "";
}

export const shownText = (element, most = MOST_TEXT) => gather(element, { keep: isSeen, most });

/** With what the style sheet adds to it. */
export const drawnText = (element, most = MOST_TEXT) =>
  gather(element, { keep: isSeen, most, added: asGenerated });

/** Whether even the barest form of its content is longer than this. It reads no further. */
export const saysMoreThan = (element, most) =>
  gather(element, { keep: isCore, most: 2 * most }).length > most;

/** An element's content as it is heard, as it is seen, and without its decorations. */
export function contentForms(element, { keep = () => true, hidden = false, styled = false } = {}) {
  const form = (test, alternatives, added) =>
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

function labelForms(label, control) {
  const keep = (node) => node !== control && !isField(node) && roleOf(node) !== "button";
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

export function labelledBy(element) {
  const ids = element.getAttribute("aria-labelledby")?.trim().split(/\s+/) ?? [];
  return ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
}

/** The browser ties a label only to a native control, though `for` may name a drawn one. */
export function controlOf(label) {
  if (label.localName !== "label") return null;
  if (label.control || !label.htmlFor) return label.control;
  const meant = label.getRootNode().getElementById(label.htmlFor);
  return meant && isField(meant) ? meant : null;
}

/** Where an id is used twice, the browser gives the labels of both to the first. */
function labelsOf(element) {
  if (!element.labels && element.id && isField(element))
    return [...element.getRootNode().querySelectorAll(`label[for="${CSS.escape(element.id)}"]`)];
  const labels = [...(element.labels ?? [])];
  const id = labels.length > 1 && element.getAttribute("id");
  const isShared = id && element.getRootNode().querySelectorAll(`#${CSS.escape(id)}`).length > 1;
  return isShared ? labels.slice(0, 1) : labels;
}

/** The names that its author gave it, as opposed to its content, tooltip or placeholder. */
export const givenNames = cachedRead((element) => {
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
  ].filter((name) => name?.trim());
});

/** Every name of an element. The first is its accessible name. */
export const namesOf = cachedRead((element) => {
  const isPlainButton = element.matches("input:is([type=submit], [type=button], [type=reset])");
  const byDefault = { submit: "Submit", reset: "Reset" }[element.type];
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
    byContent && !element.textContent.trim() && element.querySelector("[title]")?.title,
  ];
  return names.filter((name) => typeof name === "string" && name.trim()).map(squeeze);
});

/**
 * The run of inline text that a text node is part of: what a person reads as one phrase.
 * With `styled`, it has what the style sheet adds.
 */
export function lineAround(node, limit = null, styled = false) {
  const breaks = (element) => !isInline(element) || element.localName === "br" || isField(element);
  const block = closest(node, (element) => element === limit || breaks(element));
  let [line, found] = [[], false];
  const walk = (parent) => {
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
  return { text: squeeze(found ? line.join("") : node.data), block: block ?? parentOf(node) };
}

/** The text as the style sheet has it drawn. */
export function asDrawn(text, element) {
  const change = styleOf(element).textTransform;
  if (change === "uppercase") return text.toUpperCase();
  if (change === "lowercase") return text.toLowerCase();
  return change === "capitalize" ? text.replace(/(?<!\S)\p{L}/gu, (c) => c.toUpperCase()) : text;
}
