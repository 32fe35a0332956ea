// A snapshot's styles, with each URL replaced by what was stored of it.

import type { Resource, StoredDocument } from "./snapshotStore";

const NOTHING = "data:,";
const MOST_IMPORTS = 8;
const ADDRESS = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const URL_CALL = String.raw`url\(\s*(${ADDRESS}|(?:[^)\\]|\\.)*?)\s*\)`;
const PARTS = new RegExp(
  [
    String.raw`/\*.*?\*/`,
    String.raw`@import\s*(?:${URL_CALL}|(${ADDRESS}))([^;]*);?`,
    URL_CALL,
    String.raw`\\.|${ADDRESS}|\((?:any-)?hover\s*:\s*hover\)`,
    String.raw`:(hover|focus-within|focus-visible|focus|target|defined)(?![\w-])`,
  ].join("|"),
  "gis",
);

/** A snapshot has no pointer, focus or script, so an attribute stands for each such state. */
export const attributeFor = (pseudoClass: string) => `data-surefoot-${pseudoClass}`;

const dataUrls = new WeakMap<Resource, string>();

function dataUrlOf(resource: Resource) {
  if (!dataUrls.has(resource)) {
    const { type, text, base64 = "" } = resource;
    const body = text === undefined ? `;base64,${base64}` : `,${encodeURIComponent(text)}`;
    dataUrls.set(resource, `data:${type}${body}`.replace(/["\\\s]/g, ""));
  }
  return dataUrls.get(resource) as string;
}

export const absolute = (address: string, base: string) => URL.parse(address, base)?.href ?? "";

/** Null if it was not stored. */
export function storedUrl(stored: StoredDocument, address: string, base: string) {
  if (/^(data:|#)/i.test(address)) return address;
  const resource = stored.resource(address) ?? stored.resource(absolute(address, base));
  return resource ? dataUrlOf(resource) + (address.match(/#[\w-]+$/)?.[0] ?? "") : null;
}

const unquoted = (text: string) => text.replace(/^(["'])(.*)\1$/s, "$2").replace(/\\(\W)/g, "$1");

function underConditions(css: string, conditions: string) {
  const [, layer, name = "", supports, media] =
    conditions.match(/^\s*(layer(?:\((.*?)\))?)?\s*(?:supports(\(.*\)))?(.*)$/s) ?? [];
  const rules = [
    layer && `@layer ${name}`,
    supports && `@supports ${supports}`,
    media?.trim() && `@media ${media}`,
  ];
  return rules.reduce((inner: string, rule) => (rule ? `${rule}{${inner}}` : inner), css);
}

/** In the colour scheme of the run, whatever the reader prefers. */
export function inStoredScheme(stored: StoredDocument, css: string) {
  const scheme = stored.root?.[3]?.dark ? "dark" : "light";
  return css
    .replace(/\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/g, (_, wanted) =>
      wanted === scheme ? "(min-width: 0)" : "(max-width: 0)",
    )
    .replace(/(color-scheme\s*:)\s*(?:light\s+dark|dark\s+light)/g, `$1 ${scheme}`);
}

export function offlineCss(stored: StoredDocument, css: string, base: string, depth = 0): string {
  return inStoredScheme(stored, css).replace(
    PARTS,
    (whole, importUrl, importText, conditions, address, pseudoClass) => {
      if (pseudoClass)
        return pseudoClass === "defined"
          ? ":not([data-surefoot])"
          : `[${attributeFor(pseudoClass)}]`;
      if (address !== undefined) {
        if (/^["']?(data:|#)/i.test(address)) return whole;
        return `url("${storedUrl(stored, unquoted(address), base) ?? NOTHING}")`;
      }
      if (conditions === undefined) return whole.startsWith("/*") ? "" : whole;
      const url = absolute(unquoted(importUrl ?? importText), base);
      const text = (depth < MOST_IMPORTS && stored.resource(url)?.text) || "";
      return underConditions(offlineCss(stored, text, url, depth + 1), conditions);
    },
  );
}
