"""Errors that a user can act on. Each class says who must act, and maps to an exit code."""


class SurefootError(Exception):
    """A problem whose message is complete: a shell prints it with no traceback."""

    exit_code = 3


class InputError(SurefootError):
    """A scenario, option or file is wrong. Nothing was run."""

    exit_code = 2


class SetupError(SurefootError):
    """Something that a run needs is missing or broken: a browser, a server, an extra, a disk."""


class SurfaceError(SurefootError):
    """The screen can no longer be read or driven: it hung, crashed or was closed."""
