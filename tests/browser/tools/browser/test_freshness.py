import pytest

from surefoot.agent.plan import click_point
from surefoot.checks.freshness import FreshChange
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.conditions import Visible
from surefoot.core.inputs import Input, PointerClick
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.scenarios.loader import load
from surefoot.tools.open import open_surface

SAVE = ElementQuery(Target.named("Save"), Purpose.CLICK)
SAVED = ElementQuery(Target.named("Saved"), Purpose.SEE)


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize(
    ("handler", "is_fresh"), [("this.className = 'on'", False), ("draw()", True)]
)
async def test_a_message_that_a_poll_redraws_between_the_look_and_the_click_is_old(
    site, chromium, handler, is_fresh
):
    url = site.page(f"""<div id=m><p>Saved</p></div><button onclick="{handler}">Save</button>
        <script>const draw = () => m.innerHTML = '<p>Saved</p>';
        setInterval(() => {{ if (window.due) draw(); window.due = false }}, 20)</script>""")
    scenario, clock = load({"url": url, "steps": [], "verify": [site.stored(a=1)]}), SystemClock()
    async with open_surface(scenario, chromium, clock) as surface:
        deadline = Deadline.after(clock, 60)
        await surface.open(url, deadline)
        await surface.page.wait_for_load_state()
        before = await surface.look(Query(SAVE, (SAVED,)), deadline)
        await surface.page.evaluate("due = true")
        await surface.page.wait_for_function("!due")
        await surface.send(Input(PointerClick(click_point(before))), deadline)
        after = await surface.look(Query(queries=(SAVED,)), deadline)

    assert FreshChange(Visible(SAVED.target), before).judge(after).holds is is_fresh
