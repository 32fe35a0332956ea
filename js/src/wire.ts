// Generated from surefoot/tools/browser/wire.py. Do not edit: run npm run wire.

export type WireMessage =
  | Coordinates
  | WireState
  | WireRegex
  | WireTarget
  | WireQuery
  | WireSegment
  | WireElement
  | WireMatches
  | WireClickPoint
  | WireOverlay
  | OverlayContent
  | ActionabilityOptions
  | ActionabilityArgs
  | WireActionability
  | FramePosition
  | FramePointArgs
  | WireFrame
  | WireEffects
  | LookArgs
  | PrefetchResult
  | LookResult
  | WireListedElement
  | ReadFormsArgs
  | WireFormField
  | WireShownText
  | WireForms
  | WireTreeItem
  | ArmArgs
  | ArmResult
  | DisarmArgs
  | DropSpotArgs
  | DragPauseArgs
  | WireInputResult
  | ScrollToFindArgs
  | Stillness
  | WirePendingWork
  | WirePlace
  | BeginSurveyArgs
  | ContinueSurveyArgs
  | SurveyAnswer
  | SurveyProgress
  | SentRequest
  | WirePhrase
  | WirePageText
  | WireRecordedAction
  | PageReport
  | TimelineArgs
  | TimelineAnswer
  | TimelineState;
/**
 * What a target is wanted for. An element that suits the use beats one that does not.
 */
export type Purpose =
  "click" | "type" | "toggle" | "select" | "option" | "upload" | "read" | "see" | "count";
/**
 * @minItems 4
 * @maxItems 4
 */
export type WireBox = [number, number, number, number];
/**
 * @minItems 2
 * @maxItems 2
 */
export type WirePoint = [number, number];
/**
 * An effect of an input other than a write or a dialog. Each value is its words in reports.
 */
export type Reaction =
  | "the page changed"
  | "the screen changed"
  | "the field took the focus"
  | "a timer started"
  | "storage changed"
  | "the clipboard changed"
  | "a message was posted"
  | "a connection opened"
  | "a beacon was sent"
  | "the page began some work"
  | "a download began"
  | "the page navigated"
  | "the frame navigated or closed"
  | "a tab opened"
  | "a tab closed"
  | "the page was not read"
  | "the page was open before it could be watched in full"
  | "the page navigated by itself"
  | "the page loaded something"
  | "the page is still waiting for an earlier request"
  | "a timer of the page has yet to run"
  | "a canvas may have changed"
  | "another frame may have been told"
  | "a link was followed"
  | "a tooltip came or went"
  | "a part that was already changing changed"
  | "something changed that may be only hover or focus styling"
  | "the input may have had an effect that cannot be seen";
export type InputKind = "pointer" | "hover" | "text" | "option" | "file" | "key";
/**
 * How the writes that descend from an input are held back.
 */
export type Barrier = "strict" | "lenient";

export interface Coordinates {
  x: number;
  y: number;
}
export interface WireState {
  test: string;
  following: number[];
}
export interface WireRegex {
  states: WireState[];
  ignoreCase: boolean;
}
/**
 * `onlyField` stands for the one field of a frame whose caption is outside the frame.
 */
export interface WireTarget {
  names?: string[];
  contains?: string;
  matches?: WireRegex;
  role?: string;
  inside?: WireTarget;
  near?: string;
  nth?: number;
  testId?: string;
  css?: string;
  at?: Coordinates;
  onlyField?: boolean;
}
export interface WireQuery {
  target: WireTarget;
  use: Purpose;
  handle?: string | null;
  attribute?: string | null;
}
export interface WireSegment {
  unit: "year" | "month" | "day" | "hour" | "minute" | "second" | "period";
  text: string;
}
export interface WireElement {
  handle: string;
  role: string;
  name: string;
  box: WireBox;
  text: string;
  value: string | null;
  checked: boolean | null;
  mixed: boolean;
  chosen: string[];
  widget: "text" | "password" | "native_list" | "file" | "other";
  listIsOpen: boolean;
  searchField?: string | null;
  selfChanging: boolean;
  place?: string | null;
  changedBy?: number | null;
  inputType?: string;
  decimalMark?: string;
  enabled?: boolean;
  focused?: boolean;
  attributes?: [string, string | null][];
  segments?: WireSegment[];
  tags?: string[];
}
/**
 * Among frames, the matches with the highest `rank` win.
 */
export interface WireMatches {
  count: number;
  elements: WireElement[];
  rank?: number;
  isPinned?: boolean;
  incompleteBecause?: string;
}
export interface WireClickPoint {
  element: WireElement;
  point: WirePoint;
  inItem?: boolean;
}
/**
 * `frame` is the handle of a frame that holds its content.
 */
export interface WireOverlay {
  handle: string;
  kind: "dialog" | "alert" | "menu" | "layer";
  text: string;
  label: string;
  box: WireBox;
  controls: WireClickPoint[];
  openedByStep: boolean;
  usedByStep: boolean;
  overDialog: boolean;
  blankSpot: WireClickPoint | null;
  frame: string | null;
}
/**
 * What the document in an overlay's frame shows.
 */
export interface OverlayContent {
  document: string;
  text: string;
  controls: WireClickPoint[];
}
export interface ActionabilityOptions {
  option: string | null;
  steady?: boolean;
  drag?: "from" | "to";
}
export interface ActionabilityArgs {
  option: string | null;
  steady?: boolean;
  drag?: "from" | "to";
  handle: string;
  query: WireQuery;
}
/**
 * One of the first three is set.
 */
export interface WireActionability {
  point?: WirePoint;
  overlay?: WireOverlay;
  blockedBy?: string;
  box?: WireBox;
}
/**
 * Where a frame's viewport lies in its parent's.
 */
export interface FramePosition {
  left: number;
  top: number;
  scale: number;
}
export interface FramePointArgs {
  handle: string;
  point: WirePoint;
}
/**
 * A frame, with each query as it applies in there, or null where it does not.
 */
export interface WireFrame {
  left: number;
  top: number;
  scale: number;
  handle: string;
  queries: (WireQuery | null)[];
}
export interface WireEffects {
  heard: boolean;
  reactions: Reaction[];
  possibleReactions: Reaction[];
  confined: boolean;
  contentChanged: boolean;
}
/**
 * With `targetOptions`, the first query is an action's target. `prefetch` is the next look.
 */
export interface LookArgs {
  queries: (WireQuery | null)[];
  targetOptions: ActionabilityOptions | null;
  prefetch: WireQuery[];
  action: number;
  heard: boolean;
  isTop: boolean;
}
export interface PrefetchResult {
  found: WireMatches[];
  actionability: WireActionability;
}
export interface LookResult {
  document: string;
  url: string;
  title: string;
  parsing: boolean;
  loading: boolean;
  settling: boolean;
  showsProgress: boolean;
  isTargetNew: boolean;
  seconds: number;
  found: WireMatches[];
  actionability: WireActionability | null;
  prefetch: PrefetchResult | null;
  frames: WireFrame[];
  effects: WireEffects;
}
export interface WireListedElement {
  element: WireElement;
  inside: string | null;
  isText: boolean;
}
export interface ReadFormsArgs {
  handle: string | null;
}
export interface WireFormField {
  key: string;
  value: string;
  hasText: boolean;
  shown: boolean;
  invalid: boolean;
  inForm: boolean;
  handle: string;
}
export interface WireShownText {
  text: string;
  place: "alert" | "field" | "control" | "page";
  handle: string;
  fieldKeys: string[];
}
export interface WireForms {
  document: string;
  fields: WireFormField[];
  texts: WireShownText[];
  complete: boolean;
}
export interface WireTreeItem {
  element: WireElement;
  depth: number;
  inside: string | null;
  states: string[];
  options: string[];
  inView: boolean;
  hasCode: boolean;
}
/**
 * `ends` is the event that completes a pointer gesture.
 */
export interface ArmArgs {
  action: number;
  kind: InputKind;
  handle: string | null;
  unchanged: string[];
  barrier: Barrier | null;
  ends?: string;
  text?: string;
  otherWay?: boolean;
  inParts?: boolean;
  option?: string;
}
/**
 * `keys` says which characters of a text must come as key presses, or how else it goes in.
 */
export interface ArmResult {
  problem?: string;
  locked?: boolean;
  done?: boolean;
  keys?: "none" | "last" | "all" | "parts" | "paste" | "arrows";
}
export interface DisarmArgs {
  point?: WirePoint | null;
}
export interface DropSpotArgs {
  handle: string;
  dragged: string;
}
export interface DragPauseArgs {
  after: "press" | "lift" | "move" | "drop";
  milliseconds: number;
}
export interface WireInputResult {
  action: number;
  delivery: "reached" | "pressed" | "stopped";
  final?: boolean;
  interceptedBy?: string;
  problem?: string;
}
export interface ScrollToFindArgs {
  query: WireQuery;
  action: number;
  milliseconds: number;
}
export interface Stillness {
  stillFor: number;
  timers: number;
}
export interface WirePendingWork {
  timers: number;
  rounds: number;
  busy: boolean;
}
export interface WirePlace {
  track: string;
  position: number;
}
export interface BeginSurveyArgs {
  queries: (WireQuery | null)[];
  places: (WirePlace | null)[];
  loadsMore: boolean;
}
export interface ContinueSurveyArgs {
  milliseconds: number;
}
export interface SurveyAnswer {
  count: number;
  elements: WireElement[];
  place?: WirePlace;
  isUnsure: boolean;
  hasPassed: boolean;
  inUnfinished: boolean;
}
export interface SurveyProgress {
  answers: (SurveyAnswer | null)[];
  isDone: boolean;
  hasTracks: boolean;
  isGrowing: boolean;
}
export interface SentRequest {
  action: number;
  method: string;
  url: string;
}
export interface WirePhrase {
  text: string;
  kind: "message" | "heading" | "control" | "text" | "restless";
  holder: string;
  floats: boolean;
}
export interface WirePageText {
  document: string;
  url: string;
  isTop: boolean;
  lines: WirePhrase[];
}
/**
 * `targets` are the ways to name the element, best first. The kind decides what else is set.
 */
export interface WireRecordedAction {
  kind:
    | "click"
    | "double"
    | "drag"
    | "emptied"
    | "hover"
    | "newline"
    | "press"
    | "select"
    | "toggle"
    | "type"
    | "upload";
  handle?: string;
  targets?: WireTarget[];
  name?: string;
  needsEffect?: boolean;
  button?: number;
  modifiers?: string[];
  to?: WireTarget[];
  keys?: string;
  option?: string;
  on?: boolean;
  text?: string;
  secret?: boolean;
  file?: string;
  earlier?: string | boolean | null;
  inFilledForm?: boolean;
  cameWithPage?: boolean;
}
/**
 * One of these is set.
 */
export interface PageReport {
  changed?: boolean;
  inputResult?: WireInputResult;
  held?: string;
  sent?: SentRequest;
  unprompted?: number;
  pageText?: WirePageText;
  recorded?: WireRecordedAction;
}
export interface TimelineArgs {
  queries: WireQuery[];
  withTitle: boolean;
}
export interface TimelineAnswer {
  count: number;
  element?: WireElement;
  incompleteBecause?: string;
}
export interface TimelineState {
  document: string;
  isTop: boolean;
  url: string | null;
  title: string | null;
  loading: boolean;
  found: TimelineAnswer[];
}
