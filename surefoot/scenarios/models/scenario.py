"""The top level of a scenario.

Steps, checks and rules are read one at a time by the loader, since each `read` step adds a
variable for what follows it. Here they only have to be lists.
"""

from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    SkipValidation,
    WithJsonSchema,
    model_validator,
)

from surefoot.core.geometry import Size
from surefoot.core.scenario import DEFAULT_VIEWPORT
from surefoot.scenarios.models.base import Model, is_blank, one_of, schema_rules
from surefoot.scenarios.models.checks import WrittenCheck
from surefoot.scenarios.models.places import PageUrl
from surefoot.scenarios.models.rules import RuleModel
from surefoot.scenarios.models.steps import StepModel
from surefoot.scenarios.models.values import (
    TEXT_SCHEMA,
    Argv,
    Fixed,
    Labels,
    Text,
    VariableName,
    Viewport,
    a_list,
    as_written,
    bounded,
    listed,
    number,
    one_or_more,
)
from surefoot.scenarios.nodes import FormatError

FORMAT = 1


def _format(value: Any) -> int:
    if str(value) not in ("1", "1.0"):
        raise FormatError(f"this Surefoot reads only format {FORMAT}. A newer one may read it.")
    return FORMAT


Template = Annotated[str, PlainValidator(as_written), WithJsonSchema(TEXT_SCHEMA)]
Names = Annotated[
    tuple[VariableName, ...], BeforeValidator(listed), one_or_more({"type": "string"})
]
Steps = Annotated[SkipValidation[list[StepModel]], BeforeValidator(a_list)]


class AuthModel(Model):
    user: Fixed
    password: Text


class VariablesModel(Model):
    """The keys that are read first, since all others may use them."""

    vars: dict[VariableName, Template] = Field({}, description="Values for ${NAME}.")
    secrets: Names = Field((), description="Variables that are never stored or shown.")


class FileModel(VariablesModel):
    schema_: str | None = Field(None, alias="$schema", description="For editors.")
    format: Annotated[int, PlainValidator(_format), WithJsonSchema({"const": FORMAT})] = FORMAT
    name: Fixed | None = Field(None, description="By default the file's stem.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        """A section with nothing in it counts as absent."""
        if not isinstance(data, dict):
            return data
        known = cls.known_keys()
        return {
            key: value
            for key, value in data.items()
            if key not in known or not is_blank(value) or getattr(value, "cut", False)
        }


class ScenarioModel(FileModel):
    model_config = schema_rules(
        required=["steps", "verify"],
        oneOf=[*one_of(["url"]), {"anyOf": one_of(["app", "display"])}],
    )

    url: PageUrl | None = Field(None, description="The first page: a URL or a file.")
    app: Argv = Field((), description="A desktop program to start, in place of url.")
    display: Fixed | None = Field(None, description="An X display to attach to, such as :99.")
    viewport: Viewport | None = Field(None, description="By default 1280x800.")
    scale: Annotated[float, number(0.25, 4, whole=False), bounded(0.25, 4, "number")] = Field(
        1.0, description="Device pixels per CSS pixel."
    )
    auth: AuthModel | None = Field(None, description="HTTP Basic, for the origin of url.")
    popups: Labels = Field((), description="More controls that may close something in the way.")
    ignore_requests: Labels = Field((), description="Patterns of URLs that are never writes.")
    tags: Labels = ()
    setup: Annotated[tuple[Argv, ...], BeforeValidator(a_list)] = Field(
        (), description="Commands that run first, with no shell."
    )
    steps: Steps | None = None
    verify: Annotated[SkipValidation[list[WrittenCheck]], BeforeValidator(a_list)] = Field(
        [], json_schema_extra={"minItems": 1}, description="Nothing else decides success."
    )
    rules: Annotated[SkipValidation[list[RuleModel]], BeforeValidator(a_list)] = Field(
        [], description="Judged over the whole run. They can only fail it."
    )

    @model_validator(mode="after")
    def _has_one_surface(self) -> Self:
        for key in self.given("app", "display"):
            for other in self.given("url", "auth"):
                raise FormatError(f'"{other}" is for a browser, and "{key}" for a desktop.', key)
        return self

    @property
    def size(self) -> Size:
        return self.viewport or DEFAULT_VIEWPORT
