"""The look before an action: one polling loop until the target can be acted on."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from surefoot.agent.stage import EVIDENCE_SECONDS, Stage, Stop
from surefoot.agent.steplog import StepLog
from surefoot.core.clock import Deadline, spell_duration
from surefoot.core.errors import SurfaceError
from surefoot.core.inputs import Delivery, Gesture, Input, KeyPress, PointerClick
from surefoot.core.keys import Chord
from surefoot.core.names import nearest
from surefoot.core.observation import Aim, Control, Cover, Matches, Observation, Query
from surefoot.core.results import Catch
from surefoot.core.targets import Target, Use
from surefoot.core.text import excerpt
from surefoot.policies import popups
from surefoot.policies.agreement import Agreement

_PATIENCE = 0.25
"""How long a target may be missing before lists are scrolled, or covered before Escape."""

_KINDS = {
    Use.TYPE: "text field",
    Use.TOGGLE: "switch or checkbox",
    Use.SELECT: "list",
    Use.OPTION: "option",
    Use.UPLOAD: "file field or button",
}


def control_in(seen: Observation) -> Control | None:
    """The aim of this look, if it can be acted on now."""
    if seen.aim and seen.aim.point and (element := seen.aim.matches.only):
        return Control(element, seen.aim.point)
    return None


class Search:
    """Looks for one target until a deadline, clearing the way where the policy allows."""

    def __init__(
        self, stage: Stage, log: StepLog, query: Query, within: float, *, reuse: bool = True
    ) -> None:
        self.last = Observation()
        self.sent_input = False
        """It has tried to close a cover, so the surface counts effects from then."""
        self._reuse = reuse
        self._agree = Agreement(noisy=stage.surface.senses.noisy)
        self._stage = stage
        self._log = log
        self._query = query
        self._within = within
        self._started = stage.clock.now()
        self._missing_since: float | None = None
        self._deadline = stage.deadline(within)
        self._covered_since: dict[str, float] = {}
        self._tried: set[tuple[str, str]] = set()

    async def looks(self, *, clear_covers: bool = True) -> AsyncIterator[Observation]:
        """Yield looks until the caller has what it needs. The last begins after the deadline.

        From a noisy observer the last two do, since the caller may need two that agree.
        """
        query = replace(self._query, reuse=self._reuse)
        chances = 2 if self._stage.surface.senses.noisy else 1
        while True:
            chances -= self._deadline.expired
            self.last = seen = await self._stage.look(query, self._deadline)
            self._note_absence(seen)
            query = replace(self._query, thorough=self._query.thorough or self._stays_missing)
            # Scripts often finish building a page on its load event.
            if not seen.loading or self._waited >= self._within / 2:
                yield seen
                if chances <= 0:
                    return
                await self._make_way(seen.aim, clear_covers=clear_covers)
            await self._stage.surface.changed(self._deadline)

    @property
    def _waited(self) -> float:
        return self._stage.clock.now() - self._started

    def _note_absence(self, seen: Observation) -> None:
        """It counts from a look's end, since a page that is busy starting holds the look up."""
        if seen.loading or (seen.aim and seen.aim.matches.count):
            self._missing_since = None
        elif self._missing_since is None:
            self._missing_since = self._stage.clock.now()

    @property
    def _stays_missing(self) -> bool:
        """Scrolling and thorough looks are dear, and of no use while the page is on its way."""
        since, now = self._missing_since, self._stage.clock.now()
        return (since is not None and now - since > _PATIENCE) or self._waited > self._within / 2

    async def _make_way(self, aim: Aim | None, *, clear_covers: bool) -> None:
        if aim is None or self._query.aim is None:
            return
        if aim.cover and clear_covers:
            await self._close(aim.cover)
        elif not aim.matches.count and self._stays_missing:
            await self._stage.surface.explore(self._query.aim, self._deadline)

    async def _close(self, cover: Cover) -> None:
        since = self._covered_since.setdefault(cover.handle, self._stage.clock.now())
        if len(self._covered_since) > popups.MOST_COVERS:
            return
        closed_any = any(handle != cover.handle for handle, _ in self._tried)
        control = popups.closing_control(cover, self._stage.popups, closed_any=closed_any)
        if control:
            # Its neighbour is often the button that commits.
            if not self._agree.on_place((cover.handle, control.element.name), control):
                return
            # By name, since the pages of a tour share one cover and one button.
            way = (cover.handle, f"{control.element.name} {cover.text}")
            how = f'closed with "{control.element.name}"'
            await self._try(cover, way, PointerClick(control), how)
        elif (
            self._agree.on(cover.handle, "no way out")
            and self._stage.clock.now() - since > _PATIENCE
            and popups.may_press_escape(cover, closed_any=closed_any)
            and all(handle != cover.handle for handle, _ in self._tried)
        ):
            escape = KeyPress(Chord((), "Escape"))
            await self._try(cover, (cover.handle, "Escape"), escape, "Escape was pressed")

    async def _try(self, cover: Cover, way: tuple[str, str], gesture: Gesture, how: str) -> None:
        if way in self._tried or len(self._tried) >= popups.MOST_COVERS:
            return
        await self._stage.take_picture()
        caught_at = self._stage.clock.now()
        self.sent_input = True
        receipt = await self._stage.surface.send(Input(gesture), self._deadline)
        if receipt.delivery is Delivery.STOPPED:
            return  # The cover is still sliding in. Nothing got the click.
        self._tried.add(way)
        self._log.catches.append(
            Catch(
                kind="popup",
                intended=str(self._target),
                found=_describe_cover(cover),
                outcome=how,
                caught_at=caught_at,
                point=gesture.on.point if isinstance(gesture, PointerClick) else None,
                box=cover.box,
            )
        )
        # Closing took the time that was meant for finding the target.
        spent = self._stage.clock.now() - self._covered_since[cover.handle]
        more = min(self._within, max(spent, 1.0))
        self._deadline = Deadline(self._stage.clock, self._deadline.at + more)

    @property
    def _target(self) -> Target:
        return self._query.aim.target if self._query.aim else Target()

    async def explain(self) -> Stop:
        """Why the last look did not do."""
        aim = self.last.aim or Aim(Matches())
        target = str(self._target) or "the focused field"
        waited = spell_duration(self._within)
        if aim.matches.count > 1:
            return _ambiguous(target, aim.matches)
        if aim.cover:
            stays = popups.must_stay(aim.cover, closed_any=bool(self._tried))
            return Stop(
                "covered",
                f"{target} is covered by {_describe_cover(aim.cover)}, which was left there since "
                + (stays or "no control that commits to nothing closed it"),
                "Deal with it in a step of its own, or name its button under `popups`.",
            )
        if aim.matches.only:
            return Stop(
                "not_ready",
                f"after {waited}, {aim.matches.only} {aim.hindrance or 'could not be used'}",
                "See what it waits for in the trace, or give the step a longer `within`.",
            )
        if aim.matches.blind_spot:
            return Stop(
                "not_observable",
                f"{target} was not found within {waited}: {aim.matches.blind_spot}",
                "Give the step a longer `within` if the page is only slow.",
            )
        near = await self._nearest_names()
        kind = _KINDS.get(self._query.aim.use) if self._query.aim else None
        names = self._target.names
        if kind and self._target == Target(names=names) and set(near) & set(names):
            return Stop(
                "not_found",
                f"{target} shows, but no {kind} of that name was found within {waited}",
                "Give it a label or a role in the app, or reach it with `css` and `near`.",
            )
        listed = ", ".join(f'"{excerpt(name, 60)}"' for name in near)
        return Stop(
            "not_found",
            f"{target} was not found within {waited}" + (listed and f" (nearest: {listed})"),
            "`surefoot look URL` lists what a page offers. If it only comes late, raise `within`.",
        )

    async def _nearest_names(self) -> list[str]:
        with suppress(SurfaceError):
            offers = await self._stage.surface.offers(self._stage.deadline(EVIDENCE_SECONDS))
            names = [offer.element.name for offer in offers]
            return [near for wanted in self._target.names for near in nearest(wanted, names)]
        return []


def _ambiguous(target: str, matches: Matches) -> Stop:
    listed = "; ".join(
        f"{element} at {element.box.x:.0f}, {element.box.y:.0f}"
        + (f' in "{excerpt(element.place, 40)}"' if element.place else "")
        for element in matches.elements[:5]
    )
    return Stop(
        "ambiguous",
        f"{matches.count} elements match {target} equally well ({listed})",
        "Say which one with `inside`, `near`, `role` or `nth`.",
    )


def _describe_cover(cover: Cover) -> str:
    article = "an" if cover.kind == "alert" else "a"
    if cover.text:
        return f'{article} {cover.kind} that says "{excerpt(cover.text, 200)}"'
    return f"a blank {cover.kind}" + (f" ({cover.label})" if cover.label else "")
