"""The first words of a conversation: what is wanted, and nothing of how it will be judged."""

from collections.abc import Iterable

from surefoot.core.actions import Do, Step, describe_action
from surefoot.core.conditions import describe_condition
from surefoot.core.results import StepResult


def goal_brief(step: Step) -> str:
    assert isinstance(step.action, Do)
    return f"Goal: {step.action.goal}{_ending(step)}"


def repair_brief(step: Step, missed: StepResult) -> str:
    return (
        f"Goal: carry out this one step of a script: {describe_action(step.action)}\n"
        f"Its target is gone: {missed.reason}. It may have been renamed or moved. Do the same to "
        "the control that now serves the same purpose. If none does, do nothing and say so."
        + _ending(step)
    )


def circumstances(origins: Iterable[str], secrets: Iterable[str]) -> str:
    facts = {
        "Allowed origins": ", ".join(origins),
        "Secrets that you can type": ", ".join(f"${{{name}}}" for name in secrets),
    }
    return "".join(f"\n{label}: {text}" for label, text in facts.items() if text)


def _ending(step: Step) -> str:
    if step.expect is None:
        return ""
    return f"\nIt is reached when, by your doing, {describe_condition(step.expect)}."
