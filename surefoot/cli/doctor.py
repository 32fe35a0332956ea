"""What `surefoot doctor` looks at. Each diagnostic that is not fine carries its fix."""

import asyncio
import os
import platform
import shutil
from dataclasses import dataclass
from importlib.util import find_spec

from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.tools.browser.install import manual_install
from surefoot.tools.open import open_launcher

_EXTRAS = {
    "pixels": (("rapidocr", "onnxruntime"), "--observer pixels"),
    "desktop": (("rapidocr", "onnxruntime", "Xlib", "dbus_fast"), "desktop programs"),
    "accessibility": (("axe_playwright_python",), "sweep --accessibility"),
    "dask": (("distributed",), "--scheduler"),
    "openai": (("openai",), "--model openai:NAME"),
}
_PAGE_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Diagnostic:
    name: str
    found: str
    fix: str | None = None
    """None when all is well."""
    required: bool = False


async def examine() -> list[Diagnostic]:
    python = Diagnostic("Python", platform.python_version(), required=True)
    return [python, await _browser(), *map(_extra, _EXTRAS), _x_server(), _api_key()]


async def _browser() -> Diagnostic:
    """Finding the program is not enough: it may lack a library, or be unable to draw a page."""
    try:
        async with open_launcher() as launcher:
            browser = await launcher.browser()
            async with asyncio.timeout(_PAGE_SECONDS):
                await (await browser.new_page()).screenshot()
            return Diagnostic(
                "Browser", f"Chromium {browser.version} starts and draws", required=True
            )
    except SetupError as error:
        return Diagnostic("Browser", str(error), manual_install(), required=True)
    except (PlaywrightError, TimeoutError):
        found = "Chromium starts, but cannot draw a page."
        return Diagnostic("Browser", found, manual_install(), required=True)


def _extra(name: str) -> Diagnostic:
    modules, use = _EXTRAS[name]
    if all(map(find_spec, modules)):
        return Diagnostic(f"Extra: {name}", "installed")
    return Diagnostic(f"Extra: {name}", f"not installed; needed for {use}", _install_extra(name))


def _install_extra(name: str) -> str:
    return f"In a checkout, run `pip install '.[{name}]'` or `uv sync --extra {name}`."


def _x_server() -> Diagnostic:
    if found := shutil.which("Xvfb"):
        return Diagnostic("X server", found)
    fix = "Install Xvfb; on Debian and Ubuntu, run `sudo apt-get install xvfb`."
    return Diagnostic("X server", "no Xvfb on the PATH; needed for desktop programs", fix)


def _api_key() -> Diagnostic:
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        if os.environ.get(name, "").strip():
            return Diagnostic("API key", f"{name} is set (not tried)")
    return Diagnostic(
        "API key", "not set; needed for `do` steps and triage", "Set ANTHROPIC_API_KEY."
    )
