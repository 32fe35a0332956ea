"""Asks one browser what a target would match on each of many small pages.

What is marked `data-right` must be the one match, and lie under the point to be clicked. A page
with `data-rival` must have several matches, and any other page none.
"""

import pytest_asyncio

from surefoot.core.targets import ElementQuery, Target
from surefoot.tools.browser.wire import encode_query
from tests.support.js_modules import exports_of

MODULES = (
    "dom/tree",
    *(f"observer/{n}" for n in ("actionability", "finding", "handles", "options")),
)
ASK = """async ([target, use, option]) => {
  const { find, flushMutations, handleOf, nativeOptions, checkActionability } = exported;
  flushMutations();
  let found = find({ target, use }).map((match) => match.element);
  if (option && found[0].options) found = nativeOptions(found[0], option);
  else if (option) {
    const handle = handleOf(found[0]);
    found = find({ target: { names: [option] }, use: "option", handle }).map((m) => m.element);
  }
  if (found.length !== 1) return found.length ? "several" : "nothing";
  if (use === "see") return "right";
  if (!found[0].matches("[data-right]")) return `wrong: ${found[0].outerHTML}`;
  if (use !== "click") return "right";
  const { point } = await checkActionability(found[0], { use, option: null });
  if (!point) return "nothing";
  return document.elementFromPoint(...point).closest("[data-other]") ? "wrong point" : "right";
}"""


def built(target):
    parts = {"name": target} if isinstance(target, str) else dict(target)
    if "name" in parts:
        parts["names"] = (parts.pop("name"),)
    return Target(**{key: built(it) if key == "inside" else it for key, it in parts.items()})


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def misjudged(chromium):
    page = await (await chromium.browser()).new_page()
    await page.goto("data:text/html,<!doctype html><meta charset=utf-8><body>")
    await page.evaluate(f"() => {{ {exports_of(*MODULES)}; window.ask = {ASK} }}")

    async def among(cases):
        """Each case is a page, a target, and perhaps a use and an option."""
        wrong = []
        for html, target, *more in cases:
            use, option = [*more, None][:2] if more else ("click", None)
            await page.evaluate("(html) => { document.body.innerHTML = html }", html)
            sent = encode_query(ElementQuery(built(target), use))["target"]
            answer = await page.evaluate("(asked) => ask(asked)", [sent, use, option])
            unmarked = "several" if "data-rival" in html else "nothing"
            if answer != ("right" if "data-right" in html else unmarked):
                wrong.append((html, target, answer))
        return wrong

    return among
