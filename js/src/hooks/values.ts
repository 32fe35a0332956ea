// Which cause last changed a field by script. No MutationObserver sees that.

import { CHANGED, current, currentCause, reacted } from "./attribution";
import { apply, now, tell, weakGet, weakSet, wrap, wrapSetter } from "./builtins";

/** An input, text area, select or option. Each has only some of these properties. */
type Field = HTMLElement & { checked?: boolean; selectedIndex?: number; value: string };

const edits = new WeakMap<EventTarget, string>();
const stateOf = (field: Field) => `${field.checked} ${field.selectedIndex} ${field.value}`;

function editing(method: () => unknown, self: Field, rest: unknown[]) {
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
] as const) {
  for (const name of setters) wrapSetter<Field>(owner.prototype, name, editing);
  for (const name of methods) wrap<Field>(owner.prototype, name, editing);
}

export function onEditQuestion(event: Event) {
  const edit = weakGet(edits, event.composedPath()[0]);
  if (edit) tell(`edit ${edit}`);
}
