"""`surefoot explore`, judged by the app's own record and by running what it saves."""

import json
from contextlib import closing
from pathlib import Path

import pytest
import yaml

import surefoot
from tests.support.site import Site

SHOP = """<h1>Shop</h1><p id=m></p><a href=/cart>Cart</a> <a href=/logout>Leave</a>
<button onclick="post('/api/bye')">Sign out</button> <a href="{other}/elsewhere">Partner</a>
<p>A missing price is <code>undefined</code></p>"""
CART = """<h1>Cart</h1><p id=m></p><label>Amount <input id=n type=number></label>
<button onclick="{total}">Total</button>"""


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


@pytest.fixture
def explore(site, tmp_path, call_main):
    def explore(*options, actions=20):
        arguments = site.url, "--actions", actions, "--out", tmp_path / "out", "--json", *options
        code, printed, errors = call_main("explore", *arguments)
        assert printed, errors
        report = json.loads(printed)
        assert code == bool(report["findings"])
        return report

    return explore


def verdict_of(finding, tmp_path):
    return surefoot.run(finding["scenario"], out=tmp_path / "again").verdict


@pytest.mark.parametrize(
    ("fault", "mended", "reason"),
    [
        ("if (n.value < 0) null.total", "", 'The page threw "TypeError: Cannot read'),
        (
            "if (n.value < 0) fetch('/api/price/17?status=500')",
            "if (n.value < 0) fetch('/api/price/17?status=422').then(() => alert('Too few'))",
            "GET /api/price/* was answered 500",
        ),
        (
            "m.textContent = 'Sum: ' + Math.sqrt(n.value)",
            "m.textContent = 'Sum: 0'",
            'The page shows "Sum: NaN"',
        ),
        (
            "if (n.value < 0) document.body.remove()",
            '" disabled="',
            "The page at /cart is blank",
        ),
    ],
    ids=["exception", "5xx", "NaN", "blank"],
)
def test_a_finding_is_short_and_fails_until_it_is_mended(
    site, explore, tmp_path, fault, mended, reason
):
    site.page("<h1>Shop</h1><a href=/cart>Cart</a>")
    site.page(CART.format(total=fault.replace("body.remove", "body.replaceChildren")), "/cart")

    (finding,) = explore(actions=12)["findings"]

    assert finding["reason"].startswith(reason)
    assert finding["steps"] == ['click "Cart"', 'type "-1" into "Amount"', 'click "Total"']
    assert Path(finding["scenario"]).is_absolute()
    assert verdict_of(finding, tmp_path) == "failed"
    site.page(CART.format(total=mended), "/cart")
    assert verdict_of(finding, tmp_path) == "passed"


def test_a_healthy_app_gets_no_write_and_one_seed_explores_one_way(site, explore, tmp_path):
    left = []
    site.page(SHOP.format(other=site.other_origin))
    save = "post('/api/save').then((r) => r.json(), () => {}).then((it) => m.append(it.total))"
    site.page(CART.format(total=save) + "<form method=post action=/api/x><button>Buy", "/cart")
    for path in ("/elsewhere", "/logout"):
        site.page(lambda _, path=path: left.append(path) or "Gone", path)

    first, second = explore("--seed", 3, actions=14), explore("--seed", 3, actions=14)

    assert (first["findings"], site.writes, left) == ([], [], [])
    assert first["actions"] == second["actions"]
    assert {'click "Total"', 'click "Partner"', 'click "Leave"'} <= set(first["actions"])
    assert "POST /api/save" in first["heldBack"]
    page = (tmp_path / "out" / "index.html").read_text()
    assert "button &quot;Sign out&quot; at /: it signs out" in page
    assert page.count("<rect") == len(first["states"]) == 2


def test_writes_need_permission_and_equal_findings_are_merged(site, explore, tmp_path):
    site.page(
        "".join(f"<button onclick=post('/api/{n}?status=500')>Save {n}</button>" for n in "12")
    )

    assert explore(actions=3)["findings"] == []
    (finding,) = explore("--allow-writes", actions=4)["findings"]

    assert finding["reason"] == "POST /api/* was answered 500"
    assert "mocks" not in yaml.safe_load(Path(finding["scenario"]).read_text())


def test_a_fault_beside_a_held_write_counts_if_it_needs_no_answer(site, explore, tmp_path):
    site.page("""<script>navigator.sendBeacon('/api/seen'); post('/api/stats')</script>
        <button onclick="post('/api/save').catch(() => {}); cart.clear()">Save</button>""")

    (finding,) = explore(actions=3)["findings"]

    assert "cart is not defined" in finding["reason"]
    assert (verdict_of(finding, tmp_path), site.writes) == ("failed", [])


def test_a_fault_of_the_first_page_and_a_users_rule(site, explore, tmp_path):
    site.page("""<button onclick="this.after(' Oops')">Go</button><button>Stay</button>
        <script>setTimeout(() => config.load(), 50)</script>""")
    (tmp_path / "rules.yaml").write_text("- never: {visible: Oops}\n")

    findings = explore("--rules", tmp_path / "rules.yaml", actions=4)["findings"]

    assert [finding["steps"] for finding in findings] == [[], ['click "Go"']]
    assert [verdict_of(finding, tmp_path) for finding in findings] == ["failed"] * 2


def test_bad_input_is_refused_with_its_place(site, tmp_path, call_main):
    (tmp_path / "rules.yaml").write_text("rules:\n  - never: {visible: A}\n  - nevr: {gone: B}\n")
    out = "--out", tmp_path / "out"

    code, _, errors = call_main("explore", site.url, "--rules", tmp_path / "rules.yaml", *out)
    site.close()
    down = call_main("explore", site.url, *out)

    assert (code, "rules.yaml:3" in errors, 'Did you mean "never"' in errors) == (2, True, True)
    assert (down[0], "no server answers" in down[2]) == (3, True)
