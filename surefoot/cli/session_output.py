"""Printing what a session answered."""

import sys
from typing import NoReturn

from surefoot.cli.terminal import printable
from surefoot.shell_session.client import ShellReply


def exit_with(reply: ShellReply) -> NoReturn:
    stream = sys.stderr if reply.is_refusal else sys.stdout
    stream.buffer.write(f"{printable(reply.text)}\n".encode(errors="replace"))
    stream.flush()
    sys.exit(reply.exit_code)
