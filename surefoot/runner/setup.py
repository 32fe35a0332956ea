"""The commands that a scenario runs before anything else."""

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SetupError
from surefoot.core.evidence import Unreadable
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.tools.commands import run_command

_SETUP_SECONDS = 120.0


async def run_setup(scenario: Scenario, clock: Clock) -> None:
    """Raises SetupError at the first that fails."""
    for argv in scenario.setup:
        deadline = Deadline.after(clock, _SETUP_SECONDS)
        output = await run_command(argv, scenario.folder, deadline, scenario.secrets)
        if isinstance(output, Unreadable):
            raise SetupError(f"The setup command {output.cause}")
        if output.exit_code:
            printed = output.stderr.strip() or output.stdout.strip()
            said = printed and f": {excerpt(printed[-300:], 300)}"
            raise SetupError(f"The setup command {argv[0]} exited {output.exit_code}{said}")
