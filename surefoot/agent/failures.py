"""Saying what a miss means: failed or unconfirmed, and what to do about it."""

from collections.abc import Sequence

from surefoot.agent.attempt_state import AttemptState
from surefoot.agent.step_log import StepError
from surefoot.core import actions
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Requested, leaves
from surefoot.core.inputs import Delivery
from surefoot.core.observation import Effects, Write

_FIX_IT = "Start with that exception. The trace has its stack."


def describe_write(write: Write) -> str:
    answer = write.status or write.failure or ("no answer yet" if write.open else "sent")
    return f"{write} ({answer})"


def list_writes(effects: Effects) -> tuple[str, ...]:
    """A script that is fetched counts as an effect, since it may act. It is no write, though."""
    return tuple(describe_write(write) for write in effects.writes if not write.loads_code)


def explain_failure(attempts: Sequence[AttemptState]) -> StepError:
    """The outcome of a step none of whose attempts was confirmed."""
    last = attempts[-1]
    seen = last.outcome.seen
    writes = [write for attempt in attempts for write in attempt.effects.writes]
    sent = ", ".join(dict.fromkeys(map(describe_write, writes[:4])))
    thrown = next((text for attempt in attempts for text in attempt.effects.thrown), None)
    if isinstance(last.planned.action, actions.Goto) and (problem := last.sent.problem):
        return StepError("cannot_run", problem, "Start the server, or correct the URL.", seen)
    if isinstance(last.planned.action, actions.Go) and (problem := last.sent.problem):
        return StepError("no_history", problem, "Open the page with `goto`.", seen)
    if last.evidence.wrote_elsewhere:
        other = last.sent.intercepted_by or "another element"
        reason = f"the input landed on {other}, and sent {sent}"
        return StepError(
            "wrong_click", reason, "See what it changed before you run this again.", seen
        )
    if refused := _refused(writes, last):
        advice = "The app refused the request. If its answer does not say why, its log may."
        return StepError("write_refused", f"{refused}", advice, seen)
    if not writes and all(_undelivered(attempt) for attempt in attempts):
        cause = last.sent.intercepted_by and f"{last.sent.intercepted_by} was in its place"
        reason = f"the input did not reach the target: {cause or seen}"
        advice = "Add a `wait` step for whatever ends the page's movement."
        return StepError("not_delivered", reason, advice, seen)
    if (problem := last.sent.problem) and not writes:
        reason = f"the input could not be finished: {problem}"
        return StepError("not_delivered", reason, "See in the trace what showed instead.", seen)
    repeated = len(attempts) > 1
    certain = repeated or (
        last.evidence.capabilities.all_effects and not last.evidence.may_still_land
    )
    if certain and all(attempt.effects.quiet or _undelivered(attempt) for attempt in attempts):
        reason = f"the input had no effect{', twice' if repeated else ''}: {seen}"
        if thrown:
            return StepError("no_effect", f'the page threw "{thrown}", and {reason}', _FIX_IT, seen)
        advice = "The control may have no handler, or need something else to be done first."
        return StepError("no_effect", reason, advice, seen)
    return _unconfirmed(last, sent, thrown, repeated=repeated)


def _undelivered(attempt: AttemptState) -> bool:
    pressed_with_effect = attempt.sent.delivery is Delivery.PRESSED and attempt.effects.lasting
    return attempt.evidence.never_reached and not pressed_with_effect


def _refused(writes: Sequence[Write], last: AttemptState) -> str | None:
    """A failed lookup beside an accepted write is not the step's own refusal."""
    expect = last.planned.step.expect
    announced = [it for it in (leaves(expect) if expect else ()) if isinstance(it, Requested)]
    if any(
        it.status and it.fits(w.method, w.url) and it.accepts(w.status)
        for it in announced
        for w in writes
        if w.refused
    ):
        return None
    if (last.sent.status or 0) >= 400:
        return f"the page answered {last.sent.status}"
    telling = [write for write in writes if not write.is_lookup] or [w for w in writes if w.traced]
    refused = [write for write in telling if write.refused]
    if refused and (refused[-1].traced or len(refused) == len(telling)):
        return f"{refused[-1]} was refused with {refused[-1].status}"
    return None


def _unconfirmed(last: AttemptState, sent: str, thrown: str | None, *, repeated: bool) -> StepError:
    effects = last.effects
    if sent:
        what = f"{sent} was sent"
    elif effects.quiet:
        what = "the input was sent and may have had an effect that cannot be seen"
    else:
        what = (
            ", ".join((effects.reactions or effects.possible_reactions)[:2]) or "the page reacted"
        )
    threw = f'the page threw "{thrown}", and ' if thrown else ""
    within = spell_duration(last.planned.step.within)
    if sent or effects.quiet:
        advice = "Look at what the app stored before you run this again."
    elif thrown:
        advice = _FIX_IT
    else:
        advice = (
            "Correct `expect` if this effect is the right one, or raise `within` if it is slow."
        )
    return StepError(
        "unconfirmed",
        f"{what}, but {threw}after {within} {last.outcome.seen}",
        advice if repeated else f"The input was not repeated. {advice}",
        last.outcome.seen,
        status="unconfirmed",
    )
