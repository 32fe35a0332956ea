"""Arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ScenarioPaths = Annotated[
    list[Path], Argument(metavar="PATH...", help="Scenario files, or folders of them.")
]
OutFolder = Annotated[
    Path | None,
    Option(metavar="DIR", help="For the report and traces. Default: a new folder in traces/."),
]
JsonFlag = Annotated[bool, Option("--json", help="Print only the report on stdout.")]
HeadedFlag = Annotated[bool, Option("--headed", help="Show the browser.")]
OpenFlag = Annotated[bool, Option("--open", help="Show the report in your browser.")]
