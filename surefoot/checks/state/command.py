"""The `command` check."""

import shlex
from dataclasses import dataclass

from surefoot.checks.state.content import ContentCheck
from surefoot.core.checks import StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, CommandOutput, Unreadable
from surefoot.core.text import excerpt


@dataclass(frozen=True, kw_only=True)
class CommandCheck(ContentCheck[CommandOutput]):
    kind = "command"
    argv: tuple[str, ...]

    def describe(self) -> str:
        # Not shell quoting, which would respell a secret so that it is no longer found.
        return " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in self.argv)

    def expected(self) -> str:
        return ", and ".join(self._expected_content()) or "exit code 0"

    async def read(self, state: StateReader, deadline: Deadline) -> CommandOutput:
        return await state.run_command(self.argv)

    def judge(
        self, evidence: CommandOutput, before: CommandOutput | Unreadable | None
    ) -> CheckOutcome:
        if (code := evidence.exit_code) == 0:
            return self._judge_text(evidence.stdout, _printed(before), "it exited with 0")
        if code < 0:
            return CheckOutcome(None, f"it was killed by signal {-code}")
        last_lines = (evidence.stderr.strip() or evidence.stdout.strip()).splitlines()[-3:]
        said = excerpt(" ".join(last_lines), 300)
        return CheckOutcome(False, f"it exited with {code}{said and f': {said}'}")


def _printed(output: CommandOutput | Unreadable | None) -> str | Unreadable | None:
    if not isinstance(output, CommandOutput):
        return output
    return Unreadable(f"it exited with {output.exit_code}") if output.exit_code else output.stdout
