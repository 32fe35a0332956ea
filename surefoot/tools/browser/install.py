"""Finding Chromium, and providing it on a machine that has none."""

import asyncio
import contextlib
import os
import platform
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from playwright.async_api import Playwright, async_playwright

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.commands import kill_with_children

INSTALL_ADVICE = (
    "Run `surefoot doctor --install`, or install Chromium with your package manager "
    "(`apt-get install chromium`), or set SUREFOOT_BROWSER to the program's path."
)
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_DOWNLOAD_SECONDS = 600
# Ubuntu's own package is a snap, which does not start in a container.
_BY_SYSTEM = {
    "ubuntu": "sudo snap install chromium",
    "debian": "sudo apt-get update && sudo apt-get install -y chromium",
    "fedora": "sudo dnf install -y chromium",
    "arch": "sudo pacman -S chromium",
    "alpine": "sudo apk add chromium",
    "suse": "sudo zypper install chromium",
    "Darwin": "brew install --cask google-chrome && export SUREFOOT_BROWSER="
    '"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"',
    "Windows": "winget install Google.Chrome; setx SUREFOOT_BROWSER "
    r'"C:\Program Files\Google\Chrome\Application\chrome.exe"',
}


def named_browser(name: str) -> str | None:
    """`SUREFOOT_BROWSER` is for Firefox if the program's name says so, and else for Chromium."""
    named = os.environ.get("SUREFOOT_BROWSER", "")
    if not named or ("firefox" in Path(named).name.lower()) != (name == "Firefox"):
        return None
    if found := shutil.which(os.path.expanduser(named)):  # noqa: PTH111 - which() takes text
        return found
    raise SetupError(
        f'SUREFOOT_BROWSER is "{named}", which is not a program. '
        f"Set it to {name}'s path, or unset it."
    )


def find_chromium(playwright: Playwright) -> str:
    """`SUREFOOT_BROWSER`, then Playwright's own build, then the PATH."""
    if named := named_browser("Chromium"):
        return named
    if Path(playwright.chromium.executable_path).exists():
        return playwright.chromium.executable_path
    for program in _PROGRAMS:
        if found := shutil.which(program):
            return found
    raise SetupError(f"No Chromium was found. {INSTALL_ADVICE}")


def manual_install() -> str:
    """What to run on this system when the download is not possible."""
    systems = [platform.system()]
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        systems += [release["ID"], *release.get("ID_LIKE", "").split()]
    command = next((_BY_SYSTEM[system] for system in systems if system in _BY_SYSTEM), None)
    how = f"Run `{command}`" if command else "Install Chromium with your package manager"
    return f"{how}, or set SUREFOOT_BROWSER to a Chromium that you have."


async def provide_chromium(tell: Callable[[str], None]) -> str:
    """The path of a Chromium, which is downloaded first if there is none."""
    async with async_playwright() as playwright:
        try:
            return find_chromium(playwright)
        except SetupError:
            if os.environ.get("SUREFOOT_BROWSER"):
                raise  # A download would not be used.
        tell("No Chromium was found. Downloading Playwright's build.")
        if problem := await _download():
            raise SetupError(f"Chromium could not be downloaded ({problem}). {manual_install()}")
        return find_chromium(playwright)


async def _download() -> str | None:
    """What went wrong, if anything."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), _DOWNLOAD_SECONDS)
    except TimeoutError:
        return f"it took more than {_DOWNLOAD_SECONDS // 60} minutes"
    finally:
        if process.returncode is None:
            kill_with_children(process.pid)
    if process.returncode == 0:
        return None
    errors = (line for line in output.decode(errors="replace").splitlines() if "Error" in line)
    return excerpt(next(errors, f"the installer exited with {process.returncode}"), 160)
