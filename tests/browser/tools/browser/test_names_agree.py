"""The name rules are written twice, in Python and for the page. One table holds both to them."""

import itertools
import json
from pathlib import Path

from surefoot.core.names import counts_alike, has_words, likeness
from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.js_modules import exports_of

TABLE = json.loads((Path(__file__).parents[3] / "data" / "names.json").read_text(encoding="utf-8"))
RIGHT = {
    "same_name": {"plain": 1},
    "other_name": {"plain": 0, "uncounted": 0},
    "same_only_with_a_count": {"plain": 1, "uncounted": 0},
    "same_only_for_a_toggle": {"plain": 0, "toggle": 1},
    "text_has_words": {"words": True},
    "text_lacks_words": {"words": False},
    "count_is_like_the_others": {"alike": True},
    "count_is_unlike_the_others": {"alike": False},
}
CASES = [(case, RIGHT[group]) for group, cases in TABLE.items() for case in cases]


def in_python(a, b):
    if isinstance(b, list):
        return {"alike": counts_alike(a, b)}
    return {
        "plain": likeness(a, b),
        "toggle": likeness(a, b, toggle=True),
        "uncounted": likeness(a, b, counted=False),
        "words": has_words(a, b),
    }


async def in_the_page(pairs):
    source = exports_of("dom/names")
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        answers = await page.evaluate(
            f"""(pairs) => {{ {source}
            const {{ countsAlike, hasWords, likeness }} = exported;
            return JSON.stringify(JSON.parse(pairs).map(([a, b]) =>
              Array.isArray(b) ? {{alike: countsAlike(a, b)}} : {{plain: likeness(a, b),
                toggle: likeness(a, b, true), uncounted: likeness(a, b, false, false),
                words: hasWords(a, b)}})); }}""",
            json.dumps(pairs),
        )
    return json.loads(answers)


def wrong(answers):
    paired = zip(CASES, answers, strict=True)
    return [case for (case, right), answer in paired if not right.items() <= answer.items()]


def test_python_passes_the_table():
    assert wrong([in_python(*case) for case, _ in CASES]) == []


async def test_the_page_passes_the_table():
    assert wrong(await in_the_page([case for case, _ in CASES])) == []


async def test_python_and_the_page_agree_on_any_two_texts_of_the_table():
    texts = sorted({text for case, _ in CASES for text in case if isinstance(text, str)})
    pairs = list(itertools.product(texts, texts[::5]))

    answers = zip(pairs, await in_the_page(pairs), strict=True)

    assert [pair for pair, answer in answers if in_python(*pair) != answer] == []
