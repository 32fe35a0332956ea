// The shape of an inline SVG icon whose markup gives no name.

import { type Shape, shapeOf } from "./shapes";
import { styleOf } from "./visibility";

const SIZE = 48;
const MOST_PARTS = 12;
const LARGEST_ICON = 64;
const MOST_KNOWN = 2000;

const known = new Map<string, Shape | null>();
let pen: OffscreenCanvasRenderingContext2D | undefined;

function pathOf(part: Element) {
  const path = new Path2D(part.getAttribute("d") ?? undefined);
  const at = (name: string) => Number.parseFloat(part.getAttribute(name) ?? "") || 0;
  const { localName } = part;
  if (localName === "rect") path.roundRect(at("x"), at("y"), at("width"), at("height"), at("rx"));
  if (localName === "circle" || localName === "ellipse")
    path.ellipse(at("cx"), at("cy"), at("r") || at("rx"), at("r") || at("ry"), 0, 0, 7);
  if (localName === "line") return new Path2D(`M${at("x1")} ${at("y1")}L${at("x2")} ${at("y2")}`);
  const points = part.getAttribute("points");
  return points ? new Path2D(`M${points}${localName === "polygon" ? "Z" : ""}`) : path;
}

function draw(parts: SVGGeometryElement[], box: DOMRect) {
  pen ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true })!;
  pen.reset();
  const scale = (SIZE - 4) / Math.max(box.width, box.height);
  const toCanvas = new DOMMatrix().translate(2, 2).scale(scale).translate(-box.x, -box.y);
  const paints = (color: string) => !/^none$|^rgba\(.*, 0\)$/.test(color);
  for (const part of parts) {
    const [style, path] = [styleOf(part), pathOf(part)];
    if (style.display === "none" || Number(style.opacity) < 0.5) continue;
    pen.setTransform(toCanvas.multiply(part.getScreenCTM() ?? undefined));
    pen.lineWidth = Number.parseFloat(style.strokeWidth);
    pen.lineCap = style.strokeLinecap as CanvasLineCap;
    pen.lineJoin = style.strokeLinejoin as CanvasLineJoin;
    if (paints(style.fill) && Number(style.fillOpacity) >= 0.5)
      pen.fill(path, style.fillRule as CanvasFillRule);
    if (paints(style.stroke)) pen.stroke(path);
  }
  return pen.getImageData(0, 0, SIZE, SIZE).data;
}

/** As it is drawn now, so a plus that is turned is a cross. */
export function svgShapeOf(svg: Element) {
  const box = svg.getBoundingClientRect();
  const parts = [...svg.querySelectorAll("*")].filter(
    (part): part is SVGGeometryElement =>
      part instanceof SVGGeometryElement && !part.closest("defs, clipPath, mask, symbol"),
  );
  const longer = Math.max(box.width, box.height);
  if (!parts.length || parts.length > MOST_PARTS || !longer || longer > LARGEST_ICON) return null;
  const { a, b, d } = parts[0].getScreenCTM() ?? new DOMMatrix();
  const key = `${a} ${b} ${d} ${svg.innerHTML}`;
  if (!known.has(key)) {
    if (known.size > MOST_KNOWN) known.clear();
    const pixels = draw(parts, box);
    known.set(key, shapeOf({ size: SIZE, isSet: (x, y) => pixels[4 * (y * SIZE + x) + 3] > 110 }));
  }
  return known.get(key)!;
}
