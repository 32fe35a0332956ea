// Holding endless animations and the caret still for a picture. The document is not changed.
import { allRoots } from "../dom/textIndex";

let undo: (() => void)[] = [];

export function freezeAnimations() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { caret-color: transparent !important }");
  for (const root of allRoots()) {
    root.adoptedStyleSheets.push(sheet);
    undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
    for (const animation of root.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) continue;
      // Unlike `pause`, this leaves the page's own `animation-play-state` in charge.
      const { playbackRate, currentTime } = animation;
      Object.assign(animation, { playbackRate: 0, currentTime: 0 });
      undo.push(() => Object.assign(animation, { playbackRate, currentTime }));
    }
  }
}

export function resumeAnimations() {
  for (const step of undo) step();
  undo = [];
}
