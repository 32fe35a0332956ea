// Text that was not meant to show as it does. Python decides what is worth a warning.
import { all, childrenOf, parentOf, type Root, shows } from "./tree";

type Color = number[]; // Red, green and blue to 255, and alpha to 1.

const MOST_ELEMENTS = 10_000;
const MOST_FOUND = 30;
const AROUND = 30;
const FAINT = 1.5;
const NO_VALUE = /(?<!\p{L})(?:NaN|undefined)+(?:px)?(?!\p{L})/u;
const UNREAD = "script, style, noscript, template, head, select, svg, math";
const CODE = "code, pre, kbd, samp, var, tt, textarea, [contenteditable]";
const DISABLED = ":disabled, [aria-disabled=true]";

const tidy = (text: string) => text.replace(/\s+/g, " ").trim().toWellFormed();

let pen: OffscreenCanvasRenderingContext2D | undefined;

// A canvas knows every notation, such as oklch().
const colorOf = (written: string): Color => {
  if (written.startsWith("rgb")) return [...(written.match(/[\d.]+/g) ?? []).map(Number), 1];
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = written;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
};

const over = (top: Color, below: Color, opacity: number) =>
  [0, 1, 2].map((at) => below[at] + (top[at] - below[at]) * top[3] * opacity);

const brightness = ([red, green, blue]: Color) =>
  0.05 + 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;

const isFaint = (text: Color, paper: Color) =>
  Math.abs(Math.log(brightness(text) / brightness(paper))) < Math.log(FAINT);

// Where a picture of the page has the text's first line. Null if a box around it hides that.
const boxOf = (text: Text) => {
  const range = new Range();
  range.selectNodeContents(text);
  const box = [...range.getClientRects()].find(({ width, height }) => width > 4 && height > 4);
  if (!box) return null;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  for (let at = parentOf(text); at && at !== document.documentElement; at = parentOf(at)) {
    const style = getComputedStyle(at);
    if (style.clip !== "auto" || style.clipPath.startsWith("inset(50%")) return null;
    if (style.overflow === "visible" || at === document.body) continue;
    const { left, top, right, bottom } = at.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return null;
  }
  return { x: box.x + scrollX, y: box.y + scrollY, width: box.width, height: box.height };
};

interface Around {
  /** The color behind the text, or null if that is a picture. */
  paper: Color | null;
  opacity: number;
  isCode: boolean;
  isDisabled: boolean;
}

// Styles only say which text may be faint. The screenshot will tell.
export const textFlaws = () => {
  const noValues: string[] = [];
  const [faint, onPictures]: Text[][] = [[], []];
  let room = MOST_ELEMENTS;
  const noteValue = (text: string, element: Element) => {
    const at = text.search(NO_VALUE);
    if (at >= 0 && noValues.length < MOST_FOUND && shows(element))
      noValues.push(tidy(text.slice(Math.max(0, at - AROUND), at + AROUND)));
  };
  const visit = (element: Element, outer: Around) => {
    if (room-- <= 0 || element.matches(UNREAD)) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const [opacity, own] = [outer.opacity * +style.opacity, colorOf(style.backgroundColor)];
    const below = own[3] === 1 ? (outer.paper ?? own) : outer.paper;
    const around = {
      paper: below && style.backgroundImage === "none" ? over(own, below, opacity) : null,
      opacity,
      isCode: outer.isCode || element.matches(CODE),
      isDisabled: outer.isDisabled || element.matches(DISABLED),
    };
    if (element.matches("input:not([type=password], [type=checkbox], [type=radio])"))
      noteValue((element as HTMLInputElement).value, element);
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, around);
      if (!(child instanceof Text && /[\p{L}\p{N}]/u.test(child.data))) continue;
      if (!around.isCode) noteValue(child.data, element);
      const ink = colorOf(style.webkitTextFillColor);
      if (around.isDisabled || !ink[3]) continue;
      if (!around.paper) onPictures.push(child);
      else if (isFaint(over(ink, around.paper, opacity), around.paper)) faint.push(child);
    }
  };
  const white = { paper: [255, 255, 255], opacity: 1, isCode: false, isDisabled: false };
  if (document.documentElement) visit(document.documentElement, white);
  const maybeFaint = [...faint, ...onPictures]
    .slice(0, 10 * MOST_FOUND)
    .filter((text) => shows(parentOf(text)))
    .map((text) => ({ text: tidy(text.data).slice(0, 2 * AROUND), box: boxOf(text) }))
    .filter(({ box }) => box);
  return { noValues, maybeFaint: maybeFaint.slice(0, MOST_FOUND) };
};

// What the page calls itself: its title, and the first of its highest headings.
export const titles = (within: Root[]) => {
  const headings = (tag: string) => all(tag, within).filter(shows).slice(0, 2);
  const texts = [...headings("h1"), ...headings("h2").slice(0, 1)].map((it) => it.textContent);
  return [document.title, ...texts].map((text) => tidy(text.slice(0, 200)));
};
