// The card of a step: its source, its attempts and catches, and what the page did meanwhile.

import { activityOf } from "./activity";
import { type Attempt, type Catch, runContent as content, type Step } from "./content";
import { chip, duration, type Fact, facts, html, icon, toneOf, whenNear, words } from "./dom";
import { frame } from "./frame";
import { card, compare, placeOf } from "./sections";
import { spansOf } from "./timeline";

/** A longer run's cards get their content when they come near the window. */
const MOST_FILLED = 60;
const DELIVERIES: Record<string, string> = {
  reached: "reached its target",
  pressed: "was pressed, but the target was gone before the click",
  stopped: "was stopped before anything got it",
  strayed: "went to another element",
  unknown: "was sent",
};

const linkTo = (id: string, text: string) =>
  html("a.own-link", { href: `#${id}`, title: "Link to this" }, text);

function catchPanel(id: string, caught: Catch, attempt?: Attempt) {
  const wrong = caught.kind === "wrong_click";
  const [box, point] = [caught.box ?? attempt?.box, caught.point ?? attempt?.point];
  const marks = { box, point, missed: wrong, boxLabel: wrong ? "where the target was" : "area" };
  return html(
    "div.panel.stop.caught",
    { id, tabindex: -1, "data-kind": caught.kind },
    html("h3", {}, icon("catch"), linkTo(id, `${caught.title} caught`)),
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

function attemptPanel(id: string, attempt: Attempt, step: Step) {
  const { box, point } = attempt;
  const missed = ["stopped", "strayed"].includes(attempt.delivery);
  const what = attempt.action === step.action ? "The input" : attempt.action;
  return html(
    "div.panel.stop.attempt",
    { id, tabindex: -1 },
    step.history.length > 1 &&
      html(
        "h3",
        {},
        linkTo(id, `Attempt ${attempt.number}`),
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
  const idOf = (attempt: Attempt) => `${step.anchor}-attempt-${step.history.indexOf(attempt) + 1}`;
  return [
    ...step.catches.map((caught, index) => {
      const source = sourceOf(caught);
      const id = source && !source.confirmed ? idOf(source) : `${step.anchor}-catch-${index + 1}`;
      return [caught.caughtAt, catchPanel(id, caught, source)] as const;
    }),
    ...attempts.map((each) => [each.actedAt, attemptPanel(idOf(each), each, step)] as const),
  ]
    .sort(([a], [b]) => a - b)
    .map(([, panel]) => panel);
}

function stepContent(step: Step) {
  const tone = toneOf(step.status);
  const ran = step.status !== "not_run";
  const withoutInput = ran && !step.history.length;
  const trouble = ran && tone !== "good";
  const url = step.activity?.url;
  const context =
    (step.sourceText || url) &&
    html(
      "div.context",
      {},
      step.sourceText && html("pre", { "aria-label": "Source" }, step.sourceText),
      url && html("code", { title: url }, url),
    );
  const searched = step.beforeSearch && frame("Before the search scrolled", step.beforeSearch);
  const summary =
    (withoutInput || trouble) &&
    html(
      "div.panel",
      {},
      step.reason && html("p.reason", {}, step.reason),
      withoutInput && compare(["Expected", step.expected], ["Seen", step.seen, tone]),
      facts([["Try", step.advice]]),
      step.shot && html("div.pair", {}, searched, frame("No input was sent", step.shot)),
    );
  const notes = step.notes.map((note): Fact => ["Note", note]);
  const noted = notes.length > 0 && html("div.panel", {}, facts(notes));
  return [
    context,
    summary,
    noted,
    panels(step),
    activityOf(step.activity, trouble),
    ran && spansOf(step),
  ];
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
  const title = [html("a.number", { href: `#${step.anchor}` }, `${step.number}`), " ", step.action];
  const pending = html(ran ? "div.pending" : "div", {});
  const made = card(step.anchor, tone, title, remarks, pending);
  made.fill = () => {
    if (pending.parentNode) pending.replaceWith(html("div", {}, stepContent(step)));
  };
  if (content.steps.length <= MOST_FILLED) made.fill();
  else whenNear(made, made.fill);
  return made;
}
