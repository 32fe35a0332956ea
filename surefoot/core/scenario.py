"""A scenario after loading: no shorthand, and only late variables left to fill."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from surefoot.core.actions import DEFAULT_WITHIN, Step, describe_action
from surefoot.core.browser_settings import BrowserSettings
from surefoot.core.checks import StateCheck
from surefoot.core.geometry import Size
from surefoot.core.interception import Mock
from surefoot.core.results import StepResult
from surefoot.core.rules import Rule
from surefoot.core.secrets import Secrets
from surefoot.core.setup import SetupEntry
from surefoot.core.urls import origin_of
from surefoot.core.variables import RUN_ID, Template, bind_known

DEFAULT_VIEWPORT = Size(1280, 800)


@dataclass(frozen=True, slots=True)
class BasicAuth:
    user: str
    password: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class AppServer:
    """The app under test. Scenarios that name an equal one share one process."""

    argv: tuple[str, ...]
    folder: Path
    port: int
    within: float = field(default=60.0, compare=False)
    reuse: bool = False
    """Whether a program that is already on the port may stand in for it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]
    verify: tuple[StateCheck[Any], ...]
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
    browser_settings: BrowserSettings = field(default_factory=BrowserSettings)
    auth: BasicAuth | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    mocks: tuple[Mock, ...] = ()
    popups: tuple[str, ...] = ()
    ignore_requests: tuple[str, ...] = ()
    """Patterns of URLs that never count as writes."""
    allowed_origins: tuple[str, ...] = ()
    """Where a model may go, besides the origin of `url`."""
    setup: tuple[SetupEntry, ...] = ()
    teardown: tuple[SetupEntry, ...] = ()
    rules: tuple[Rule, ...] = ()
    tags: tuple[str, ...] = ()
    within: float = DEFAULT_WITHIN
    """For steps that are added later. Each loaded step has its own."""
    serve: AppServer | None = None
    sign_in_from: Path | None = None
    """A stored browser state to start from."""
    users: Mapping[str, Path] = field(default_factory=dict)
    """The same for other users, by name. One that is not here starts signed out."""
    save_sign_in: Path | None = None
    """Where to store the browser's state, if the run passes."""
    safe_to_rerun: bool = False
    """Whether a run whose worker died may be started again, though it may have written."""
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    """`vars` and the caller's values, for steps that are added by hand or by a driver."""
    secrets: Secrets = field(default_factory=Secrets)
    notes: tuple[str, ...] = ()
    """Sentences on how its files were read, which go into its result."""

    @property
    def sign_ins(self) -> list[Path]:
        """Those of all its users."""
        return [path for path in (self.sign_in_from, *self.users.values()) if path]

    def headers_for(self, url: str) -> dict[str, str]:
        """They may hold credentials, so only the origin of `url` gets them."""
        is_own = self.headers and self.url and origin_of(self.url) == origin_of(url)
        return {name: value.strip() for name, value in self.headers.items()} if is_own else {}


def in_browser(scenario: Scenario, name: str | None) -> Scenario:
    """A desktop scenario has none, and stays as it is."""
    if name is None or scenario.app or scenario.display:
        return scenario
    return replace(scenario, browser_settings=replace(scenario.browser_settings, browser=name))


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


def for_run(scenario: Scenario, run_id: str) -> Scenario:
    """The scenario with `${RUN_ID}` filled in. What `read` steps set is still open."""
    values = {RUN_ID: run_id}
    secrets = bind_known(scenario.secrets.values, values)
    is_open = any(isinstance(value, Template) for value in secrets.values())  # Setup fills it in.
    same = secrets == scenario.secrets.values and not is_open
    return replace(
        bind_known(scenario, values), secrets=scenario.secrets if same else Secrets(secrets)
    )


def steps_not_run(scenario: Scenario, performed: int = 0) -> tuple[StepResult, ...]:
    """The results of the steps that come after those performed."""
    return tuple(
        StepResult(
            number=number,
            action=describe_action(step.action),
            status="not_run",
            id=step.id,
            location=step.location,
        )
        for number, step in enumerate(scenario.steps[performed:], performed + 1)
    )
