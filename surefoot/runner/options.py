"""How to run, as opposed to what: the choices that are not part of a scenario."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.user_code import ToolSet
from surefoot.core.protocols import Driver
from surefoot.core.web_surface import WebSurface

if TYPE_CHECKING:
    from playwright.async_api import Page

ObserverName: TypeAlias = Literal["dom", "accessibility", "pixels"]


@dataclass(frozen=True, kw_only=True)
class Options:
    observer: ObserverName = "dom"
    exact_frames: bool = False
    """Take a picture before every input. Slower, but no frame of the trace lags behind."""
    update_baseline: bool = False
    """Take each screen that `looks_like` asks about as its baseline, if the run passes."""
    model: ModelOptions = field(default_factory=ModelOptions)
    driver: Driver | None = None
    """The user's own."""
    debugger: Driver | None = None
    """Takes the scenario's steps, and lets a person add others once one has missed."""
    tools: ToolSet = field(default_factory=ToolSet)
    page: "Page | None" = None
    """The user's own page, to go on in."""
    surface: WebSurface | None = None
    """The user's own screen, in place of a browser or a desktop."""
