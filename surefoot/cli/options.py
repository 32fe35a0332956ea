"""Arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from surefoot.core.errors import InputError

ScenarioPaths = Annotated[
    list[Path], Argument(metavar="PATH...", help="Scenario files, or folders of them.")
]
OutFolder = Annotated[
    Path | None,
    Option(metavar="DIR", help="For the report and traces. Default: a new folder in traces/."),
]
JsonFlag = Annotated[bool, Option("--json", help="Print only the report on stdout.")]
HeadedFlag = Annotated[bool, Option("--headed", help="Show the browser.")]
BrowserName = Annotated[
    Literal["chromium", "firefox"] | None,
    Option(help="In place of each scenario's own. Default: chromium.", case_sensitive=False),
]
OpenFlag = Annotated[bool, Option("--open", help="Show the report in your browser.")]
TracesFolder = Annotated[
    Path | None, Option(metavar="DIR", help="For the traces. Default: traces/.")
]


def traces_folder(out: Path | None) -> Path:
    from surefoot.traces.folders import DEFAULT_PARENT

    folder = out or DEFAULT_PARENT
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name another with --out.")
    return folder.absolute()
