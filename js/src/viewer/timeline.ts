// The run along its time axis, and the spans of one step.

import {
  type BrokenRule,
  runContent as content,
  type Span,
  type StartedStep,
  type Step,
} from "./content";
import {
  type Child,
  duration,
  html,
  icon,
  onRequest,
  type Style,
  toneOf,
  toneOfChecks,
} from "./dom";

const PHASES = new Map(
  Object.entries({ look: "look", act: "act", check: "check", verdict: "judge" }),
);
const phaseOf = (span: Span) => PHASES.get(span.name) ?? "other";
const endOf = (step: StartedStep) => step.startedAt + step.durationMs / 1000;

function scale(from: number, to: number) {
  const share = (at: number) => Math.max(0, Math.min(100, ((at - from) / (to - from || 1)) * 100));
  return (start: number, end?: number): Style => ({
    left: `${share(start)}%`,
    ...(end === undefined ? {} : { width: `${share(end) - share(start)}%` }),
  });
}

/** Round times, at most six of them. */
function ticks(seconds: number) {
  const power = 10 ** Math.floor(Math.log10(seconds / 5));
  const gap = [1, 2, 5, 10].map((n) => n * power).find((n) => seconds / n <= 6) as number;
  return Array.from({ length: Math.ceil((seconds * 0.86) / gap) }, (_, index) => index * gap);
}

export function timeline(filmstrip: Child) {
  const steps = content.steps.filter((step): step is StartedStep => step.startedAt !== null);
  const broken = content.rules.filter((rule): rule is BrokenRule => rule.brokenAt !== null);
  if (!steps.length) return null;
  const parents = new Set(content.spans.map((span) => span.parent));
  const from = Math.min(content.startedAt, steps[0].startedAt);
  const ends = [...steps.map(endOf), ...broken.map((rule) => rule.brokenAt)];
  const to = Math.max(content.startedAt + content.durationMs / 1000, from + 0.001, ...ends);
  const leaves = content.spans.filter(
    (s) => (!parents.has(s.id) || s.name === "verdict") && s.to > from && s.from < to,
  );
  const place = scale(from, to);

  const link = (selector: string, id: string, title: string, style: Style, ...children: Child[]) =>
    html(selector, { href: `#${id}`, title, "aria-label": title, style }, children);
  const stepBar = (step: StartedStep) => {
    const title = `Step ${step.number}: ${step.action} (${duration(step.durationMs)})`;
    const style = place(step.startedAt, endOf(step));
    return link(
      `a.bar.${toneOf(step.status)}`,
      step.anchor,
      title,
      style,
      html("span", {}, `${step.number}`),
    );
  };
  const stateBar = () =>
    link(
      `a.bar.${toneOfChecks(content.checks)}`,
      "state",
      "State checks",
      place(endOf(steps.at(-1) as StartedStep), to),
      html("span.word", {}, "state"),
    );
  const catchPins = (step: Step) =>
    step.catches.map((caught) => {
      const title = `${caught.title} in step ${step.number}`;
      return link("a.pin", step.anchor, title, place(caught.caughtAt), icon("catch"));
    });
  const rulePin = (rule: BrokenRule) =>
    link("a.pin", "rules", `Broken: ${rule.rule}`, place(rule.brokenAt), icon("bad"));
  const phaseBar = (span: Span) => {
    const title = `${span.name} (${duration((span.to - span.from) * 1000)})`;
    return html(`i.${phaseOf(span)}`, { title, style: place(span.from, span.to) });
  };
  const tick = (at: number) =>
    html("span", { style: place(from + at) }, at ? duration(at * 1000) : "0");
  const pins = [...steps.flatMap(catchPins), ...broken.map(rulePin)];

  return html(
    "section.timeline.card",
    { "aria-label": "Timeline" },
    html(
      "header",
      {},
      html("h2", {}, "Timeline"),
      [...PHASES].map(([name, phase]) => html(`span.legend.${phase}`, {}, name)),
    ),
    filmstrip,
    pins.length > 0 && html("div.lane.pins", {}, pins),
    html("div.lane.bars", {}, steps.map(stepBar), content.checks.length > 0 && stateBar()),
    html("div.lane.phases", {}, leaves.map(phaseBar)),
    html("div.lane.ticks", {}, ticks(to - from).map(tick)),
  );
}

function waterfall(root: Span) {
  const place = scale(root.from, root.to);
  const rows = (span: Span, depth: number): Child => {
    const pairs = Object.entries(span.attributes).map(([key, value]) => `${key} = ${value}`);
    const row = html(
      "div.span",
      { title: [...pairs, span.failure ?? ""].join("\n").trim() },
      html("code", { style: { paddingLeft: `${depth}em` } }, span.name),
      html("div.lane.phases", {}, html(`i.${phaseOf(span)}`, { style: place(span.from, span.to) })),
      html("span", {}, `${((span.to - span.from) * 1000).toFixed(1)} ms`),
    );
    const children = content.spans.filter((child) => child.parent === span.id);
    return [row, children.map((child) => rows(child, depth + 1))];
  };
  return html("div", {}, rows(root, 0));
}

/** The step's spans, drawn when they are first asked for. */
export function spansOf(step: Step) {
  const distance = (span: Span) => Math.abs(span.from - (step.startedAt as number));
  const candidates = content.spans.filter((span) => span.name === "step" && distance(span) < 0.05);
  const [root] = candidates.sort((a, b) => distance(a) - distance(b));
  if (!root) return null;
  return onRequest("drawer.spans", "Spans", () => waterfall(root));
}
