"""The index of a page's text is updated after a small change, and must equal a new one."""

import json

import pytest

from tests.support.js_modules import exports_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

MODULES = ("dom/textIndex", "dom/tree")
TRIAL = """(seed) => {
  const { allTextNodes, selectByMarkup, textNodesFor } = exported;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const pick = (all) => all[below(all.length)];
  const word = () => pick(["tea", "milk", "oil"]);
  const texts = (root) => [...root.childNodes].flatMap((node) =>
    node instanceof Text ? [node] : node.localName === "style" ? [] : texts(node));
  const boxes = () => [document.body, ...document.querySelectorAll("div")];
  const inner = () => pick([...boxes().slice(1), ...texts(document.body)]) ?? new Text();
  const away = document.createElement("div");
  const changes = [
    () => pick(boxes()).append(word()),
    () => pick(boxes()).insertAdjacentHTML("afterbegin", `<div title>${word()}<b>tea</b></div>`),
    () => { inner().textContent = word(); },
    () => away.append(inner()),
    () => { for (const text of texts(away)) text.data = word(); },
    () => pick(boxes()).append(...away.childNodes),
    () => document.body.prepend(inner()),
    () => pick(boxes()).normalize(),
    () => pick(boxes()).toggleAttribute("title"),
    () => document.querySelector("style").append("/* tea */"),
  ];
  const same = (a, b) => a.length === b.length && a.every((node, at) => node === b[at]);
  let mostTexts = 0;
  for (let round = 0; round < 300; round++) {
    for (let left = below(4); left >= 0; left--) pick(changes)();
    exported.flushMutations();
    const [real, found] = [texts(document), textNodesFor("milk")];
    mostTexts = Math.max(mostTexts, real.length);
    const isRight =
      same(allTextNodes(), real) &&
      real.every((text) => text.data !== "milk" || found.includes(text)) &&
      found.every((text) => text.data.includes("milk")) &&
      same(selectByMarkup("[title]"), [...document.querySelectorAll("[title]")]);
    if (!isRight) return { wrongIn: round };
  }
  return { wrongIn: null, mostTexts };
}"""


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_the_index_follows_any_run_of_changes(blank_page, seed):
    await blank_page.set_content("<style></style><div>tea</div>")
    script = f"(() => {{ {exports_of(*MODULES)}; return ({TRIAL})({json.dumps(seed)}) }})()"
    outcome = await blank_page.evaluate(script)

    assert outcome["wrongIn"] is None
    assert outcome["mostTexts"] > 10


async def test_a_shadow_root_that_the_parser_adds_to_an_indexed_host_is_found(blank_page):
    trial = """const { textNodesFor } = exported;
        const count = () => (exported.flushMutations(), textNodesFor("milk").length);
        document.open();
        document.write("<p>tea</p><div>");
        const before = count();
        document.write("<template shadowrootmode=open>milk</template></div>oil");
        document.close();
        return [before, count()];"""
    counts = await blank_page.evaluate(f"(() => {{ {exports_of(*MODULES)}; {trial} }})()")

    assert counts == [0, 1]
