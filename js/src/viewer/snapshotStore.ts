// The stored snapshots of a run: any node, as it was at any of them.

import {
  DOCUMENT_ID,
  type StoredElement,
  type StoredNode,
  type StoredNodes,
} from "../snapshots/format";

export interface Snapshot {
  at: number;
  top?: string;
  /** The document in each frame element, by the element's handle. */
  frames?: Record<string, string>;
  changes?: Record<string, StoredNodes>;
}

export interface Resource {
  at: number;
  url: string;
  type: string;
  text?: string;
  base64?: string;
}

const snapshots: Snapshot[] = [];
const versions = new Map<string, [snapshot: number, node: StoredNode][]>();
const resources = new Map<string, Resource[]>();

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value) {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export let snapshotsLoaded = Promise.resolve();

/** `packed` is gzipped JSON in Base64. */
export function startLoading(packed: string) {
  snapshotsLoaded = load(packed);
}

async function load(packed: string) {
  if (!packed) return;
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const stored: { snapshots: Snapshot[]; resources: Resource[] } = JSON.parse(
    await new Response(stream).text(),
  );
  for (const resource of stored.resources) append(resources, resource.url, resource);
  for (const snapshot of stored.snapshots) {
    for (const [document, nodes] of Object.entries(snapshot.changes ?? {}))
      for (const id in nodes) append(versions, `${document} ${id}`, [snapshots.length, nodes[id]]);
    snapshots.push(snapshot);
  }
}

/** One document of one snapshot. */
export class StoredDocument {
  readonly index: number;
  readonly name: string;

  constructor(index: number, name = snapshots[index].top ?? "") {
    this.index = index;
    this.name = name;
  }

  node(id: number) {
    return versions.get(`${this.name} ${id}`)?.findLast(([since]) => since <= this.index)?.[1];
  }

  get root() {
    return this.node(DOCUMENT_ID) as StoredElement | undefined;
  }

  inFrame(handle: string) {
    const name = snapshots[this.index].frames?.[handle];
    return name ? new StoredDocument(this.index, name) : null;
  }

  /** A response is read a moment after the page has used it, so the first counts from the start. */
  resource(url: string) {
    const all = resources.get(url.replace(/#.*/s, ""));
    return all?.findLast(({ at }) => at <= snapshots[this.index].at) ?? all?.[0];
  }
}
