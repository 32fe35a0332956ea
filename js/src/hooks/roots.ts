// Hands each new shadow root to the isolated world, which cannot open a closed one.
import {
  apply,
  dispatch,
  FocusEvent,
  sharedTarget,
  tell,
  unbound,
  weakAdd,
  wrap,
} from "./builtins";

export const closedHosts = new WeakSet<EventTarget>();

const createComment = unbound(Document.prototype.createComment);
const append = unbound(Node.prototype.appendChild);
const remove = unbound(Node.prototype.removeChild);

// Objects do not cross between worlds, but nodes do: the other world keeps hold of a marker, and
// asks for its root once the marker is inside.
wrap(Element.prototype, "attachShadow", (method: () => ShadowRoot, host, rest) => {
  const root = apply(method, host, rest);
  if (root.mode === "closed") weakAdd(closedHosts, host);
  const marker = createComment(document, "");
  dispatch(sharedTarget, new FocusEvent("surefoot:marker", { relatedTarget: marker }));
  append(root, marker);
  tell("root");
  remove(root, marker);
  return root;
});
