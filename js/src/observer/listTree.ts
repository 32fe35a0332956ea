// What this document shows, in reading order, with the rows, dialogs and menus that hold it.

import { generatedBy, hasWord } from "../dom/generated";
import { hasLetters, normalise, squeeze } from "../dom/names";
import {
  isControl,
  isDialog,
  isDisabled,
  isEditable,
  isField,
  looksClickable,
  roleOf,
} from "../dom/roles";
import { controlOf, givenNames, isInline, lineAround, shownText } from "../dom/text";
import { childrenOf, parentOf } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { clickablesOf, isShown, isTextShown, styleOf } from "../dom/visibility";
import type { WireElement, WireTreeItem } from "../wire";
import { signatureOf } from "./captions";
import { describe, nameOf, plainBox } from "./describe";
import { valueFormatOf } from "./editing";
import { handleOf } from "./handles";
import { isErrorText } from "./pageErrors";
import { placeOf } from "./regions";

const MOST_ITEMS = 2500;
const MOST_OPTIONS = 1000;
const LONGEST_TEXT = 2000;
const LARGE_DOCUMENT = 5000;
const SCREENS_ABOVE = 3;

const words = (list: string) => new Set(list.split(" "));
const CELLS = words("cell gridcell rowheader columnheader");
/** These say something about their content even when they have no name. */
const HOLDERS = words(
  "alert alertdialog dialog grid heading listbox menu menubar navigation radiogroup row status " +
    "table tablist tabpanel toolbar tree treegrid",
);
const NAMED_HOLDERS = words("article complementary figure form group region search");
const CODE = "code, pre, kbd, samp, var, tt";
const READINGS = words("progressbar meter");
const ARIA_STATES = ["selected", "current", "invalid", "required", "readonly", "busy"];

interface TreeNode {
  element: PageElement;
  role: string;
  name: string;
  children: TreeNode[];
  /** A control, or anything else that `describe` can read a state from. */
  isControl?: boolean;
  states?: string[];
  hint?: string;
  /** For text, its first node. */
  text?: Text;
}

const nodeFor = (element: Element, role: string, name = "", children: TreeNode[] = []) =>
  ({ element, role, name, children }) as TreeNode;
const isInView = ({ top, bottom, left, right }: DOMRect) =>
  bottom >= 0 && top <= innerHeight && right >= 0 && left <= innerWidth;
const isLeaf = (node: TreeNode) => !node.children.length;
const isText = (node: TreeNode | undefined) => node?.role === "text";

/** What the markup calls a picture that has no name. It is no target, but it tells two apart. */
function hintFor(element: Element): string {
  const inner = element.firstElementChild;
  const file = element.getAttribute("src") ?? element.getAttribute("href");
  const isFile = file && element.localName !== "a" && !file.startsWith("data:");
  const glyph = generatedBy(element).find(({ text }) => text && !/\p{Co}/u.test(text))?.text;
  const own = isFile
    ? file.split("?")[0].split(/[/#]/).at(-1)
    : (glyph ?? (element.id || [...element.classList].slice(-2).join(" ")));
  return (inner && hintFor(inner)) || own || "";
}

function statesOf(element: PageElement) {
  const given = (name: string) => element.getAttribute(`aria-${name}`) ?? "false";
  const states = new Set(ARIA_STATES.filter((name) => !["", "false"].includes(given(name))));
  const details = element.localName === "summary" ? parentOf(element) : null;
  const expanded = details ? String(details.open) : element.getAttribute("aria-expanded");
  if (expanded) states.add(expanded === "true" ? "expanded" : "collapsed");
  if (isDisabled(element)) states.add("disabled");
  if (element.matches(":required")) states.add("required");
  if (element.matches("input:user-invalid, textarea:user-invalid, select:user-invalid"))
    states.add("invalid");
  if (element.readOnly) states.add("readonly");
  if (element.multiple) states.add("multiple");
  return [...states];
}

/** Text that only repeats the name of the field beside it, or of what holds it, is left out. */
function withoutCaptions(nodes: TreeNode[], holderName: string) {
  const repeats = (node: TreeNode, name: string | false | undefined) =>
    !!name && normalise(name) === normalise(node.name);
  const fieldName = (node?: TreeNode) => node?.isControl && isField(node.element) && node.name;
  return nodes.filter(
    (node, at) =>
      !(/^(?:text|img|heading)$/.test(node.role) && isLeaf(node)) ||
      !(
        (at === 0 && nodes.length > 1 && repeats(node, holderName)) ||
        (node.role !== "heading" &&
          [-1, 1].some((step) => repeats(node, fieldName(nodes[at + step]))))
      ),
  );
}

/** An item of a list that was built with no roles: a few things, with a sibling built alike. */
function isRowLike(element: Element, nodes: TreeNode[]) {
  if (nodes.length < 2 || nodes.length > 12 || !nodes.every(isLeaf) || isInline(element))
    return false;
  const isInput = (node: TreeNode) => isEditable(node.element) || node.role === "combobox";
  if (nodes.some(isInput) || !nodes.some((node) => isText(node) || node.role === "heading"))
    return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other &&
      signatureOf(other) === signatureOf(element) &&
      (element.classList.length || element.localName !== "div" || !element.id),
  );
}

/** A sentence stays whole, and holds the links that are words of it. */
function asSentence(element: Element, nodes: TreeNode[]): TreeNode[] | null {
  const first = nodes.find((node) => isText(node) && hasLetters(node.name))?.text;
  const links = nodes.filter((node) => !isText(node));
  if (!first || !links.length || !nodes.every(isLeaf)) return null;
  if (!links.every((node) => node.role === "link" && isInline(node.element))) return null;
  const { text } = lineAround(first);
  if (!nodes.every((node) => text.includes(node.name))) return null;
  return [{ ...nodeFor(element, "text", text.slice(0, LONGEST_TEXT), links), text: first }];
}

class TreeReader {
  private count = 0;
  private hasSkipped = false;
  private readonly isLarge = document.getElementsByTagName("*").length > LARGE_DOCUMENT;

  /** Within a control, whose name has its text already, only other controls count. */
  content(parent: Element, inControl: boolean) {
    const nodes: TreeNode[] = [];
    let run: Text[] = [];
    let line = "";
    const endRun = () => {
      const name = squeeze(line).slice(0, LONGEST_TEXT);
      if (run.length && (hasLetters(name) || /[^\p{P}|\s]/u.test(name) || !nodes.length)) {
        const isOneElement = run.every((text) => parentOf(text) === parentOf(run[0]));
        const element = isOneElement ? parentOf(run[0])! : parent;
        nodes.push({ ...nodeFor(element, "text", name), text: run[0] });
        this.count++;
      }
      [run, line] = [[], ""];
    };
    const walk = (element: Element) => {
      for (const child of childrenOf(element)) {
        if (child instanceof Text && !inControl) {
          const isBlank = !child.data.trim();
          if (!isBlank && isTextShown(child)) run.push(child);
          if (isBlank || run.at(-1) === child) line += child.data;
        }
        if (!(child instanceof Element)) continue;
        if (this.isPartOfLine(child)) walk(child);
        else {
          const inner = this.nodesOf(child, inControl);
          if (inner.length || !isInline(child) || child.localName === "br") endRun();
          nodes.push(...inner);
        }
      }
    };
    walk(parent);
    endRun();
    return nodes;
  }

  private isPartOfLine(element: Element) {
    return (
      isInline(element) &&
      !!element.textContent.trim() &&
      element.localName !== "label" &&
      !roleOf(element) &&
      !looksClickable(element)
    );
  }

  /** Of a very long page, what is far from the view is skipped. */
  private isTooFar(element: Element) {
    if (!this.isLarge && this.count < MOST_ITEMS) return false;
    const box = element.getBoundingClientRect();
    if (!box.height) return false;
    return this.count >= MOST_ITEMS ? !isInView(box) : box.bottom < -SCREENS_ABOVE * innerHeight;
  }

  private nodesOf(element: PageElement, inControl: boolean): TreeNode[] {
    if (styleOf(element).display === "none" && !element.labels?.length) return [];
    if (this.isTooFar(element)) {
      const isFirst = !this.hasSkipped;
      this.hasSkipped = true;
      return isFirst ? [{ ...nodeFor(element, "group"), states: ["not read"] }] : [];
    }
    this.hasSkipped = false;
    const role = isDialog(element) && !roleOf(element) ? "dialog" : roleOf(element);
    const isHolder = HOLDERS.has(role) && element.localName !== "select";
    if ((isControl(element) && !isHolder) || READINGS.has(role)) return this.control(element, role);
    if (element.matches("iframe, frame"))
      return isShown(element) ? [nodeFor(element, "iframe", nameOf(element))] : [];
    if (role === "img") return inControl ? [] : this.picture(element, role);
    if (inControl) return this.content(element, true);
    const parts = withoutCaptions(this.content(element, false), givenNames(element)[0]);
    const nodes = (element.localName !== "label" && asSentence(element, parts)) || parts;
    const field = controlOf(element);
    if (field && clickablesOf(field).length) {
      const name = normalise(nameOf(field));
      return nodes.filter((node) => !(isText(node) && name.includes(normalise(node.name))));
    }
    if (CELLS.has(role)) return isShown(element) ? [this.cell(element, role, nodes)] : nodes;
    if (!nodes.length) return this.picture(element, "img");
    return this.held(element, role, nodes);
  }

  private control(element: PageElement, role: string): TreeNode[] {
    if (!clickablesOf(element).length) return this.content(element, false);
    this.count++;
    const isWhole = isEditable(element) || element.localName === "select";
    const inner = isWhole ? [] : this.content(element, true);
    const name = nameOf(element);
    const node = { ...nodeFor(element, role || "button", name, inner), isControl: true };
    if (!(name || isField(element) || shownText(element, 20))) node.hint = hintFor(element);
    // The browser shows this in a bubble of its own, which is no part of the page.
    const refusal = isWhole && element.matches(":user-invalid") && element.matches(":focus");
    const said = refusal ? (element as HTMLInputElement).validationMessage : "";
    return said ? [node, { ...nodeFor(element, "text", said), states: ["error"] }] : [node];
  }

  /** Something with no text. It counts if it has a name, or was made to be clicked. */
  private picture(element: Element, role: string): TreeNode[] {
    const acts = looksClickable(element) && !HOLDERS.has(roleOf(element));
    if (!(acts || element.matches("img, svg, [role=img], [title], [aria-label]"))) return [];
    const name = isShown(element) && nameOf(element);
    const isBox = !acts && roleOf(element) && roleOf(element) !== role;
    if (name === false || isBox || !(acts || name)) return [];
    this.count++;
    const node = nodeFor(element, acts ? "clickable" : role, name);
    return [{ ...node, hint: name ? undefined : hintFor(element) }];
  }

  /** Each cell is one node, so that it can be counted to its column. */
  private cell(element: Element, role: string, nodes: TreeNode[]): TreeNode {
    const [only] = nodes;
    if (nodes.length === 1 && isLeaf(only)) return isText(only) ? { ...only, element, role } : only;
    if (nodes.length) return nodeFor(element, role, "", nodes);
    const icon = [...element.children].find(isShown);
    const name = squeeze(element.textContent) || element.ariaLabel || "";
    const hint = icon && !name ? hintFor(icon) : undefined;
    return { ...nodeFor(element, icon ? "img" : role, name), hint };
  }

  private held(element: PageElement, role: string, nodes: TreeNode[]): TreeNode[] {
    const name = squeeze(givenNames(element)[0] ?? "");
    const [only] = nodes;
    const isOneText = nodes.length === 1 && isText(only);
    if (isOneText && /^(?:heading|alert|status)$/.test(role)) return [{ ...only, element, role }];
    if (HOLDERS.has(role) || (NAMED_HOLDERS.has(role) && (name || role === "article")))
      return [nodeFor(element, role, name, nodes)];
    const isPlain = nodes.every((node) => (isText(node) && isLeaf(node)) || node.role === "img");
    if (isPlain && looksClickable(element) && shownText(element, 100).length < 80) {
      const said = nodes.map((node) => node.name).join(" ");
      return [{ ...nodeFor(element, "clickable", said), isControl: true }];
    }
    return isRowLike(element, nodes) ? [nodeFor(element, "row", "", nodes)] : nodes;
  }
}

function elementOf({ element, role, name, hint, isControl: acts }: TreeNode): WireElement {
  if (acts) {
    const described = describe(element, /combobox|listbox/.test(role) ? "read" : "see");
    const text = isEditable(element) || element.localName === "select" ? "" : described.text;
    const chosen =
      element.localName === "select"
        ? [...(element as HTMLSelectElement).selectedOptions].map((option) => option.label)
        : described.chosen.slice(0, described.widget === "file" ? undefined : 1);
    return { ...described, ...valueFormatOf(element), role, name, text: hint ?? text, chosen };
  }
  return {
    handle: handleOf(element),
    role,
    name,
    box: plainBox(element.getBoundingClientRect()),
    text: hint ?? "",
    value: null,
    checked: null,
    mixed: false,
    chosen: [],
    widget: "other",
    listIsOpen: false,
    selfChanging: false,
  };
}

function optionsIn(element: PageElement) {
  const list = element.localName === "select" ? (element as HTMLSelectElement) : element.list;
  const options = [...(list?.options ?? [])].filter((option) => !option.hidden);
  return options.slice(0, MOST_OPTIONS).map((option) => option.label || option.value);
}

function hasCode({ element, name }: TreeNode) {
  const isIn = (code: Element) => name.includes(squeeze(code.textContent));
  return !!element.closest(CODE) || [...element.querySelectorAll(CODE)].some(isIn);
}

export function listTree(): WireTreeItem[] {
  const items: WireTreeItem[] = [];
  const add = (node: TreeNode, depth: number) => {
    const { element, text } = node;
    const acts = node.isControl || node.role === "clickable";
    const isError = text && hasWord(node.name) && isErrorText(text);
    items.push({
      element: elementOf(node),
      depth,
      inside: acts ? placeOf(element) : null,
      states: node.states ?? (isError ? ["error"] : isText(node) ? [] : statesOf(element)),
      hasCode: !!node.name && hasCode(node),
      options: node.isControl ? optionsIn(element) : [],
      inView: isInView((clickablesOf(element)[0] ?? element).getBoundingClientRect()),
    });
    for (const child of node.children) add(child, depth + 1);
  };
  const top = document.documentElement
    ? new TreeReader().content(document.documentElement, false)
    : [];
  for (const node of top) add(node, 0);
  return items;
}
