"""Asking a Python function for a check."""

import inspect

from surefoot.core.evidence import FunctionAnswer, FunctionCheck, Unreadable
from surefoot.core.text import excerpt
from surefoot.tools.state.threads import off_loop


async def ask(check: FunctionCheck) -> FunctionAnswer | Unreadable:
    """Only True holds: a reply object or the text "false" must not pass for being truthy."""
    try:
        answer: object = await off_loop(check.function)
        if inspect.isawaitable(answer):
            answer = await answer
    except AssertionError as error:
        return FunctionAnswer(False, excerpt(str(error), 300) or "an assertion failed")
    except (Exception, SystemExit) as error:
        return Unreadable(excerpt(f"the function raised {type(error).__name__}: {error}", 300))
    if isinstance(answer, bool):
        return FunctionAnswer(answer)
    kind = "None" if answer is None else f"a value of type {type(answer).__name__}"
    return Unreadable(f"the function returned {kind}, and must return True or False")
