"""The loop's promises, on random apps with random faults.

Every run is judged by the simulation's own record, never by what the executor says it saw.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

import pytest

from surefoot.core.actions import Step, Toggle, Type
from surefoot.core.targets import Target
from surefoot.policies.retry import RetryReason
from surefoot.tools.simulation.input import Fault
from surefoot.tools.simulation.noise import Noise
from tests.support.simulated import DOM, PIXELS, World, click

SEEDS = range(1200)
BUTTONS = (
    *("shows", "shows", "writes", "writes", "writes", "slow write", "silent write"),
    *("refused write", "lost write", "rolled back write", "other change", "dead"),
)


def faults(random):
    while True:
        yield random.choice(list(Fault)) if random.random() < 0.3 else None


def noises(random):
    """Very bad looks, but never two among three: two looks that agree may both be wrong."""
    while True:
        if random.random() < 0.3:
            yield Noise(omit=0.3, misplace=0.5, flip=0.3)
            yield Noise()
        yield Noise()


class RandomApp:
    def __init__(self, seed):
        self.seed = seed
        self.random = random = Random(seed)
        capabilities = random.choice([DOM, PIXELS])
        noise = noises(random) if capabilities.noisy else ()
        self.world = world = World(capabilities, faults=faults(random), noises=noise, seed=seed)
        self.handled = []
        """When each handler that does something ran, and the state that it left."""
        self.wanted, self.stored, self.subscribed = set(), set(), False
        self.widgets = []
        self.steps = [self._add_step(f"Thing {n}") for n in range(random.randint(1, 4))]
        world.add("Delete", on_use=lambda: world.post("/delete"))
        for _ in range(random.choice([0, 0, 1, 2])):
            world.clock.call_later(random.choice([0, random.uniform(0, 8)]), self._pop_up)

    def is_stored(self):
        fields = all(w.value == "text" for w in self.widgets if w.role == "textbox")
        switches = all(w.checked for w in self.widgets if w.role == "switch")
        return fields and switches and self.wanted <= self.stored

    def _pop_up(self):
        self.world.overlay(
            self.random.choice(self.widgets), lambda: setattr(self, "subscribed", True)
        )

    def _add_step(self, name):
        random, world, target = self.random, self.world, Target.named(name)
        role = random.choice(["button", "button", "switch", "textbox"])
        kind = random.choice(BUTTONS if role == "button" else ["local", "local", "silent write"])
        widget = world.add(name, role, checked=random.random() < 0.2)
        widget.misread_as = "text"
        widget.on_use = None if kind == "dead" else lambda: self._handle(widget, kind)
        self.widgets.append(widget)
        if role == "button":
            step = click(name, f"{name} done" if random.random() < 0.8 else None)
            self.wanted |= {name} if "write" in kind else set()
        else:
            step = Step(Toggle(target, True) if role == "switch" else Type(target, "text"))
        repeatable = random.choice([None, None, None, True, False])
        return replace(step, repeatable=repeatable, within=random.choice([0.3, 2, 5]))

    def _handle(self, widget, kind):
        world, name = self.world, widget.name
        self.handled.append((world.clock.now(), name, widget.checked))

        def show():
            if all(other.name != f"{name} done" for other in world.screen.widgets):
                world.add(f"{name} done", "text")

        def store():
            self.stored.add(name)

        if kind == "shows":
            show()
        elif kind == "other change":
            world.add("One more", "text")
        elif kind == "silent write":
            world.post("/save", then=store)
        elif kind == "refused write":
            world.post("/save", status=500)
        elif kind == "lost write":
            world.post("/save", then=show)
        elif kind == "rolled back write":
            store()
            show()
            world.post("/save", seconds=0.025, then=lambda: self.stored.discard(name))
        elif kind != "local":
            seconds = 7 if kind == "slow write" else 0.3
            world.post("/save", seconds=seconds, then=lambda: (store(), show()))


@dataclass
class Played:
    app: RandomApp
    result: object
    stored_at_the_end: bool

    def own_inputs(self):
        """Each step, with the inputs that it sent to its own target."""
        steps = zip(self.app.steps, self.app.widgets, self.result.steps, strict=True)
        for step, widget, result in steps:
            ended = (result.started_at or 0) + result.duration_ms / 1000 - 0.005
            sent = self.app.world.inputs_for(widget.name)
            yield step, widget, result, [one for one in sent if one.at < ended]


@pytest.fixture(scope="module")
def runs():
    async def play(seed):
        app = RandomApp(seed)
        result = await app.world.run(app.steps, app.is_stored)
        return Played(app, result, app.is_stored())

    async def play_all():
        return [await play(seed) for seed in SEEDS]

    return asyncio.run(play_all())


def table_allows(app, step, widget, first, second):
    """The retry table, stated on the truth."""
    world, sees_all = app.world, app.world.capabilities.all_effects
    # Inputs in between close a popup or set a field again. What they cause is not the first's.
    later = [sent.at for sent in world.surface.inputs if sent.at > first.at]
    wrote = any(first.at <= request.sent_at < later[0] for request in world.screen.requests)
    landed = first.landed_at is not None and first.landed_at <= second.at
    reached = landed and first.landed_on == widget.name
    used = [on for at, name, on in app.handled if name == widget.name and at < second.at]
    if step.repeatable is False or (sees_all and wrote and first.intercepted_by):
        return False
    if step.repeatable:
        return True
    in_flight = first.fault is Fault.TIMED_OUT and sees_all
    if not (reached or wrote or in_flight):
        return True
    if widget.role != "button":
        unset = not used or (widget.role == "switch" and not used[-1])
        return unset and not in_flight and not (wrote and sees_all)
    reacted = wrote or (widget.on_use and first.fault is not Fault.LOST)
    return sees_all and reached and not (reacted or in_flight) and second.at - first.at >= 1


def test_no_step_sends_more_than_two_inputs_to_its_target(runs):
    for run in runs:
        for _, _, result, sent in run.own_inputs():
            assert len(sent) == result.attempts <= 2, run.app.seed


def test_no_retry_is_one_that_the_table_forbids(runs):
    for run in runs:
        for step, widget, _, sent in run.own_inputs():
            if len(sent) == 2:
                assert table_allows(run.app, step, widget, *sent), run.app.seed


def test_a_button_that_is_not_repeatable_never_does_its_work_twice(runs):
    for run in runs:
        for step, widget, _, sent in run.own_inputs():
            worked = [s for s in sent if s.landed_on == widget.name and s.fault is not Fault.LOST]
            if widget.role == "button" and widget.on_use and not step.repeatable:
                assert len(worked) <= 1, run.app.seed


def test_an_unrepeatable_step_is_never_sent_again_by_a_later_one(runs):
    for run in runs:
        for step, widget, *_ in run.own_inputs():
            if step.repeatable is False:
                assert len(run.app.world.inputs_for(widget.name)) <= 1, run.app.seed


def test_no_run_passes_with_a_false_check(runs):
    for run in runs:
        if run.result.passed:
            assert run.stored_at_the_end, run.app.seed
            assert [check.holds for check in run.result.checks] == [True]


def test_only_the_last_step_of_a_pass_may_be_unconfirmed(runs):
    for run in runs:
        *earlier, last = run.result.steps
        if run.result.passed:
            assert all(step.succeeded for step in earlier), run.app.seed
            assert last.succeeded or last.status == "unconfirmed", run.app.seed


def test_nothing_is_sent_after_a_step_that_did_not_succeed(runs):
    for run in runs:
        stopped = False
        for _, widget, result, _ in run.own_inputs():
            if stopped:
                assert result.status == "not_run", run.app.seed
                assert not run.app.world.inputs_for(widget.name), run.app.seed
            stopped |= not result.succeeded


def test_a_click_that_the_dom_calls_done_did_reach_its_target(runs):
    for run in runs:
        for _, widget, result, sent in run.own_inputs():
            if run.app.world.capabilities is DOM and widget.role == "button" and result.succeeded:
                heard = [s for s in sent if s.fault is not Fault.LOST and widget.on_use]
                assert any(s.landed_on == widget.name for s in heard), run.app.seed


def test_a_popup_is_never_closed_by_committing(runs):
    assert [run.app.seed for run in runs if run.app.subscribed] == []


def test_the_random_runs_reach_every_row_of_the_table_and_every_outcome(runs):
    steps = [step for run in runs for step in run.result.steps]
    grounds = Counter(attempt.retried_because for step in steps for attempt in step.history)
    codes = Counter(run.result.reason_code for run in runs)
    catches = Counter(catch.kind for step in steps for catch in step.catches)

    assert all(grounds[ground] >= 5 for ground in RetryReason), grounds
    outcomes = (None, "check_false", "unconfirmed", "no_effect", "not_delivered", "write_refused")
    assert all(codes[code] >= 5 for code in (*outcomes, "wrong_click")), codes
    assert set(catches) == {"wrong_click", "popup", "wiped_field"}
