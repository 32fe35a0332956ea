"""Whether a run will need a model. It is asked before anything starts."""

from collections import Counter
from collections.abc import Iterable, Iterator

from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.drivers.model.saved_steps import SavedGoals, words_of
from surefoot.agent.models.checked import missing_setup
from surefoot.core.actions import Do, Read, Step, describe_action
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.variables import RUN_ID


def require_model(scenarios: Iterable[Scenario], options: ModelOptions) -> None:
    """Raises InputError if a key is needed and missing, or a file of saved goals is broken."""
    needs = [_need(scenario, step) for scenario in scenarios for step in _unsaved_goals(scenario)]
    needs += ["--heal needs a model"] if options.heal else []
    if not needs or not isinstance(options.model, str | None):
        return
    if missing := missing_setup(options.model, options.client):
        raise InputError(f"{needs[0]}, and {missing}. Nothing was run.")


def _need(scenario: Scenario, step: Step) -> str:
    where = f"{step.location}: " if step.location else ""
    action = scenario.secrets.redact(describe_action(step.action))
    return f"{where}{action} has no saved steps, so it needs a model"


def _unsaved_goals(scenario: Scenario) -> Iterator[Step]:
    goals = [step for step in scenario.steps if isinstance(step.action, Do)]
    if not goals:
        return
    late = [step.action.variable for step in scenario.steps if isinstance(step.action, Read)]
    saved, seen = SavedGoals(scenario, [RUN_ID, *late], {}), Counter[str]()
    for goal in goals:
        seen[words_of(goal)] += 1
        if saved.steps_for(goal, seen[words_of(goal)]) is None:
            yield goal
