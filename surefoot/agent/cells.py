"""A grid's cell that shows its field only after a double click. The executor sends each input."""

from collections.abc import AsyncIterator
from dataclasses import replace

from surefoot.agent.look import TargetPoller
from surefoot.agent.plan import PlannedInput, click_point, plan_input
from surefoot.agent.step_log import StepError, StepLog
from surefoot.core import actions
from surefoot.core.geometry import Box
from surefoot.core.observation import ClickPoint, Observation, Query
from surefoot.core.targets import Target

_SLACK = 24
"""In pixels: a cell's padding, or the frame of an editor that is laid over it."""


def plan_cell_edit(
    planned: PlannedInput, seen: Observation, log: StepLog
) -> AsyncIterator[PlannedInput] | None:
    """None for anything but a `type` or `select` in a cell that has no field yet."""
    action, cell = planned.action, click_point(seen)
    if not (isinstance(action, actions.Type | actions.Select) and action.target and cell):
        return None
    if cell.element.role != "gridcell" or cell.element.widget == "text" or action.target.at:
        return None
    in_place = replace(action, target=Target(at=cell.point))
    return _inputs(action.target, cell, plan_input(planned.step, in_place, planned.next_step), log)


async def _inputs(
    target: Target, cell: ClickPoint, editing: PlannedInput, log: StepLog
) -> AsyncIterator[PlannedInput]:
    """The double click, and then the input for the field that has come up in the cell."""
    plain = replace(editing.step, expect=None, dialog=None)
    yield plan_input(plain, actions.Click(target, count=2))
    poller = TargetPoller(log, Query(editing.act_on), editing.step.within)
    async for seen in poller.looks(close_overlays=False):
        if (field := click_point(seen)) and _starts_in(field.element.box, cell.element.box):
            yield editing
            return
    raise StepError(
        "not_found",
        f"a double click on {target} brought up no field in that cell",
        "If it opens a form, `double_click` the cell, and name the form's field in the next step.",
    )


def _starts_in(field: Box, cell: Box) -> bool:
    """A double click may instead open a form, with some other field at that very point."""
    return field.x > cell.x - _SLACK and field.y > cell.y - _SLACK
