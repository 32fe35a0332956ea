// A run's first screen: its verdict and, if it did not pass, what went wrong and why.

import { runContent as content, type LabelledText, type Shot } from "./content";
import { chip, counted, dateOf, duration, facts, html, icon, toneOf } from "./dom";
import { lastShotOf } from "./filmstrip";
import { frame } from "./frame";

export const stoppingStep = () =>
  content.steps.findLast((step) => step.number === content.failedStep && step.status !== "not_run");

function failureFrame() {
  const shown = (label: string, shot: Shot | null | undefined, marks = {}) =>
    shot && frame(label, shot, marks);
  const step = stoppingStep();
  const rule = content.rules.find((each) => !each.holds && each.shot);
  if (rule && (!step || content.reasonCode === "rule_broken"))
    return shown("When the rule broke", rule.shot);
  if (!step) return shown("The screen at the end", content.last);
  if (step.beforeSearch) return shown("Before the search scrolled", step.beforeSearch);
  return shown(`After step ${step.number}`, lastShotOf(step) ?? content.last);
}

const cause = ([label, text]: LabelledText) =>
  html("div.cause", {}, html("h4", {}, label), html("p", {}, text));

function difference() {
  if (!content.difference) return null;
  const { position, place, subject, passed, failed, passedAt } = content.difference;
  const href = position ? `#step-${position}` : place === "the checks" ? "#state" : "#load";
  const when = passedAt > 0 ? `of ${dateOf(passedAt * 1000)}` : "";
  return html(
    "div.difference",
    {},
    html(
      "p",
      {},
      subject
        ? [
            "First differs from the last passing run at ",
            html("a", { href }, place),
            `: ${subject}`,
          ]
        : "Nothing that was recorded differs from the last passing run",
      " ",
      html("span", {}, when && `(run ${when})`),
    ),
    facts([
      ["Then", passed],
      ["Now", failed],
    ]),
  );
}

function failure(firstFailure: string | undefined) {
  const { reason, causes, failure: lines } = content;
  if (!reason && !lines.length) return null;
  return html(
    `div.notice.failure.${toneOf(content.verdict)}`,
    {},
    html(
      "div.story",
      {},
      html(
        "p.reason",
        {},
        reason,
        " ",
        firstFailure && html("a", { href: `#${firstFailure}` }, "Show me"),
      ),
      causes.map(cause),
      facts(lines),
      difference(),
    ),
    content.verdict !== "passed" && failureFrame(),
  );
}

/** `firstFailure` is the id of a card. */
export function overview(firstFailure: string | undefined) {
  const tone = toneOf(content.verdict);
  const wrong = content.steps.flatMap((step) =>
    step.catches.filter(({ kind }) => kind === "wrong_click").map(() => step),
  );
  const figures = [
    duration(content.durationMs),
    counted(content.steps.length, "step"),
    counted(content.checks.length, "state check"),
    content.startedAt > 0 && dateOf(content.startedAt * 1000),
    content.url,
  ];
  return html(
    `header.verdict.${tone}`,
    {},
    html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), content.verdict), " ", content.name),
    html(
      "p.figures",
      {},
      wrong.length > 0 &&
        html(
          "a.chip.catch",
          { href: `#${wrong[0].anchor}` },
          `${counted(wrong.length, "wrong click")} caught`,
        ),
      content.tags.map((tag) => chip("idle", tag)),
      figures.filter(Boolean).map((figure) => html("span", {}, figure)),
    ),
    failure(firstFailure),
    content.caveats.length > 0 && html("div.notice.warn", {}, facts(content.caveats)),
    content.triage &&
      html("div.notice.idle", {}, html("h4", {}, content.modelNote), html("p", {}, content.triage)),
  );
}
