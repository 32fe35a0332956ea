"""A scenario after loading: no shorthand, and only late variables left to fill."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from surefoot.core.actions import Step
from surefoot.core.geometry import Size
from surefoot.core.rules import Rule
from surefoot.core.secrets import Secrets
from surefoot.core.state import StateCheck

DEFAULT_VIEWPORT = Size(1280, 800)


@dataclass(frozen=True, slots=True)
class BasicAuth:
    user: str
    password: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]
    verify: tuple[StateCheck, ...]
    folder: Path
    """Where relative paths start, and where commands run."""
    source: str | None = None
    url: str | None = None
    """None for a desktop scenario, and for a run that goes on in the user's own page."""
    app: tuple[str, ...] = ()
    display: str | None = None
    viewport: Size = DEFAULT_VIEWPORT
    scale: float = 1.0
    """Device pixels per CSS pixel."""
    auth: BasicAuth | None = None
    popups: tuple[str, ...] = ()
    ignore_requests: tuple[str, ...] = ()
    """Patterns of URLs that never count as writes."""
    setup: tuple[tuple[str, ...], ...] = ()
    rules: tuple[Rule, ...] = ()
    tags: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    """`vars` and the caller's values, for steps that are added by hand or by a driver."""
    secrets: Secrets = field(default_factory=Secrets)
