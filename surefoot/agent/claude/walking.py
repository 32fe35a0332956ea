"""The targets that a step is made of."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from surefoot.core.targets import Target


def targets_in(value: object) -> Iterator[Target]:
    if isinstance(value, Target):
        yield value
    if isinstance(value, tuple):
        for member in value:
            yield from targets_in(member)
    elif is_dataclass(value):
        for field in fields(value):
            yield from targets_in(getattr(value, field.name))
