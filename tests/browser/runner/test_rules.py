"""Temporal rules, watched in real Chromium."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

NEVER = [{"never": {"visible": "Something went wrong"}}]
ALWAYS = [{"always": {"visible": "Acme"}}]
FLASH = """<script>
function flash(parent = document.body, ms = 100) {
  const error = Object.assign(document.createElement("p"), {textContent: "Something went wrong"});
  error.style = "position: fixed; inset: 0; margin: 0; background: red";
  parent.append(error);
  setTimeout(() => error.remove(), ms);
}
</script>"""
GO = [{"click": "Go"}, {"wait": {"visible": "Over"}, "within": 20}]


def button(code, after=900):
    """The page says "Over" well after the code has run."""
    over = f"setTimeout(() => document.body.append(' Over'), {after})"
    return f"""<h1>Acme</h1>{FLASH}
      <button onclick="this.textContent = 'Going'; {code}; {over}">Go</button>"""


def test_an_error_that_shows_for_100_ms_between_steps_fails_the_run(site, drive):
    site.page(button("setTimeout(flash, 300)"))

    result = drive([{"click": "Go"}, {"pause": 1}, GO[1]], rules=NEVER + ALWAYS)

    assert (result.verdict, result.reason_code) == ("failed", "rule_broken")
    assert [step.status for step in result.steps] == ["done"] * 3
    assert [rule.holds for rule in result.rules] == [False, True]
    assert result.rules[0].broken_at >= result.steps[0].history[0].acted_at + 0.25
    lines = Path(result.trace, "timeline.jsonl").read_text().splitlines()
    stored = [json.loads(line) for line in lines]
    assert [m["at"] for m in stored if m["holds"][0]] == [result.rules[0].broken_at]


def test_the_trace_of_a_page_with_a_canvas_keeps_a_picture_of_the_moment(site, drive):
    flashing = button("setTimeout(() => flash(document.body, 1500), 300)", after=2500)
    site.page(f"{flashing}<canvas></canvas>")

    result = drive(GO, rules=NEVER)

    frames = (file.read_bytes() for file in Path(result.trace, "frames").iterdir())
    colors = [Image.open(io.BytesIO(frame)).getpixel((600, 400)) for frame in frames]
    assert any(red > 200 and green < 50 for red, green, *_ in colors)


@pytest.mark.concurrent
@pytest.mark.parametrize("where", ["shadow", "frame", "foreign frame", "tab", "style"])
def test_a_flash_is_seen_wherever_it_shows(site, drive, where):
    site.page(f"Inner{FLASH}<script>setTimeout(flash, 1000)</script>", "/inner")
    frame = "document.body.append(Object.assign(document.createElement('iframe'), {{src: '{}'}}))"
    code = {
        "shadow": "flash(document.body.appendChild(document.createElement('div'))"
        ".attachShadow({mode: 'open'}))",
        "frame": frame.format("/inner"),
        "foreign frame": frame.format(f"{site.other_origin}/inner"),
        "tab": "const tab = window.open('/inner');"
        "tab.onload = () => setTimeout(() => tab.close(), 1500)",
        "style": "$('i').animate({opacity: [1, 1]}, 1000)",
    }[where]
    site.page(button(code, after=4000) + '<i style="opacity: 0">Something went wrong</i>')

    assert drive(GO, rules=NEVER).reason_code == "rule_broken"


def test_a_flash_on_a_page_that_is_passed_through_is_seen(site, drive):
    site.page('<h1>Acme</h1><a href="/between">Go</a>')
    site.page(
        "Something went wrong<script>setTimeout(() => location = '/end', 100)</script>", "/between"
    )
    site.page("<h1>Acme</h1>Over", "/end")

    result = drive(GO, rules=NEVER + ALWAYS)

    assert [rule.holds for rule in result.rules] == [False, True]


def test_what_is_hidden_or_never_drawn_breaks_no_rule(site, drive):
    site.page("Something went wrong", "/error")
    hidden = '<p hidden>Something went wrong</p><iframe hidden src="/error"></iframe>'
    site.page(
        button("flash(); $('body > p:last-child').remove(); $('h1').outerHTML += ''") + hidden
    )

    result = drive(GO, rules=NEVER + ALWAYS)

    assert result.passed, result.reason


def test_always_pauses_for_a_navigation_and_a_page_that_draws_itself(site, drive):
    site.page('<h1>Acme</h1><a href="/next?delay=0.3">Go</a>')
    site.page(
        "<body><script>setTimeout(() => document.body.append('Acme Over'), 300)</script>", "/next"
    )

    result = drive(GO, rules=ALWAYS)

    assert result.passed, result.reason


def test_always_is_broken_by_a_blink_and_by_a_last_page_that_lacks_it(site, drive):
    site.page(button("$('h1').hidden = true; setTimeout(() => $('h1').hidden = false, 100)"))
    assert '"Acme" does not show' in drive(GO, rules=ALWAYS).reason

    site.page('<h1>Acme</h1><a href="/bare">Go</a>')
    site.page("Over", "/bare")
    assert drive(GO, rules=ALWAYS).reason_code == "rule_broken"


@pytest.mark.parametrize(("within", "verdict"), [("20s", "passed"), ("300ms", "failed")])
def test_eventually_counts_from_the_input_and_outlasts_the_steps(site, drive, within, verdict):
    site.page(button(""))
    rule = {"after": "go", "eventually": {"visible": "Over"}, "within": within}

    result = drive([{"pause": "400ms"}, {"click": "Go", "id": "go"}], rules=[rule])

    assert result.verdict == verdict
    if verdict == "failed":
        assert result.rules[0].broken_at == pytest.approx(
            result.steps[1].history[0].acted_at + 0.3, abs=1e-3
        )


def test_rules_can_be_about_requests_urls_and_fields(site, drive):
    site.page(
        button("post('/api/wipe'); $('input').click()") + "<label><input type=checkbox>Spam</label>"
    )
    rules = [
        {"never": {"request": "POST /api/wipe"}},
        {"never": {"request": "POST /api/other"}},
        {"always": {"unchecked": "Spam"}},
        {"never": {"url": "/login"}},
    ]

    assert [rule.holds for rule in drive(GO, rules=rules).rules] == [False, True, False, True]


def test_a_rule_that_can_never_be_checked_does_not_pass(site, drive):
    site.page(button("", after=0))

    result = drive(GO, rules=[{"never": {"visible": {"css": "p:::"}}}])

    assert "could not be checked" in result.reason


def test_from_pixels_rules_are_sampled_by_the_looks_of_the_run(site, drive):
    site.page(button("document.body.append(' Something went wrong. ')"))

    result = drive(GO, rules=NEVER + ALWAYS, settings={"observer": "pixels"})

    assert [rule.holds for rule in result.rules] == [False, True]
