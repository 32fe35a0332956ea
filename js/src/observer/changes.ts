// Whether the changes that an input made to the document add up to anything.
import { contains } from "../dom/tree";

const MOST_RECORDS = 300;

const areAlike = (some: Node[], others: Node[]) =>
  some.length === others.length && some.every((node, at) => node.isEqualNode(others[at]));

export function changesNothing(record: MutationRecord) {
  if (record.type === "attributes")
    return record.oldValue === (record.target as Element).getAttribute(record.attributeName!);
  if (record.type === "characterData")
    return record.oldValue === (record.target as CharacterData).data;
  return areAlike([...record.addedNodes], [...record.removedNodes]);
}

/** A redraw often removes in one record and adds in the next. A press's styling comes and goes. */
function isRedraw(records: MutationRecord[]) {
  const [added, removed]: [Set<Node>, Node[]] = [new Set(), []];
  const firsts = new Map<string | null, MutationRecord>();
  for (const record of records) {
    if (record.type !== "childList") {
      if (!firsts.has(record.attributeName)) firsts.set(record.attributeName, record);
      continue;
    }
    for (const node of record.removedNodes) if (!added.delete(node)) removed.push(node);
    for (const node of record.addedNodes) added.add(node);
  }
  return areAlike([...added], removed) && [...firsts.values()].every(changesNothing);
}

/** `field` was typed into or chosen from: its own text does not count, and nor does styling. */
export function changesContent(records: MutationRecord[], field?: Element | null) {
  if (records.length > MOST_RECORDS) return true;
  const telling = records.filter(
    ({ type, target }) => !field || (type !== "attributes" && !contains(field, target)),
  );
  return ![...Map.groupBy(telling, ({ target }) => target).values()].every(isRedraw);
}

export const hasRoom = (records: MutationRecord[]) => records.length <= MOST_RECORDS;
