// What is stored of one node, without secrets, scripts, or what only a server would read.

import { focusedElement } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { handleOf } from "../observer/handles";
import { isInMasked, isMasked, withoutSecrets } from "../observer/maskSecrets";
import type { NodeState } from "./format";
import { canvasCopy, imageCopy } from "./pixels";

const HTML = "http://www.w3.org/1999/xhtml";
const LONGEST_DATA = 100;
const UNDRAWN = /^(on|srcset$|srcdoc$|ping$|nonce$|integrity$|(form)?action$)/;
const CREDENTIAL = /token|secret|passw|[cx]srf|session|api-?key|auth/;
const KEPT_WHEN_MASKED = /^(class|style|id|type|role|name|for|aria-label(ledby)?|contenteditable)$/;

/** Elements that draw something which is not in the DOM. */
export const PAINTED = new Set(["canvas", "video", "embed", "object"]);
/** Elements whose state can change with no mutation. */
export const LIVE = new Set(
  "input textarea select img link style dialog iframe frame".split(" ").concat([...PAINTED]),
);

/** The page had loaded before the run, so the trace has none of its responses. */
export const isLate = document.readyState !== "loading" && location.protocol !== "about:";

const passwords = new WeakSet<Element>();

const blanked = (text: string) => text.replace(/\S/g, "•");

export const textOf = (node: Text) =>
  isInMasked(node) ? blanked(node.data) : withoutSecrets(node.data);

export function attributesOf(element: Element) {
  const kept: Record<string, string> = {};
  const tag = element.localName;
  const masked = isMasked(element) || passwords.has(element);
  for (const name of element.getAttributeNames()) {
    let value = element.getAttribute(name)!;
    if (UNDRAWN.test(name) || (masked && name !== "placeholder" && !KEPT_WHEN_MASKED.test(name)))
      continue;
    if (name === "src" || (name === "value" && tag === "input")) continue;
    if (name === "href" && tag === "a") value = value.replace(/\?.*/s, "");
    if (name.startsWith("data-") && (value.length > LONGEST_DATA || CREDENTIAL.test(name)))
      value = "";
    kept[name] = withoutSecrets(value);
  }
  return kept;
}

function imageOf(image: HTMLImageElement) {
  const url = image.currentSrc;
  const hasNoResponse = url.startsWith("blob:") || (isLate && !url.startsWith("data:"));
  return (hasNoResponse && image.naturalWidth && imageCopy(image)) || withoutSecrets(url);
}

function addFieldState(field: HTMLInputElement, state: NodeState) {
  if (field.type === "password") passwords.add(field); // It may be revealed later.
  if (field.checked) state.checked = true;
  if (field.indeterminate) state.indeterminate = true;
  if (field.type === "file") state.value = withoutSecrets(field.files?.[0]?.name ?? "");
  else if (field.type !== "hidden" && field.value) {
    const isSecret = state.masked || passwords.has(field);
    state.value = isSecret ? "•".repeat(field.value.length) : withoutSecrets(field.value);
  }
}

export function stateOf(element: PageElement, hasScrolled: boolean) {
  const state: NodeState = {};
  const tag = element.localName;
  if (element.namespaceURI !== HTML) state.namespace = element.namespaceURI ?? "";
  if (isMasked(element)) state.masked = true;
  if (hasScrolled && (element.scrollLeft || element.scrollTop))
    state.scroll = [element.scrollLeft, element.scrollTop];
  if (tag === "dialog" && element.matches(":modal")) state.layer = "modal";
  if (element.hasAttribute("popover") && element.matches(":popover-open")) state.layer = "popover";
  if (state.namespace !== undefined) return state;
  if (tag === "input" || tag === "textarea") addFieldState(element as HTMLInputElement, state);
  else if (element instanceof HTMLSelectElement)
    state.selected = Array.from(element.selectedOptions, (option) => option.index);
  else if (element instanceof HTMLImageElement) {
    state.url = imageOf(element);
    if (element.naturalWidth) state.size = [element.naturalWidth, element.naturalHeight];
  } else if (tag === "iframe" || tag === "frame") state.frame = handleOf(element);
  else if (PAINTED.has(tag)) state.size = [element.clientWidth, element.clientHeight];
  if (tag === "canvas") state.url = canvasCopy(element);
  return state;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function documentState(idOf: (node: Node | null) => number | undefined, hit: Node | null) {
  const focused = focusedElement();
  const hovered = hit instanceof Element && hit.matches(":hover") ? hit : null;
  return {
    url: withoutSecrets(document.baseURI.replace(/[?#].*/s, "")),
    size: [innerWidth, innerHeight],
    scroll: [scrollX, scrollY],
    scrollbar: innerWidth - (visualViewport?.width ?? innerWidth),
    quirks: document.compatMode === "BackCompat",
    dark: darkScheme.matches,
    colorScheme: document.head?.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content,
    hovered: idOf(hovered),
    focused: focused === document.body || !document.hasFocus() ? undefined : idOf(focused),
    focusVisible: focused?.matches(":focus-visible"),
    targeted: location.hash ? idOf(document.querySelector(":target")) : undefined,
  } satisfies NodeState;
}

const ruleCounts = new WeakMap<CSSStyleSheet, number>();

function rulesOf(sheet: CSSStyleSheet) {
  try {
    return sheet.cssRules;
  } catch {
    return null; // It is from another origin.
  }
}

/** Scripts add rules with no mutation. One that they edit in place is missed. */
export const sheetVersion = (sheet: CSSStyleSheet) => `${rulesOf(sheet)?.length} ${sheet.disabled}`;

function isAsWritten(text: string, rules: CSSRuleList) {
  const copy = new CSSStyleSheet();
  copy.replaceSync(text);
  let imports = 0;
  while (rules[imports] instanceof CSSImportRule) imports++;
  return copy.cssRules.length + imports === rules.length;
}

/** As it was written, if it can be: a rule's own text loses shorthands that hold a `var()`. */
export function sheetState(sheet: CSSStyleSheet): NodeState {
  const [rules, disabled] = [rulesOf(sheet), sheet.disabled || undefined];
  const url = sheet.href ? withoutSecrets(sheet.href) : undefined;
  if (!ruleCounts.has(sheet)) ruleCounts.set(sheet, rules?.length ?? 0);
  if (!rules || (url && !isLate && ruleCounts.get(sheet) === rules.length))
    return { url, disabled };
  const written = sheet.ownerNode?.textContent;
  const css =
    written && isAsWritten(written, rules)
      ? written
      : Array.from(rules, (rule) => rule.cssText).join("\n");
  return { url, disabled, css: withoutSecrets(css) };
}
