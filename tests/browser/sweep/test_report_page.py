"""What the sweep's page marks on its pictures."""

from pathlib import Path

import pytest
from PIL import Image

pytestmark = pytest.mark.asyncio(loop_scope="module")


def article(banner="", price="3.00"):
    lines = "".join(f"<p>Paragraph {number} of the article</p>" for number in range(30))
    return f"<h1>Shop</h1>{banner}{lines}<p>Total {price}</p><a href=/old>Old <b>guide</b></a>"


async def open_report(page, sweep):
    await page.goto(Path(sweep.report.folder, "index.html").as_uri())


async def test_a_page_that_grew_is_aligned_and_a_dead_link_has_its_text(
    site, sweep, blank_page, tmp_path
):
    options = {"baseline": tmp_path / "base", "viewports": ["600x400"]}
    site["/"] = article()
    await sweep(**options, update_baseline=True)
    site["/"] = article("<p style='height:40px;background:gold'>Sale</p>", price="8.00")

    results = await sweep(**options, discover=True)
    await open_report(blank_page, sweep)

    banner, digit = results["/"].views[0].alignment.changes
    assert (banner.width, digit.width < 20, digit.y > 1000) == (600, True, True)
    marks = "rects => rects.map((rect) => rect.getBoundingClientRect().top)"
    tops = [
        await blank_page.get_by_role("img", name=side).locator("rect.change").evaluate_all(marks)
        for side in ("Baseline", "Current")
    ]
    assert len(tops[0]) == 2
    assert tops[0] == tops[1]
    await blank_page.get_by_role("button", name="Next mark").click()
    assert await blank_page.locator(".compared .frame").first.evaluate("it => it.scrollTop") > 300
    assert await blank_page.get_by_text('"Old guide"').is_visible()


async def test_the_element_that_overflows_is_boxed_where_the_picture_has_it(
    site, sweep, blank_page
):
    wide = "<p style='height:900px'>Text</p><div style='width:900px;height:50px;background:#00f'>"
    site.update({"/": wide, "/rtl": f"<body dir=rtl>{wide}"})

    results = await sweep(routes=["/", "/rtl"], viewports=["600x400"])
    await open_report(blank_page, sweep)

    for result in results.values():
        (view,) = result.views
        picture = Image.open(Path(sweep.report.folder, view.screenshot)).convert("RGB")
        box = view.overflow
        assert (box.width, box.height) == (900, 50)
        for x in (box.x + 2, box.x + box.width - 2):
            assert picture.getpixel((x, box.y + 2)) == (0, 0, 255)
    assert await blank_page.locator("rect.overflow").count() == 2
