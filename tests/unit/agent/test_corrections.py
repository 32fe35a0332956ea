"""Names that are given by a pattern, and the line that a miss offers, on the simulation."""

import pytest

from surefoot.core.actions import Click, Step
from surefoot.core.targets import Target
from tests.support.simulated import World


@pytest.mark.parametrize(
    ("target", "code", "line"),
    [
        (Target(contains="pay 12"), None, ""),
        (Target(matches=r"^Pay \d+$"), None, ""),
        (Target(contains="Pay 1"), "not_found", "`click: Pay 12`"),
        (Target(contains="Pay"), "ambiguous", "`click: Pay 12` or `click: Pay later`"),
        (Target(names=("Pay 12",), role="link"), "not_found", "`click: Pay 12`"),
        (Target.named("Pay latr"), "not_found", "`click: Pay later`"),
    ],
)
async def test_only_one_match_is_clicked_and_a_miss_offers_a_line(target, code, line):
    world = World()
    world.add("Pay 12", on_use=lambda: world.post("/pay"))
    world.add("Pay later")

    [step] = (await world.run([Step(Click(target))])).steps

    assert step.reason_code == code
    assert line in (step.advice or "")
    assert [sent.meant_for for sent in world.surface.inputs] == ([] if code else ["Pay 12"])
