"""The `surefoot` command, run to its end. `suite_command` has one that a test can disturb."""

import os
import subprocess
import sys


def run_surefoot(*arguments, cwd=None, env=None, python_options=()):
    return subprocess.run(
        [sys.executable, *python_options, "-m", "surefoot", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def imports_of(*arguments, cwd):
    """The ended command, and the top-level packages that it loaded."""
    ended = run_surefoot(*arguments, cwd=cwd, python_options=("-X", "importtime"))
    timings = (line for line in ended.stderr.splitlines() if line.startswith("import time:"))
    return ended, {line.rpartition("|")[2].strip().split(".")[0] for line in timings}
