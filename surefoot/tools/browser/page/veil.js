// Covers secrets before they are painted, so that no frame or screenshot holds one.
// An animation does the covering: it leaves the DOM as it is, and no policy forbids it.
import {
  allTextNodes,
  descendants,
  lineage,
  onMutation,
  parentOf,
  selectByMarkup,
  shadowOf,
} from "./tree.js";

const INK = "#3f3f46";
const MOST_SEARCHED = 50000;
const veils = new Map();

function cover(element, isSecret) {
  if (!element) return;
  if (veils.has(element)) return veils.get(element).reasons.push(isSecret);
  const paint = { color: INK, webkitTextFillColor: INK, backgroundColor: INK, textShadow: "none" };
  // The filter wins over colours that are marked important, but would upset positioned children.
  const look = element.firstElementChild ? paint : { ...paint, filter: "contrast(0)" };
  veils.set(element, {
    reasons: [isSecret],
    veil: element.animate([look, look], { duration: 0, fill: "both" }),
  });
}

/** `source` matches any spelling of any secret, and `starts` are their first few characters. */
export function veilSecrets(source, starts) {
  const pattern = new RegExp(source, "i");
  const everywhere = new RegExp(source, "gi");
  const inText = (element) => pattern.test(element.textContent);
  const isBeingTyped = (value) =>
    value.length > 2 && starts.some((start) => start.startsWith(value));
  const inField = (field) =>
    field.type !== "password" &&
    (pattern.test(field.value) || isBeingTyped(field.value) || pattern.test(field.placeholder));

  // For one sweep, in which nothing changes: many text nodes share their surroundings.
  const smallness = new Map();
  const scanned = new Set();

  function isSmall(element) {
    if (!smallness.has(element)) {
      const hasFewParts = element?.childElementCount < 50 && element !== document.body;
      smallness.set(element, hasFewParts && element.textContent.length < 2000);
    }
    return smallness.get(element);
  }

  /** Cover each part of each secret, since one can be split over a line, as by highlighting. */
  function scan(node) {
    const [parent, above] = node instanceof Text ? lineage(node) : [];
    if (!parent || parent.matches("script, style")) return;
    const holder = [above, parent].find(isSmall);
    if (scanned.has(holder ?? node)) return;
    scanned.add(holder ?? node);
    const parts = () =>
      holder ? [...descendants(holder)].filter((at) => at instanceof Text) : [node];
    const joined = () =>
      parts()
        .map((part) => part.data)
        .join("");
    const found = [...joined().matchAll(everywhere)];
    let start = 0;
    for (const part of found.length ? parts() : []) {
      const end = start + part.data.length;
      const overlaps = found.some(
        ({ index, 0: text }) => index < end && index + text.length > start,
      );
      if (overlaps) cover(parentOf(part), () => part.isConnected && pattern.test(joined()));
      start = end;
    }
  }

  const pending = new Set(allTextNodes());
  onMutation((records) => {
    for (const record of records) {
      for (const node of record.type === "characterData" ? [record.target] : record.addedNodes)
        pending.add(node);
    }
    sweep();
  });

  function sweep() {
    for (const node of pending) {
      if (node instanceof Text) scan(node);
      else if (node instanceof Element && !node.matches("script, style")) sweepElement(node);
    }
    for (const kept of [pending, smallness, scanned]) kept.clear();
  }

  function sweepElement(element) {
    const { length } = element.textContent;
    // So much text is mostly inline script, which is never drawn and is slow to search.
    if (length > MOST_SEARCHED && !shadowOf(element) && element.querySelector("script, style")) {
      for (const child of element.childNodes) pending.add(child);
    } else if (shadowOf(element) || length < 200 || inText(element)) {
      [...descendants(element)].forEach(scan);
    }
  }

  // A script can set a field's value with no event and no mutation.
  function eachFrame() {
    sweep();
    for (const field of selectByMarkup("input, textarea"))
      if (inField(field)) cover(field, inField);
    for (const [element, veiled] of veils) {
      veiled.reasons = [...new Set(veiled.reasons)].filter((isSecret) => isSecret(element));
      if (element.isConnected && veiled.reasons.length) continue;
      veiled.veil.cancel();
      veils.delete(element);
    }
    requestAnimationFrame(eachFrame);
  }
  eachFrame();
}
