// Holding a page still, so that two screenshots of it can be compared.
{
  // An animation that ends is taken to its end, and one that never does is taken away.
  globalThis.freeze = (within = roots()) => {
    for (const animation of within.flatMap((root) => root.getAnimations())) {
      if (animation.timeline?.constructor.name !== "DocumentTimeline") continue;
      const endless = animation.effect?.getComputedTiming().endTime === Infinity;
      if (endless) animation.cancel();
      else if (animation.playState === "running" && animation.playbackRate) animation.finish();
    }
    for (const svg of all("svg:has(animate, animateTransform, animateMotion)", within)) {
      svg.pauseAnimations();
      svg.setCurrentTime(0);
    }
    for (const root of within) {
      root.activeElement?.style?.setProperty("caret-color", "transparent", "important");
    }
  };

  const showFirstFrame = (image) => {
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth;
    canvas.height = image.naturalHeight;
    try {
      canvas.getContext("2d").drawImage(image, 0, 0);
      image.srcset = canvas.toDataURL();
      return image.decode().catch(() => {});
    } catch {
      return null; // A picture from another origin cannot be read.
    }
  };

  const rewind = (video) =>
    new Promise((resolve) => {
      video.pause();
      if (!video.currentTime) resolve();
      video.addEventListener("seeked", resolve);
      setTimeout(resolve, 1000);
      video.currentTime = 0;
    });

  const boxOnPage = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const frame = element.ownerDocument.defaultView.frameElement;
    const [left, top] = frame ? boxOnPage(frame) : [scrollX, scrollY];
    return [left + x + (frame?.clientLeft ?? 0), top + y + (frame?.clientTop ?? 0), width, height];
  };

  // Gives the boxes of the masks.
  globalThis.pose = async (masks) => {
    const within = roots();
    const gifs = all("img", within).filter((image) =>
      /\.gif($|\?)|^data:image\/gif/i.test(image.currentSrc),
    );
    await Promise.all([...gifs.map(showFirstFrame), ...all("video", within).map(rewind)]);
    freeze(within);
    const masked = masks.flatMap((selector) => all(selector, within));
    return { masks: masked.filter((e) => hasArea(e, 1)).map(boxOnPage), extent: extent() };
  };
}
