// Draws a snapshot in a frame that may run no script. The page's policy keeps it off the network.
// A stored run may come from anyone, so nothing here trusts what the recording left out.

import type { NodeState, StoredElement } from "../snapshots/format";
import { absolute, attributeFor, inStoredScheme, offlineCss, storedUrl } from "./snapshotCss";
import type { StoredDocument } from "./snapshotStore";

const HTML = "http://www.w3.org/1999/xhtml";
const MOST_FRAME_DEPTH = 6;
const ACTIVE_TAGS = /^(script|noscript|meta|base|source|track|portal|fencedframe|set|animate\w*)$/;
const ACTIVE_ATTRIBUTES =
  /^(on.*|src.*|poster|background|data|(form)?action|ping|auto(focus|play)|sandbox|allow.*|is|loading)$/i;
const REPLACEMENTS: Record<string, string> = {
  link: "style",
  frame: "iframe",
  object: "canvas",
  embed: "canvas",
};
const BLANK = "repeating-linear-gradient(45deg, #8882 0 8px, #8881 8px 16px)";
const STILL = "*, ::before, ::after { transition: none !important; }";
/** A text area keeps room for its bar even where none is drawn. */
const NO_SCROLLBARS = ":not(textarea) { scrollbar-width: none !important; }";

/** By a sheet's state, which stays the same object until the sheet changes. */
const rewritten = new WeakMap<NodeState, string>();

export function snapshotFrame() {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-same-origin");
  frame.inert = true;
  return frame;
}

function* withAncestors(node: Node | undefined) {
  for (let at: Node | null | undefined = node; at; at = at.parentNode ?? (at as ShadowRoot).host)
    if (at.nodeType === Node.ELEMENT_NODE) yield at as Element;
}

/** What the browser refuses, such as an attribute named "@click", is left out. */
function ifAllowed(work: () => void) {
  try {
    work();
  } catch {}
}

class Drawing {
  private readonly stored: StoredDocument;
  private readonly page: Document;
  private readonly view: Window & typeof globalThis;
  private readonly state: NodeState;
  private readonly base: string;
  private readonly depth: number;
  private readonly made = new Map<number, Node>();
  private readonly sheets = new Map<number, CSSStyleSheet>();
  private readonly roots: (Document | ShadowRoot)[] = [];
  private readonly onceConnected: (() => unknown)[] = [];
  private readonly scrolls: [Element, [number, number]][] = [];

  constructor(stored: StoredDocument, frame: HTMLIFrameElement, depth: number) {
    this.stored = stored;
    this.page = frame.contentDocument as Document;
    this.view = frame.contentWindow as Window & typeof globalThis;
    this.state = stored.root?.[3] ?? {};
    this.base = this.state.url ?? "";
    this.depth = depth;
  }

  async draw() {
    const { page, state } = this;
    page.open();
    page.write(state.quirks ? "" : "<!doctype html>");
    page.close();
    page.documentElement.remove();
    this.fill(page, this.stored.root?.[2] ?? []);
    this.markStates();
    const waits = this.onceConnected.map(async (work) => work());
    this.settle();
    await Promise.allSettled([...waits, page.fonts.ready]);
    this.settle(); // Fonts and images have changed the layout.
  }

  private settle() {
    for (const animation of this.roots.flatMap((root) => root.getAnimations())) {
      const { endTime } = animation.effect?.getComputedTiming() ?? {};
      ifAllowed(() => (endTime === Infinity ? animation.pause() : animation.finish()));
    }
    const all = [...this.scrolls, [this.view, this.state.scroll ?? [0, 0]] as const];
    for (const [scroller, [left, top]] of all)
      scroller.scrollTo({ left, top, behavior: "instant" });
  }

  private markStates() {
    const { hovered, focused, focusVisible, targeted } = this.state;
    const mark = (name: string, id: number | undefined, most?: number) => {
      for (const element of [...withAncestors(this.made.get(id ?? -1))].slice(0, most))
        element.setAttribute(attributeFor(name), "");
    };
    mark("hover", hovered);
    mark("focus-within", focused);
    mark("focus", focused, 1);
    mark("focus-visible", focusVisible ? focused : undefined, 1);
    mark("target", targeted, 1);
  }

  private fill(parent: Node, children: number[]) {
    const adopted = [];
    for (const id of children) {
      const node = this.stored.node(id);
      if (node === undefined || this.made.has(id)) continue;
      if (typeof node === "string") parent.appendChild(this.page.createTextNode(node));
      else if (node[0] === "#shadow") ifAllowed(() => this.addShadow(parent as Element, id, node));
      else if (node[0] !== "#sheet") ifAllowed(() => parent.appendChild(this.element(id, node)));
      else if (parent.nodeType === Node.ELEMENT_NODE) parent.textContent = this.cssOf(node);
      else adopted.push(this.sheet(id, node));
    }
    if (parent.nodeType === Node.ELEMENT_NODE) return;
    const root = parent as Document | ShadowRoot;
    root.adoptedStyleSheets = [...adopted, this.sheet(-1, this.ownSheet())];
    this.roots.push(root);
  }

  private addShadow(host: Element, id: number, [, , children]: StoredElement) {
    const root = host.attachShadow({ mode: "open" });
    this.made.set(id, root);
    this.fill(root, children);
  }

  private ownSheet(): StoredElement {
    const { scrollbar, colorScheme } = this.state;
    const scheme = colorScheme ? `:where(:root) { color-scheme: ${colorScheme}; }` : "";
    return ["#sheet", {}, [], { css: STILL + scheme + (scrollbar ? "" : NO_SCROLLBARS) }];
  }

  private sheet(id: number, node: StoredElement) {
    if (!this.sheets.has(id)) {
      this.sheets.set(id, new this.view.CSSStyleSheet());
      this.sheets.get(id)?.replaceSync(this.cssOf(node));
    }
    return this.sheets.get(id) as CSSStyleSheet;
  }

  private cssOf([, , , state = {}]: StoredElement) {
    if (state.disabled) return "";
    if (!rewritten.has(state)) {
      const css = state.css ?? this.stored.resource(state.url ?? "")?.text ?? "";
      rewritten.set(state, offlineCss(this.stored, css, state.url ?? this.base));
    }
    return rewritten.get(state) as string;
  }

  private element(id: number, [given, attributes, children, state = {}]: StoredElement) {
    const plain = given.toLowerCase().replace(/.*:/, "");
    const tag = ACTIVE_TAGS.test(plain) ? "template" : (REPLACEMENTS[plain] ?? given);
    const namespace = state.namespace ?? HTML;
    const element = (
      namespace === HTML ? this.page.createElement(tag) : this.page.createElementNS(namespace, tag)
    ) as HTMLElement;
    this.made.set(id, element);
    for (const [name, value] of Object.entries(attributes))
      if (!ACTIVE_ATTRIBUTES.test(name)) ifAllowed(() => this.setAttribute(element, name, value));
    this.fill(element, children);
    ifAllowed(() => this.restore(element, state));
    return element;
  }

  private setAttribute(element: HTMLElement, name: string, value: string) {
    if (name === "style") element.setAttribute(name, offlineCss(this.stored, value, this.base));
    else if (name === "media") element.setAttribute(name, inStoredScheme(this.stored, value));
    else if (!/(^|:)href$/i.test(name)) element.setAttribute(name, value);
    else if (value.startsWith("#")) element.setAttribute("href", value);
    else if (element.localName === "use") this.addIcon(element, value);
    else if (/^(a|area)$/.test(element.localName)) element.setAttribute("href", `#${value}`);
    else element.setAttribute("href", storedUrl(this.stored, value, this.base) ?? "data:,");
  }

  /** `<use>` takes no data URL, so the icon is copied from its sheet. */
  private addIcon(use: Element, address: string) {
    const text = this.stored.resource(absolute(address, this.base))?.text ?? "";
    const sheet = new DOMParser().parseFromString(text, "image/svg+xml");
    const icon = sheet.getElementById(address.replace(/.*#/, ""));
    if (!icon) return;
    for (const part of icon.querySelectorAll("script, foreignObject, image, a")) part.remove();
    icon.id = `surefoot-icon-${this.made.size}`;
    use.setAttribute("href", `#${icon.id}`);
    use.append(this.page.importNode(icon, true));
  }

  private restore(element: HTMLElement, state: NodeState) {
    const tag = element.localName;
    if (state.scroll) this.scrolls.push([element, state.scroll]);
    if (state.masked)
      element.style.cssText += ";color:#0000!important;background:#3f3f46!important";
    if (state.layer) this.onceConnected.push(() => this.raise(element, state));
    if (tag === "img") this.restoreImage(element as HTMLImageElement, state);
    else if (tag === "iframe") this.restoreFrame(element as HTMLIFrameElement, state);
    else if (state.size) this.onceConnected.push(() => this.restorePainted(element, state));
    else if (state.selected) {
      const list = element as HTMLSelectElement;
      list.selectedIndex = -1;
      for (const index of state.selected) list.options[index].selected = true;
    } else if (tag === "input" || tag === "textarea") {
      const field = element as HTMLInputElement;
      if (tag === "input")
        Object.assign(field, { checked: !!state.checked, indeterminate: !!state.indeterminate });
      if (state.value && field.type === "file") {
        const chosen = new DataTransfer();
        chosen.items.add(new File([], state.value));
        field.files = chosen.files;
      } else if (state.value) field.value = state.value;
    }
  }

  private raise(element: HTMLElement, { layer }: NodeState) {
    const focused = document.activeElement as HTMLElement | null;
    if (layer === "popover") element.showPopover();
    else {
      element.removeAttribute("open");
      (element as HTMLDialogElement).showModal();
    }
    focused?.focus({ preventScroll: true });
  }

  private restoreImage(image: HTMLImageElement, { url, size }: NodeState) {
    if (!url) return;
    const [width, height] = size ?? [0, 0];
    const blank = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="gray" opacity=".2"/></svg>`;
    const missing = size ? `data:image/svg+xml,${encodeURIComponent(blank)}` : "data:,";
    image.src = storedUrl(this.stored, url, this.base) ?? missing;
    this.onceConnected.push(async () => {
      await image.decode();
      // It was chosen from a `srcset`, for a denser screen.
      if (!width || image.naturalWidth === width || /\s/.test(image.src)) return;
      image.srcset = `${image.src} ${image.naturalWidth / width}x`;
      await image.decode();
    });
  }

  /** Where no script may run, a canvas is an empty inline box. */
  private restorePainted(element: HTMLElement, { size = [0, 0], url }: NodeState) {
    const { style } = element;
    if (this.view.getComputedStyle(element).display === "inline") style.display = "inline-block";
    [style.width, style.height] = size.map((length) => `${length}px`);
    const isStored = url?.startsWith("data:image/");
    style.backgroundImage = isStored ? `url(${JSON.stringify(url)})` : BLANK;
    if (isStored) style.backgroundSize = "100% 100%";
  }

  private restoreFrame(frame: HTMLIFrameElement, state: NodeState) {
    const inner = this.stored.inFrame(state.frame ?? "");
    if (inner && this.depth < MOST_FRAME_DEPTH)
      this.onceConnected.push(() => new Drawing(inner, frame, this.depth + 1).draw());
  }
}

/** `frame` is from `snapshotFrame`, and in the page. */
export async function drawSnapshot(stored: StoredDocument, frame: HTMLIFrameElement) {
  const { size: [width, height] = [0, 0], dark } = stored.root?.[3] ?? {};
  const colorScheme = dark ? "dark" : "light";
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px`, colorScheme });
  await new Drawing(stored, frame, 0).draw();
  frame.dataset.drawn = "";
}
