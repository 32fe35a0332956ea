"""The tools that a model is offered. Their argument models give the schemas."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, Field, StrictFloat, ValidationError

from surefoot.core.messages import COMPUTER_TOOL, ToolSpec

_Args = TypeVar("_Args", bound=BaseModel)
_Object: TypeAlias = dict[str, Any]
_Target: TypeAlias = Annotated[
    str | _Object,
    Field(
        description="A reference such as ref_7; or a name as shown; or an object with `name` and "
        "any of `role`, `inside` (the heading, dialog or row that it is in), `near` (a text) and "
        "`nth` (from 1)."
    ),
]
_OtherTarget: TypeAlias = Annotated[str | _Object, Field(description="A target, as for `click`.")]
_Condition: TypeAlias = Annotated[
    _Object,
    Field(
        description="All entries must hold. `visible`, `gone`, `checked` and `unchecked` take a "
        "target; `url` and `title` take a part of it; `value` and `count` take "
        "{of: target, is: ...}."
    ),
]
Coordinate: TypeAlias = tuple[StrictFloat, StrictFloat]
Region: TypeAlias = tuple[StrictFloat, StrictFloat, StrictFloat, StrictFloat]


class CallError(Exception):
    """The call was wrong, was refused or missed. The message goes back to the model."""

    def __init__(self, message: str, screen: str = "") -> None:
        """`screen` is what has changed there, as lines to follow the message."""
        super().__init__(message)
        self.screen = screen


class _TypeArgs(BaseModel):
    into: _Target | None = None
    text: str


class _SelectArgs(BaseModel):
    source: _Target = Field(alias="from")
    option: str


class _DragArgs(BaseModel):
    source: _Target = Field(alias="from")
    to: _Target


class ActArgs(BaseModel):
    # The keys of a step that a model may set. The scenario loader checks their values.
    click: _Target | None = None
    double_click: _OtherTarget | None = None
    right_click: _OtherTarget | None = None
    hover: _OtherTarget | None = None
    turn_on: _OtherTarget | None = None
    turn_off: _OtherTarget | None = None
    scroll: _OtherTarget | None = None
    type: _TypeArgs | None = Field(None, description="Replaces a field's text.")
    select: _SelectArgs | None = None
    drag: _DragArgs | None = None
    press: str | None = Field(None, description="A key or chord, such as Enter or Control+s.")
    goto: str | None = Field(None, description="A URL or path on an allowed origin.")
    wait: _Condition | None = None
    expect: _Condition | None = None
    within: float | None = Field(None, description="Seconds to wait for the change, at most 60.")
    dialog: Literal["accept", "dismiss"] | None = Field(
        None, description="For a native dialog that it opens."
    )


class LookToolArgs(BaseModel, coerce_numbers_to_str=True):
    find: str = ""


class ComputerArgs(BaseModel):
    # Each description also ends the sentence "... must be", for a wrong value.
    action: str
    coordinate: Coordinate | None = Field(None, description="[x, y]")
    start_coordinate: Coordinate | None = Field(None, description="[x, y]")
    region: Region | None = Field(None, description="[x0, y0, x1, y1]")
    text: str = Field("", description="text to type, or keys such as ctrl+s")
    key: str = Field("", description="text, as for `text`")
    repeat: StrictFloat = Field(1, ge=1, le=100, description="a number from 1 to 100")
    duration: StrictFloat = Field(1, ge=0, le=300, description="a number from 0 to 300")
    scroll_amount: StrictFloat = Field(3, ge=0, le=100, description="a number from 0 to 100")
    scroll_direction: Literal["up", "down", "left", "right"] | None = Field(
        None, description="one of up, down, left, right"
    )


def parse_args(model: type[_Args], arguments: Mapping[str, Any]) -> _Args:
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        wanted = fields[key].description or "text"
        raise CallError(f"`{key}` must be {wanted}.") from None


def tool_specs(computer_actions: list[str]) -> list[ToolSpec]:
    computer = _schema(ComputerArgs)
    computer["properties"]["action"]["enum"] = computer_actions
    return [
        ToolSpec(
            COMPUTER_TOOL,
            "Use the mouse and keyboard. A point is in pixels of the last full screenshot. A drag "
            "goes from `start_coordinate` to `coordinate`, and `zoom` enlarges `region`. With a "
            "click or a scroll, `text` names keys to hold. `duration` is in seconds.",
            computer,
        ),
        ToolSpec(
            "act",
            "Perform one action on a named target, and check that the expected change follows. "
            'Give exactly one action, as in {"click": "Save", "expect": {"visible": "Saved"}}. '
            "The target is scrolled into view, and a popup over it is closed. The answer says "
            "what changed on the screen.",
            _schema(ActArgs),
        ),
        ToolSpec(
            "look",
            "Read the screen as a tree, in which each item has a reference for `act`. A large "
            "page or a long list is cut short: give `find` to read only what has those words.",
            _schema(LookToolArgs),
        ),
    ]


def _schema(model: type[BaseModel]) -> _Object:
    """With no references, nulls or titles: they cost tokens, and small models stumble on them."""
    whole = model.model_json_schema()

    def compact(schema: _Object) -> _Object:
        options = [compact(it) for it in schema.get("anyOf", ()) if it != {"type": "null"}]
        if "$ref" in schema:
            return compact(whole["$defs"][schema["$ref"].rpartition("/")[2]])
        kept = options[0] if options else {}
        kept |= {"type": [it["type"] for it in options]} if len(options) > 1 else {}
        kept |= {key: schema[key] for key in ("enum", "description") if key in schema}
        kept |= {"type": schema["type"]} if "type" in schema and "enum" not in schema else {}
        kept |= {"items": schema["prefixItems"][0]} if "prefixItems" in schema else {}
        if "properties" in schema:
            kept["properties"] = {key: compact(it) for key, it in schema["properties"].items()}
            kept["required"] = schema.get("required", [])
        return kept

    return compact(whole)
