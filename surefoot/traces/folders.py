"""Where a suite's output goes. Nothing here replaces a file that Surefoot did not write."""

import itertools
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from surefoot.core.errors import InputError, SetupError
from surefoot.traces import layout
from surefoot.traces.files import refusal, slug

DEFAULT_PARENT = Path("traces")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_SIGNATURES = {
    layout.REPORT: re.compile(rb'"format":\s*\d+,\s*"generatedAt"'),
    layout.PAGE: re.compile(rb'name="generator" content="Surefoot'),
    layout.JOBS: re.compile(rb'\{"format":\s*\d+,\s*"suite"'),
    layout.JOURNAL: re.compile(rb'\{"format":\s*\d+,\s*"run"'),
}


def open_output(out: Path | None) -> Path:
    """Make the folder ready for a suite. With None, make a new one under `traces/`.

    An earlier report is removed now, so that it cannot pass for this suite's after a kill.
    """
    try:
        if out is None:
            DEFAULT_PARENT.mkdir(exist_ok=True)
            names = _numbered(datetime.now().strftime("%Y-%m-%d-%H%M%S"))
            return next(path for name in names if _created(path := DEFAULT_PARENT / name))
        out.mkdir(parents=True, exist_ok=True)
        _remove_earlier_report(out)
    except (FileExistsError, NotADirectoryError):
        place = out or DEFAULT_PARENT
        raise InputError(f"{place} is not a folder. Name another with --out.") from None
    except OSError as error:
        raise SetupError(
            f"{refusal(out or DEFAULT_PARENT, error)} Name another folder with --out."
        ) from None
    return out


class TraceFolders:
    """Gives each run of a suite a folder of its own: "dark-mode", then "dark-mode-2".

    With `reuse`, the same names in the same order get the same folders again, and a new run
    replaces the one stored there. Without it every folder is new, also between processes.
    """

    def __init__(self, out: Path, *, reuse: bool = True) -> None:
        self._out = out
        self._reuse = reuse
        self._names: dict[str, Iterator[str]] = {}
        self._given: set[Path] = set()

    def claim(self, name: str) -> Path:
        stem = slug(name) or "scenario"
        if _WINDOWS_DEVICE.fullmatch(stem):
            stem += "-run"
        paths = (self._out / each for each in self._names.setdefault(stem, _numbered(stem)))
        path = next(path for path in paths if path not in self._given and self._is_free(path))
        self._given.add(path)
        return path

    def _is_free(self, path: Path) -> bool:
        try:
            if _created(path):
                return True
            if not self._reuse or path.is_symlink() or not path.is_dir():
                return False
            return is_ours(path / layout.JOURNAL) or not any(path.iterdir())
        except OSError:
            # A full disk refuses every name. The recorder will meet that too, and report it.
            return not path.exists()


def _numbered(stem: str) -> Iterator[str]:
    return itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))


def _created(path: Path) -> bool:
    try:
        path.mkdir(parents=True)
    except FileExistsError:
        return False
    return True


def is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(600)
    return not start or bool(_SIGNATURES[path.name].search(start))


def _remove_earlier_report(out: Path) -> None:
    present = [path for name in (layout.REPORT, layout.PAGE) if (path := out / name).exists()]
    if foreign := next((path for path in present if not is_ours(path)), None):
        raise InputError(
            f"{foreign} was not written by Surefoot, and the report would replace it. "
            "Move it, or name another folder with --out. Nothing was run."
        )
    for path in present:
        path.unlink(missing_ok=True)
