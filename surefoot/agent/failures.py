"""Saying what a miss means: failed or unconfirmed, and what to do about it."""

from collections.abc import Sequence

from surefoot.agent.attempt_state import AttemptState
from surefoot.agent.step_log import StepError
from surefoot.core import actions
from surefoot.core.clock import spell_duration
from surefoot.core.inputs import Delivery
from surefoot.core.observation import Write


def describe_write(write: Write) -> str:
    answer = write.status or write.failure or ("no answer yet" if write.open else "sent")
    return f"{write} ({answer})"


def explain_miss(watches: Sequence[AttemptState]) -> StepError:
    """The outcome of a step none of whose attempts was confirmed."""
    last = watches[-1]
    seen = last.finding.seen
    writes = [write for watch in watches for write in watch.effects.writes]
    sent = ", ".join(dict.fromkeys(map(describe_write, writes[:4])))
    if isinstance(last.move.action, actions.Goto) and (problem := last.receipt.problem):
        return StepError("cannot_run", problem, "Start the server, or correct the URL.", seen)
    if last.miss.wrote_elsewhere:
        other = last.receipt.intercepted_by or "another element"
        reason = f"the input landed on {other}, and sent {sent}"
        return StepError(
            "wrong_click", reason, "See what it changed before you run this again.", seen
        )
    if refused := _refused(writes, last):
        advice = "The app refused the request. Its log or the last frame of the trace may say why."
        return StepError("write_refused", f"{refused}", advice, seen)
    if not writes and all(_undelivered(watch) for watch in watches):
        cause = last.receipt.intercepted_by and f"{last.receipt.intercepted_by} was in its place"
        reason = f"the input did not reach the target: {cause or seen}"
        advice = "Add a `wait` step for whatever ends the page's movement."
        return StepError("not_delivered", reason, advice, seen)
    if (problem := last.receipt.problem) and not writes:
        reason = f"the input could not be finished: {problem}"
        return StepError("not_delivered", reason, "See in the trace what showed instead.", seen)
    repeated = len(watches) > 1
    certain = repeated or (last.miss.capabilities.all_effects and not last.miss.may_still_land)
    if certain and all(watch.effects.quiet or _undelivered(watch) for watch in watches):
        reason = f"the input had no effect{', twice' if repeated else ''}: {seen}"
        advice = "The control may have no handler, or need something else to be done first."
        return StepError("no_effect", reason, advice, seen)
    return _unconfirmed(last, sent, repeated=repeated)


def _undelivered(watch: AttemptState) -> bool:
    pressed_with_effect = watch.receipt.delivery is Delivery.PRESSED and watch.effects.lasting
    return watch.miss.never_reached and not pressed_with_effect


def _refused(writes: Sequence[Write], last: AttemptState) -> str | None:
    """A failed lookup beside an accepted write is not the step's own refusal."""
    if (last.receipt.status or 0) >= 400:
        return f"the page answered {last.receipt.status}"
    telling = [write for write in writes if not write.is_lookup] or [w for w in writes if w.traced]
    refused = [write for write in telling if write.refused]
    if refused and (refused[-1].traced or len(refused) == len(telling)):
        return f"{refused[-1]} was refused with {refused[-1].status}"
    return None


def _unconfirmed(last: AttemptState, sent: str, *, repeated: bool) -> StepError:
    effects = last.effects
    if sent:
        what = f"{sent} was sent"
    elif effects.quiet:
        what = "the input was sent and may have had an effect that cannot be seen"
    else:
        what = (
            ", ".join((effects.reactions or effects.possible_reactions)[:2]) or "the page reacted"
        )
    within = spell_duration(last.move.step.within)
    if sent or effects.quiet:
        advice = "Look at what the app stored before you run this again."
    else:
        advice = (
            "Correct `expect` if this effect is the right one, or raise `within` if it is slow."
        )
    return StepError(
        "unconfirmed",
        f"{what}, but after {within} {last.finding.seen}",
        advice if repeated else f"The input was not repeated. {advice}",
        last.finding.seen,
        status="unconfirmed",
    )
