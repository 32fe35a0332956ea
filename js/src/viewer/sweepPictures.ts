// A route's pictures at one viewport, with what is wrong marked on them.

import type { AlignedRows, Box, RouteView, Size } from "./content";
import { counted, html, svg } from "./dom";

const MARGIN = 4;

interface Drawing {
  caption: string;
  file: string;
  size: Size;
  side: "baselineY" | "currentY";
}

const mark = (kind: string, { x, y, width, height }: Box) =>
  svg(`rect.${kind}`, {
    x: x - MARGIN,
    y: y - MARGIN,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
  });

/** Each band of rows where the alignment puts it. A band that this side lacks stays empty. */
function bandsOf({ file, size, side }: Drawing, rows: AlignedRows[]) {
  let top = 0;
  return rows.map(({ height, [side]: from }) => {
    const place = { y: top, width: size.width, height };
    top += height;
    const viewBox = `0 ${from} ${size.width} ${height}`;
    return (
      from !== null && svg("svg", { ...place, viewBox }, svg("image", { href: file, ...size }))
    );
  });
}

/** Where a row of the current picture is drawn. */
function alignedY(y: number, rows: AlignedRows[]) {
  let moved = 0;
  for (const { currentY, height } of rows) {
    if (currentY === null) moved += height;
    else if (currentY + height > y) break;
  }
  return y + moved;
}

/** Gives the pictures, which scroll as one, and the buttons that go with them. */
export function markedPictures(view: RouteView) {
  const { alignment, size } = view;
  const rows = alignment?.rows ?? [{ baselineY: null, currentY: 0, height: size.height }];
  const width = Math.max(size.width, alignment?.baselineSize.width ?? 0);
  const height = rows.reduce((sum, band) => sum + band.height, 0);
  const changes = alignment?.changes ?? [];
  const overflow = view.overflow && { ...view.overflow, y: alignedY(view.overflow.y, rows) };
  const places = [...(overflow ? [overflow] : []), ...changes];
  const edge = Number.parseInt(view.viewport, 10);

  const caption = alignment ? "Current" : "Screenshot";
  const drawings: Drawing[] = [{ caption, file: view.screenshot, size, side: "currentY" }];
  if (alignment && view.baseline) {
    const size = alignment.baselineSize;
    drawings.unshift({ caption: "Baseline", file: view.baseline, size, side: "baselineY" });
  }
  const canvases = drawings.map((drawing) =>
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": drawing.caption },
      bandsOf(drawing, rows),
      changes.map((box) => mark("change", box)),
      overflow &&
        drawing.side === "currentY" && [
          mark("overflow", overflow),
          svg("line.edge", { x1: edge, x2: edge, y2: height }),
        ],
    ),
  );
  const link = (file: string, text: string) => html("a", { href: file }, text);
  const frames = canvases.map((canvas) => html("div.frame", { tabindex: 0 }, canvas));
  const pictures = html(
    "div.pictures",
    {},
    drawings.map(({ file, caption }, at) =>
      html("figure", {}, html("figcaption", {}, link(file, caption)), frames[at]),
    ),
  );

  let shown = 0;
  function show(index: number) {
    shown = index % (places.length || 1);
    const box = places[shown];
    const scale = canvases[0].getBoundingClientRect().width / width;
    const centered = (start: number, length: number, room: number) =>
      start * scale - Math.max(20, (room - length * scale) / 2);
    for (const frame of box ? frames : []) {
      const left = centered(box.x, box.width, frame.clientWidth);
      frame.scrollTo(left, centered(box.y, box.height, frame.clientHeight));
    }
  }
  for (const frame of frames) {
    frame.addEventListener("scroll", () => {
      for (const other of frames) {
        const apart = [other.scrollLeft - frame.scrollLeft, other.scrollTop - frame.scrollTop];
        if (Math.hypot(...apart) > 1) other.scrollTo(frame.scrollLeft, frame.scrollTop);
      }
    });
  }
  new ResizeObserver(() => show(shown)).observe(canvases[0]);

  const button = (text: string, click: () => void) =>
    html("button", { type: "button", click }, text);
  const zoom = button("Full size", () => {
    zoom.textContent = pictures.classList.toggle("full") ? "Fit" : "Full size";
  });
  const tools = html(
    "p.tools",
    {},
    alignment && html("span", {}, counted(changes.length, "changed region")),
    places.length > 1 && button("Next mark", () => show(shown + 1)),
    zoom,
  );
  const difference =
    view.difference &&
    html(
      "details.difference",
      {},
      html("summary", {}, "Each pixel that differs, not aligned"),
      html("img", { loading: "lazy", src: view.difference, alt: "Difference" }),
    );
  return html("div", {}, pictures, tools, difference);
}
