"""Telling the trace which observer saw a target."""

from typing import Literal

from opentelemetry import trace


def note_observer(name: Literal["accessibility", "pixels"]) -> None:
    """On the `look` or `act` span that is open."""
    trace.get_current_span().set_attribute("surefoot.observer", name)
