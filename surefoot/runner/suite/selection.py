"""Choosing the scenarios of a suite by tag, name and shard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios.sign_ins import saved_by


@dataclass(frozen=True, slots=True)
class Shard:
    number: int = 1
    count: int = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise InputError(
                f'--shard is "{text}", but it must be I/N with I from 1 to N, as in 2/4.'
            )
        return cls(int(found[1]), int(found[2]))


def select(
    scenarios: Sequence[Scenario],
    *,
    tags: Sequence[str] = (),
    skip_tags: Sequence[str] = (),
    names: Sequence[str] = (),
    shard: Shard | None = None,
) -> list[Scenario]:
    """The chosen ones, and those that save their sign-ins. Raises InputError if none is left."""
    wanted, unwanted = _tag_set(tags), _tag_set(skip_tags)
    known = _tag_set([tag for scenario in scenarios for tag in scenario.tags])
    # A misspelt one beside a good one would otherwise drop scenarios without a word.
    if unknown := sorted(wanted - known):
        there = f"The tags are: {', '.join(sorted(known))}." if known else "None has a tag."
        raise InputError(f'No scenario has the tag "{unknown[0]}". {there} Nothing was run.')
    for name in names:
        if not any(_is_named(scenario, name) for scenario in scenarios):
            raise InputError(f'No scenario has "{name}" in its name. Nothing was run.')
    chosen = [
        scenario
        for scenario in scenarios
        if (not wanted or wanted & _tag_set(scenario.tags))
        and not unwanted & _tag_set(scenario.tags)
        and (not names or any(_is_named(scenario, name) for name in names))
    ]
    if not chosen:
        raise InputError("The filters together leave no scenario. Nothing was run.")
    if shard and shard.number > len(chosen):
        raise InputError(
            f"Shard {shard.number}/{shard.count} is empty, since the suite has only "
            f"{len(chosen)} to share out. Use fewer shards."
        )
    return _with_sign_ins(chosen[shard.number - 1 :: shard.count] if shard else chosen, scenarios)


def _tag_set(tags: Sequence[str]) -> set[str]:
    return {tag.strip().casefold() for given in tags for tag in given.split(",") if tag.strip()}


def _is_named(scenario: Scenario, part: str) -> bool:
    return part.casefold() in scenario.name.casefold()


def _with_sign_ins(chosen: list[Scenario], scenarios: Sequence[Scenario]) -> list[Scenario]:
    """One that only renews its own sign-in is nobody's need, and would run in every shard."""
    savers = [it for it in scenarios if saved_by([it])]
    kept = set(map(id, chosen))
    while chosen:
        needed = {path for scenario in chosen for path in scenario.sign_ins}
        chosen = [it for it in savers if it.save_sign_in in needed and id(it) not in kept]
        kept |= set(map(id, chosen))
    return [scenario for scenario in scenarios if id(scenario) in kept]
