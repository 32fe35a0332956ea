// The names that the markup of an icon gives away.

import { hasWord, isIconFont } from "./generated";
import { SHAPES, type Shape } from "./shapes";
import { svgShapeOf } from "./svgShapes";
import { descendants, parentOf, shadowOf } from "./tree";
import type { ElementTest } from "./types";
import { isShown, isTextShown, styleOf } from "./visibility";

export const ICONS =
  "svg, use, img, [icon], [data-icon], [class*=icon i], :empty:is([class], [name])";

/** How an icon is drawn, as opposed to what it shows. */
const STYLE =
  /^(?:icons?|svg|outlined?|fill(?:ed)?|solid|rounded|sharp|line|regular|bold|two|tone|alt|o|\d+|px|dp)$/;
/** Pictures that have one common meaning. A cross has two, and is not among them. */
const MEANINGS: [RegExp, string[]][] = [
  [/^(?:trash(?: can| bin)?|(?:delete )?bin)$/, ["delete", "remove"]],
  [/^(?:pencil(?: square| simple)?|pen(?: to square)?|square pen)$/, ["edit"]],
  [/^(?:gear|cog)$/, ["settings"]],
  [/^(?:magnify|magnifying glass)$/, ["search"]],
  [/^(?:ellipsis|more|(?:three )?dots)(?: vert(?:ical)?| horiz(?:ontal)?| [vh])?$/, ["more"]],
  [/^plus$/, ["add"]],
];

const wordsOf = (token: string): string[] =>
  token
    .replace(/([a-z])(?=[A-Z])/g, "$1 ")
    .toLowerCase()
    .match(/[a-z]+|\d+/g) ?? [];

/** The words after the name of the icon's set, or null if nothing marks a set. */
function afterPrefix(token: string, classes: string[]) {
  const words = wordsOf(token);
  const icon = words.findIndex((word) => /icons?$/.test(word));
  if (icon >= 0) {
    const rest = words.slice(icon + 1);
    return rest.every((word) => STYLE.test(word)) ? words.slice(0, icon) : rest;
  }
  if (/^i-\w+[-:]/.test(token)) return words.slice(2);
  const isSet = /^(?!no|un|is|up|on|go)..$/.test(words[0]) || classes.includes(words[0]);
  return isSet && words.length > 1 ? words.slice(1) : null;
}

/** What the markup of this one element calls its picture. */
function ownIconNames(icon: Element) {
  const classes = [...icon.classList];
  const isCustom = icon.localName.includes("-");
  const attribute = (name: string) => icon.getAttribute(name) ?? "";
  const file = (address: string) => /([^/#]+?)(?:\.[^/#]*)?$/.exec(address.replace(/\?[^#]*/, ""));
  const address = attribute("href") || attribute("xlink:href") || attribute("src");
  const given = [
    ...icon
      .getAttributeNames()
      .filter((name) => /icon|^data-test-?id$/.test(name) || (isCustom && name === "name"))
      .map((name) => attribute(name).replace(/.*:/, "")),
    icon.matches("use, img") && !address.startsWith("data:") && file(address)?.[1],
    !icon.firstElementChild && icon.textContent && isIconFont(styleOf(icon)) && icon.textContent,
  ].filter(Boolean);
  // Most classes only lay an icon out, so one counts only after the name of a set.
  const isWordsAlone = icon.localName === "i" && classes.includes("icon");
  return [
    ...given.map((token) => afterPrefix(token, []) ?? wordsOf(token)),
    ...classes.map((token) => afterPrefix(token, classes) ?? []),
    isWordsAlone && !classes.join().includes("-") ? classes : [],
  ]
    .map((words) => words.filter((word) => !STYLE.test(word)).join(" "))
    .filter((name) => name.length > 2);
}

function wordsForShape(shape: Shape) {
  if (shape === "cross") return ["cross", "close"];
  return [shape, ...["angle", "arrow"].map((word) => shape.replace("chevron", word))];
}

/** The names of its one picture by the shape alone. */
function drawnNames(icons: Element[]) {
  const [svg, ...more] = icons.filter((icon) => icon.localName === "svg" && isShown(icon));
  const shape = svg && !more.length && svgShapeOf(svg);
  return shape ? wordsForShape(shape) : [];
}

/** A quick test that spares drawing each icon: any name but a picture's is in the markup. */
export function mayHaveIconName(name: string): ElementTest {
  const pictures = [...SHAPES.flatMap(wordsForShape), ...MEANINGS.flatMap(([, words]) => words)];
  if (pictures.includes(name)) return () => true;
  const words = name.split(" ");
  return (icon) => {
    const markup = (icon.outerHTML + (shadowOf(icon)?.innerHTML ?? "")).toLowerCase();
    return words.every((word) => markup.includes(word));
  };
}

/**
 * The names of the icons that it shows, after their usual meanings: "delete" for a trash can.
 * A label says more than a picture does, so beside one only a sign that opens or adds has a meaning.
 */
export function iconNamesOf(control: Element, isLabelled: boolean) {
  const isIcon = (at: Element) => at.matches(ICONS) || isIconFont(styleOf(at));
  const isDrawn = (at: Element) => isShown(at.localName === "use" ? parentOf(at)! : at);
  const icons = [control, ...descendants(control)].filter(
    (at): at is Element => at instanceof Element && isIcon(at),
  );
  const given = icons.flatMap((icon) => ownIconNames(icon).filter(() => isDrawn(icon)));
  // "Restore from trash" and "delete forever" tell more than their shape does.
  const isSpecial = given.some((name) => name.includes(" ") && /trash|delete/.test(name));
  const drawn = isSpecial ? [] : drawnNames(icons);
  const names = [...given, ...drawn.filter((name) => !isLabelled || name !== "close")];
  const meant = MEANINGS.filter(([picture]) => names.some((one) => picture.test(one)))
    .flatMap(([, words]) => words)
    .filter((word) => !isLabelled || /more|add|search|settings/.test(word));
  return [...new Set([...meant, ...names])];
}

/** A badge's number is no word, and nor is the text that an icon font draws as a picture. */
export function showsWords(control: Element) {
  for (const node of descendants(control)) {
    const isWord = node instanceof Text && hasWord(node.data) && isTextShown(node);
    if (isWord && !isIconFont(styleOf(parentOf(node)!))) return true;
  }
  return false;
}
