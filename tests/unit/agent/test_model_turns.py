"""What a run keeps of a model's turns."""

from rich.console import Console

from surefoot.cli.trace_output import show_stored
from surefoot.testing import FakeModel
from surefoot.traces.store import read_picture, read_run
from surefoot.types import MessageImage, ModelResponse, ToolCall
from tests.support.simulated_goal import Profile

SAVE = ToolCall("act", {"click": "Save", "expect": {"visible": "Saved"}})


async def test_the_trace_has_what_the_model_saw_and_said_without_secrets(tmp_path):
    app = Profile(tmp_path)
    app.add("Your key is quince 12", "text")
    first = ModelResponse(
        "Is it quince 12?\x1b[2J",
        [ToolCall("act", {"turn_on": "Dark mode"})],
        700,
        30,
        reasoning="The switch first.",
    )
    model = FakeModel(first, ModelResponse(tool_calls=[SAVE], input_tokens=900, output_tokens=10))

    result = await app.do(model, keys={"vars": {"KEY": "quince 12"}, "secrets": ["KEY"]})

    run = read_run(tmp_path)
    assert result.model_dump()["usage"] == {"calls": 2, "inputTokens": 1600, "outputTokens": 40}
    assert run.result.usage == result.usage
    assert ["\n".join(turn.saw) for turn in run.turns] == [it[-1].text for it in model.requests]
    [sent] = [part.data for part in model.requests[0][-1].parts if isinstance(part, MessageImage)]
    assert [read_picture(tmp_path, file) for turn in run.turns for file in turn.images] == [sent]

    console = Console(record=True, width=200)
    show_stored(console, tmp_path)
    printed = console.export_text()
    for words in (
        "Model: 2 calls, 1,600 tokens in, 40 out",
        "Step 1, turn 2: fake, 900 tokens in, 10 out",
        "Saw: Goal: Save it",
        "Thought: The switch first.",
        "Said: Is it [secret KEY]?",
        'Called: act {"turn_on": "Dark mode"}',
    ):
        assert words in printed
    assert "\x1b" not in printed
    assert not any(b"quince" in path.read_bytes() for path in tmp_path.rglob("*.*"))


async def test_a_run_that_asked_no_model_has_no_usage():
    result = await Profile().run([], lambda: True)

    assert result.model_dump()["usage"] is None
