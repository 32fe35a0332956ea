// A switch that has neither a role nor an input: a round knob at one end of a rounded track.

import { descendants } from "./tree";
import { isShown, styleOf } from "./visibility";

interface Knob {
  left: number;
  width: number;
  height: number;
}

const isRounded = ({ borderTopLeftRadius: radius }: CSSStyleDeclaration, height: number) =>
  Number.parseFloat(radius) >= (radius.endsWith("%") ? 30 : height * 0.3);

function generatedKnob(track: Element, side: string): Knob[] {
  const style = getComputedStyle(track, side);
  if (style.content === "none" || style.position !== "absolute") return [];
  const [width, height] = [style.width, style.height].map(Number.parseFloat);
  const moved =
    Number.parseFloat(style.translate) * (/^\S+%/.test(style.translate) ? width / 100 : 1);
  const left = [style.left, style.marginLeft].reduce((sum, px) => sum + Number.parseFloat(px), 0);
  const shift = track.clientLeft + new DOMMatrix(style.transform).e + (moved || 0);
  return isRounded(style, height) ? [{ left: left + shift, width, height }] : [];
}

/** Whether its knob is at the far end. Null if it is no such switch, or its knob is under way. */
export function knobState(track: Element) {
  const { left, width, height } = track.getBoundingClientRect();
  const isPill = height >= 10 && height <= 48 && width >= height * 1.4 && width <= height * 3;
  if (!isPill || !isRounded(styleOf(track), height)) return null;
  if (!/^(?:on|off|\s)*$/i.test(track.textContent)) return null;
  const drawn = [...descendants(track, (at) => at.localName !== "svg")].flatMap((node) => {
    if (!(node instanceof Element && isShown(node))) return [];
    const box = node.getBoundingClientRect();
    const knob = { left: box.left - left, width: box.width, height: box.height };
    return isRounded(styleOf(node), box.height) ? [knob] : [];
  });
  const knobs = [...drawn, ...generatedKnob(track, "::before"), ...generatedKnob(track, "::after")]
    .filter((knob) => Math.abs(knob.width - knob.height) < 3 && knob.height >= height * 0.55)
    .map((knob) => (knob.left + knob.width / 2 - width / 2) / ((width - height) / 2));
  if (!knobs.length || knobs.some((at) => Math.abs(at) < 0.7 || at * knobs[0] < 0)) return null;
  return knobs[0] > 0 !== (styleOf(track).direction === "rtl");
}
