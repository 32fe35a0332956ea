// A picture of the screen, with the intended target and the click drawn on it.

import { type Box, runContent as content, type Point, type Shot, type Size } from "./content";
import { duration, html, svg } from "./dom";

interface Marks {
  /** The target. */
  box?: Box | null;
  /** Where the click went. */
  point?: Point | null;
  missed?: boolean;
  boxLabel?: string;
  /** What to zoom to, if not the marks themselves. */
  focus?: Pick<Marks, "box" | "point">;
}

type Figure = HTMLElement & { redraw?: () => void };

/** The part of the screen around the marks, in the screen's own proportions. */
function closeUp({ width, height }: Size, box: Marks["box"], point: Marks["point"]) {
  const area = box ?? { ...(point as Point), width: 0, height: 0 };
  const share = Math.min(
    1,
    Math.max(0.45, (area.width + 160) / width, (area.height + 160) / height),
  );
  const start = (middle: number, whole: number) =>
    Math.max(0, Math.min(whole * (1 - share), middle - (whole * share) / 2));
  const x = start(area.x + area.width / 2, width);
  return [x, start(area.y + area.height / 2, height), width * share, height * share];
}

function outline({ x, y, width, height }: Box) {
  const shape = { x: x - 6, y: y - 6, width: width + 12, height: height + 12, rx: 10 };
  return [svg("rect.halo", shape), svg("rect.target", shape)];
}

/** An arrow whose tip is at the point, so that it hides little of what was clicked. */
function pointer({ x, y }: Point, size: number, missed?: boolean) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  const d = "M0 0V17L4.2 13.2L7.2 20L10.4 18.6L7.4 12H13Z";
  return svg(missed ? "path.click.missed" : "path.click", { d, transform });
}

export function frame(label: string, shot: Shot | null, marks: Marks = {}) {
  if (!shot) {
    const absent = html("div.absent", {}, "No frame was stored.");
    return html("figure.frame", {}, html("figcaption", {}, html("b", {}, label)), absent);
  }
  const { box, point, missed, boxLabel = "target" } = marks;
  const focus = marks.focus ?? marks;
  const { width, height } = shot.viewport;
  const views = [[0, 0, width, height]];
  if (focus.box || focus.point) views.push(closeUp(shot.viewport, focus.box, focus.point));
  const picture = svg(
    "svg",
    { role: "img", "aria-label": `The screen: ${label}` },
    svg("image", { href: content.pictures[shot.file], width, height, preserveAspectRatio: "none" }),
    box && outline(box),
    point && pointer(point, width / 24, missed),
  );
  const enlarge = () => figure.classList.toggle("large");
  const figure: Figure = html(
    shot.warning ? "figure.frame.doubtful" : "figure.frame",
    {},
    html(
      "figcaption",
      {},
      html("b", {}, label),
      html("span", {}, `at ${duration(Math.max(0, shot.at - content.startedAt) * 1000)}`),
      box && html("span.legend.target", {}, boxLabel),
      point && html(missed ? "span.legend.click.missed" : "span.legend.click", {}, "pointer"),
    ),
    html("button.screen", { type: "button", title: "Enlarge or shrink", click: enlarge }, picture),
    shot.warning && html("p.warning", {}, shot.warning),
  );
  figure.redraw = () => {
    const zoomed = document.body.classList.contains("zoomed");
    picture.setAttribute("viewBox", (views.at(zoomed ? -1 : 0) as number[]).join(" "));
  };
  figure.redraw();
  return figure;
}

/** Switch every frame between the whole screen and the part around its target. */
export function switchZoom() {
  const zoomed = document.body.classList.toggle("zoomed");
  for (const figure of document.querySelectorAll<Figure>(".frame")) figure.redraw?.();
  return zoomed;
}
