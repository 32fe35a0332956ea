// The page of one run: its verdict, an outline, and the way through its cards.

import { runContent as content, type Shot, type Step } from "./content";
import {
  chip,
  counted,
  dateOf,
  duration,
  facts,
  filters,
  html,
  icon,
  masthead,
  onKeys,
  switchTheme,
  type Tone,
  toneOf,
  toneOfChecks,
} from "./dom";
import { switchZoom } from "./frame";
import { picturesCard, rulesCard, stateCard, stepCard, turnsCard } from "./sections";
import { timeline } from "./timeline";

// A goal's actions share their step's number, so a card is named by its position.
content.steps.forEach((step, index) => {
  step.anchor = `step-${index + 1}`;
});

const caughtIn = (step: Step) => step.catches.map((caught) => caught.kind);
const kinds = content.steps.flatMap(caughtIn);
const wrongClicks = kinds.filter((kind) => kind === "wrong_click").length;

type Entry = ReturnType<typeof entry>;

function entry(card: HTMLElement, tone: Tone, label: string, caught: string[] = []) {
  const marks = caught.length > 0 && icon("catch", "has a catch");
  const link = html("a", { href: `#${card.id}` }, icon(tone), html("span", {}, label), marks);
  return { card, link, tone, caught };
}

function buildEntries() {
  const all = content.steps.map((step) =>
    entry(stepCard(step), toneOf(step.status), `${step.number}. ${step.action}`, caughtIn(step)),
  );
  if (content.checks.length) {
    const tone = toneOfChecks(content.checks);
    all.push(entry(stateCard(tone), tone, "State checks"));
  }
  if (content.rules.length) {
    const tone = content.rules.every((rule) => rule.holds) ? "good" : "bad";
    all.push(entry(rulesCard(tone), tone, "Rules over time"));
  }
  if (content.turns.length) all.push(entry(turnsCard(), "idle", "Model turns"));
  const shots = [...content.named, !content.checks.length && content.last].filter(
    Boolean,
  ) as Shot[];
  if (shots.length) all.push(entry(picturesCard(shots), "idle", "Pictures"));
  return all;
}

const entries = buildEntries();

function verdict() {
  const tone = toneOf(content.verdict);
  const firstFailure =
    tone !== "good" && entries.find((each) => ["bad", "warn"].includes(each.tone));
  const firstWrong = entries.find(({ caught }) => caught.includes("wrong_click"));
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
      firstWrong &&
        html(
          "a.chip.catch",
          { href: `#${firstWrong.card.id}` },
          `${counted(wrongClicks, "wrong click")} caught`,
        ),
      content.tags.map((tag) => chip("idle", tag)),
      figures.filter(Boolean).map((figure) => html("span", {}, figure)),
    ),
    (content.reason || content.failure.length > 0) &&
      html(
        `div.notice.${tone}`,
        {},
        html(
          "p.reason",
          {},
          content.reason,
          " ",
          firstFailure && html("a", { href: `#${firstFailure.card.id}` }, "Show me"),
        ),
        facts(content.failure),
      ),
    content.caveats.length > 0 && html("div.notice.warn", {}, facts(content.caveats)),
    content.triage &&
      html("div.notice.idle", {}, html("h4", {}, content.modelNote), html("p", {}, content.triage)),
  );
}

const nothing = html("p.nothing", {}, "This run has none.");
const filter = filters(
  [
    ["all", "All", content.steps.length],
    ["catches", "Catches", kinds.length],
    ["wrong_click", "Wrong clicks", wrongClicks],
  ],
  (key) => {
    for (const { card, link, caught } of entries) {
      const fits = key === "all" || (key === "catches" ? caught.length > 0 : caught.includes(key));
      card.hidden = !fits;
      link.hidden = !fits;
    }
    nothing.hidden = key === "all" || entries.some(({ card }) => !card.hidden);
  },
);

let current: Entry | null = null;

function markCurrent(chosen: Entry) {
  current?.link.removeAttribute("aria-current");
  current = chosen;
  current.link.setAttribute("aria-current", "true");
}

function go(chosen: Entry | undefined) {
  if (!chosen) return;
  if (chosen.card.hidden) filter.choose("all");
  markCurrent(chosen);
  chosen.card.focus({ preventScroll: true });
  chosen.card.scrollIntoView();
  history.replaceState(null, "", `#${chosen.card.id}`);
}

function move(by: number) {
  const shown = entries.filter(({ card }) => !card.hidden);
  go(shown[Math.max(0, shown.indexOf(current as Entry) + by)]);
}

const entryAt = (hash: string) => entries.find(({ card }) => `#${card.id}` === hash);
const zoom = (): void => zoomButton.setAttribute("aria-pressed", `${switchZoom()}`);
const zoomButton = html(
  "button",
  { type: "button", "aria-pressed": false, click: zoom },
  "Zoom to targets",
);

document.body.append(
  masthead([
    ["j k", "next, previous"],
    ["w", "wrong clicks"],
    ["z", "zoom"],
  ]),
  html(
    "main",
    {},
    verdict(),
    timeline(),
    html(
      "div.columns",
      {},
      html(
        "aside",
        {},
        filter,
        html(
          "nav",
          { "aria-label": "Steps" },
          entries.map(({ link }) => link),
        ),
        zoomButton,
      ),
      html(
        "div.cards",
        {},
        nothing,
        entries.map(({ card }) => card),
      ),
    ),
  ),
);
filter.choose("all");
go(entryAt(location.hash));
addEventListener("hashchange", () => go(entryAt(location.hash)));
for (const each of entries) each.card.addEventListener("focusin", () => markCurrent(each));
onKeys({
  j: () => move(1),
  k: () => move(-1),
  ArrowRight: () => move(1),
  ArrowLeft: () => move(-1),
  w: () => filter.choose(filter.chosen === "wrong_click" ? "all" : "wrong_click"),
  z: zoom,
  t: switchTheme,
});
