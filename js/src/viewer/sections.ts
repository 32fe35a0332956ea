// The cards of a run besides its steps: the state, the rules, a model's turns and the pictures.

import { activityOf } from "./activity";
import {
  type Activity,
  type Check,
  runContent as content,
  type ModelTurn,
  type Rule,
  type Shot,
  type SourceLocation,
} from "./content";
import {
  type Child,
  chip,
  counted,
  duration,
  facts,
  html,
  icon,
  type Tone,
  toneOfCheck,
} from "./dom";
import { frame } from "./frame";

export const placeOf = (location: SourceLocation | null) =>
  location &&
  html(
    "code.place",
    { title: location.file },
    `${location.file.split(/[\\/]/).at(-1)}:${location.line}`,
  );

export interface Card extends HTMLElement {
  /** Make its content, if that was put off. */
  fill(): void;
}

export function card(id: string, tone: Tone, title: Child, remarks: Child, ...children: Child[]) {
  const header = html("header", {}, icon(tone), html("h2", {}, title), html("p", {}, remarks));
  const made = html(`section.card.entry.${tone}`, { id, tabindex: -1 }, header, children) as Card;
  made.fill = () => {};
  return made;
}

type Side = [label: string, text: string | null, tone?: Tone | "plain"];

/** Boxes side by side. */
export function compare(...sides: Side[]) {
  const side = ([label, text, tone = "plain"]: Side) =>
    html(`div.${tone}`, {}, html("h4", {}, label), html("p", {}, text));
  return html("div.compare", {}, sides.filter(([, text]) => text).map(side));
}

export function loadCard(load: Activity) {
  const remark = load.url && html("code.place", {}, load.url);
  return card("load", "idle", "The first page", remark, activityOf(load, false));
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
  const label =
    rule.shot?.snapshot !== null
      ? "When it broke"
      : `Nearest frame, ${duration(Math.abs(offset) * 1000)} ${offset < 0 ? "earlier" : "later"}`;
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
