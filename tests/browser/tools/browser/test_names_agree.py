"""The name rules are written twice, in Python and for the page. The two must never differ."""

import itertools
import json

from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.js_modules import exports_of
from tests.support.name_table import TABLE, in_python


async def in_the_page(pairs):
    source = exports_of("dom/names")
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        answers = await page.evaluate(
            f"""(pairs) => {{ {source}
            const {{ countsAlike, hasPart, hasWords, likeness }} = exported;
            return JSON.stringify(JSON.parse(pairs).map(([a, b]) =>
              Array.isArray(b) ? {{alike: countsAlike(a, b)}} : {{plain: likeness(a, b),
                toggle: likeness(a, b, true), uncounted: likeness(a, b, false, false),
                part: hasPart(a, b), words: hasWords(a, b)}})); }}""",
            json.dumps(pairs),
        )
    return json.loads(answers)


async def test_python_and_the_page_agree_on_the_table_and_on_other_pairs_of_its_texts():
    cases = [case for group in TABLE.values() for case in group]
    texts = sorted({text for case in cases for text in case if isinstance(text, str)})
    pairs = [*cases, *itertools.product(texts, texts[::5])]

    answers = zip(pairs, await in_the_page(pairs), strict=True)

    assert [pair for pair, answer in answers if in_python(*pair) != answer] == []
