"""A check may bring the next step's look with it, but only one that is as good as a new look."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from surefoot.agent.plan import click_point
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.inputs import Input, PointerClick
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.scenarios.loader import load
from surefoot.tools.open import open_surface

OPEN, NEXT = (ElementQuery(Target.named(name), Purpose.CLICK) for name in ("Open", "Next"))
OPENED, DONE = (ElementQuery(Target.named(name), Purpose.SEE) for name in ("Opened", "Done"))
NEXT_LOOK = Query(NEXT, (DONE, OPENED), reuse=True)


class HeldClock(SystemClock):
    at = 0.0

    def now(self):
        return self.at


@pytest.fixture
def after_check(site, chromium):
    """Click "Open" and check it, then remove "Next". Only a look that was kept still finds it."""

    @asynccontextmanager
    async def run(handler="", style=""):
        url = site.page(f"""<button onclick="m.hidden = false; {handler}">Open</button>
            <p id=m hidden>Opened</p><p><button id=n style="{style}">Next</button>""")
        scenario, clock = load({"url": url, "steps": [], "verify": [site.stored(a=1)]}), HeldClock()
        async with open_surface(scenario, chromium, clock) as surface:
            deadline = Deadline.after(clock, 20)
            await surface.open(url, deadline)
            await surface.page.wait_for_load_state()
            control = click_point(await surface.look(Query(OPEN), deadline))
            await surface.send(Input(PointerClick(control)), deadline)
            await surface.look(Query(queries=(OPENED,), prefetch=Query(NEXT, (DONE,))), deadline)
            await surface.page.evaluate("n.remove()")
            yield surface, deadline

    return run


@pytest.mark.asyncio(loop_scope="module")
async def test_the_next_look_is_answered_from_the_check_once(after_check):
    async with after_check() as (surface, deadline):
        kept = await surface.look(NEXT_LOOK, deadline)
        anew = await surface.look(NEXT_LOOK, deadline)

    assert click_point(kept).element.name == "Next"
    assert (kept.found[DONE].count, kept.found[OPENED].count) == (0, 1)
    assert anew.actionability.matches.count == 0


@pytest.mark.parametrize(
    "change",
    [
        {"reuse": False},
        {"steady": True},
        {"thorough": True},
        {"queries": (OPEN,)},
        {"act_on": replace(NEXT, use=Purpose.TOGGLE)},
    ],
    ids=lambda change: next(iter(change)),
)
@pytest.mark.asyncio(loop_scope="module")
async def test_another_question_goes_to_the_page(after_check, change):
    async with after_check() as (surface, deadline):
        seen = await surface.look(replace(NEXT_LOOK, **change), deadline)

    assert seen.actionability.matches.count == 0


@pytest.mark.asyncio(loop_scope="module")
async def test_an_old_answer_is_not_used(after_check):
    async with after_check() as (surface, deadline):
        deadline.clock.at += 0.05
        seen = await surface.look(NEXT_LOOK, deadline)

    assert seen.actionability.matches.count == 0


@pytest.mark.parametrize(
    "handler",
    ["setTimeout(() => {}, 9000)", "requestAnimationFrame(() => {})", "post('/api/a?delay=9')"],
)
@pytest.mark.asyncio(loop_scope="module")
async def test_a_page_with_work_to_come_is_looked_at_anew(after_check, handler):
    async with after_check(handler) as (surface, deadline):
        seen = await surface.look(NEXT_LOOK, deadline)

    assert seen.actionability.matches.count == 0


@pytest.mark.asyncio(loop_scope="module")
async def test_a_check_does_not_scroll_to_the_next_target(after_check):
    async with after_check(style="margin-top: 3000px") as (surface, deadline):
        seen = await surface.look(NEXT_LOOK, deadline)

    assert seen.actionability.matches.count == 0


def test_no_step_is_sent_after_a_check_that_saw_its_target_and_failed(site, drive):
    site.page("""<input aria-label=Name oninput="this.value = 'x'">
        <button onclick="post('/api/save')">Save</button>""")

    result = drive(
        [{"type": {"into": "Name", "text": "Ann"}, "within": "300ms"}, {"click": "Save"}]
    )

    assert [step.status for step in result.steps] == ["unconfirmed", "not_run"]
    assert site.writes == []
