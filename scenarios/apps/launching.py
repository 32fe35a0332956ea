"""What the launchers share. Each is run as `uv run --script LAUNCHER PORT FOLDER`.

The user is `admin`, and the password comes from the PASSWORD variable.
"""

import os
import shutil
import sys
from pathlib import Path

MARK = ".made-by-launcher"


def fresh_start() -> tuple[int, Path, str]:
    """The port, the data folder and the password. Only a folder made here is emptied."""
    if len(sys.argv) != 3 or not os.environ.get("PASSWORD"):
        sys.exit(f"usage: PASSWORD=... {Path(sys.argv[0]).name} PORT FOLDER")
    folder = Path(sys.argv[2]).resolve()
    if (folder / MARK).exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        sys.exit(f"{folder} holds other files. Name a new or empty folder.")
    (folder / MARK).touch()
    return int(sys.argv[1]), folder, os.environ["PASSWORD"]
