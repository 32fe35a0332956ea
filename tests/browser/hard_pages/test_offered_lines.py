"""The line that a miss offers in place of its step."""

import pytest

ROWS = """<table><tr><td>Tern<td><button>Scrap</button>
    <tr><td>Gull<td><button>Scrap</button><td><button>Refit</button></table>
    <label>Port <select><option>Oslo<option>Porto</select></label><label>Pass word <input></label>"""
PIN = 'open "ses\'ame" \\ é: 1'
MISSES = {
    "twins": ({"click": "Scrap"}, "`click: {name: Scrap, inside: Gull}`"),
    "row": ({"click": {"name": "Refit", "inside": "Gul"}}, "`click: {name: Refit, inside: Gull}`"),
    "other-word": (
        {"hover": {"name": "Delete", "inside": "Tern"}},
        "`hover: {name: Scrap, inside: Tern}`",
    ),
    "kind": ({"type": {"into": "Port", "text": "Porto"}}, "`select: {from: Port, option: Porto}`"),
    "secret": (
        {"type": {"into": "Password", "text": "${PIN}"}},
        '`type: {into: Pass word, text: "[secret PIN]"}`',
    ),
}


@pytest.mark.concurrent
@pytest.mark.parametrize("case", MISSES)
def test_a_miss_gives_the_line_to_write(site, drive, case):
    step, line = MISSES[case]
    site.page(ROWS)

    result = drive([{**step, "within": "300ms"}], vars={"PIN": PIN}, secrets=["PIN"])

    assert result.verdict == "failed"
    assert line in result.steps[0].advice
