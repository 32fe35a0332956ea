"""Why a run passed although a write was sabotaged, and the check that would catch it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote_plus, urlsplit

from surefoot.core.actions import Select, Step, Toggle, Type
from surefoot.core.conditions import Checked, Condition, ValueIs, Visible
from surefoot.core.mutants import Sabotage
from surefoot.core.results import CheckResult
from surefoot.core.targets import Target
from surefoot.core.variables import RUN_ID, bind_known
from surefoot.policies.sabotage import SeenWrite


@dataclass(frozen=True, slots=True)
class Survival:
    reason: str
    advice: str
    reload: Condition | None = None
    """For a `reload` check, which the advice leads up to."""
    url: str | None = None


def explain_survivor(
    write: SeenWrite,
    fault: Sabotage,
    steps: Sequence[Step],
    run_id: str,
    first: Sequence[CheckResult],
    now: Sequence[CheckResult],
) -> Survival:
    """`steps` led up to the write. `run_id` and the checks `first` are of the run with no fault."""
    stored = [(then, check) for then, check in zip(first, now, strict=True) if not check.weak]
    if fault == "doubled":
        advice = (
            "If twice is not the same as once, count what is stored: with `nothing_else: true`, "
            "or `select count(*)`."
        )
        return Survival("no check counts what was stored", advice)
    settings = [it.action for it in steps if isinstance(it.action, Type | Select | Toggle)]
    typed = filter(None, map(_text_of, settings))
    texts = [it for it in typed if _was_sent(bind_known(it, {RUN_ID: run_id}), write)]
    for then, check in stored:
        is_about_it = then.held_before is False or any(text in check.expected for text in texts)
        if check.held_before and is_about_it:
            reason = f"the {check.kind} check of {check.subject} held already, before the run"
            advice = (
                "Add `must_change: true` to it, and either reset the state under `setup` or put "
                "${RUN_ID} into the value."
            )
            return Survival(reason, advice)
    reason = "the checks read only the screen" if not stored else "the checks ignore that data"
    if stored and all(check.held_before for _, check in stored):
        reason += ", and held already before the run"
    advice = "Read back what it stores, with an `http`, `sql` or `reload` check"
    sent = [it for it in settings if isinstance(it, Toggle) or _text_of(it) in texts]
    if not sent:
        return Survival(reason, f"{advice}. If it only looks up, name it under `ignore_requests`.")
    page = urlsplit(write.request.headers.get("referer", "")).path or None
    if write.request.navigation and texts:  # The form is empty again, and another page shows it.
        return Survival(reason, f"{advice}, such as", Visible(Target.named(texts[-1])))
    return Survival(reason, f"{advice}, such as", _still_set(sent[-1]), page)


def _text_of(setting: Type | Select | Toggle) -> str | None:
    if isinstance(setting, Toggle):
        return None
    return setting.text if isinstance(setting, Type) else setting.option


def _was_sent(text: str, write: SeenWrite) -> bool:
    """By its letters and digits, since a body may spell the rest in many ways."""
    body = unquote_plus(f"{write.request.url} {write.request.body.decode(errors='replace')}")
    return all(word in body for word in re.findall(r"[A-Za-z0-9]+", text))


def _still_set(setting: Type | Select | Toggle) -> Condition:
    if isinstance(setting, Toggle):
        return Checked(setting.target, setting.on)
    text = _text_of(setting) or ""
    return ValueIs(setting.target, text) if setting.target else Visible(Target.named(text))
