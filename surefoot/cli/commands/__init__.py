"""One module a command, named after it, whose `command` is a function or a `Typer`.

Every module here is imported for `--help`, so each imports heavy parts inside its function.
"""
