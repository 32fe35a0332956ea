"""Saved goals, and repairs."""

import subprocess
from pathlib import Path

import pytest

import surefoot
from tests.support.messages_api import calls, computer, say, tool
from tests.support.model_pages import act, click, profile, row

GOAL = """\
  - do: Set the name to ${who} and go dark
    expect: {visible: Saved}
"""
ADA = {"name": "Ada", "dark": True}
BY_HAND = calls(click(1), computer("type", text="Ada"), click(2), click(3))


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "task.do.yaml"


@pytest.fixture
def solved(site, api, from_file):
    site.page(profile())
    api.script(BY_HAND)
    result = from_file(GOAL, ADA, vars={"who": "Ada"})
    assert result.verdict == "passed", result.reason
    api.requests.clear()
    return result


def test_a_second_run_needs_no_model_and_no_key(site, api, from_file, solved, saved, no_key):
    no_key()
    site.page(profile().replace("left:100px", "left:700px"))

    result = from_file(GOAL, {"name": "Grace", "dark": True}, vars={"who": "Grace"})

    assert (result.verdict, api.requests) == ("passed", [])
    assert "task.do.yaml" in solved.advice
    assert saved.read_text().endswith("""
format: 1
goals:
  - do: "Set the name to ${who} and go dark"
    expect: {visible: Saved}
    steps:
      - type: {into: Name, text: "${who}"}
      - turn_on: Dark mode
      - click: Save
        expect: {visible: Saved}
""")


def test_a_replay_that_stores_nothing_fails(site, from_file, solved):
    site.page(profile().replace("/api/save", "/api/save?lose=1"))

    assert from_file(GOAL, ADA, vars={"who": "Ada"}).reason_code == "check_false"


def test_a_replay_that_stops_halfway_tells_what_it_had_sent(site, from_file, solved, saved):
    saved.write_text(saved.read_text() + "      - {click: Publish, within: 0.1}\n")

    result = from_file(GOAL, ADA, vars={"who": "Ada"})

    assert (result.verdict, result.steps[0].status) == ("failed", "unconfirmed")
    assert "; POST /api/save" in result.reason


def test_a_replayed_switch_that_is_on_already_is_left_alone(site, api, from_file):
    site.page(profile().replace("type=checkbox", "type=checkbox onchange=$('button').click()"))
    api.script(click(2))
    goal = "  - {do: Go dark, expect: {visible: Saved}}\n"
    assert from_file(goal, {"dark": True}).verdict == "passed"
    site.page(profile().replace("type=checkbox", "type=checkbox checked"))

    result = from_file(goal, {"dark": True})

    assert (result.steps[0].status, result.reason_code) == ("already_done", "check_false")


def test_nothing_is_saved_from_a_run_that_failed(site, api, from_file, saved):
    site.page(profile())
    api.script(BY_HAND)

    result = from_file(GOAL, {"name": "Someone else"}, vars={"who": "Ada"})

    assert (result.steps[0].status, result.verdict, saved.exists()) == ("done", "failed", False)


def test_a_missing_key_is_refused_before_any_action(site, api, from_file, no_key):
    site.page(profile())
    no_key()

    with pytest.raises(surefoot.InputError, match=r"task.yaml:5: .*ANTHROPIC_API_KEY"):
        from_file(f"  - click: Save\n{GOAL}", ADA, vars={"who": "Ada"})

    assert site.writes == []


def test_a_variable_that_chose_the_steps_makes_another_goal(site, api, from_file, saved):
    site.page(profile())
    goal = "  - {do: 'Turn dark mode ${way}', expect: {visible: Saved}}\n"
    api.script(calls(click(2), click(3)), click(3))

    for way in ("on", "off", "on", "off"):
        assert from_file(goal, {"dark": way == "on"}, vars={"way": way}).verdict == "passed"

    assert len(api.requests) == 2


def test_secrets_and_the_runs_id_are_saved_by_name(site, api, from_file, saved, no_key):
    site.page(profile())
    head = "secrets: [PIN]\n"
    goal = "  - {do: 'Name it ${RUN_ID} and the PIN', expect: {visible: Saved}}\n"

    def name_it(request):
        run_id = request.text.split("Name it ")[1].split()[0]
        return calls(
            act(goto="/"), act(type={"into": "Name", "text": run_id + " ${PIN}"}), click(3)
        )

    api.script(name_it)
    stored = {"name": "${RUN_ID} ${PIN}"}

    assert from_file(goal, stored, head, vars={"PIN": "first-secret"}).verdict == "passed"
    no_key()
    assert from_file(goal, stored, head, vars={"PIN": "other-secret"}).verdict == "passed"
    assert "first-secret" not in saved.read_text()
    assert "- goto: /\n" in saved.read_text()


def test_equal_goals_and_equal_names_are_told_apart(site, api, from_file, saved):
    rows = (
        f"""<section><h2>{name}</h2><button {row(at)} onclick="post('/api/x', {{{name}: 1}})
        .then(() => note.textContent = 'Done ' + ++count)">Buy</button></section>"""
        for at, name in enumerate(("tea", "milk"), 3)
    )
    site.page("".join(rows) + "<p id=note></p><script>let count = 0</script>")
    goals = "  - {do: Buy one, expect: {request: POST /api/x}}\n" * 2
    api.script(click(3), click(4))

    verdicts = [from_file(goals, {"tea": 1, "milk": 1}).verdict for _ in range(2)]

    assert (verdicts, len(api.requests)) == (["passed"] * 2, 2)
    assert "{name: Buy, inside: milk}" in saved.read_text()


def test_a_file_as_an_editor_saves_it_is_read_and_added_to(site, api, from_file, solved, saved):
    saved.write_bytes(b"\xef\xbb\xbf# Mine\r\n" + saved.read_bytes().replace(b"\n", b"\r\n"))
    api.script(click(2))
    more = GOAL + "  - {do: Go light, expect: {unchecked: Dark mode}}\n"

    verdicts = [from_file(more, ADA, vars={"who": "Ada"}).verdict for _ in range(2)]

    assert (verdicts, len(api.requests)) == (["passed"] * 2, 1)
    assert b"# Mine" in saved.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("format: 1", "format: 2", r"do.yaml:3: .*format 1"),
        ("turn_on:", "trun_on:", r"do.yaml:9: .*turn_on"),
        ("    steps:", "    stops:", r"do.yaml:5: "),
    ],
)
def test_a_broken_file_is_refused_and_left_alone(from_file, solved, saved, old, new, error):
    saved.write_text(broken := saved.read_text().replace(old, new))

    with pytest.raises(surefoot.InputError, match=error):
        from_file(GOAL, ADA, vars={"who": "Ada"})

    assert saved.read_text() == broken


def apply_repair(result, path):
    """With the real `patch`, as a user would."""
    diff = Path(result.trace, "repair.diff")
    subprocess.run(["patch", "--fuzz=0", path, diff], check=True, capture_output=True)


def test_a_saved_step_is_repaired_only_on_request(site, api, from_file, solved, saved):
    site.page(profile(save="Apply"))
    api.script(click(3))
    saved.write_bytes(before := saved.read_bytes().replace(b"\n", b"\r\n"))

    plain = from_file(GOAL, ADA, vars={"who": "Ada"})
    assert (plain.reason_code, "--heal" in plain.advice, api.requests) == ("not_found", True, [])

    healed = from_file(GOAL, ADA, vars={"who": "Ada"}, heal=True)
    assert (healed.verdict, saved.read_bytes()) == ("passed", before)
    apply_repair(healed, saved)
    assert saved.read_bytes() == before.replace(b"click: Save", b"click: Apply")


WRITTEN = """\
  - type: {into: Name, text: "${who}"}   # Who?
  - turn_on:
      name: Dark mode
    id: dark

  - click: Save
    expect: {visible: Saved}
"""


def test_written_steps_are_repaired_and_the_diff_applies(site, api, from_file, tmp_path, no_key):
    site.page(profile(save="Apply: now", name="Nickname", dark="Night"))
    api.script(click(1), computer("type", text="Ada"), click(2), act(click="Apply: now"))

    result = from_file(WRITTEN, ADA, vars={"who": "Ada"}, heal=True)

    assert result.verdict == "passed", result.reason
    assert "repair.diff" in result.advice
    apply_repair(result, path := tmp_path / "task.yaml")
    assert '{into: Nickname, text: "${who}"}   # Who?' in path.read_text()
    assert "turn_on: Night\n    id: dark\n" in path.read_text()
    no_key()
    site.state.clear()
    assert surefoot.run(path, vars={"who": "Ada"}, out=tmp_path / "again").verdict == "passed"


@pytest.mark.parametrize("reply", [click(3), say("I have repaired it.")])
def test_no_repair_is_offered_unless_the_checks_pass(site, api, from_file, reply):
    site.page(profile(save="Discard").replace("/api/save", "/api/save?lose=1"))
    api.script(reply)

    result = from_file("  - {click: Save, within: 0.5}\n", {"dark": False}, heal=True)

    assert result.verdict == "failed"
    assert not Path(result.trace, "repair.diff").exists()


def test_text_that_a_field_did_not_take_is_no_repair(site, api, from_file):
    site.page(profile(name="Nickname") + "<script>who.oninput = () => who.value = 'X'</script>")
    api.script(act(type={"into": "Nickname", "text": "Ada"}, within=0.3), tool("look"))
    steps = "  - {type: {into: Name, text: Ada}, within: 0.3}\n  - click: Save\n"

    result = from_file(steps, {"dark": False}, heal=True)

    assert (result.verdict, result.failed_step, site.writes) == ("failed", 1, [])


def test_a_step_that_missed_is_not_handed_to_the_model(site, api, from_file):
    site.page(profile())
    step = "  - {click: Save, expect: {visible: Never}, within: 0.5}\n"

    from_file(step, ADA, heal=True)

    assert (api.requests, len(site.writes)) == ([], 1)
