"""A temporal rule."""

from typing import Self

from pydantic import Field, model_validator

from surefoot.core.actions import Location
from surefoot.core.conditions import LooksLike
from surefoot.core.rules import Always, Eventually, Never, Rule
from surefoot.scenarios.models.base import FormatModel, one_of, schema_rules
from surefoot.scenarios.models.conditions import ConditionModel
from surefoot.scenarios.models.values import Fixed, Seconds
from surefoot.scenarios.nodes import FormatError

_KINDS = ("never", "always", "eventually")


class RuleModel(FormatModel):
    model_config = schema_rules(
        oneOf=one_of(_KINDS), dependentRequired={"after": ["eventually"], "within": ["eventually"]}
    )

    never: ConditionModel | None = None
    always: ConditionModel | None = None
    eventually: ConditionModel | None = None
    after: Fixed | None = Field(None, description="The id of the step that starts the time.")
    within: Seconds | None = None

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        kind = self.exactly_one("kind of rule", _KINDS)
        if getattr(self, kind).uses(LooksLike):
            raise FormatError('a rule cannot use "looks_like". Put it in a step or a check.', kind)
        if kind != "eventually":
            for key in self.given("after", "within"):
                raise FormatError('this goes only with "eventually".', key)
        return self

    def build(self, within: float, location: Location | None) -> Rule:
        if self.never:
            return Never(self.never.build(), location)
        if self.always:
            return Always(self.always.build(), location)
        assert self.eventually
        within = within if self.within is None else self.within
        return Eventually(self.eventually.build(), within, self.after, location)
