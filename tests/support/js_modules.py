"""Single modules of the page scripts, bundled for a test that calls their exports."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def exports_of(*modules):
    """A script that puts the exports of these modules of `js/src` into the variable `exported`."""
    entry = "".join(f'export * from "./js/src/{name}";' for name in modules)
    command = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--global-name=exported"]
    return subprocess.check_output(command, input=entry, cwd=ROOT, text=True, timeout=60)
