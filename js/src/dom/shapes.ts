// What a small picture shows, from its ink alone. It knows a few shapes that have one meaning.

export const SHAPES = [
  ...([
    "plus",
    "minus",
    "cross",
    "menu",
    "ellipsis",
    "trash",
    "magnify",
    "gear",
    "pencil",
  ] as const),
  ...(["right", "left", "down", "up"] as const).map((side) => `chevron ${side}` as const),
];
export type Shape = (typeof SHAPES)[number];

/** A square picture, row by row. */
export interface Ink {
  size: number;
  isSet: (x: number, y: number) => boolean;
}

/** Pixels that touch, with the box around them. */
interface Patch {
  points: [number, number][];
  left: number;
  top: number;
  width: number;
  height: number;
}

function patchOf(points: [number, number][]): Patch {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    points,
    left,
    top,
    width: Math.max(...xs) - left + 1,
    height: Math.max(...ys) - top + 1,
  };
}

/** The largest first. */
function patchesOf({ size, isSet }: Ink): Patch[] {
  const seen = new Uint8Array(size * size);
  const patches: Patch[] = [];
  for (let start = 0; start < size * size; start++) {
    const points: [number, number][] = [];
    const waiting = [[start % size, Math.floor(start / size)]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [x, y] = next;
      if (x < 0 || y < 0 || x >= size || y >= size || seen[y * size + x] || !isSet(x, y)) continue;
      seen[y * size + x] = 1;
      points.push([x, y]);
      waiting.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
    if (points.length > 2) patches.push(patchOf(points));
  }
  return patches.sort((a, b) => b.width * b.height - a.width * a.height);
}

const holesOf = ({ size, isSet }: Ink) =>
  patchesOf({ size, isSet: (x, y) => !isSet(x, y) }).filter(
    ({ left, top, width, height }) => left && top && left + width < size && top + height < size,
  );

const isAbout = (a: number, b: number, share: number) => Math.abs(a - b) <= share * Math.max(a, b);
const isSquare = ({ width, height }: Patch) => isAbout(width, height, 0.2);
const middleOf = ({ left, top, width, height }: Patch) => [left + width / 2, top + height / 2];
const joined = (patches: Patch[]) => patchOf(patches.flatMap(({ points }) => points));

/** From -1 to 1 across its box. */
function scaled(patch: Patch) {
  const [x, y] = middleOf(patch);
  return patch.points.map(([a, b]) => [
    (a + 0.5 - x) / (patch.width / 2),
    (b + 0.5 - y) / (patch.height / 2),
  ]);
}

type Line = [number, number, number, number];

/** All of its ink lies near these lines, and each of them is inked from end to end. */
function isDrawnAlong(patch: Patch, lines: Line[], slack: number) {
  const points = scaled(patch);
  const marks = lines.flatMap(([x, y, toX, toY]) =>
    Array.from({ length: 13 }, (_, at) => [x + ((toX - x) * at) / 12, y + ((toY - y) * at) / 12]),
  );
  const isNear = (some: number[][], most: number) => (point: number[]) =>
    some.some(([x, y]) => Math.hypot(x - point[0], y - point[1]) < most);
  return marks.every(isNear(points, 0.14)) && points.every(isNear(marks, slack));
}

const isDot = ({ points, width, height }: Patch) =>
  isAbout(width, height, 0.34) && (points.length > 0.66 * width * height || width < 8);

function threeAlike(patches: Patch[]) {
  const [first] = patches;
  const isAlike = (at: Patch) =>
    Math.abs(at.width - first.width) <= 2 && Math.abs(at.height - first.height) <= 2;
  if (patches.length !== 3 || !patches.every(isAlike)) return null;
  const whole = joined(patches);
  const [isColumn, isRow] = [whole.width <= first.width + 2, whole.height <= first.height + 2];
  if (isColumn && first.width > 4 * first.height) return "menu";
  return (isColumn || isRow) && patches.every(isDot) ? "ellipsis" : null;
}

// biome-ignore format: a shape to a line
const STROKES: [Shape, Line[]][] = [
  ["plus", [[-0.9, 0, 0.9, 0], [0, -0.9, 0, 0.9]]],
  ["cross", [[-0.85, -0.85, 0.85, 0.85], [-0.85, 0.85, 0.85, -0.85]]],
];
// biome-ignore format: a shape to a line
const CHEVRONS: [Shape, Line[]][] = [
  ["chevron right", [[-0.75, -0.85, 0.75, 0], [-0.75, 0.85, 0.75, 0]]],
  ["chevron left", [[0.75, -0.85, -0.75, 0], [0.75, 0.85, -0.75, 0]]],
  ["chevron down", [[-0.85, -0.75, 0, 0.75], [0.85, -0.75, 0, 0.75]]],
  ["chevron up", [[-0.85, 0.75, 0, -0.75], [0.85, 0.75, 0, -0.75]]],
];

/** Those that are often drawn inside a ring, or cut out of a disc. */
function simpleShape(patches: Patch[]) {
  if (patches.length !== 1) return threeAlike(patches);
  const [patch] = patches;
  const fitting = (shapes: [Shape, Line[]][], slack: number) =>
    shapes.find(([, lines]) => isDrawnAlong(patch, lines, slack))?.[0] ?? null;
  if (patch.width > 4 * patch.height) return "minus";
  if (isSquare(patch)) return fitting(STROKES, 0.32);
  const isWide = patch.width > patch.height;
  const facing = CHEVRONS.filter(([name]) => /up|down/.test(name) === isWide);
  const isThin = patch.points.length < 0.55 * patch.width * patch.height;
  return isThin && isAbout(patch.width, patch.height, 0.55) ? fitting(facing, 0.36) : null;
}

/** A handle on a lid that is wider than the can below it. Both halves are alike. */
function isTrashCan(whole: Patch) {
  if (whole.width > whole.height * 1.02 || whole.width < whole.height * 0.65) return false;
  const points = scaled(whole);
  const rows = [...Map.groupBy(points, ([, y]) => y)].map(([y, row]) => {
    const xs = row.map(([x]) => x);
    return { y, reach: Math.max(...xs), lean: Math.abs(Math.max(...xs) + Math.min(...xs)), xs };
  });
  const between = (from: number, to: number) => rows.filter(({ y }) => y >= from && y <= to);
  const isLid = ({ xs }: (typeof rows)[number]) => xs.length > whole.width * 0.9;
  return (
    rows.every(({ lean }) => lean < 0.16) &&
    between(-1, -0.93).every(({ reach }) => reach > 0.1 && reach < 0.55) &&
    between(-0.9, -0.4).some(isLid) &&
    between(-0.2, 0.7).every(({ reach }) => reach > 0.55 && reach < 0.92) &&
    between(0.85, 1).some(({ xs, reach }) => xs.length > reach * whole.width * 0.9 && reach > 0.45)
  );
}

/** A round hole at the top left, and a handle from there to the far corner. */
function isMagnifier(whole: Patch, holes: Patch[]) {
  const [lens] = holes;
  if (holes.length !== 1 || !isSquare(lens) || lens.width < whole.width * 0.45) return false;
  const isRound = isAbout(lens.points.length, (lens.width * lens.height * Math.PI) / 4, 0.1);
  const [x, y] = middleOf(lens);
  const radius = x - whole.left;
  const outside = whole.points.filter(([a, b]) => Math.hypot(a - x, b - y) > radius + 2);
  const isOnHandle = ([a, b]: number[]) => a > x && Math.abs(a - x - (b - y)) < whole.width * 0.2;
  return isRound && outside.length > 8 && outside.every(isOnHandle);
}

/** A rim with five to twelve even teeth, around a hole in the middle. */
function isGear(whole: Patch, patches: Patch[], holes: Patch[]) {
  const rim = patches[0];
  const [x, y] = middleOf(rim);
  const isHub = (hole: Patch) =>
    Math.hypot(middleOf(hole)[0] - x, middleOf(hole)[1] - y) < 2 &&
    hole.width < rim.width * 0.5 &&
    isSquare(hole);
  if (rim.width < whole.width || patches.length > 2 || !holes.some(isHub)) return false;
  const reach = new Array<number>(72).fill(0);
  for (const [a, b] of rim.points) {
    const at = Math.round((Math.atan2(b + 0.5 - y, a + 0.5 - x) * 36) / Math.PI + 72) % 72;
    reach[at] = Math.max(reach[at], Math.hypot(a + 0.5 - x, b + 0.5 - y));
  }
  const [least, most] = [Math.min(...reach), Math.max(...reach)];
  const isOut = reach.map((one) => one > (least + most) / 2);
  const teeth = isOut.filter((is, at) => is && !isOut.at(at - 1)).length;
  const isEven = reach.every((one, at) => {
    const opposite = [35, 36, 37].map((step) => reach[(at + step) % 72]);
    return opposite.some((other) => Math.abs(other - one) < 1.5);
  });
  return isEven && teeth >= 5 && teeth <= 12 && least > 0.6 * most && least < 0.87 * most;
}

/** A straight bar from the top right, which comes to a point at the bottom left. */
function isPencil(whole: Patch) {
  const turned = scaled(whole).map(([x, y]) => [(x - y) / 2, (x + y) / 2]);
  const widthAt = (along: number) => {
    const across = turned.filter(([at]) => Math.abs(at - along) < 0.04).map(([, off]) => off);
    return across.length ? Math.max(...across) - Math.min(...across) : 0;
  };
  const bar = widthAt(0);
  return (
    bar > 0.28 &&
    turned.every(([, off]) => Math.abs(off) < bar / 2 + 0.05) &&
    [-0.5, -0.25, 0.25].every((along) => isAbout(widthAt(along), bar, 0.15)) &&
    [0.6, 0.7].some((along) => isAbout(widthAt(along), bar, 0.15)) &&
    widthAt(-0.93) > 0 &&
    widthAt(-0.93) < 0.6 * bar
  );
}

/** The usual name of the icon, or null if it is none of those known here. */
export function shapeOf(ink: Ink): Shape | null {
  const patches = patchesOf(ink);
  if (!patches.length) return null;
  const [whole, holes, [frame, ...inner]] = [joined(patches), holesOf(ink), patches];
  const isFramed = isSquare(frame) && frame.width === whole.width && frame.height === whole.height;
  const framed = inner.length ? inner : holes;
  const isCentred = (some: Patch[]) =>
    middleOf(joined(some)).every((at, axis) => Math.abs(at - middleOf(frame)[axis]) < 2.5);
  const isEven = isFramed && framed.length && isCentred(framed) && isEvenFrame(frame);
  const simple = simpleShape(patches) ?? (isEven ? simpleShape(framed) : null);
  if (simple) return simple;
  if (isTrashCan(whole)) return "trash";
  if (!isSquare(whole)) return null;
  if (isMagnifier(whole, holes)) return "magnify";
  return isGear(whole, patches, holes) ? "gear" : isPencil(whole) ? "pencil" : null;
}

/** A ring, a disc or a box, unlike a page or a folder, which add to a sign's meaning. */
function isEvenFrame(frame: Patch) {
  const points = scaled(frame);
  const corners = [1, -1].flatMap((x) =>
    [1, -1].map((y) => Math.max(...points.map(([a, b]) => a * x + b * y))),
  );
  const touches = (axis: number, side: number) =>
    points.some((point) => point[axis] * side > 0.9 && Math.abs(point[1 - axis]) < 0.1);
  const isWhole = [0, 1].every((axis) => touches(axis, 1) && touches(axis, -1));
  return isWhole && Math.max(...corners) - Math.min(...corners) < 0.1;
}
