"""The experiment in memory, on virtual time."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from itertools import repeat
from random import Random

from surefoot.core.observation import Capabilities
from surefoot.lab import product, reference, trials
from surefoot.lab.app import COSTS, NOISE, SettingsApp
from surefoot.lab.scores import Table, TrialOutcome, tabulate
from surefoot.tools.simulation.surface import SimulatedSurface

_PIXELS = Capabilities(all_effects=False, noisy=True)


async def _surefoot(app: SettingsApp) -> bool:
    surface = SimulatedSurface(
        app.screen, _PIXELS, noises=repeat(NOISE), costs=COSTS, random=app.random
    )
    return await product.play(surface, app.clock)


_BOTS: Mapping[str, Callable[[SettingsApp], Awaitable[bool]]] = {
    **reference.BOTS,
    product.NAME: _surefoot,
}


async def simulate(
    runs: int, seed: int = trials.SEED, on_trial: Callable[[], None] = lambda: None
) -> Table:
    """Every bot meets the same pages. The result depends on `runs` and `seed` alone."""
    outcomes: dict[str, list[TrialOutcome]] = {name: [] for name in _BOTS}
    for number in range(runs):
        trial = trials.make_trial(number, seed)
        for name, bot in _BOTS.items():
            app = SettingsApp(trial, Random(f"noise {seed} {number}"))
            claimed = await bot(app)
            finished = app.stored == trials.WANTED
            outcomes[name].append(TrialOutcome(trial.moved, finished, claimed, app.clock.now()))
        on_trial()
        await asyncio.sleep(0)  # Nothing else here yields, and Ctrl-C needs a chance.
    return tabulate(f"{runs:,} simulated runs", seed, outcomes)
