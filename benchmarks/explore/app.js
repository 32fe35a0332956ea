// Draws the page that `spec` describes. A fault tells the server when it is set off.
const add = (parent, tag, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));
const button = (parent, textContent, onclick) => add(parent, "button", { textContent, onclick });
const status = add(document.body, "p");

function setOff({ name, effect }) {
  if (!spec.faulty) return status.replaceChildren(`The ${name} is up to date.`);
  fetch(`/set-off/${name}`);
  if (effect === "throws") throw new TypeError(`the ${name} has no owner`);
  if (effect === "500") fetch(`/api/${name}`).then(() => status.replaceChildren("Try later."));
  if (effect === "NaN") status.replaceChildren(`${name} total: ${Number(name)}`);
  if (effect === "blank") {
    history.replaceState(null, "", `/${name}/view`);
    document.body.replaceChildren();
  }
}

function draw(parent, { kind, label, fault, parts, edge, type }) {
  const box = add(parent, "div", { style: "margin: 8px 0" });
  const act = (isFaulty) =>
    fault && isFaulty ? setOff(fault) : status.replaceChildren(`${label}: done.`);
  const field = (tag, properties) => add(add(box, "label", { textContent: label }), tag, properties);
  if (kind === "button") button(box, `Refresh ${label}`, () => act(true));
  if (kind === "form") {
    const input = field("input", { type });
    const isEdge = { empty: (it) => !it, negative: (it) => it < 0, zero: (it) => it === "0" };
    isEdge.long = (it) => it.length > 40;
    isEdge.foreign = (it) => /[^ -~]/.test(it);
    button(box, `Apply ${label}`, () => act(isEdge[edge](input.value)));
  }
  if (kind === "switch") {
    const input = field("input", { type: "checkbox" });
    button(box, `Update ${label}`, () => act(input.checked));
  }
  if (kind === "list") {
    const list = field("select");
    for (const text of ["Daily", "Weekly", "Never"]) add(list, "option", { text });
    button(box, `Plan ${label}`, () => act(list.value === "Never"));
  }
  if (kind === "counter") {
    const count = add(box, "span", { textContent: "0 " });
    button(box, `Add ${label}`, () => {
      count.textContent = `${Number(count.textContent) + 1} `;
      act(Number(count.textContent) === 3);
    });
  }
  if (kind === "panel") {
    const inner = add(box, "div", { hidden: true });
    const opener = button(box, `Show ${label}`, () => {
      inner.hidden = !inner.hidden;
      opener.ariaExpanded = String(!inner.hidden);
    });
    box.prepend(opener);
    for (const part of parts) draw(inner, part);
  }
  if (kind === "link") add(box, "a", { href: `/${label}`, textContent: `Open ${label}` });
}

add(document.body, "h1", { textContent: spec.title });
add(document.body, "a", { href: "/", textContent: "Home" });
for (const part of spec.parts) draw(document.body, part);
add(add(document.body, "p", { textContent: "A missing value is " }), "code").append("undefined");
