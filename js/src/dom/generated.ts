// Text that a style sheet draws before or after an element's content.

import { fold, normalise, wordsIn } from "./names";
import { cachedRead } from "./readCache";
import { styleRules } from "./styleRules";
import { allRoots, selectByMarkup } from "./textIndex";
import type { Root } from "./types";

/** `runsOn` says that it continues the element's own text. */
export interface GeneratedText {
  text: string;
  runsOn: boolean;
}

interface WordRule {
  host: string;
  text: string;
  /** Its text comes from an attribute or a variable, and so may be anything. */
  isOpen: boolean;
}

const STRING = /"((?:[^"\\]|\\.)*)"/g;
const PSEUDO = /::(?:before|after)/g;
const NOTHING = { text: "", runsOn: false };

export const isIconFont = (style: CSSStyleDeclaration) =>
  /icon|symbols|awesome/i.test(style.fontFamily);
export const hasWord = (text: string) => wordsIn(text).some((word) => /\D/.test(word));

/** What follows a slash is for screen readers, and a picture's address is no text. */
function stringsIn(content: string) {
  const drawn = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").split(/(?<=^|" )\/ "/)[0];
  const unescaped = (_: string, code: string, char?: string) =>
    char ?? String.fromCodePoint(Number.parseInt(code, 16));
  return [...drawn.matchAll(STRING)]
    .map((found) => found[1].replace(/\\(?:([\da-f]{1,5}) ?|(.))/g, unescaped))
    .join("");
}

function generatedAt(element: Element, side: string): GeneratedText {
  const style = getComputedStyle(element, side);
  const text = style.content.includes('"') && stringsIn(style.content);
  if (!text || style.display === "none" || style.visibility !== "visible") return NOTHING;
  if (style.opacity === "0" || (isIconFont(style) && hasWord(text))) return NOTHING;
  // Beside real text, what is laid over the page is a tooltip.
  if (/absolute|fixed/.test(style.position) && hasWord(text) && element.textContent.trim())
    return NOTHING;
  const runsOn = style.display === "inline" && style.backgroundColor === "rgba(0, 0, 0, 0)";
  return { text, runsOn };
}

/** What is drawn before it, and what is drawn after it. */
export const generatedBy = cachedRead((element: Element) =>
  ["::before", "::after"].map((side) => generatedAt(element, side)),
);

const scanned = new WeakMap<CSSStyleSheet, { length: number; rules: WordRule[] }>();

/** The rules of a sheet that may draw words, or null if it is from another origin. */
function wordRulesOf(sheet: CSSStyleSheet) {
  let length: number;
  try {
    length = sheet.cssRules.length;
  } catch {
    return null;
  }
  if (scanned.get(sheet)?.length !== length) {
    const rules = [...styleRules(sheet)].flatMap((rule) => {
      const content = rule.style.getPropertyValue("content");
      if (!content) return [];
      const isOpen = /attr\(|var\(/.test(content);
      const text = fold(stringsIn(content));
      const host = rule.selectorText.replace(/(^|[\s>+~,])(?=::)/g, "$1*").replace(PSEUDO, "");
      // A rule for every element is a reset, and draws nothing.
      const isReset = /(?:^|,)\s*\*\s*(?:,|$)/.test(host);
      return (isOpen && !isReset) || hasWord(text) ? [{ host, text, isOpen }] : [];
    });
    scanned.set(sheet, { length, rules });
  }
  return scanned.get(sheet)!.rules;
}

function selected(root: Root, css: string) {
  try {
    return [...root.querySelectorAll(css)];
  } catch {
    return []; // The rule is for a part that no selector reaches.
  }
}

/** The elements whose generated text may be, or be a part of, this name. */
export function generatorsFor(name: string) {
  const words = wordsIn(normalise(name));
  const shares = (text: string) => words.some((word) => text.includes(word));
  const hosts = allRoots().flatMap((root) =>
    [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
      const rules = wordRulesOf(sheet);
      if (!rules) return selectByMarkup("a, button, label").filter((at) => !at.textContent.trim());
      const likely = rules.filter(({ text, isOpen }) => isOpen || shares(text));
      return likely.flatMap(({ host }) => selected(root, host));
    }),
  );
  return [...new Set(hosts)].filter((at) => generatedBy(at).some(({ text }) => shares(fold(text))));
}
