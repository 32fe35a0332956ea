// Which cause last changed a field by script. No MutationObserver sees that.

import { CHANGED, current, currentCause, reacted } from "./attribution.js";
import { apply, now, tell, weakGet, weakSet, wrap, wrapSetter } from "./builtins.js";

const edits = new WeakMap();
const stateOf = (field) => `${field.checked} ${field.selectedIndex} ${field.value}`;

function editing(method, self, rest) {
  if (!current.action) return apply(method, self, rest);
  const field = self.localName === "option" ? (self.closest("select") ?? self) : self;
  const before = stateOf(field);
  const answer = apply(method, self, rest);
  const isChanged = stateOf(field) !== before;
  if (isChanged) weakSet(edits, field, `${currentCause()} ${current.action} ${now()}`);
  reacted(CHANGED, { confined: !isChanged || !field.isConnected || field.matches(":focus") });
  return answer;
}

for (const [owner, setters, methods] of [
  [HTMLInputElement, ["value", "valueAsNumber", "checked"], ["stepUp", "stepDown", "setRangeText"]],
  [HTMLTextAreaElement, ["value"], ["setRangeText"]],
  [HTMLSelectElement, ["value", "selectedIndex"], []],
  [HTMLOptionElement, ["selected"], []],
]) {
  for (const name of setters) wrapSetter(owner.prototype, name, editing);
  for (const name of methods) wrap(owner.prototype, name, editing);
}

export function onEditQuestion(event) {
  const edit = weakGet(edits, event.composedPath()[0]);
  if (edit) tell(`edit ${edit}`);
}
