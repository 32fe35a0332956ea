"""A target: a name, or a mapping that narrows it down."""

from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from surefoot.core.geometry import Point
from surefoot.core.regex import compile_regex
from surefoot.core.targets import Target
from surefoot.scenarios.models.base import FormatModel, also_written_as, one_of, schema_rules
from surefoot.scenarios.models.paths import StoredFile
from surefoot.scenarios.models.values import WORDS_SCHEMA, Fixed, SomeWords, Words, bounded, number
from surefoot.scenarios.nodes import FormatError

_FINDERS = ("name", "role", "test_id", "css", "at", "image")
_ROLES = """
    alert alertdialog application article banner blockquote button caption cell checkbox code
    columnheader combobox complementary contentinfo definition deletion dialog directory document
    emphasis feed figure form generic grid gridcell group heading image img insertion link list
    listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox
    menuitemradio meter navigation none note option paragraph presentation progressbar radio
    radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider
    spinbutton status strong subscript superscript switch tab table tablist tabpanel term text
    textbox time timer toolbar tooltip tree treegrid treeitem
"""


def _role(written: str) -> str:
    """A page may invent a role, so only a typo is refused."""
    role, known = written.strip().lower(), _ROLES.split()
    if role not in known:
        for near in get_close_matches(role[:40], known, n=1, cutoff=0.85):
            raise FormatError(f'unknown role. Did you mean "{near}"?')
    return role


def _pair(value: Any) -> Any:
    if not isinstance(value, list) or len(value) != 2:
        raise FormatError("expected a point: [x, y].")
    return value


PixelCoordinate = Annotated[float, number(0, 100_000, whole=False), bounded(0, 100_000, "number")]


def usable_regex(source: str) -> str:
    try:
        compile_regex(source)
    except ValueError as error:
        raise FormatError(f"this regular expression cannot be used: {error}.") from None
    return source


class NamePatternModel(FormatModel):
    model_config = schema_rules(oneOf=one_of(("contains", "matches")))

    contains: Words | None = Field(None, description="A part of the name, in any case.")
    matches: Annotated[Fixed, AfterValidator(usable_regex)] | None = Field(
        None, description="A regular expression to find in the name."
    )

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if len(self.given("contains", "matches")) != 1:
            raise FormatError('give one of "contains" and "matches".')
        return self


def _name(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, dict):
        return NamePatternModel.model_validate(value, context=info.context)
    return _names().validate_python(value, context=info.context)


@cache
def _names() -> TypeAdapter[tuple[str, ...]]:
    return TypeAdapter(SomeWords)


Name = Annotated[
    tuple[str, ...] | NamePatternModel,
    PlainValidator(_name, json_schema_input_type=SomeWords | NamePatternModel),
]


class TargetModel(FormatModel):
    model_config = also_written_as(WORDS_SCHEMA, anyOf=one_of(_FINDERS))

    name: Name = Field(
        (), description="A name, label or text; a list of alternatives; or `contains` or `matches`."
    )
    role: Annotated[Fixed, AfterValidator(_role)] | None = Field(
        None, description="An ARIA role, such as button or textbox."
    )
    inside: "TargetModel | None" = Field(None, description="An enclosing dialog, section or row.")
    near: Words | None = Field(None, description="Picks the match closest to this text.")
    nth: Annotated[int, number(1, 100_000), bounded(1, 100_000)] | None = Field(
        None, description="Picks one of several matches, counted from 1."
    )
    test_id: Words | None = Field(None, description="The value of data-testid.")
    css: Words | None = Field(None, description="A CSS selector.")
    at: Annotated[tuple[PixelCoordinate, PixelCoordinate], BeforeValidator(_pair)] | None = Field(
        None, description="A point of the viewport."
    )
    image: StoredFile | None = Field(None, description="A picture of the element.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list):
            raise FormatError(
                "a target is text or a mapping. For alternatives write {name: [A, B]};"
                " if the brackets are part of the text, put it in quotes."
            )
        return data if isinstance(data, dict) else {"name": data}

    @model_validator(mode="after")
    def _finds_something(self) -> Self:
        if not self.given(*_FINDERS):
            raise FormatError(f"a target needs one of {', '.join(_FINDERS)}.")
        if self.at and len(self.model_fields_set) > 1:
            raise FormatError('"at" is a whole target, and takes no other key.', "at")
        return self

    def build(self) -> Target:
        pattern = self.name if isinstance(self.name, NamePatternModel) else None
        return Target(
            names=self.name if isinstance(self.name, tuple) else (),
            contains=pattern.contains if pattern else None,
            matches=pattern.matches if pattern else None,
            role=self.role,
            inside=self.inside.build() if self.inside else None,
            near=self.near,
            nth=self.nth,
            test_id=self.test_id,
            css=self.css,
            at=Point(*self.at) if self.at else None,
            image=self.image,
        )
