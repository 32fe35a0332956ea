"""The likely cause of a failure, worked out from the evidence. It has no part in the verdict."""

from collections.abc import Sequence

from surefoot.core.observation import Write
from surefoot.core.results import CheckResult, Result, StepResult

_SETS_A_STATE = ("type ", "turn_on ", "turn_off ", "select ")
_STATE_MAY_EXPLAIN = ("check_false", "unconfirmed")


def advise(result: Result, writes: Sequence[Write] | None, first_status: int | None) -> str | None:
    """The result's advice, led by the likely cause if the evidence shows one.

    `writes` are the run's, each with its last answer. None if the surface cannot see them.
    """
    if result.verdict != "failed":
        return result.advice
    if (first_status or 0) >= 400 and not any(s.succeeded and s.history for s in result.steps):
        shut_out = first_status in (401, 403)
        fix = "Sign in first, or give `auth`" if shut_out else "Check `url`, and the app's log"
        return f"The first page answered {first_status}, so the steps met an error page. {fix}."
    false = next((check for check in result.checks if check.holds is False), None)
    if false is None or result.reason_code not in _STATE_MAY_EXPLAIN:
        return result.advice
    cause = _of_false_check(false, result.steps, writes)
    if result.reason_code == "check_false":
        return cause or result.advice
    stopped_early = result.failed_step != len(result.steps)
    return result.advice if stopped_early else " ".join(filter(None, (cause, result.advice)))


def _of_false_check(
    check: CheckResult, steps: Sequence[StepResult], writes: Sequence[Write] | None
) -> str | None:
    named_keys_match = check.seen.startswith("the JSON has")
    if named_keys_match and "nothing else changed" in check.expected:
        return (
            "The wanted values were stored, but another key changed with them: the app may "
            "write defaults over what it was not sent. If that change is right, add it to `ignore`."
        )
    stores = [write for write in writes or () if write.method not in ("GET", "HEAD", "OPTIONS")]
    if trouble := _of_unhappy_write(stores):
        return trouble
    if check.kind == "page":
        return "This check reads only the last screen. A message may have faded before it was read."
    if check.held_before:
        return "The check held before the run, so a step, or something beside the run, undid it."
    if steps and all(step.status == "already_done" for step in steps):
        return (
            "No input was sent, since the page already showed what each step asks for. "
            "The page and the stored state disagree, or the check reads the wrong place."
        )
    if writes is None:
        return None
    return _of_accepted_write(stores[-1], check, steps) if stores else _of_no_write(steps)


def _of_unhappy_write(stores: Sequence[Write]) -> str | None:
    """A refusal is no cause if the same request was then sent again and accepted."""
    latest = {str(write): write for write in stores}
    for write in reversed(latest.values()):
        if write.open:
            return (
                f"{write} had no answer when the state was read, and may still be stored. "
                "Look at the app before you run this again; if it is only slow, raise the "
                "check's `within`."
            )
        if write.refused:
            return (
                f"The app refused {write} with {write.status}, whatever the screen showed. "
                "Its log may say why."
            )
        if write.failure and not write.accepted:
            return f"{write} broke off with no answer ({write.failure}). See if the server is up."
    return None


def _of_no_write(steps: Sequence[StepResult]) -> str:
    if steps and steps[-1].action.startswith(_SETS_A_STATE):
        return (
            "No step sent a write, and the last one only set a field. "
            "A step that saves the form may be missing."
        )
    return (
        "No step sent a write, so the change may have stayed on the screen. The control may not "
        "be wired to the server, or the page may have refused the form without sending it."
    )


def _of_accepted_write(write: Write, check: CheckResult, steps: Sequence[StepResult]) -> str:
    answer = f"was accepted ({write.status})" if write.status else "was sent"
    if check.held_before is False and check.seen != check.seen_before:
        return (
            f"{write} {answer} and the state changed, but not to what the check expects. "
            "The app may alter the value, or the check may expect the wrong one."
        )
    sender = next((step for step in reversed(steps) if _sent(step, write)), None)
    later = steps[sender.number :] if sender else ()
    if sender and (unsaved := next((s for s in later if s.action.startswith(_SETS_A_STATE)), None)):
        return (
            f"The last write was {write}, in step {sender.number}. What step {unsaved.number} "
            "set was never sent: a step that saves it may be missing, or may have done nothing."
        )
    if write.navigation and write.status == 200:
        return (
            f"{write} was answered with a page and no redirect, as a form with an error is. "
            "Read the last frame of the trace. If it shows no error, the app lost the write."
        )
    return (
        f"{write} {answer}, but the state does not show it. The app may have lost the write, "
        "or the check may read another place than the app writes to."
    )


def _sent(step: StepResult, write: Write) -> bool:
    return any(told.startswith(f"{write} (") for each in step.history for told in each.writes)
