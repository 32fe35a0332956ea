// One screen as large as the window allows. In a snapshot, a click names the element under it.

import type { Shot } from "./content";
import { filters, html } from "./dom";
import { pick, targetText } from "./picking";
import { type Marks, type Medium, mediumOf, type Screen, screen } from "./screen";

const PARTIAL = "A canvas here may lag behind, and video and WebGL are left blank.";
const dialog = html("dialog.enlarged", { "aria-label": "Enlarged screen" });
let opener: HTMLElement | null = null;

export const warningOf = (shot: Shot, medium: Medium) =>
  medium === "picture" ? shot.warning : shot.partial ? PARTIAL : null;

function picker(shown: Screen) {
  const answer = html("p.picked", { role: "status" }, "Click an element to get its target.");
  const outline = html("div.outline", { hidden: "" });
  shown.append(outline);
  shown.classList.add("picking");
  const mark = (event: MouseEvent) => {
    const frame = shown.querySelector("iframe");
    const area = shown.getBoundingClientRect();
    const scale = area.width / (frame?.offsetWidth ?? 1);
    const found = frame && pick(frame, (event.x - area.x) / scale, (event.y - area.y) / scale);
    outline.hidden = !found;
    if (!found) return null;
    const { x: left, y: top, width, height } = found.box;
    for (const [side, length] of Object.entries({ left, top, width, height }))
      outline.style.setProperty(side, `${length * scale}px`);
    return found;
  };
  shown.addEventListener("mousemove", mark);
  shown.addEventListener("click", (event) => {
    const target = mark(event)?.target();
    if (!target) return;
    const code = html("code", {}, targetText(target));
    const copy = () => {
      getSelection()?.selectAllChildren(code);
      navigator.clipboard?.writeText(code.textContent).catch(() => {});
    };
    answer.replaceChildren("Target", code, html("button", { type: "button", click: copy }, "Copy"));
  });
  return answer;
}

function move(by: number) {
  const all = [...document.querySelectorAll<HTMLElement>("button.enlarge")].filter((each) =>
    each.checkVisibility(),
  );
  const next = all[all.indexOf(opener as HTMLElement) + by];
  next?.scrollIntoView({ block: "center" });
  next?.click();
}

export function enlarge(from: HTMLElement, label: string, shot: Shot, marks: Marks) {
  opener = from;
  const [stage, footer] = [html("div.stage", {}), html("footer", {})];
  const show = (medium: Medium) => {
    const shown = screen(label, shot, marks, medium);
    const warning = warningOf(shot, medium);
    stage.replaceChildren(shown);
    footer.replaceChildren(
      medium === "snapshot" ? picker(shown) : "",
      warning ? html("p.warning", {}, warning) : "",
    );
  };
  const media = filters<Medium>(
    [
      ["snapshot", "Snapshot"],
      ["picture", "Screenshot"],
    ],
    show,
  );
  const button = (text: string, name: string, click: () => void) =>
    html("button", { type: "button", "aria-label": name, click }, text);
  const close = button("Close", "Close", () => dialog.close());
  const place = from.closest(".entry")?.querySelector("h2")?.textContent;
  const header = html(
    "header",
    {},
    html("h2", {}, label, " ", html("span.place", {}, place)),
    shot.snapshot !== null && shot.file && media,
    button("←", "Previous screen", () => move(-1)),
    button("→", "Next screen", () => move(1)),
    close,
  );
  dialog.replaceChildren(header, stage, footer);
  media.choose(mediumOf(shot));
  if (!dialog.open) document.body.appendChild(dialog).showModal();
  close.focus();
}

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key === "ArrowLeft" || event.key === "ArrowRight")
    move(event.key === "ArrowLeft" ? -1 : 1);
});
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || (target as Element).matches(".stage")) dialog.close();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return; // Another screen was enlarged before this event came.
  dialog.replaceChildren();
  opener?.focus({ preventScroll: true });
});
