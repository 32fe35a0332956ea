"""One module a command, named after it, with a function `command`.

Every module here is imported for `--help`, so each imports heavy parts inside its function.
"""
