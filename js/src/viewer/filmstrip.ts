// The screen after each step, side by side.

import { runContent as content, type Step } from "./content";
import { html, icon, toneOf, whenNear } from "./dom";
import { mediumOf, screen } from "./screen";

export const lastShotOf = (step: Step) => step.shot ?? step.history.at(-1)?.after ?? null;

function still(step: Step) {
  const [shot, tone] = [lastShotOf(step), toneOf(step.status)];
  const title = `${step.number}. ${step.action}`;
  const isDoubtful = shot?.warning && mediumOf(shot) === "picture";
  const holder = html(isDoubtful ? "div.doubtful" : "div", {});
  if (shot) whenNear(holder, () => holder.append(screen(`after step ${step.number}`, shot)));
  return html(
    `a.still.${tone}`,
    { href: `#${step.anchor}`, title, tabindex: -1 },
    holder,
    html(
      "p",
      {},
      icon(step.catches.length && tone === "good" ? "catch" : tone),
      html("span", {}, title),
    ),
  );
}

export function filmstrip() {
  const steps = content.steps.filter((step) => step.status !== "not_run");
  const attributes = { role: "group", "aria-label": "Filmstrip" };
  return steps.some(lastShotOf) && html("div.filmstrip", attributes, steps.map(still));
}

export function showInFilmstrip(anchor: string) {
  document.querySelector(".still[aria-current]")?.removeAttribute("aria-current");
  const still = document.querySelector<HTMLElement>(`.still[href="#${anchor}"]`);
  still?.setAttribute("aria-current", "true");
  const strip = still?.parentElement;
  strip?.scrollTo((still as HTMLElement).offsetLeft - strip.clientWidth / 2 + 80, 0);
}
