// What each page is given to draw, by surefoot/traces/viewer/content.py and
// surefoot/traces/sweep_report.py. Fields that no page reads are left out.

export type Verdict = "passed" | "failed" | "error";
export type Status = "done" | "already_done" | "skipped" | "unconfirmed" | "failed" | "not_run";
export type LabelledText = [label: string, text: string];

export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;
export interface SourceLocation {
  file: string;
  line: number;
}

/** One moment. It has a picture's `file`, the position of a `snapshot`, or both. */
export interface Shot {
  file: string | null;
  snapshot: number | null;
  /** The snapshot lacks something, such as a video. */
  partial: boolean;
  at: number;
  name: string | null;
  viewport: Size;
  /** Why the picture may be of another moment. */
  warning: string | null;
}

export interface NetworkRequest {
  method: string;
  url: string;
  kind: string;
  status: number | null;
  failure: string | null;
  durationMs: number | null;
  requestBody: string | null;
  responseBody: string | null;
  wentWrong: boolean;
}

export interface Activity {
  url: string | null;
  console: { at: number; level: string; text: string; source: string | null }[];
  exceptions: { at: number; text: string; stack: string }[];
  requests: NetworkRequest[];
  omitted: number;
}

/** Where a run first left the path of the last one that passed. With no `subject`, nowhere. */
export interface Difference {
  passedAt: number;
  /** Of the step's card. */
  position: number | null;
  place: string;
  subject: string;
  passed: string;
  failed: string;
}

export interface Attempt {
  number: number;
  action: string;
  actedAt: number;
  delivery: string;
  confirmed: boolean;
  expected: string;
  seen: string;
  element: string | null;
  box: Box | null;
  point: Point | null;
  writes: string[];
  retriedBecause: string | null;
  before: Shot | null;
  after: Shot | null;
}

export interface Catch {
  kind: string;
  title: string;
  intended: string;
  found: string;
  outcome: string;
  caughtAt: number;
  box: Box | null;
  point: Point | null;
  shot: Shot | null;
}

export interface Step {
  /** The id of its card, which the page adds. */
  anchor: string;
  number: number;
  action: string;
  status: Status;
  attempts: number;
  catches: Catch[];
  history: Attempt[];
  location: SourceLocation | null;
  expected: string | null;
  seen: string | null;
  reason: string | null;
  reasonCode: string | null;
  advice: string | null;
  notes: string[];
  startedAt: number | null;
  durationMs: number;
  shot?: Shot | null;
  beforeSearch?: Shot | null;
  /** As the scenario writes it. */
  sourceText: string | null;
  activity: Activity | null;
}

export type StartedStep = Step & { startedAt: number };

export interface Check {
  kind: string;
  holds: boolean | null;
  heldBefore: boolean | null;
  mustChange: boolean;
  subject: string;
  expected: string;
  seen: string;
  seenBefore: string | null;
  weak: boolean;
  location: SourceLocation | null;
}

export interface Rule {
  rule: string;
  holds: boolean;
  seen: string | null;
  brokenAt: number | null;
  location: SourceLocation | null;
  shot: Shot | null;
}

export type BrokenRule = Rule & { brokenAt: number };

export interface Span {
  id: string;
  parent: string | null;
  name: string;
  from: number;
  to: number;
  attributes: Record<string, unknown>;
  failure: string | null;
}

/** One reply of a model, and what it had been sent since its last. */
export interface ModelTurn {
  step: number;
  number: number;
  model: string;
  saw: string[];
  images: string[];
  reasoning: string;
  said: string;
  calls: string[];
  stopped: string | null;
  inputTokens: number;
  outputTokens: number;
}

export interface RunContent {
  name: string;
  verdict: Verdict;
  reason: string | null;
  url: string | null;
  tags: string[];
  startedAt: number;
  durationMs: number;
  reasonCode: string | null;
  failedStep: number | null;
  causes: LabelledText[];
  failure: LabelledText[];
  difference: Difference | null;
  /** What the first page did before any step. */
  load: Activity | null;
  inSuite: boolean;
  /** For snapshotStore.ts. */
  snapshots: string;
  caveats: LabelledText[];
  modelNote: string;
  triage: string | null;
  steps: Step[];
  checks: Check[];
  rules: Rule[];
  turns: ModelTurn[];
  spans: Span[];
  named: Shot[];
  last: Shot | null;
  /** A data URL for each file of a `Shot` or a `ModelTurn`. */
  pictures: Record<string, string>;
}

/** Empty fields are left out, since a suite can have many thousands of rows. */
export interface SuiteRow {
  verdict: Verdict;
  name?: string;
  reason?: string;
  cause?: LabelledText;
  ms?: number;
  steps?: Status[];
  catches?: string[];
  wrongClick?: true;
  caveats?: LabelledText[];
  note?: LabelledText;
  tags?: string[];
  source?: string;
  link?: string;
  /** What a search reads, which the page adds. */
  text?: string;
}

export interface SuiteContent {
  tally: string;
  generatedAt: string;
  finished: boolean;
  rows: SuiteRow[];
  repeatColumns: string[];
  repeats: string[][];
}

export interface RouteCheck {
  kind: string;
  holds: boolean | null;
  seen: string;
  viewport: string | null;
}

export interface AlignedRows {
  baselineY: number | null;
  currentY: number | null;
  height: number;
}

export interface RouteView {
  viewport: string;
  screenshot: string;
  baseline: string | null;
  difference: string | null;
  size: Size;
  alignment: { baselineSize: Size; rows: AlignedRows[]; changes: Box[] } | null;
  overflow: Box | null;
}

export interface Route {
  name: string;
  verdict: Verdict;
  reason: string | null;
  durationMs: number;
  url: string | null;
  checks: RouteCheck[];
  views: RouteView[];
  linkedFrom: string[];
  linkTexts: string[];
  warnings: RouteCheck[];
  notes: string[];
  triage: string | null;
}

export interface SweepContent {
  verdict: Verdict;
  tally: string;
  generatedAt: string;
  url: string;
  browser: string;
  durationMs: number;
  results: Route[];
  skipped: { path: string; why: string }[];
}

const parsed: unknown = JSON.parse((document.getElementById("content") as HTMLElement).textContent);

// A page reads only the one that is its own.
export const runContent = parsed as RunContent;
export const suiteContent = parsed as SuiteContent;
export const sweepContent = parsed as SweepContent;
