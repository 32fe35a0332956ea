// The page of a sweep: a row for each route, which opens to its checks and pictures.

import { sweepContent as content, type Route, type RouteCheck, type Verdict } from "./content";
import {
  chip,
  counted,
  dateOf,
  duration,
  type Fact,
  facts,
  filters,
  html,
  icon,
  masthead,
  onKeys,
  switchTheme,
  toneOf,
  toneOfCheck,
} from "./dom";
import { markedPictures } from "./sweepPictures";

const MOST_OPEN = 10;
const RANK = { failed: 0, error: 1, passed: 2 };
const FILTERS = {
  all: "All",
  failed: "Failed",
  error: "Errors",
  warned: "Warnings",
  passed: "Passed",
};

const isWarned = (route: Route) => route.warnings.length > 0;
const rankOf = (route: Route) => 2 * RANK[route.verdict] - +isWarned(route);
const routes = content.results.toSorted((a, b) => rankOf(a) - rankOf(b));
const having = (key: string) =>
  routes.filter((route) =>
    key === "warned" ? isWarned(route) : key === "all" || route.verdict === key,
  );
const sentence = (clause: string) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;
const image = (file: string | null | undefined, alt: string) =>
  html("img", { loading: "lazy", src: file, alt });

function viewSection(route: Route, viewport: string | null) {
  const view = route.views.find((each) => each.viewport === viewport);
  const row = (check: RouteCheck) =>
    html(
      "li",
      {},
      icon(toneOfCheck(check)),
      html("b", {}, check.kind),
      html("span", {}, sentence(check.seen)),
    );
  return html(
    `section.${view?.baseline ? "compared" : "single"}`,
    {},
    html(
      "div",
      {},
      html("h4", {}, viewport),
      html("ul.checks", {}, route.checks.filter((check) => check.viewport === viewport).map(row)),
    ),
    view && markedPictures(view),
  );
}

function routeBody(route: Route) {
  const viewports = [...new Set(route.checks.map((check) => check.viewport))];
  return html(
    "div.evidence",
    {},
    facts([
      ["URL", route.url],
      ["Linked from", route.linkedFrom.join(", ")],
      ["Link text", route.linkTexts.map((text) => `"${text}"`).join(", ")],
      ...route.notes.map((note): Fact => ["Note", note]),
      ["A model's note", route.triage],
    ]),
    viewports.map((viewport) => viewSection(route, viewport)),
  );
}

function routeRow(route: Route, index: number) {
  const tone = toneOf(route.verdict);
  const kinds = new Set(route.checks.filter((check) => !check.holds).map((check) => check.kind));
  const title = html(
    "h3",
    {},
    route.name,
    [...kinds].map((kind) => chip(tone, kind)),
    route.warnings.map(({ kind }) => chip("warn", kind)),
  );
  const summary = html(
    "summary.result",
    {},
    icon(tone, route.verdict),
    html(
      "div",
      {},
      title,
      route.reason && html("p", {}, route.reason),
      route.warnings.map(({ seen }) => html("p", {}, `Warning: ${seen}.`)),
    ),
    html("span.thumb", {}, route.views.length > 0 && image(route.views[0].screenshot, "")),
    html("span.time", {}, duration(route.durationMs)),
  );
  const row = html("details", {}, summary);
  const fill = () => row.children.length === 1 && row.append(routeBody(route));
  row.addEventListener("toggle", fill);
  row.open = tone !== "good" && index < MOST_OPEN;
  if (row.open) fill();
  return row;
}

function heading() {
  const tone = toneOf(content.verdict);
  const share = (key: Verdict) =>
    having(key).length > 0 && html(`i.${toneOf(key)}`, { style: { flexGrow: having(key).length } });
  const figures = [
    content.url,
    content.browser,
    duration(content.durationMs),
    dateOf(content.generatedAt),
  ];
  return html(
    "header.verdict",
    {},
    html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), content.verdict), " ", content.tally),
    html(
      "p.figures",
      {},
      figures.map((figure) => html("span", {}, figure)),
    ),
    html("div.shares", {}, (["passed", "error", "failed"] as const).map(share)),
  );
}

const skipped = html(
  "details.card.repeats",
  {},
  html("summary", {}, `${counted(content.skipped.length, "link")} not followed`),
  facts(content.skipped.map((link) => [link.path, link.why])),
);
const list = html("div.card.results", {});
const filter = filters(
  Object.entries(FILTERS).map(([key, label]) => [key, label, having(key).length]),
  (key) => {
    list.replaceChildren(...having(key).map(routeRow));
    list.hidden = list.children.length === 0;
  },
);

document.body.append(
  masthead([]),
  html("main", {}, heading(), filter, list, content.skipped.length > 0 && skipped),
);
filter.choose("all");
onKeys({ t: switchTheme });
