"""The experiment in real Chromium, in real time, with no noise but the observer's own."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, expect
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from surefoot.core.actions import DEFAULT_WITHIN
from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SetupError
from surefoot.core.geometry import Point
from surefoot.core.observation import Element, Query
from surefoot.core.protocols import Surface
from surefoot.core.scenario import Scenario
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.text import excerpt
from surefoot.core.web_surface import WebSurface, warm_up
from surefoot.lab import product, reference, trials
from surefoot.lab.scores import Table, TrialOutcome, tabulate
from surefoot.lab.server import LabSite, serve
from surefoot.lab.trials import Trial
from surefoot.runner.options import ObserverName
from surefoot.tools.browser.opening import page_for
from surefoot.tools.open import open_launcher, open_surface
from surefoot.tools.simulation.app import overlap

PLAYWRIGHT = "Idiomatic Playwright"

_SETTLE_SECONDS = 0.1
_OPEN_SECONDS = 30.0
_RUN_SECONDS = 300.0
_SOURCES = {"dom": "the DOM", "pixels": "pixels"}
_QUERIES = {
    name: ElementQuery(Target.named(name), use)
    for name, use in (
        (trials.SETTINGS, Purpose.CLICK),
        (trials.HEADING, Purpose.SEE),
        (trials.TOGGLE, Purpose.TOGGLE),
        (trials.FIELD, Purpose.TYPE),
        (trials.SAVE, Purpose.CLICK),
        (trials.SAVED, Purpose.SEE),
        (trials.CLOSE, Purpose.CLICK),
    )
}


@dataclass(frozen=True)
class _Labels:
    found: dict[str, list[Element]]

    def find(self, name: str) -> list[Element]:
        return self.found[name]

    check_shows = find


@dataclass(frozen=True)
class _BrowserIO:
    """The reference bots see through the product's observer, and use the bare mouse."""

    page: Page
    surface: Surface
    clock: Clock
    trial: Trial

    async def look(self) -> _Labels:
        query = Query(queries=tuple(_QUERIES.values()))
        seen = await self.surface.look(query, Deadline.after(self.clock, DEFAULT_WITHIN))
        found = {name: list(seen.found[each].elements) for name, each in _QUERIES.items()}
        if (popup := self.trial.popup) and found[trials.CLOSE]:  # The DOM would see through it.
            for name in (trials.TOGGLE, trials.FIELD, trials.SAVE):
                found[name] = [e for e in found[name] if not overlap(e.box, popup)]
        return _Labels(found)

    async def click(self, point: Point, meant_for: str, text: str | None = None) -> None:
        await self.page.mouse.click(point.x, point.y)
        if text is not None:
            await self.page.keyboard.press("ControlOrMeta+a")
            await self.page.keyboard.insert_text(text)
        await self.clock.sleep(_SETTLE_SECONDS)


async def _playwright(page: Page) -> bool:
    """The script that one would write for the unchanged page."""
    try:
        await page.get_by_role("button", name=trials.SETTINGS).click()
        await expect(page.get_by_role("heading", name=trials.HEADING)).to_be_visible()
        toggle = page.get_by_role("switch", name=trials.TOGGLE)
        await toggle.check()
        await expect(toggle).to_be_checked()
        field = page.get_by_role("textbox", name=trials.FIELD)
        await field.fill(trials.NAME)
        await expect(field).to_have_value(trials.NAME)
        await page.get_by_role("button", name=trials.SAVE).click()
        await expect(page.get_by_text(trials.SAVED, exact=True)).to_be_visible()
    except (AssertionError, PlaywrightTimeoutError):
        return False
    return True


@dataclass(frozen=True)
class _TrialRunner:
    """Two warm pages: one under the observer, and a plain one for Playwright."""

    site: LabSite
    clock: Clock
    surface: WebSurface
    observed: Page
    plain: Page

    async def outcomes(self, trial: Trial) -> dict[str, TrialOutcome]:
        io = _BrowserIO(self.observed, self.surface, self.clock, trial)
        bots: dict[str, Callable[[], Awaitable[bool]]] = {
            **{name: partial(bot, io) for name, bot in reference.BOTS.items()},
            PLAYWRIGHT: partial(_playwright, self.plain),
            product.NAME: partial(product.play, self.surface, self.clock),
        }
        outcomes = {}
        for name, bot in bots.items():
            url = self.site.add(trial)
            async with asyncio.timeout(_RUN_SECONDS):
                await (self.plain.goto(url) if name == PLAYWRIGHT else self._open(url))
                started = self.clock.now()
                claimed = await bot()
            seconds = self.clock.now() - started
            outcomes[name] = TrialOutcome(trial.moved, await self._is_saved(url), claimed, seconds)
        return outcomes

    async def _open(self, url: str) -> None:
        opened = await self.surface.open(url, Deadline.after(self.clock, _OPEN_SECONDS))
        if opened.problem:
            raise SetupError(f"{opened.problem}.")
        await warm_up(self.surface, self.clock)
        await self.observed.wait_for_load_state()

    async def _is_saved(self, url: str) -> bool:
        """A bot that does not check may end before its write has arrived."""
        deadline = Deadline.after(self.clock, 5 * _SETTLE_SECONDS)
        while self.site.stored(url) is None and not deadline.expired:
            await self.clock.sleep(0.01)
        return self.site.stored(url) == trials.WANTED


async def run_in_browser(
    runs: int,
    observer: ObserverName,
    seed: int = trials.SEED,
    on_trial: Callable[[], None] = lambda: None,
) -> Table:
    """Raises SetupError. Time runs from the loaded page to the bot's own end."""
    scenario = Scenario(name="lab", steps=(), verify=(), folder=Path(), viewport=trials.VIEWPORT)
    outcomes: dict[str, list[TrialOutcome]] = {}
    clock = SystemClock()
    async with AsyncExitStack() as stack:
        site = stack.enter_context(serve())
        launcher = await stack.enter_async_context(open_launcher())
        observed = await stack.enter_async_context(page_for(scenario, launcher))
        plain = await stack.enter_async_context(page_for(scenario, launcher))
        plain.set_default_timeout(DEFAULT_WITHIN * 1000)
        plain.set_default_navigation_timeout(_OPEN_SECONDS * 1000)
        opening = open_surface(
            scenario, launcher, clock, pixels=observer == "pixels", page=observed
        )
        runner = _TrialRunner(
            site, clock, await stack.enter_async_context(opening), observed, plain
        )
        try:
            for number in range(runs):
                for bot, outcome in (
                    await runner.outcomes(trials.make_trial(number, seed))
                ).items():
                    outcomes.setdefault(bot, []).append(outcome)
                on_trial()
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error)) or "it did not answer"
            raise SetupError(f"The browser failed during the experiment: {cause}.") from None
    return tabulate(f"{runs:,} runs in Chromium, read from {_SOURCES[observer]}", seed, outcomes)
