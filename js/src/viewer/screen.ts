// The screen at one moment, as a snapshot or a picture, with the target and the click drawn on it.

import { type Box, runContent as content, type Point, type Shot, type Size } from "./content";
import { html, svg } from "./dom";
import { drawSnapshot, snapshotFrame } from "./drawSnapshot";
import { StoredDocument, snapshotsLoaded } from "./snapshotStore";

export interface Marks {
  /** The target. */
  box?: Box | null;
  /** Where the click went. */
  point?: Point | null;
  missed?: boolean;
  boxLabel?: string;
  /** What to zoom to, if not the marks themselves. */
  focus?: Pick<Marks, "box" | "point">;
}

export type Medium = "snapshot" | "picture";

/** A picture shows a canvas or a video, so it wins if it is of the right moment. */
export const mediumOf = (shot: Shot): Medium =>
  shot.snapshot === null || (shot.partial && shot.file && !shot.warning) ? "picture" : "snapshot";

/** The part of the screen around the marks, in the screen's own proportions. */
function closeUp({ width, height }: Size, { box, point }: Marks): Box {
  if (!box && !point) return { x: 0, y: 0, width, height };
  const area = box ?? { ...(point as Point), width: 0, height: 0 };
  const share = Math.min(
    1,
    Math.max(0.45, (area.width + 160) / width, (area.height + 160) / height),
  );
  const start = (middle: number, whole: number) =>
    Math.max(0, Math.min(whole * (1 - share), middle - (whole * share) / 2));
  const [x, y] = [start(area.x + area.width / 2, width), start(area.y + area.height / 2, height)];
  return { x, y, width: width * share, height: height * share };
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

export interface Screen extends HTMLDivElement {
  /** Fit it to its box again. */
  fit(): void;
  /** A snapshot is a whole document, so it is there only while it is near the window. */
  setNear(isNear: boolean): void;
}

const waiting = new Set<() => void>();

/** One snapshot a task, so that the page answers keys meanwhile. */
async function drawNext() {
  await snapshotsLoaded;
  const [next] = waiting;
  if (!next) return;
  waiting.delete(next);
  if (waiting.size) setTimeout(drawNext);
  next();
}

const resized = new ResizeObserver((all) => {
  for (const { target } of all) (target as Screen).fit();
});
const neared = new IntersectionObserver(
  (all) => {
    for (const { target, isIntersecting } of all) (target as Screen).setNear(isIntersecting);
  },
  { rootMargin: "600px" },
);

export function screen(label: string, shot: Shot, marks: Marks = {}, medium = mediumOf(shot)) {
  const size = shot.viewport;
  const { width, height } = size;
  const href = content.pictures[shot.file ?? ""];
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": `The screen: ${label}`, viewBox: `0 0 ${width} ${height}` },
    medium === "picture" && svg("image", { href, width, height, preserveAspectRatio: "none" }),
    marks.box && outline(marks.box),
    marks.point && pointer(marks.point, width / 36, marks.missed),
  );
  const made = html("div.screen", {}, drawing) as Screen;
  made.style.setProperty("--ratio", `${width / height}`);
  let frame: HTMLIFrameElement | null = null;
  made.fit = () => {
    const isZoomed = document.body.classList.contains("zoomed") && !made.closest("dialog");
    const view = closeUp(size, isZoomed ? (marks.focus ?? marks) : {});
    drawing.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    const scale = made.getBoundingClientRect().width / view.width;
    if (frame) frame.style.transform = `scale(${scale}) translate(${-view.x}px, ${-view.y}px)`;
  };
  const draw = () => {
    if (frame || !made.isConnected) return;
    frame = snapshotFrame();
    frame.title = `Snapshot: ${label}`;
    made.prepend(frame);
    made.fit();
    void drawSnapshot(new StoredDocument(shot.snapshot as number), frame);
  };
  made.setNear = (isNear) => {
    if (isNear) {
      if (!waiting.size) setTimeout(drawNext);
      waiting.add(draw);
      return;
    }
    waiting.delete(draw);
    frame?.remove();
    frame = null;
  };
  resized.observe(made);
  if (medium === "snapshot") neared.observe(made);
  return made;
}

/** Switch every screen between the whole and the part around its target. */
export function switchZoom() {
  const zoomed = document.body.classList.toggle("zoomed");
  for (const each of document.querySelectorAll<Screen>(".screen")) each.fit();
  return zoomed;
}
