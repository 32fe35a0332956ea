// The cards of a run: one for each step, then the state, the rules and the pictures.

import {
  type Attempt,
  type Catch,
  type Check,
  runContent as content,
  type ModelTurn,
  type Rule,
  type Shot,
  type SourceLocation,
  type Step,
} from "./content";
import {
  type Child,
  chip,
  counted,
  duration,
  type Fact,
  facts,
  html,
  icon,
  type Tone,
  toneOf,
  toneOfCheck,
  words,
} from "./dom";
import { frame } from "./frame";
import { spansOf } from "./timeline";

const DELIVERIES: Record<string, string> = {
  reached: "reached its target",
  pressed: "was pressed, but the target was gone before the click",
  stopped: "was stopped before anything got it",
  strayed: "went to another element",
  unknown: "was sent",
};

const placeOf = (location: SourceLocation | null) =>
  location &&
  html(
    "code.place",
    { title: location.file },
    `${location.file.split(/[\\/]/).at(-1)}:${location.line}`,
  );

function card(id: string, tone: Tone, title: Child, remarks: Child, ...children: Child[]) {
  const header = html("header", {}, icon(tone), html("h2", {}, title), html("p", {}, remarks));
  return html(`section.card.entry.${tone}`, { id, tabindex: -1 }, header, children);
}

type Side = [label: string, text: string | null, tone?: Tone | "plain"];

/** Boxes side by side. */
function compare(...sides: Side[]) {
  const side = ([label, text, tone = "plain"]: Side) =>
    html(`div.${tone}`, {}, html("h4", {}, label), html("p", {}, text));
  return html("div.compare", {}, sides.filter(([, text]) => text).map(side));
}

function catchPanel(caught: Catch, attempt?: Attempt) {
  const wrong = caught.kind === "wrong_click";
  const [box, point] = [caught.box ?? attempt?.box, caught.point ?? attempt?.point];
  const marks = { box, point, missed: wrong, boxLabel: wrong ? "where the target was" : "area" };
  return html(
    "div.panel.caught",
    { "data-kind": caught.kind },
    html("h3", {}, icon("catch"), `${caught.title} caught`),
    html(
      "div.pair",
      {},
      attempt && frame("Before the click", attempt.before, { box }),
      frame("At the catch", caught.shot, marks),
    ),
    compare(
      ["Intended", caught.intended],
      [wrong ? "Under the pointer" : "Found", caught.found, "catch"],
      ["Outcome", caught.outcome],
    ),
    attempt && facts([["Writes", attempt.writes.join(", ")]]),
  );
}

function attemptPanel(attempt: Attempt, step: Step) {
  const { box, point } = attempt;
  const missed = ["stopped", "strayed"].includes(attempt.delivery);
  const what = attempt.action === step.action ? "The input" : attempt.action;
  return html(
    "div.panel.attempt",
    {},
    step.history.length > 1 &&
      html(
        "h3",
        {},
        `Attempt ${attempt.number}`,
        html("span", {}, `${what} ${DELIVERIES[attempt.delivery] ?? attempt.delivery}`),
      ),
    html(
      "div.pair",
      {},
      frame("Before", attempt.before, { box, point, missed }),
      frame("After", attempt.after, { focus: { box, point } }),
    ),
    compare(
      ["Expected", attempt.expected],
      ["Seen", attempt.seen, attempt.confirmed ? "good" : "bad"],
    ),
    facts([
      ["Retried because", attempt.retriedBecause],
      ["Element", attempt.element],
      ["Writes", attempt.writes.join(", ")],
    ]),
  );
}

/** Attempts and catches in order of time. A wrong click stands for the attempt that made it. */
function panels(step: Step) {
  const sourceOf = (caught: Catch) =>
    caught.kind === "wrong_click"
      ? step.history.findLast((attempt) => attempt.actedAt <= caught.caughtAt)
      : undefined;
  const replaced = new Set(step.catches.map(sourceOf));
  const attempts = step.history.filter((attempt) => attempt.confirmed || !replaced.has(attempt));
  return [
    ...step.catches.map(
      (caught) => [caught.caughtAt, catchPanel(caught, sourceOf(caught))] as const,
    ),
    ...attempts.map((attempt) => [attempt.actedAt, attemptPanel(attempt, step)] as const),
  ]
    .sort(([a], [b]) => a - b)
    .map(([, panel]) => panel);
}

export function stepCard(step: Step) {
  const tone = toneOf(step.status);
  const ran = step.status !== "not_run";
  const status = words(step.reasonCode === "not_recorded" ? step.reasonCode : step.status);
  const remarks = [
    placeOf(step.location),
    ran && html("span", {}, duration(step.durationMs)),
    step.attempts > 1 && chip("catch", `${step.attempts} attempts`),
    chip(tone, status),
  ];
  const withoutInput = ran && !step.history.length;
  const trouble = ran && tone !== "good";
  const summary =
    (withoutInput || trouble) &&
    html(
      "div.panel",
      {},
      step.reason && html("p.reason", {}, step.reason),
      withoutInput && compare(["Expected", step.expected], ["Seen", step.seen, tone]),
      facts([["Try", step.advice]]),
      step.shot && html("div.pair", {}, frame("No input was sent", step.shot)),
    );
  const title = [html("span.number", {}, `${step.number}`), " ", step.action];
  const notes = step.notes.map((note): Fact => ["Note", note]);
  const noted = notes.length > 0 && html("div.panel", {}, facts(notes));
  return card(
    step.anchor,
    tone,
    title,
    remarks,
    summary,
    noted,
    panels(step),
    ran && spansOf(step),
  );
}

function checkPanel(check: Check) {
  const tone = toneOfCheck(check);
  const outcome = { true: "holds", false: "does not hold", null: "could not be read" }[
    `${check.holds}` as const
  ];
  const earlier = { true: "It held.", false: "It did not hold.", null: "Unknown." }[
    `${check.heldBefore}` as const
  ];
  return html(
    "div.panel",
    {},
    html(
      "h3",
      {},
      check.kind,
      html("code", {}, check.subject),
      chip(tone, outcome),
      check.mustChange && chip("idle", "must change"),
      check.heldBefore && chip("warn", "already held before the run"),
      check.weak && chip("warn", "weakest evidence: the screen only"),
      placeOf(check.location),
    ),
    compare(
      ["Expected", check.expected],
      ["Before the run", check.seenBefore ?? earlier],
      ["After the run", check.seen, tone],
    ),
  );
}

export function stateCard(tone: Tone) {
  const screen = content.last && html("div.pair", {}, frame("The screen at the end", content.last));
  const remark = html("span", {}, "Only these can pass a run");
  const panel = screen && html("div.panel", {}, screen);
  return card("state", tone, "State checks", remark, content.checks.map(checkPanel), panel);
}

function rulePanel(rule: Rule) {
  const since = (at: number) => duration((at - content.startedAt) * 1000);
  const offset = (rule.shot && rule.shot.at - (rule.brokenAt as number)) as number;
  const label = `Nearest frame, ${duration(Math.abs(offset) * 1000)} ${offset < 0 ? "earlier" : "later"}`;
  const broken = rule.brokenAt === null ? "broken" : `broken at ${since(rule.brokenAt)}`;
  return html(
    "div.panel",
    {},
    html(
      "h3",
      {},
      rule.rule,
      rule.holds ? chip("good", "kept") : chip("bad", broken),
      placeOf(rule.location),
    ),
    facts([["Seen", rule.seen]]),
    rule.shot && html("div.pair", {}, frame(label, rule.shot)),
  );
}

export const rulesCard = (tone: Tone) =>
  card("rules", tone, "Rules over time", null, content.rules.map(rulePanel));

function turnPanel(turn: ModelTurn) {
  const tokens = `${counted(turn.inputTokens, "token")} in, ${turn.outputTokens} out`;
  const sources = turn.images.map((file) => content.pictures[file]).filter(Boolean);
  return html(
    "div.panel.turn",
    {},
    html("h3", {}, `Step ${turn.step}, turn ${turn.number}`, chip("idle", tokens)),
    compare(
      ["Saw", turn.saw.join("\n\n")],
      ["Thought", turn.reasoning],
      ["Said", turn.said],
      ["Called", turn.calls.join("\n")],
      ["Stopped", turn.stopped, "warn"],
    ),
    sources.map((src) => html("img", { src, alt: "What the model was shown" })),
  );
}

export function turnsCard() {
  const remark = `${content.turns[0].model}; its words decide nothing`;
  return card("model", "idle", "Model turns", remark, content.turns.map(turnPanel));
}

export function picturesCard(shots: Shot[]) {
  const pictures = shots.map((shot) => frame(shot.name ?? "The last frame", shot));
  return card(
    "pictures",
    "idle",
    "Pictures",
    null,
    html("div.panel", {}, html("div.pair", {}, pictures)),
  );
}
