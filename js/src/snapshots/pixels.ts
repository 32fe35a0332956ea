// Copies of what no response holds: a canvas, or an image that a script made.

const WIDEST = 960;
const POLL_MS = 250;
/** Copying may take a tenth of the time, and this much at once. */
const MOST_CREDIT_MS = 60;

const images = new WeakMap<Element, { url: string; copy?: string }>();
const canvases = new WeakMap<Node, string | undefined>();
let [copiedAt, credit] = [-POLL_MS, MOST_CREDIT_MS];

function copyOf(source: CanvasImageSource, width: number, height: number) {
  const canvas = document.createElement("canvas");
  const scale = Math.min(1, WIDEST / Math.max(width, height));
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  try {
    canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  } catch {
    return undefined; // It is empty, or from another origin.
  }
}

export function imageCopy(image: HTMLImageElement) {
  const { currentSrc: url, naturalWidth, naturalHeight } = image;
  if (images.get(image)?.url !== url)
    images.set(image, { url, copy: copyOf(image, naturalWidth, naturalHeight) });
  return images.get(image)!.copy;
}

export const canvasCopy = (canvas: Node) => canvases.get(canvas);

/** Nothing tells of a drawing, so they are copied when the DOM has changed, and now and then. */
export function copyCanvases(nodes: Iterable<Node>, hasChanged: boolean) {
  const began = performance.now();
  const earned = Math.min(MOST_CREDIT_MS, credit + (began - copiedAt) / 10);
  if (earned <= 0 || (!hasChanged && began - copiedAt < POLL_MS)) return;
  for (const node of nodes) {
    if (!(node instanceof HTMLCanvasElement && node.clientWidth)) continue;
    canvases.set(node, copyOf(node, node.width, node.height));
    if (performance.now() - began > earned) break;
  }
  copiedAt = performance.now();
  credit = earned - (copiedAt - began);
}
