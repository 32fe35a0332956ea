// Holding a page still, so that two screenshots of it can be compared.
import { extent } from "./overflow";
import { all, hasArea, roots } from "./tree";

// An animation that ends is taken to its end, and one that never does is taken away.
export const freeze = (within = roots()) => {
  for (const animation of within.flatMap((root) => root.getAnimations())) {
    if (animation.timeline?.constructor.name !== "DocumentTimeline") continue;
    const endless = animation.effect?.getComputedTiming().endTime === Infinity;
    if (endless) animation.cancel();
    else if (animation.playState === "running" && animation.playbackRate) animation.finish();
  }
  for (const svg of all<SVGSVGElement>(
    "svg:has(animate, animateTransform, animateMotion)",
    within,
  )) {
    svg.pauseAnimations();
    svg.setCurrentTime(0);
  }
  for (const root of within) {
    (root.activeElement as HTMLElement | null)?.style?.setProperty(
      "caret-color",
      "transparent",
      "important",
    );
  }
};

const showFirstFrame = (image: HTMLImageElement) => {
  const canvas = document.createElement("canvas");
  canvas.width = image.naturalWidth;
  canvas.height = image.naturalHeight;
  try {
    (canvas.getContext("2d") as CanvasRenderingContext2D).drawImage(image, 0, 0);
    image.srcset = canvas.toDataURL();
    return image.decode().catch(() => {});
  } catch {
    return null; // A picture from another origin cannot be read.
  }
};

const rewind = (video: HTMLVideoElement) =>
  new Promise<unknown>((resolve) => {
    video.pause();
    if (!video.currentTime) resolve(null);
    video.addEventListener("seeked", resolve);
    setTimeout(resolve, 1000);
    video.currentTime = 0;
  });

const boxOnPage = (element: Element): number[] => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = (element.ownerDocument.defaultView as Window).frameElement;
  const [left, top] = frame ? boxOnPage(frame) : [scrollX, scrollY];
  return [left + x + (frame?.clientLeft ?? 0), top + y + (frame?.clientTop ?? 0), width, height];
};

// Gives the boxes of the masks.
export const prepareScreenshot = async (masks: string[]) => {
  const within = roots();
  const gifs = all<HTMLImageElement>("img", within).filter((image) =>
    /\.gif($|\?)|^data:image\/gif/i.test(image.currentSrc),
  );
  await Promise.all([
    ...gifs.map(showFirstFrame),
    ...all<HTMLVideoElement>("video", within).map(rewind),
  ]);
  freeze(within);
  const masked = masks.flatMap((selector) => all(selector, within));
  return { masks: masked.filter((e) => hasArea(e, 1)).map(boxOnPage), extent: extent() };
};
