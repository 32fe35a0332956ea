// Covers secrets before they are painted, so that no frame or screenshot holds one.
// An animation does the covering: it leaves the DOM as it is, and no policy forbids it.
import { allTextNodes, descendants, lineage, onMutation, parentOf, selectAll } from "./tree.js";

const INK = "#3f3f46";
const veils = new Map();

function cover(element, isSecret) {
  if (!element || veils.has(element)) return;
  const paint = { color: INK, webkitTextFillColor: INK, backgroundColor: INK, textShadow: "none" };
  // The filter wins over colours that are marked important, but would upset positioned children.
  const look = element.firstElementChild ? paint : { ...paint, filter: "contrast(0)" };
  veils.set(element, {
    isSecret,
    veil: element.animate([look, look], { duration: 0, fill: "both" }),
  });
}

/** `source` matches any spelling of any secret, and `starts` are their first few characters. */
export function veilSecrets(source, starts) {
  const pattern = new RegExp(source, "i");
  const inText = (element) => pattern.test(element.textContent);
  const isBeingTyped = (value) =>
    value.length > 2 && starts.some((start) => start.startsWith(value));
  const inField = (field) =>
    field.type !== "password" &&
    (pattern.test(field.value) || isBeingTyped(field.value) || pattern.test(field.placeholder));

  function scan(node) {
    const parent = node instanceof Text && parentOf(node);
    if (!parent || parent.matches("script, style")) return;
    // A secret can be split over the parts of a line, as by highlighting.
    const isSplit = node.data.length < 200 && (node.nextSibling || parent.nextSibling);
    const holders = [...lineage(node)].slice(0, isSplit ? 2 : 1);
    const ownsIt = (at) =>
      inText(at) &&
      (at === parent
        ? pattern.test(node.data) || ![...at.children].some(inText)
        : ![...at.children].some(inText));
    const holder = holders.find((at) => (at === parent || at.childElementCount < 50) && ownsIt(at));
    if (!holder) return;
    cover(holder, inText);
    if (!pattern.test(node.data))
      for (const child of holder.children) cover(child, () => inText(holder));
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
      else if (node instanceof Element && (node.shadowRoot || inText(node)))
        [...descendants(node)].forEach(scan);
    }
    pending.clear();
  }

  // A script can set a field's value with no event and no mutation.
  function eachFrame() {
    sweep();
    for (const field of selectAll("input, textarea")) if (inField(field)) cover(field, inField);
    for (const [element, { isSecret, veil }] of veils) {
      if (element.isConnected && isSecret(element)) continue;
      veil.cancel();
      veils.delete(element);
    }
    requestAnimationFrame(eachFrame);
  }
  eachFrame();
}
