// The types in which the page scripts speak of a document.

/**
 * An element of any kind. The DOM's types put these properties on subclasses, such as
 * `HTMLInputElement`. On an element that lacks one, it is undefined.
 */
export interface PageElement extends Element {
  checked?: boolean;
  control?: PageElement | null;
  dataset?: DOMStringMap;
  editContext?: object | null;
  files?: FileList | null;
  form?: HTMLFormElement | null;
  htmlFor?: string;
  indeterminate?: boolean;
  innerText?: string;
  inputMode?: string;
  isContentEditable?: boolean;
  label?: string;
  labels?: NodeListOf<HTMLLabelElement> | null;
  lang?: string;
  list?: HTMLDataListElement | null;
  maxLength?: number;
  multiple?: boolean;
  name?: string;
  offsetHeight?: number;
  offsetWidth?: number;
  open?: boolean;
  placeholder?: string;
  readOnly?: boolean;
  rowSpan?: number;
  selectionEnd?: number | null;
  selectionStart?: number | null;
  size?: number;
  spellcheck?: boolean;
  type?: string;
  value?: string;
  focus?(options?: FocusOptions): void;
  select?(): void;
}

/** The same for a node of any kind. */
export interface PageNode extends Node {
  assignedSlot?: HTMLSlotElement | null;
  localName?: string;
  shadowRoot?: ShadowRoot | null;
}

export type Root = ShadowRoot | (Document & { host?: undefined; mode?: undefined });
export type Edge = "left" | "right" | "top" | "bottom";

/** A test passes if its result is truthy. */
export type ElementTest = (element: PageElement) => unknown;
export type NodeTest = (node: Node) => unknown;

declare global {
  interface Array<T> {
    /** TypeScript's own declaration keeps the falsy types in the result. */
    filter(predicate: BooleanConstructor): Exclude<T, false | 0 | "" | null | undefined>[];
  }
}
