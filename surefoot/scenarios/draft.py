"""A recorded scenario as text. It does not load until a person has confirmed its check."""

import textwrap
from collections.abc import Sequence
from typing import Any

from surefoot.checks.state.page import PageCheck
from surefoot.checks.state.reload import ReloadCheck
from surefoot.core.actions import Step, Type
from surefoot.core.secrets import Secrets
from surefoot.scenarios.normal_form import check_data
from surefoot.scenarios.writer import Writer, to_yaml

_SHORTEST_SOUGHT = 6
"""A shorter secret, such as "admin", is met in other text by chance. Marking it would tell it."""

_PROPOSED = (
    "CONFIRM THIS CHECK: it is a proposal, and nothing else decides success. "
    'If it shows that the work was stored, remove the "# " from its lines.'
)
_NONE_PROPOSED = (
    "WRITE A CHECK: no lasting change was seen, so none is proposed. Only a check decides "
    'success, as in "- reload: {visible: Some text}" or "- {http: /api/me, json: {dark: true}}".'
)
_RESET = "The recording has made it true already, so undo that before a run (`setup` can)."
_UNGUARDED = (
    "The recording has made it true already, and a run cannot read that page beforehand. "
    "So undo it before a run (`setup` can), or type a value with ${RUN_ID} in it."
)
_WEAK = "It reads only the screen, the weakest evidence: an http or sql check is better."


def draft_text(
    url: str,
    steps: Sequence[tuple[Step, str | None]],
    check: ReloadCheck | PageCheck | None,
    secrets: Secrets,
) -> str:
    """Each step comes with a remark for the person, or None."""
    sought = {name: text for name, text in secrets.values.items() if len(text) >= _SHORTEST_SOUGHT}
    writer = Writer(Secrets(sought), None)
    head: dict[str, Any] = {"url": writer.text(url)}
    head |= {"secrets": list(secrets.values)} if secrets else {}
    body = "".join(
        _comment(remark) + to_yaml([_step_data(step, writer, secrets)]) for step, remark in steps
    )
    verify = _comment(_NONE_PROPOSED) + "verify:\n"
    if check:
        caveat = _WEAK if check.kind == "page" else _RESET if check.must_change else _UNGUARDED
        proposal = _indented(to_yaml([check_data(check, writer)]), "  # ")
        verify = f"{_comment(f'{_PROPOSED} {caveat}')}verify:\n{proposal}"
    return f"{to_yaml(head)}steps:\n{_indented(body, '  ')}\n{verify}"


def _step_data(step: Step, writer: Writer, secrets: Secrets) -> dict[str, Any]:
    data = writer.step(step)
    for name, value in secrets.values.items():
        if isinstance(step.action, Type) and step.action.text == value:
            data["type"]["text"] = f"${{{name}}}"
    return data


def _comment(text: str | None) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text or "", 94))


def _indented(lines: str, prefix: str) -> str:
    return "".join(f"{prefix}{line}\n" for line in lines.split("\n")[:-1])
