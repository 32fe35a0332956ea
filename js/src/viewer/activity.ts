// What the page requested, logged and threw during a step.

import { type Activity, runContent as content, type NetworkRequest } from "./content";
import { type Child, chip, counted, duration, html, onRequest, type Tone } from "./dom";

const LEVELS: Record<string, Tone> = { error: "bad", assert: "bad", warning: "warn" };

/** The app's own origin says nothing. */
function shortUrl(url: string) {
  const origin = URL.parse(content.url ?? "")?.origin;
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

const body = (label: string, text: string | null) =>
  text && html("div", {}, html("h4", {}, label), html("pre", {}, text));

function requestRow(request: NetworkRequest) {
  const { method, url, status, failure, durationMs, wentWrong } = request;
  const tone = wentWrong ? "bad" : status ? "good" : failure ? "idle" : "warn";
  const line = [
    chip(tone, `${status ?? (failure ? "failed" : "open")}`),
    html("code", { title: url }, html("b", {}, method), " ", shortUrl(url)),
    html("span", {}, request.kind),
    html("span", {}, durationMs !== null && duration(durationMs)),
  ];
  const bodies = [
    body("Sent", request.requestBody),
    body("Answer", request.responseBody),
    body("Failure", failure),
  ];
  if (!bodies.some(Boolean)) return html("div.request", {}, html("div.line", {}, line));
  return html(
    "details.request",
    { open: wentWrong ? "" : null },
    html("summary.line", {}, line),
    html("div.bodies", {}, bodies),
  );
}

function consoleRows({ console, exceptions }: Activity) {
  const row = (at: number, tone: Tone, label: string, text: string, place: string | null) => ({
    at,
    row: html(
      `div.message.${tone}`,
      {},
      chip(tone, label),
      html("pre", {}, text, place && html("span", {}, `\n${place}`)),
    ),
  });
  return [
    ...console.map((it) => row(it.at, LEVELS[it.level] ?? "idle", it.level, it.text, it.source)),
    ...exceptions.map((it) => row(it.at, "bad", "uncaught", it.text, it.stack)),
  ]
    .sort((a, b) => a.at - b.at)
    .map(({ row }) => row);
}

function drawer(name: string, count: number, errors: number, isOpen: boolean, rows: () => Child) {
  const title = [
    name,
    html("b", {}, `${count}`),
    errors > 0 && chip("bad", counted(errors, "error")),
  ];
  return count > 0 && onRequest(`drawer.${name.toLowerCase()}`, title, rows, isOpen || errors > 0);
}

/** Drawers that hold an error start open. */
export function activityOf(activity: Activity | null | undefined, isOpen: boolean) {
  if (!activity) return null;
  const { requests, console, exceptions, omitted } = activity;
  const failures = requests.filter((request) => request.wentWrong).length;
  const errors = exceptions.length + console.filter(({ level }) => LEVELS[level] === "bad").length;
  return [
    drawer("Network", requests.length, failures, isOpen, () => requests.map(requestRow)),
    drawer("Console", console.length + exceptions.length, errors, isOpen, () =>
      consoleRows(activity),
    ),
    omitted > 0 && html("p.drawer", {}, `${omitted} more entries were past the trace's limits.`),
  ];
}
