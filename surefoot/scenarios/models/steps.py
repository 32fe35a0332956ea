"""A step: one action, and what to expect of it."""

from collections.abc import Callable
from typing import Annotated, Any, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    GetJsonSchemaHandler,
    PlainValidator,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from surefoot.core import actions as core
from surefoot.core.keys import parse_chord
from surefoot.scenarios.models.base import FormatModel, kind_of, one_of, schema_rules
from surefoot.scenarios.models.conditions import ConditionModel
from surefoot.scenarios.models.paths import FileToSend, PageUrl
from surefoot.scenarios.models.targets import TargetModel
from surefoot.scenarios.models.values import (
    WORDS_SCHEMA,
    Fixed,
    Flag,
    Seconds,
    Text,
    VariableName,
    Words,
    fixed,
    json_value,
    keyword,
    or_variable,
)
from surefoot.scenarios.nodes import FormatError


class TypeModel(FormatModel):
    into: TargetModel | None = Field(None, description="Without it, the focused field.")
    text: Text


class SelectModel(FormatModel):
    from_: TargetModel = Field(alias="from")
    option: Text = Field(description="The option's label or value.")


class UploadModel(FormatModel):
    into: TargetModel
    file: FileToSend


class DragModel(FormatModel):
    from_: TargetModel = Field(alias="from")
    to: TargetModel


class ReadModel(FormatModel):
    from_: TargetModel = Field(alias="from")
    as_: VariableName = Field(alias="as")


def _arguments(value: Any, info: ValidationInfo) -> Any:
    """Unquoted text stays text, so that the tool's own model decides what `007` is."""
    if not isinstance(value, dict):
        raise FormatError(f"expected a mapping of arguments, but found {kind_of(value)}.")
    return json_value(value, info, lambda text: None if text.typed() is None else str(text))


class ToolModel(FormatModel):
    name: Fixed
    with_: Annotated[
        dict[str, Any], PlainValidator(_arguments), WithJsonSchema({"type": "object"})
    ] = Field({}, alias="with", description="The tool's arguments.")


def _chord(keys: str) -> str:
    return str(parse_chord(keys))


def _modifiers(value: Any, info: ValidationInfo) -> tuple[str, ...]:
    return parse_chord(f"{fixed(value, info)}+x").modifiers


CLICKS: dict[str, tuple[core.Button, int]] = {
    "click": ("left", 1),
    "double_click": ("left", 2),
    "triple_click": ("left", 3),
    "right_click": ("right", 1),
    "middle_click": ("middle", 1),
}
_OTHER_ACTIONS: dict[str, Callable[[Any], core.Action]] = {
    "goto": core.Goto,
    "go": core.Go,
    "tab": core.SwitchTab,
    "user": core.SwitchUser,
    "hover": lambda target: core.Hover(target.build()),
    "type": lambda it: core.Type(it.into and it.into.build(), it.text),
    "turn_on": lambda target: core.Toggle(target.build(), on=True),
    "turn_off": lambda target: core.Toggle(target.build(), on=False),
    "select": lambda it: core.Select(it.from_.build(), it.option),
    "press": core.Press,
    "upload": lambda it: core.Upload(it.into.build(), it.file),
    "drag": lambda it: core.Drag(it.from_.build(), it.to.build()),
    "scroll": lambda target: core.Scroll(target.build()),
    "screenshot": core.Screenshot,
    "read": lambda it: core.Read(it.from_.build(), it.as_),
    "wait": lambda condition: core.Wait(condition.build()),
    "pause": core.Pause,
    "do": core.Do,
    "tool": lambda it: core.UseTool(it.name, it.with_),
}
_ACTIONS = (*CLICKS, *_OTHER_ACTIONS)
Modifiers = Annotated[tuple[str, ...], PlainValidator(_modifiers), WithJsonSchema(WORDS_SCHEMA)]
Answer = Annotated[
    core.DialogAnswer, keyword("accept", "dismiss"), or_variable({"enum": ["accept", "dismiss"]})
]
_ANYTHING = "anything"
_DIRECTIONS = get_args(core.Direction)
HistoryMove = Annotated[
    core.Direction, keyword(*_DIRECTIONS), or_variable({"enum": list(_DIRECTIONS)})
]


def _or_anything(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return _ANYTHING if isinstance(value, str) and value.lower() == _ANYTHING else validate(value)


class _OrAnything:
    """For the JSON Schema. As a union it would give two errors for each fault in a condition."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return {"anyOf": [handler(schema), {"const": _ANYTHING}]}


Expectation = Annotated[ConditionModel, WrapValidator(_or_anything), _OrAnything()]


class ConditionalModel(FormatModel):
    if_: ConditionModel | None = Field(
        None, alias="if", description="It is skipped unless this holds on the settled page."
    )

    def only_if(self, block: int | None = None) -> tuple[core.StepCondition, ...]:
        return (core.StepCondition(self.if_.build(), block),) if self.if_ else ()


class StepModel(ConditionalModel):
    model_config = schema_rules(oneOf=one_of(_ACTIONS), dependentRequired={"do": ["expect"]})

    goto: PageUrl | None = Field(None, description="Open a URL, a path on the site, or a file.")
    go: HistoryMove | None = Field(None, description="Move in the history. It sends no form.")
    tab: Words | None = Field(None, description="Go on in the tab with this in its title or URL.")
    user: Fixed | None = Field(None, description="Go on as this user. The first is main.")
    click: TargetModel | None = None
    double_click: TargetModel | None = None
    triple_click: TargetModel | None = None
    right_click: TargetModel | None = None
    middle_click: TargetModel | None = None
    hover: TargetModel | None = None
    type: TypeModel | None = Field(None, description="Replace a field's text.")
    turn_on: TargetModel | None = Field(None, description="Set a checkbox, switch or radio.")
    turn_off: TargetModel | None = None
    select: SelectModel | None = Field(None, description="Choose an option of a list.")
    press: Annotated[Fixed, AfterValidator(_chord)] | None = Field(
        None, description="A key or a chord, such as Control+s."
    )
    upload: UploadModel | None = None
    drag: DragModel | None = None
    scroll: TargetModel | None = Field(None, description="Bring a target into view.")
    screenshot: Words | None = Field(None, description="Store a picture under this name.")
    read: ReadModel | None = Field(None, description="Put a target's text in a variable.")
    wait: ConditionModel | None = None
    pause: Seconds | None = None
    do: Words | None = Field(None, description="A goal in words, for Claude. Needs expect.")
    tool: ToolModel | None = Field(None, description="Run a Tool that was given with tools=.")

    expect: Expectation | None = Field(None, description="The change that the action causes.")
    within: Seconds | None = Field(None, description="To find the target, then for the change.")
    id: Fixed | None = Field(None, description="A name that rules can refer to.")
    repeatable: Flag | None = Field(None, description="Whether the action may be sent again.")
    dialog: Answer | None = Field(None, description="How to answer a native dialog.")
    holding: Modifiers = Field((), description="Keys held during a click, such as Control+Shift.")

    @model_validator(mode="after")
    def _has_one_action(self) -> Self:
        if self.exactly_one("action", _ACTIONS) == "do" and not self._condition:
            raise FormatError('"do" needs "expect": only a condition can tell that it is done.')
        if self.holding and not self.given(*CLICKS):
            raise FormatError("this goes only with a click.", "holding")
        return self

    @property
    def _condition(self) -> ConditionModel | None:
        return self.expect if isinstance(self.expect, ConditionModel) else None

    def _action(self) -> core.Action:
        [name] = self.given(*_ACTIONS)
        if name in CLICKS:
            return core.Click(getattr(self, name).build(), *CLICKS[name], self.holding)
        return _OTHER_ACTIONS[name](getattr(self, name))

    def build(self, within: float, location: core.Location | None) -> core.Step:
        return core.Step(
            action=self._action(),
            expect=self._condition.build() if self._condition else None,
            expects_anything=bool(self.expect and not self._condition),
            within=within if self.within is None else self.within,
            id=self.id,
            repeatable=self.repeatable,
            dialog=self.dialog,
            location=location,
            only_if=self.only_if(),
        )
