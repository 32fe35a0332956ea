// Reading the facts about a loaded page.
/// <reference lib="es2024.string" />
import { anchorLinks, places, routesByBareHash, urlOf } from "./anchors";
import { freeze } from "./freeze";
import { extent, findOverflow } from "./overflow";
import { settle } from "./settle";
import { shellScrollers } from "./shell";
import { textFlaws, titles } from "./textFlaws";
import { all, childrenOf, hasArea, type Root, roots, shows } from "./tree";

interface InspectOptions {
  /** The longest wait for the page to settle, in milliseconds. */
  wait: number;
  selectors: string[];
  wholeText: boolean;
  withLinks: boolean;
  /** Whether to show all of a shell that scrolls inside. Null if nothing is compared. */
  unroll: boolean | null;
}

const MOST_LINKS = 5000;
const SAMPLE = 200; // Enough text to tell that a page is not blank.
const UNREAD = new Set(["script", "style", "noscript", "template", "textarea", "title", "head"]);
const GRAPHICS =
  "img, svg, canvas, video, audio, iframe, embed, object, input, select, textarea, button";
const ACTS = [
  "[data-method]:not([data-method=get i])",
  "[data-turbo-method]:not([data-turbo-method=get i])",
  "[data-confirm], [data-turbo-confirm], [onclick*='confirm(']",
  "[hx-delete], [hx-post], [hx-put], [hx-confirm]",
].join();
const CASES: Record<string, (text: string) => string> = {
  uppercase: (text) => text.toUpperCase(),
  lowercase: (text) => text.toLowerCase(),
  capitalize: (text) => text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase()),
};

const fieldText = (element: Element) => {
  if (element.localName === "select")
    return (element as HTMLSelectElement).selectedOptions[0]?.label ?? "";
  const isText = !["password", "hidden", "checkbox", "radio"].includes(
    (element as HTMLInputElement).type,
  );
  return isText ? (element as HTMLInputElement).value : "";
};

// The text that shows. Where a style changes its case, the form as drawn follows a NUL.
const shownText = (most: number) => {
  let written = "";
  let drawn = "";
  const add = (text: string, style?: CSSStyleDeclaration) => {
    written += text;
    drawn += CASES[style?.textTransform as string]?.(text) ?? text;
  };
  const visit = (element: Element) => {
    if (written.length > most && written.trim().length > most) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const isField = ["input", "select", "textarea"].includes(element.localName);
    if (isField) return add(shows(element) ? ` ${fieldText(element)} ` : "");
    if (UNREAD.has(element.localName)) return;
    const gap = element.localName === "br" || !/^(inline|contents)/.test(style.display);
    if (gap) add(" ");
    const frame =
      element.localName === "iframe" &&
      (element as HTMLIFrameElement).contentDocument?.documentElement;
    const folded = element.localName === "details" && !(element as HTMLDetailsElement).open;
    for (const child of frame ? [frame] : childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      else if (child.nodeType !== Node.TEXT_NODE) continue;
      else if (!(child as Text).data.trim()) add(" ");
      else if (!folded && shows(element)) add((child as Text).data, style);
    }
    if (gap) add(" ");
  };
  if (document.documentElement) visit(document.documentElement);
  return (drawn === written ? written : `${written}\0${drawn}`).toWellFormed();
};

const hasGraphics = (within: Root[]) =>
  all(GRAPHICS, within).some((element) => shows(element) && hasArea(element)) ||
  all("body *", within).some(
    (element) =>
      getComputedStyle(element).backgroundImage.includes("url(") &&
      shows(element) &&
      hasArea(element),
  );

const isBroken = async (image: HTMLImageElement) => {
  const wanted = image.getAttribute("src")?.trim() || image.srcset || image.currentSrc;
  if (!wanted || !image.complete || image.naturalWidth || !shows(image)) return false;
  const isBeacon = (["width", "height"] as const).some(
    (side) => parseFloat(image.getAttribute(side) ?? image.style[side]) <= 1,
  );
  return (
    !isBeacon &&
    (await image.decode().then(
      () => false,
      () => true,
    ))
  );
};

const brokenImages = async (within: Root[]) => {
  const images = all<HTMLImageElement>("img", within);
  const broken = await Promise.all(images.map(isBroken));
  return images.filter((_, at) => broken[at]).map((image) => image.currentSrc || image.src);
};

const linkFacts = (link: Element) => {
  const marked = [link, ...link.querySelectorAll("[alt], [aria-label], [title]")];
  const names = marked.flatMap((e) => ["aria-label", "title", "alt"].map((a) => e.getAttribute(a)));
  return {
    url: urlOf(link)?.href ?? "",
    label: [link.textContent.replace(/\s+/g, " ").slice(0, SAMPLE), ...names]
      .filter(Boolean)
      .join(" "),
    acts: link.matches(ACTS),
  };
};

export const inspect = async ({
  wait,
  selectors,
  wholeText,
  withLinks,
  unroll,
}: InspectOptions) => {
  await settle(wait, !!unroll);
  const within = roots();
  freeze(within);
  const isHtml = /html|plain/.test(document.contentType) && !!document.documentElement;
  const isParsed = document.readyState !== "loading";
  const text = shownText(wholeText ? Infinity : SAMPLE);
  const [anchors, known] = [anchorLinks(within).slice(0, MOST_LINKS), places()];
  const isRouter = routesByBareHash(anchors, known);
  const isRoute = (link: Element) =>
    isRouter && anchors.includes(link) && !known?.includes(urlOf(link)?.hash.slice(1) as string);
  const links = withLinks ? all("a[href], area[href]", within).slice(0, MOST_LINKS) : [];
  return {
    url: location.href,
    isHtml,
    isParsed,
    text,
    hasGraphics: text.trim().length < SAMPLE && hasGraphics(within),
    asksPassword: all("input[type=password]", within).some(shows),
    overflow: isHtml ? findOverflow() : null,
    found: selectors.filter((selector) => within.some((root) => root.querySelector(selector))),
    brokenImages: await brokenImages(within),
    icons: all<HTMLLinkElement>("link[rel*=icon i], link[rel=manifest i]", [document]).map(
      (link) => link.href,
    ),
    links: links.map((link) => ({ ...linkFacts(link), routes: isRoute(link) })),
    anchors: anchors.map(linkFacts),
    places: isHtml && !isRouter ? known : null,
    titles: titles(within),
    ...textFlaws(),
    scrollsInside: unroll === false && shellScrollers().length > 0,
    extent: extent(),
  };
};

export const badSelectors = (selectors: string[]) =>
  selectors.filter((selector) => {
    try {
      document.createDocumentFragment().querySelector(selector);
      return false;
    } catch {
      return true;
    }
  });
