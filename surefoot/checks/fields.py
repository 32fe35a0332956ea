"""Whether a field is in the state that a step sets."""

from pathlib import Path
from typing import TypeAlias, assert_never

from surefoot.checks.conditions import describe_value, judge_checked
from surefoot.checks.values import is_same_value
from surefoot.core.actions import Select, Toggle, Type, Upload
from surefoot.core.evidence import CheckOutcome
from surefoot.core.names import NameMatch, likeness
from surefoot.core.observation import Element
from surefoot.core.text import excerpt

Setting: TypeAlias = Type | Toggle | Select | Upload


def judge_setting(setting: Setting, field: Element, *, exactly: bool = False) -> CheckOutcome:
    """`exactly` is for skipping a step, where a near miss must not pass for the real thing."""
    match setting:
        case Toggle(_, on):
            return judge_checked(field, on)
        case Type(_, text):
            if field.value is None:
                return CheckOutcome(None, f"the text in {field} cannot be read")
            literal = exactly or field.widget == "password"
            holds = field.value == text or (not literal and is_same_value(field, text))
            return CheckOutcome(holds, describe_value(field))
        case Select(_, option):
            least = NameMatch.EXACT if exactly else NameMatch.NORMALISED
            holds = any(likeness(option, choice) >= least for choice in field.chosen)
            choice = f'"{excerpt(field.chosen[0])}"' if field.chosen else "nothing"
            return CheckOutcome(holds, f"{field} has {choice} chosen")
        case Upload() if field.widget != "file":
            return CheckOutcome(None, f"{field} does not show which file it took")
        case Upload(_, file):
            attached = ", ".join(field.chosen) or "no file"
            return CheckOutcome(Path(file).name in field.chosen, f"{field} has {attached} attached")
        case _:
            assert_never(setting)


def is_reset(field: Element, first: Element) -> bool:
    """Whether the field is empty, or as it was before it was set."""
    if field.checked is not None:
        return field.checked == first.checked
    if field.chosen and field.chosen != (field.value,):
        return field.chosen == first.chosen
    return not (field.value or "").strip() or field.value == first.value
