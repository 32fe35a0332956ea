// The stored form of a DOM snapshot: add to it, and never change it.

/** What a node has besides its markup. */
export interface NodeState {
  /** Of an element that is not HTML. */
  namespace?: string;
  value?: string;
  checked?: boolean;
  indeterminate?: boolean;
  /** Positions among a list's options. */
  selected?: number[];
  scroll?: [left: number, top: number];
  /** Shown above all else. */
  layer?: "modal" | "popover";
  /** Of an image or a style sheet; for a document, what its own are relative to. */
  url?: string;
  css?: string;
  disabled?: boolean;
  /** The handle of a frame element. */
  frame?: string;
  /** It shows a secret. */
  masked?: boolean;
  /** The size of a document's viewport, or of an element whose content is not stored. */
  size?: [width: number, height: number];
  quirks?: boolean;
  dark?: boolean;
  /** As a document's `meta` element gives it. */
  colorScheme?: string;
  /** The width that a document's scroll bar took. */
  scrollbar?: number;
  hovered?: number;
  focused?: number;
  focusVisible?: boolean;
  targeted?: number;
}

/** Besides tags there are "#document", "#shadow" and "#sheet". Children are ids. */
export type StoredElement = [
  tag: string,
  attributes: Record<string, string>,
  children: number[],
  state?: NodeState,
];
export type StoredNode = string | StoredElement;

/** By id. A node that changes is stored again under its id. */
export type StoredNodes = Record<number, StoredNode>;

export const DOCUMENT_ID = 0;

/** What the page reports to surefoot/tools/browser/snapshots.py. */
export interface SnapshotReport {
  document: string;
  isTop: boolean;
  nodes: StoredNodes;
  /** Whether the nodes tell all of what shows, some of it (as beside a canvas) or nothing. */
  coverage: "whole" | "partial" | "none";
  /** The time of the rules' sample that asked for it. */
  sampledAt?: number;
}

/** The rules' script sends this to `performance`, with the time of its sample. */
export const SAMPLE_EVENT = "surefoot:sampled";
