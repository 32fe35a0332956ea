// Links to a place in a page, and the places that this page has.
import { all, pageSays, type Root } from "./tree";

const MOST_PLACES = 20_000;
const SCRIPTED = "[role=button], [role=tab], [onclick], [aria-controls], [aria-haspopup]";

const decoded = (fragment: string) => {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
};

// Null if there are too many to tell.
export const places = () => {
  const names = all("[id], a[name]", [document]).flatMap((element) => [
    element.getAttribute("id"),
    element.localName === "a" && element.getAttribute("name"),
  ]);
  const found = names.filter((name) => !!name) as string[];
  return found.length > MOST_PLACES ? null : found.map((name) => name.toWellFormed());
};

export const urlOf = (link: Element) => URL.parse(link.getAttribute("href") ?? "", link.baseURI);

// A script takes the click of a button that is written as a link.
export const anchorLinks = (within: Root[]) =>
  all("a[href*='#'], area[href*='#']", within).filter(
    (link) => link.ownerDocument === document && !link.matches(SCRIPTED) && urlOf(link)?.hash,
  );

// A router may write "#about" for "#/about". It listens for them, and most name no element.
export const routesByBareHash = (links: Element[], known: string[] | null) => {
  if (!known || pageSays("ignores-hash")) return false;
  const here = location.href.split("#")[0];
  const own = links
    .map((link) => urlOf(link) as URL)
    .filter((to) => to.href.startsWith(`${here}#`));
  const fragments = new Set(own.map((to) => decoded(to.hash.slice(1))));
  if ([...fragments].some((fragment) => /^!?\//.test(fragment))) return false;
  const [named, { size }] = [new Set(known), fragments];
  return 2 * [...fragments].filter((fragment) => !named.has(fragment)).length > Math.max(size, 2);
};
