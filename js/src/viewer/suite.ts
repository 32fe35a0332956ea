// The page of a suite. Only a screenful or two of rows is drawn at a time, however many there are.

import { linkTo, setSetting, setting } from "./address";
import { suiteContent as content, type SuiteRow, type Verdict } from "./content";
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
  toneOf,
} from "./dom";

const BATCH = 100;
const MOST_DOTS = 12;
const MOST_REPEATS_OPEN = 12;
const RANK = { failed: 0, error: 1, passed: 2 };

const rows = content.rows.toSorted((a, b) => RANK[a.verdict] - RANK[b.verdict]);
const FILTERS: Record<string, [label: string, fits: (row: SuiteRow) => unknown]> = {
  all: ["All", () => true],
  failed: ["Failed", (row) => row.verdict === "failed"],
  error: ["Errors", (row) => row.verdict === "error"],
  passed: ["Passed", (row) => row.verdict === "passed"],
  wrong_click: ["Wrong clicks", (row) => row.wrongClick],
  caveats: ["Caveats", (row) => row.caveats],
};
const countOf = (key: string) => rows.filter(FILTERS[key][1]).length;

function searchable(row: SuiteRow) {
  row.text ??= [row.name, row.reason, row.cause, row.source, row.tags, row.caveats]
    .join(" ")
    .toLowerCase();
  return row.text;
}

function resultRow(row: SuiteRow) {
  const tone = toneOf(row.verdict);
  const steps = row.steps ?? [];
  const dots = steps.length <= MOST_DOTS && steps.map((status) => html(`i.${toneOf(status)}`, {}));
  return html(
    "li.result",
    {},
    icon(tone, row.verdict),
    html(
      "div",
      {},
      html(
        "h3",
        {},
        html(row.link ? "a" : "span", row.link ? linkTo(row.link) : {}, row.name ?? "(no name)"),
        tone !== "good" && chip(tone, row.verdict),
        [...new Set(row.catches)].map((title) => chip("catch", `${title.toLowerCase()} caught`)),
        row.tags?.map((tag) => chip("idle", tag)),
      ),
      row.reason && html("p", {}, row.reason),
      facts([
        ...(row.cause ? [row.cause] : []),
        ...(row.caveats ?? []),
        ...(row.note ? [row.note] : []),
      ]),
    ),
    html(
      "span.dots",
      { title: counted(steps.length, "step") },
      dots || counted(steps.length, "step"),
    ),
    html("span.time", {}, duration(row.ms ?? 0)),
  );
}

function repeats() {
  const cells = (tag: string, texts: string[]) => texts.map((text) => html(tag, {}, text));
  const line = (texts: string[]) =>
    html(texts[1] === "flaky" ? "tr.flaky" : "tr", {}, cells("td", texts));
  const flaky = content.repeats.filter((texts) => texts[1] === "flaky").length;
  const title = `${counted(content.repeats.length, "repeated scenario")}, ${flaky} flaky`;
  const head = html("thead", {}, html("tr", {}, cells("th", content.repeatColumns)));
  const table = html("table", {}, head, html("tbody", {}, content.repeats.map(line)));
  return html(
    "details.card.repeats",
    { open: content.repeats.length <= MOST_REPEATS_OPEN ? "" : null },
    html("summary", {}, title),
    html("div", { tabindex: 0 }, table),
  );
}

const list = html("ol.card.results", {});
const status = html("p.status", { role: "status" });
const more = html("button.more", { type: "button", click: drawMore }, "Show more");
const search = html("input", {
  type: "search",
  placeholder: "Search names, reasons and tags",
  "aria-label": "Search",
  input: refresh,
});
const filter = filters(
  Object.entries(FILTERS).map(([key, [label]]) => [key, label, countOf(key)]),
  refresh,
);
let matches: SuiteRow[] = [];

function drawMore() {
  const drawn = list.children.length;
  list.append(...matches.slice(drawn, drawn + BATCH).map(resultRow));
  const shown = list.children.length;
  list.hidden = shown === 0;
  more.hidden = shown === matches.length;
  const total = counted(matches.length, "result");
  status.textContent = more.hidden ? total : `The first ${shown.toLocaleString("en")} of ${total}`;
}

function refresh() {
  setSetting("filter", filter.chosen);
  setSetting("search", search.value);
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = FILTERS[filter.chosen][1];
  matches = rows.filter((row) => fits(row) && terms.every((t) => searchable(row).includes(t)));
  list.replaceChildren();
  drawMore();
}

function moveFocus(by: number) {
  const links = [...list.querySelectorAll("a")];
  links[Math.max(0, links.indexOf(document.activeElement as HTMLAnchorElement) + by)]?.focus();
}

function heading() {
  const complete = content.finished && rows.length > 0;
  const worst = countOf("failed") ? "failed" : countOf("error") || !complete ? "error" : "passed";
  const share = (key: Verdict) =>
    countOf(key) > 0 && html(`i.${toneOf(key)}`, { style: { flexGrow: countOf(key) } });
  const time = rows.reduce((sum, row) => sum + (row.ms ?? 0), 0);
  const figures = [counted(rows.length, "run"), duration(time), dateOf(content.generatedAt)];
  const tone = toneOf(worst);
  return html(
    "header.verdict",
    {},
    html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), worst), " ", content.tally),
    html(
      "p.figures",
      {},
      figures.map((figure) => html("span", {}, figure)),
    ),
    html("div.shares", {}, (["passed", "error", "failed"] as const).map(share)),
    !content.finished &&
      html(
        "div.notice.warn",
        {},
        "This suite has no report, so it did not finish. These are the runs stored in its folder.",
      ),
  );
}

document.body.append(
  masthead([
    ["j k", "next, previous"],
    ["/", "search"],
  ]),
  html(
    "main",
    {},
    heading(),
    content.repeats.length > 0 && repeats(),
    html("div.controls", {}, filter, search),
    list,
    html("footer", {}, status, more),
  ),
);
search.value = setting("search");
filter.choose(Object.hasOwn(FILTERS, setting("filter")) ? setting("filter") : "all");
onKeys({
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  "/": () => search.focus(),
  t: switchTheme,
});
