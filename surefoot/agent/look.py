"""The look before an action: one polling loop until the target can be acted on."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace

from surefoot.agent.actionability import ActionabilityCheck
from surefoot.agent.attempt_state import AttemptState
from surefoot.agent.corrections import lines_for_none, lines_for_several, nearest_names
from surefoot.agent.fields import FilledField, FilledFields
from surefoot.agent.overlays import OverlayCloser
from surefoot.agent.plan import PlannedInput, already_set, click_point
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepError, StepLog
from surefoot.core import actions
from surefoot.core.clock import Deadline, spell_duration
from surefoot.core.conditions import queries_of
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import (
    Actionability,
    ListedElement,
    Matches,
    Observation,
    Overlay,
    Query,
)
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.text import excerpt

_PATIENCE = 0.25
"""How long a target may be missing before lists are scrolled."""
_LONGEST_SETTLING = 5.0
"""For a page on which one piece of work follows another."""

_KINDS = {
    Purpose.TYPE: "text field",
    Purpose.TOGGLE: "switch or checkbox",
    Purpose.SELECT: "list",
    Purpose.OPTION: "option",
    Purpose.UPLOAD: "file field or button",
}


async def wait_until_actionable(
    planned: PlannedInput, fields: FilledFields, log: StepLog, after: AttemptState | None = None
) -> tuple[Observation, FilledField | None]:
    """Look until the input can be sent, is not needed, or must wait for a field that has changed.

    `after` is the attempt that missed. It gets every look, since its change may still come.
    """
    leaves = isinstance(planned.action, actions.Goto | actions.Go)
    if leaves and not (planned.step.expect or fields.queries):
        return Observation(), None
    context, retry = log.context, after is not None
    queries = queries_of(planned.step.expect) + (after.query.queries if after else ())
    queries += fields.to_read_before(planned) + ((planned.in_list,) if planned.in_list else ())
    option = planned.action.option if isinstance(planned.action, actions.Select) else None
    query = Query(planned.act_on, tuple(dict.fromkeys(queries)), option, steady=retry)
    if isinstance(planned.step.action, actions.Drag):
        query = replace(query, drag="from" if planned.action == planned.step.action else "to")
    # The check's last look must not count a second time, as a look before the retry.
    poller = TargetPoller(log, query, planned.step.within, reuse=not retry)
    check = ActionabilityCheck(
        planned, fields, noisy=context.surface.capabilities.noisy, retry=retry
    )
    if after and after.query.act_on:
        check.take(after.latest)
    with context.recorder.span(
        "look", {"surefoot.target": str(planned.act_on.target) if planned.act_on else ""}
    ):
        async for seen in poller.looks(let_settle=not retry):
            if not poller.closer.sent_input:
                fields.note_effects(seen.effects)
            if after:
                after.disturbed |= poller.closer.sent_input
                after.take(seen, context.clock.now())
                if after.confirmed:
                    return seen, None
            if check.take(seen) and not (after and after.unsettled):
                return seen, None
            if check.changed:
                return seen, check.changed
        if (state := already_set(planned, poller.last)).holds is None:
            advice = "Give the step an `expect` that shows the state, or use `click`."
            if (box := click_point(poller.last)) and box.element.mixed:
                advice = "A click would turn it on. If that is fine, `turn_on` comes first."
            raise StepError("state_unreadable", f"{state.seen}, so it was not clicked", advice)
        raise await poller.explain()


class TargetPoller:
    """Looks for one target until a deadline, clearing the way where the policy allows."""

    def __init__(self, log: StepLog, query: Query, within: float, *, reuse: bool = True) -> None:
        self.last = Observation()
        self._reuse = reuse
        self._context = context = log.context
        self._action = log.step.action
        self._query = query
        self._within = within
        self._started = context.clock.now()
        self._missing_since: float | None = None
        self._deadline = context.deadline(within)
        self.closer = OverlayCloser(log, str(self._target) or "the focused field")

    async def looks(
        self, *, close_overlays: bool = True, let_settle: bool = False
    ) -> AsyncIterator[Observation]:
        """Yield looks until the caller has what it needs. The last begins after the deadline.

        From a noisy observer the last two do, since the caller may need two that agree. The time
        in which the first page starts does not count, nor with `let_settle` any settling.
        """
        query = replace(self._query, reuse=self._reuse)
        chances = most_chances = 2 if self._context.surface.capabilities.noisy else 1
        while True:
            chances -= self._deadline.expired
            self.last = seen = await self._context.look(query, self._deadline)
            self._note_absence(seen)
            query = replace(self._query, thorough=self._query.thorough or self._stays_missing)
            settling = let_settle and seen.settling and self._waited < _LONGEST_SETTLING
            if settling or (seen.starting and not _is_ambiguous(seen.actionability)):
                self._deadline, chances = self._context.deadline(self._within), most_chances
            # Scripts often finish building a page on its load event.
            if not settling and (not seen.loading or self._waited >= self._within / 2):
                yield seen
                if chances <= 0:
                    return
                await self._make_way(seen.actionability, close_overlays=close_overlays)
            await self._context.surface.changed(self._deadline)

    @property
    def _waited(self) -> float:
        return self._context.clock.now() - self._started

    def _note_absence(self, seen: Observation) -> None:
        """It counts from a look's end, since a page that is busy starting holds the look up."""
        if seen.loading or (seen.actionability and seen.actionability.matches.count):
            self._missing_since = None
        elif self._missing_since is None:
            self._missing_since = self._context.clock.now()

    @property
    def _stays_missing(self) -> bool:
        """Scrolling and thorough looks are dear, and of no use while the page is on its way."""
        since, now = self._missing_since, self._context.clock.now()
        return (since is not None and now - since > _PATIENCE) or self._waited > self._within / 2

    async def _make_way(self, actionability: Actionability | None, *, close_overlays: bool) -> None:
        if actionability is None or self._query.act_on is None:
            return
        if actionability.overlay and close_overlays:
            await self._close(actionability.overlay)
        elif not actionability.matches.count and self._stays_missing:
            await self._context.surface.scroll_to_find(self._query.act_on, self._deadline)

    async def _close(self, overlay: Overlay) -> None:
        if (spent := await self.closer.try_to_close(overlay, self._deadline)) is not None:
            # Closing took the time that was meant for finding the target.
            more = min(self._within, max(spent, 1.0))
            self._deadline = Deadline(self._context.clock, self._deadline.at + more)

    @property
    def _target(self) -> Target:
        return self._query.act_on.target if self._query.act_on else Target()

    async def explain(self) -> StepError:
        """Why the last look did not do."""
        state = self.last.actionability or Actionability(Matches())
        target = str(self._target) or "the focused field"
        waited = spell_duration(self._within)
        query = self._query.act_on or ElementQuery(Target(), Purpose.SEE)
        if state.matches.count > 1:
            lines = await lines_for_several(self._context, self._action, query, state.matches)
            return _ambiguous(target, state.matches, lines)
        if state.overlay:
            return self.closer.explain(state.overlay)
        if state.matches.only:
            return StepError(
                "not_ready",
                f"after {waited}, {state.matches.only} {state.blocked_by or 'could not be used'}",
                "See what it waits for in the trace, or give the step a longer `within`.",
            )
        if state.matches.incomplete_because:
            return StepError(
                "not_observable",
                f"{target} was not found within {waited}: {state.matches.incomplete_because}",
                "Give the step a longer `within` if the page is only slow.",
            )
        offers = await self._list_elements()
        near, kind = nearest_names(self._target, offers), _KINDS.get(query.use)
        lines = await lines_for_none(self._context, self._action, query, offers)
        names = self._target.names
        if kind and self._target == Target(names=names) and set(near) & set(names):
            return StepError(
                "not_found",
                f"{target} shows, but no {kind} of that name was found within {waited}",
                lines or "Give it a label or a role in the app, or reach it with `css` and `near`.",
            )
        listed = ", ".join(f'"{excerpt(name, 60)}"' for name in near)
        return StepError(
            "not_found",
            f"{target} was not found within {waited}" + (listed and f" (nearest: {listed})"),
            (lines or "`surefoot look URL` lists what a page offers.")
            + " If it only comes late, raise `within`.",
        )

    async def _list_elements(self) -> Sequence[ListedElement]:
        with suppress(SurfaceError):
            deadline = self._context.deadline(EVIDENCE_SECONDS)
            return await self._context.surface.list_elements(deadline)
        return ()


def _is_ambiguous(actionability: Actionability | None) -> bool:
    return actionability is not None and actionability.matches.count > 1


def _ambiguous(target: str, matches: Matches, lines: str) -> StepError:
    listed = "; ".join(
        f"{element} at {element.box.x:.0f}, {element.box.y:.0f}"
        + (f' in "{excerpt(element.place, 40)}"' if element.place else "")
        for element in matches.elements[:5]
    )
    return StepError(
        "ambiguous",
        f"{matches.count} elements match {target} equally well ({listed})",
        f"Say which one with `inside`, `near`, `role` or `nth`. {lines}".strip(),
    )
