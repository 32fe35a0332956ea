"""The `--var` and `--secret` options."""

import os
from typing import Annotated

import typer

from surefoot.core.errors import InputError

Assignments = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="Set a variable. It wins over all others."),
]
SecretNames = Annotated[
    list[str] | None,
    typer.Option(
        "--secret",
        metavar="NAME",
        help="A variable that steps can use as ${NAME}, but is not shown.",
    ),
]


def parse_assignments(assignments: list[str] | None) -> dict[str, str]:
    values = {}
    for number, assignment in enumerate(assignments or (), 1):
        name, equals, value = assignment.partition("=")
        if not (equals and name.strip()):  # It is not quoted back: it may be a secret.
            raise InputError(f"Variable {number} of the command line is not NAME=VALUE (--var).")
        values[name.strip()] = value
    return values


def read_secrets(names: list[str] | None, variables: dict[str, str]) -> dict[str, str]:
    secrets = {name: variables.get(name) or os.environ.get(name, "") for name in names or ()}
    if unset := [name for name, value in secrets.items() if not value]:
        raise InputError(f"The secret {unset[0]} is not set. Set it in the environment.")
    return secrets
