// A screen with its caption. A tap enlarges it.

import { runContent as content, type Shot } from "./content";
import { duration, html } from "./dom";
import { enlarge, warningOf } from "./enlarged";
import { type Marks, mediumOf, screen } from "./screen";

export function frame(label: string, shot: Shot | null, marks: Marks = {}) {
  if (!shot) {
    const absent = html("div.absent", {}, "No frame was stored.");
    return html("figure.frame", {}, html("figcaption", {}, html("b", {}, label)), absent);
  }
  const { box, point, missed, boxLabel = "target" } = marks;
  const medium = mediumOf(shot);
  const warning = warningOf(shot, medium);
  const click = (): void => enlarge(opener, label, shot, marks);
  const opener = html("button.enlarge", {
    type: "button",
    "aria-label": `Enlarge: ${label}`,
    click,
  });
  opener.style.setProperty("--ratio", `${shot.viewport.width / shot.viewport.height}`);
  opener.append(screen(label, shot, marks));
  return html(
    medium === "picture" && warning ? "figure.frame.doubtful" : "figure.frame",
    {},
    html(
      "figcaption",
      {},
      html("b", {}, label),
      html("span", {}, `at ${duration(Math.max(0, shot.at - content.startedAt) * 1000)}`),
      box && html("span.legend.target", {}, boxLabel),
      point && html(missed ? "span.legend.click.missed" : "span.legend.click", {}, "pointer"),
    ),
    opener,
    warning && html("p.warning", {}, warning),
  );
}
