"""The name rules are written twice, in Python and for the page. They must give the same answers."""

import itertools
from importlib.resources import files

from surefoot.core.names import has_words, likeness
from surefoot.tools.browser.launch import Chromium

TEXTS = [
    *("Save (optional)", "+ Save", "Save >", "+ 1", "🗑", "🗑\ufe0f"),
    *("Save", "save", " Save ", "Save…", "Save:", "Save *", "Saved", "Not Saved", "Unsaved"),
    *(
        "💾 Save",
        "Save →",
        "Save (Ctrl+S)",
        "Save Ctrl+S",
        "Save - [ctrl-S]",
        "Save ⌘S",
        "Save (3)",
    ),
    *(
        "Save (2 errors)",
        "Save as",
        "Save Off",
        "Save: On",
        "Saved at 10:02",
        "I’m sure",
        "I'm sure",
    ),
    *(
        "Caf\u00e9",
        "Cafe\u0301",
        "+",
        "×",
        "C++",
        "C",
        "Total 1",
        "Total 1.50",
        "1",
        "保存",
        "已保存",
    ),
    "未保存",
]


async def test_python_and_the_page_agree():
    source = (files("surefoot.tools.browser") / "page" / "names.js").read_text(encoding="utf-8")
    pairs = list(itertools.product(TEXTS, repeat=2))
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        answers = await page.evaluate(
            f"""(pairs) => {{ {source.replace("export ", "")}
            return pairs.map(([a, b]) =>
              [likeness(a, b), likeness(a, b, true), hasWords(b, a)]); }}""",
            [list(pair) for pair in pairs],
        )

    ours = [[likeness(a, b), likeness(a, b, toggle=True), has_words(b, a)] for a, b in pairs]
    assert [pair for pair, x, y in zip(pairs, ours, answers, strict=True) if x != y] == []
    assert {answer[0] for answer in answers} == {0, 1, 2}
