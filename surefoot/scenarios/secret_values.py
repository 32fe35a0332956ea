"""Finding every value that a secret's name has had."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count

from surefoot.core.secrets import Secrets
from surefoot.scenarios.nodes import FormatError
from surefoot.scenarios.scope import Scope


def secrets_of(names: Iterable[str], scopes: Sequence[Scope], others: Mapping[str, str]) -> Secrets:
    """As many as are known, since errors need them too.

    A name can have several values: one for each `use` that passes it, and each default.
    The second is labelled `NAME_2`. `others` are secrets that no variable need hold.
    """
    found: list[tuple[str, str | None]] = []
    for name in dict.fromkeys(names):
        for scope in scopes:
            with suppress(FormatError):
                found.append((name, scope.value(name)))
        found += [pair for pair in scopes[0].fallbacks if pair[0] == name]
    values: dict[str, str] = {}
    for name, value in (*found, *others.items()):
        first_of_its_name = name not in values and name not in others
        if value and (first_of_its_name or value not in values.values()):
            labels = (name if number == 1 else f"{name}_{number}" for number in count(1))
            values[next(label for label in labels if label not in values)] = value
    return Secrets(values)
