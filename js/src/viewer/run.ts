// The page of one run: its verdict, an outline, and the way through its cards.

import { linkTo, replaceAddress, setting } from "./address";
import { runContent as content, type Shot, type Step } from "./content";
import {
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
import { filmstrip, showInFilmstrip } from "./filmstrip";
import { overview, stoppingStep } from "./overview";
import { switchZoom } from "./screen";
import { type Card, loadCard, picturesCard, rulesCard, stateCard, turnsCard } from "./sections";
import { startLoading } from "./snapshotStore";
import { stepCard } from "./stepCard";
import { timeline } from "./timeline";

// A goal's actions share their step's number, so a card is named by its position.
content.steps.forEach((step, index) => {
  step.anchor = `step-${index + 1}`;
});

const caughtIn = (step: Step) => step.catches.map((caught) => caught.kind);
const kinds = content.steps.flatMap(caughtIn);
const wrongClicks = kinds.filter((kind) => kind === "wrong_click").length;

type Entry = ReturnType<typeof entry>;

function entry(card: Card, tone: Tone, label: string, caught: string[] = []) {
  const marks = caught.length > 0 && icon("catch", "has a catch");
  const link = html("a", { href: `#${card.id}` }, icon(tone), html("span", {}, label), marks);
  return { card, link, tone, caught };
}

function buildEntries() {
  const all = content.steps.map((step) =>
    entry(stepCard(step), toneOf(step.status), `${step.number}. ${step.action}`, caughtIn(step)),
  );
  if (content.load) all.unshift(entry(loadCard(content.load), "idle", "The first page"));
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

let entries: Entry[] = [];
let current: Entry | undefined;
/** The card of `current`, or one of its attempts. */
let place: HTMLElement | undefined;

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

function markCurrent(chosen: Entry) {
  if (chosen === current) return;
  current?.link.removeAttribute("aria-current");
  [current, place] = [chosen, chosen.card];
  chosen.link.setAttribute("aria-current", "true");
  const outline = chosen.link.parentElement as HTMLElement;
  outline.scrollTo(0, chosen.link.offsetTop - outline.clientHeight / 2);
  showInFilmstrip(chosen.card.id);
}

/** Its attempts and catches. A card that has one or none is its own only stop. */
function stopsIn({ card }: Entry) {
  card.fill();
  const stops = [...card.querySelectorAll<HTMLElement>(".stop")];
  return stops.length > 1 ? stops : [card];
}

function go(chosen: Entry | undefined, part?: HTMLElement | null) {
  if (!chosen) return;
  if (chosen.card.hidden) filter.choose("all");
  chosen.card.fill();
  markCurrent(chosen);
  place = part ?? chosen.card;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
  replaceAddress(`#${place.id}`);
}

function neighbour(by: number) {
  const shown = entries.filter(({ card }) => !card.hidden);
  return current ? shown[shown.indexOf(current) + by] : shown[0];
}

function moveByAttempt(by: number) {
  const stops = current ? stopsIn(current) : [];
  const here = stops[stops.indexOf(place as HTMLElement) + by];
  const next = here ? current : neighbour(by);
  if (next) go(next, here ?? stopsIn(next).at(by > 0 ? 0 : -1));
}

function followAddress() {
  const id = location.hash.slice(1);
  const chosen = entries.find(({ card }) => id === card.id || id.startsWith(`${card.id}-`));
  chosen?.card.fill();
  go(chosen, document.getElementById(id));
}

const zoom = (): void => zoomButton.setAttribute("aria-pressed", `${switchZoom()}`);
const zoomButton = html(
  "button",
  { type: "button", "aria-pressed": false, click: zoom },
  "Zoom to targets",
);

function draw() {
  entries = buildEntries();
  const troubled = entries.find(({ tone }) => tone === "bad" || tone === "warn");
  const failure =
    content.verdict === "passed" ? undefined : (stoppingStep()?.anchor ?? troubled?.card.id);
  const links = entries.map(({ link }) => link);
  const cards = entries.map(({ card }) => card);
  const isInSuite = content.inSuite || setting("filter");
  document.body.append(
    masthead(
      [
        ["j k", "steps"],
        ["← →", "attempts"],
        ["w", "wrong clicks"],
        ["z", "zoom"],
      ],
      isInSuite && html("a.back", linkTo("../index.html"), "← Back to the suite"),
    ),
    html(
      "main",
      {},
      overview(failure),
      timeline(filmstrip()),
      html(
        "div.columns",
        {},
        html("aside", {}, filter, html("nav", { "aria-label": "Steps" }, links), zoomButton),
        html("div.cards", {}, nothing, cards),
      ),
    ),
  );
  filter.choose("all");
  if (failure) showInFilmstrip(failure);
  followAddress();
  addEventListener("hashchange", followAddress);
  for (const each of entries) each.card.addEventListener("focusin", () => markCurrent(each));
  onKeys({
    j: () => go(neighbour(1)),
    k: () => go(neighbour(-1)),
    ArrowRight: () => moveByAttempt(1),
    ArrowLeft: () => moveByAttempt(-1),
    w: () => filter.choose(filter.chosen === "wrong_click" ? "all" : "wrong_click"),
    z: zoom,
    t: switchTheme,
  });
}

// The page is whole by its load event. Only the snapshots come a moment later.
startLoading(content.snapshots);
draw();
