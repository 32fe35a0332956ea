"""The top level of a scenario.

The loader reads setup, mocks, steps, checks and rules one at a time, since each `read` adds a
variable for what follows it. Here they only have to be lists.
"""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    SkipValidation,
    WithJsonSchema,
    model_validator,
)

from surefoot.core.actions import MAIN_USER
from surefoot.core.scenario import AppServer
from surefoot.core.urls import local_port
from surefoot.scenarios.models.base import (
    Context,
    FormatModel,
    also_written_as,
    is_blank,
    one_of,
    schema_rules,
)
from surefoot.scenarios.models.browser_settings import KEYS, BrowserSettingsModel
from surefoot.scenarios.models.checks import WrittenCheck
from surefoot.scenarios.models.mocks import MockModel
from surefoot.scenarios.models.paths import AnyFile, OriginList, PageUrl, StoredFile
from surefoot.scenarios.models.rules import RuleModel
from surefoot.scenarios.models.setup import RequestModel
from surefoot.scenarios.models.steps import ConditionalModel, StepModel
from surefoot.scenarios.models.values import (
    TEXT_SCHEMA,
    CommandWords,
    Fixed,
    Flag,
    Labels,
    Seconds,
    Text,
    VariableName,
    Viewport,
    Words,
    a_list,
    as_written,
    bounded,
    fixed_argv,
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


UnfilledText = Annotated[str, PlainValidator(as_written), WithJsonSchema(TEXT_SCHEMA)]
Names = Annotated[
    tuple[VariableName, ...], BeforeValidator(listed), one_or_more({"type": "string"})
]
Port = Annotated[int, number(1, 65_535), bounded(1, 65_535)]
Scale = Annotated[float, number(0.25, 4, whole=False), bounded(0.25, 4, "number")]


class UseModel(ConditionalModel):
    use: StoredFile = Field(description="A file of shared steps, which take this step's place.")
    vars: dict[VariableName, Text] = Field({}, description="Values for that file alone.")


class BlockModel(ConditionalModel):
    """Steps that share one `if`."""

    steps: "Steps"


Steps = Annotated[SkipValidation[list[StepModel | UseModel | BlockModel]], BeforeValidator(a_list)]
SetupEntries = Annotated[SkipValidation[list[CommandWords | RequestModel]], BeforeValidator(a_list)]


class ServeModel(FormatModel):
    model_config = also_written_as({"type": "array", "items": TEXT_SCHEMA, "minItems": 1})

    command: Annotated[CommandWords, AfterValidator(fixed_argv)]
    port: Port | None = Field(None, description="By default the port of url.")
    within: Seconds = Field(60.0, description="How long it may take to open the port.")
    reuse: Flag = Field(False, description="Accept a program that is on the port already.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"command": data}

    def build(self, folder: Path, url: str | None) -> AppServer:
        port = self.port or local_port(url or "")
        if not port:
            raise FormatError("say which port to wait for: {command: [...], port: 8000}.", "serve")
        return AppServer(self.command, folder, port, self.within, self.reuse)


class AuthModel(FormatModel):
    user: Words
    password: Text


class UserModel(FormatModel):
    sign_in_from: AnyFile | None = Field(None, description="A browser state to start from.")


class VariablesModel(FormatModel):
    """The keys that are read first, since all others may use them."""

    vars: dict[VariableName, UnfilledText] = Field({}, description="Values for ${NAME}.")
    secrets: Names = Field((), description="Variables that are never stored or shown.")

    @staticmethod
    def among(data: Any, context: Context) -> "VariablesModel":
        if isinstance(data, dict):
            data = {key: data[key] for key in VariablesModel.known_keys() if key in data}
        return VariablesModel.model_validate(data, context=context)


class DocumentModel(VariablesModel):
    """What both a scenario and a file of shared steps can have."""

    schema_: str | None = Field(None, alias="$schema", description="For editors.")
    format: Annotated[int, PlainValidator(_format), WithJsonSchema({"const": FORMAT})] = FORMAT
    name: Words | None = Field(None, description="By default the file's stem.")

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


class SharedModel(DocumentModel):
    """A file of steps for `use`. Its `vars` are defaults."""

    steps: Steps


class SettingsModel(BrowserSettingsModel):
    """What both a scenario and its project can set."""

    viewport: Viewport | None = Field(None, description="By default 1280x800.")
    scale: Scale | None = Field(None, description="Device pixels per CSS pixel.")
    within: Seconds | None = Field(None, description="The default for steps and checks.")
    popups: Labels = Field((), description="More controls that may close something in the way.")
    ignore_requests: Labels = Field((), description="Patterns of URLs that are never writes.")
    serve: ServeModel | None = Field(None, description="A command that starts the app under test.")


class ScenarioModel(SettingsModel, DocumentModel):
    model_config = schema_rules(
        required=["steps", "verify"],
        oneOf=[*one_of(["url"]), {"anyOf": one_of(["app", "display"])}],
    )

    url: PageUrl | None = Field(None, description="The first page: a URL or a file.")
    app: CommandWords = Field((), description="A desktop program to start, in place of url.")
    display: Fixed | None = Field(None, description="An X display to attach to, such as :99.")
    auth: AuthModel | None = Field(None, description="HTTP Basic, for the origin of url.")
    allowed_origins: OriginList = Field((), description="More origins that a model may visit.")
    tags: Labels = ()
    setup: SetupEntries = Field([], description="Commands and requests that run first.")
    teardown: SetupEntries = Field([], description="The same, after any verdict.")
    mocks: Annotated[SkipValidation[list[MockModel]], BeforeValidator(a_list)] = Field(
        [], description="For the page's requests. The first that fits is used."
    )
    each_row: StoredFile | None = Field(None, description="A CSV file: one run for each row.")
    sign_in_from: AnyFile | None = Field(None, description="A browser state to start from.")
    users: dict[Fixed, UserModel] = Field({}, description="How other users start, by name.")
    save_sign_in: AnyFile | None = Field(None, description="Gets the browser's state on a pass.")
    safe_to_rerun: Flag = Field(False, description="It may start again if its worker dies.")
    steps: Steps | None = None
    verify: Annotated[SkipValidation[list[WrittenCheck]], BeforeValidator(a_list)] = Field(
        [], json_schema_extra={"minItems": 1}, description="Nothing else decides success."
    )
    rules: Annotated[SkipValidation[list[RuleModel]], BeforeValidator(a_list)] = Field(
        [], description="Judged over the whole run. They can only fail it."
    )

    @model_validator(mode="after")
    def _has_one_surface(self) -> Self:
        if MAIN_USER in self.users:
            raise FormatError('the first user starts from "sign_in_from".', "users", MAIN_USER)
        for key in self.given("app", "display"):
            for other in self.given(
                "url", "auth", "sign_in_from", "users", "save_sign_in", "mocks", "headers", *KEYS
            ):
                raise FormatError(f'"{other}" is for a browser, and "{key}" for a desktop.', key)
        return self
