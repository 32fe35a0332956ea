"""Recording a person's work in a browser as a scenario, which is on disk as they go."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.async_api import Error as PlaywrightError

from surefoot.checks.state.reload import ReloadCheck
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.errors import InputError, SetupError
from surefoot.core.recording import RecordedAction, Recording
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.policies.codegen.checks import demanding_change, propose
from surefoot.policies.codegen.expectations import Changes
from surefoot.policies.codegen.steps import meant, secrets_in, spelled_plainly, steps_of
from surefoot.scenarios.draft import draft_text
from surefoot.tools.browser.opening import page_for
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.browser.recorder import InputRecorder
from surefoot.traces.files import refusal, write_whole

_OPEN_SECONDS = 30.0
_SAVE_SECONDS = 0.5
_STOP_SECONDS = 2.0
_LAST_CHANGE_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    steps: int
    secrets: tuple[str, ...]
    has_check: bool


def transcribe(url: str, recorded: list[RecordedAction], *, signed_in: bool = False) -> Draft:
    secrets = secrets_in(recorded)
    changes = Changes(recorded, secrets)
    kept = meant(recorded, changes)
    steps = list(steps_of(kept, changes, secrets))
    check = propose(kept, changes)
    # Before a run has signed in it cannot read the state, and unknown to true is no change.
    if check and (check.kind == "page" or not (secrets or signed_in)):
        check = demanding_change(check, kept, url)
    if isinstance(check, ReloadCheck) and check.url:
        check = replace(check, url=spelled_plainly(check.url, secrets))
    text = draft_text(url, steps, check, secrets)
    return Draft(text, len(steps), tuple(secrets.values), check is not None)


def claim_file(wanted: Path | None) -> Path:
    """Make the file now, empty, so that a recording never ends with nowhere to go."""
    numbered = (Path(f"recording-{number}.yaml") for number in itertools.count(2))
    if wanted and wanted.suffix.lower() == ".json":
        raise InputError(f"{wanted}: a recording is YAML, with comments. End its name in .yaml.")
    for path in [wanted] if wanted else itertools.chain([Path("recording.yaml")], numbered):
        try:
            if not path.parent.exists():
                path.parent.mkdir(parents=True)
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"{refusal(path, error)} Name another file with --out.") from None
        return path
    raise InputError(f"{wanted} exists, and is left as it is. Name another file with --out.")


class ScenarioRecorder:
    """`draft` is right however `listen` ends: by the window, a cancellation or an error."""

    def __init__(self, scenario: Scenario, launcher: BrowserLauncher, file: Path) -> None:
        assert scenario.url is not None
        self._scenario, self._url = scenario, scenario.url
        self._launcher = launcher
        self._file = file
        self._recording = Recording()
        self._unsaved = False

    def draft(self) -> Draft:
        return transcribe(
            self._url, self._recording.recorded_actions, signed_in=self._launcher.attached
        )

    async def listen(self, on_ready: Callable[[], None]) -> None:
        """Until the last of its tabs closes. Raises SetupError."""
        clock = SystemClock()
        recorder = InputRecorder(self._recording, clock, self._note_change)
        async with page_for(self._scenario, self._launcher) as page:
            try:
                opened = await recorder.open(
                    self._launcher.wrap(page), self._url, Deadline.after(clock, _OPEN_SECONDS)
                )
            except PlaywrightError as error:
                raise SetupError(f"The page cannot be watched: {excerpt(str(error))}.") from None
            if opened.problem:
                raise SetupError(f"{opened.problem}. Start the server, or correct the URL.")
            on_ready()
            try:
                while recorder.is_open:
                    await asyncio.sleep(_SAVE_SECONDS)
                    self._save_so_far()
            finally:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_STOP_SECONDS):
                        await asyncio.sleep(_LAST_CHANGE_SECONDS)
                        await recorder.stop()

    def _note_change(self) -> None:
        self._unsaved = True

    def _save_so_far(self) -> None:
        """Not while a secret is being typed: its first letters would be sought in all the text."""
        last = self._recording.last
        if self._unsaved and last and last.secret_label is None:
            self._unsaved = False
            with suppress(SetupError):  # The last save meets it too, and tells.
                write_whole(self._file, self.draft().text)
