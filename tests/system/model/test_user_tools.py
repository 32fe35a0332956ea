"""A user's tools and driver in a browser: from a script, a session and the model."""

from pydantic import BaseModel

import surefoot
from tests.support.messages_api import tool
from tests.support.model_pages import profile


class Name(BaseModel):
    name: str


class Rename:
    name = "rename"
    description = "Change the name in the profile, and save it."
    args = Name

    async def run(self, args, ui):
        await ui.act({"type": {"into": "Name", "text": args.name}})
        await ui.act({"click": "Save"})


def test_the_model_calls_a_tool_and_the_call_is_saved(site, api, from_file, no_key, tmp_path):
    site.page(profile())
    api.script(tool("rename", nmae="Ada"), {**tool("rename"), "input": {"name": "Ada"}})
    steps, asked = "- {do: Be Ada, expect: {visible: Saved}}\n", []

    def approve(action):
        asked.append(action)
        return True

    solved = from_file(steps, {"name": "Ada"}, tools=[Rename()], approve=approve)
    no_key()
    replayed = from_file(steps, {"name": "Ada"}, tools=[Rename()])
    without = from_file(steps, {"name": "Ada"})

    assert (solved.verdict, replayed.verdict, len(api.requests)) == ("passed", "passed", 2)
    assert api.requests[0].body["tools"][-1]["input_schema"]["required"] == ["name"]
    assert "with.name: Field required" in api.requests[1].errors[0]
    assert asked == ['tool rename with name "Ada"']
    assert (without.verdict, without.steps[0].history) == ("error", ())
    assert 'there is no tool "rename"' in without.reason


def test_a_session_calls_a_tool(site, tmp_path):
    site.page(profile())
    scenario = {"url": site.url, "verify": [site.stored(name="Ada")]}

    with surefoot.session(scenario, tools=[Rename()], out=tmp_path) as page:
        page.tool("rename", {"name": "Ada"}, expect={"visible": "Saved"})

    assert [(step.status, len(step.history)) for step in page.result.steps] == [("done", 2)]


def test_a_driver_picks_its_steps_from_a_snapshot(site, tmp_path):
    class TurnEverythingOn:
        async def run(self, steps, ui):
            for item in (await ui.snapshot()).items:
                if item.element.checked is False:
                    await ui.act({"turn_on": item.element.name})
            assert (await ui.screenshot()).data
            await ui.act({"click": "Save", "expect": {"visible": "Saved"}})

    site.page(profile())
    scenario = {"url": site.url, "verify": [site.stored(dark=True)]}

    result = surefoot.run(scenario, driver=TurnEverythingOn(), out=tmp_path)

    assert (result.verdict, len(result.steps)) == ("passed", 2), result.reason
