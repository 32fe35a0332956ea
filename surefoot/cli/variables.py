"""The `--var` option."""

from typing import Annotated

import typer

from surefoot.core.errors import InputError

Assignments = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="Set a variable. It wins over all others."),
]


def parse_assignments(assignments: list[str] | None) -> dict[str, str]:
    values = {}
    for number, assignment in enumerate(assignments or (), 1):
        name, equals, value = assignment.partition("=")
        if not (equals and name.strip()):  # It is not quoted back: it may be a secret.
            raise InputError(f"Variable {number} of the command line is not NAME=VALUE (--var).")
        values[name.strip()] = value
    return values
