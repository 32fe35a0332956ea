"""A condition: a mapping whose entries must all hold."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from surefoot.core import conditions as core
from surefoot.core.variables import edit_start, needing_text
from surefoot.scenarios.models.base import FormatModel, also_written_as, one_of, schema_rules
from surefoot.scenarios.models.paths import PNG_SCHEMA, BaselineFile
from surefoot.scenarios.models.targets import TargetModel, usable_regex
from surefoot.scenarios.models.values import (
    WORDS_SCHEMA,
    Fixed,
    Text,
    Words,
    a_list,
    bounded,
    fixed,
    listed,
    not_empty,
    number,
    or_variable,
    words,
)
from surefoot.scenarios.nodes import FormatError

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_STATUS = "[1-5](?:[0-9][0-9xX]|[xX]{2})"


def _request(value: Any, info: ValidationInfo) -> core.Requested:
    written = edit_start(words(value, info), str.lstrip)
    found = re.match(r"([A-Za-z]+)(?:\s+|$)", written)
    if not found:
        return core.Requested(None, written)
    url = edit_start(written, lambda start: start[found.end() :])
    if found[1].upper() not in _METHODS or not url:
        raise FormatError("expected a method and a path, such as POST /api/save.")
    return core.Requested(found[1].upper(), url)


class ValueModel(FormatModel):
    of: TargetModel
    is_: Text = Field(alias="is")


class _PatternModel(FormatModel):
    of: TargetModel
    is_: Text | None = Field(None, alias="is", description="The whole of it.")
    contains: Words | None = Field(None, description="A part of it, in the same letter case.")
    matches: Annotated[Fixed, AfterValidator(usable_regex)] | None = Field(
        None, description="A regular expression to find in it."
    )

    def patterns(self) -> list[core.TextPattern]:
        given: dict[Literal["is", "contains", "matches"], str | None] = {
            "is": self.is_,
            "contains": self.contains,
            "matches": self.matches,
        }
        return [core.TextPattern(kind, text) for kind, text in given.items() if text is not None]


class TextModel(_PatternModel):
    model_config = schema_rules(oneOf=one_of(("is", "contains", "matches")))

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if len(self.patterns()) != 1:
            raise FormatError('give one of "is", "contains" and "matches".')
        return self


class AttributeModel(_PatternModel):
    name: Fixed = Field(description="With nothing to compare it with, any value will do.")

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if not re.fullmatch(r"[^\s\"'<>/=]+", self.name):
            raise FormatError("this is not an attribute's name.", "name")
        if len(self.patterns()) > 1:
            raise FormatError('give only one of "is", "contains" and "matches".')
        return self


class CountModel(FormatModel):
    of: TargetModel
    is_: Annotated[int, number(0, 1_000_000), bounded(0, 1_000_000)] = Field(alias="is")


class LooksLikeModel(FormatModel):
    model_config = also_written_as(PNG_SCHEMA)

    baseline: BaselineFile
    mask: Annotated[
        list[TargetModel],
        BeforeValidator(listed, json_schema_input_type=TargetModel | list[TargetModel]),
    ] = Field([], description="What to leave out of the comparison.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"baseline": data}


Request = Annotated[core.Requested, PlainValidator(_request), WithJsonSchema(WORDS_SCHEMA)]


def _status(value: Any, info: ValidationInfo) -> str:
    if not re.fullmatch(_STATUS, status := fixed(value, info).strip()):
        raise FormatError("expected a status such as 404, or a range such as 5xx.")
    return status.lower()


class ResponseModel(FormatModel):
    to: Request = Field(description="A method, which is optional, and a path or URL.")
    status: Annotated[
        str,
        PlainValidator(_status),
        or_variable(
            {"type": "integer", "minimum": 100, "maximum": 599},
            {"type": "string", "pattern": f"^{_STATUS}$"},
        ),
    ]


Conditions = Annotated[
    list["ConditionModel"], Field(min_length=1), BeforeValidator(a_list), BeforeValidator(not_empty)
]


class ConditionModel(FormatModel):
    model_config = schema_rules(minProperties=1)

    visible: TargetModel | None = Field(None, description="A target, or whole words, that show.")
    gone: TargetModel | None = Field(None, description="A target, or words, that no longer show.")
    url: Words | None = Field(None, description="A part of the URL.")
    title: Words | None = Field(None, description="A part of the title.")
    checked: TargetModel | None = Field(None, description="A checkbox, switch or radio that is on.")
    unchecked: TargetModel | None = Field(None, description="One that is off.")
    value: ValueModel | None = Field(None, description="The text that a field holds.")
    enabled: TargetModel | None = Field(None, description="A control that can be used.")
    disabled: TargetModel | None = Field(None, description="One that shows, and cannot.")
    focused: TargetModel | None = Field(None, description="What has the focus.")
    text: TextModel | None = Field(None, description="The text of an element.")
    attribute: AttributeModel | None = Field(None, description="An attribute of an element.")
    count: CountModel | None = Field(None, description="How many elements match.")
    request: Request | None = Field(None, description="Sent since the action, answered under 400.")
    response: ResponseModel | None = Field(None, description="Sent, and answered with this status.")
    exception: Text | None = Field(None, description='A part of an uncaught error; "" for any.')
    download: Words | None = Field(None, description="A pattern for a downloaded file's name.")
    looks_like: LooksLikeModel | None = Field(None, description="The viewport matches a picture.")
    any: Conditions | None = Field(None, description="At least one of these holds.")
    all: Conditions | None = Field(None, description="Each of these holds.")
    not_: "ConditionModel | None" = Field(None, alias="not", description="This does not hold.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise FormatError("the condition is empty, so it could never fail.")
        if self.not_ and self.not_.uses(core.LooksLike):
            raise FormatError('"looks_like" cannot be negated: any error would satisfy it.', "not")
        return self

    def uses(self, *kinds: type) -> bool:
        return any(isinstance(leaf, kinds) for leaf in core.leaves(self.build()))

    def build(self) -> core.Condition:
        parts = (*self._about_targets(), *self._about_state(), *self._others())
        return parts[0] if len(parts) == 1 else core.AllOf(parts)

    def _about_targets(self) -> Iterator[core.Condition]:
        if self.visible:
            yield core.Visible(self.visible.build())
        if self.gone:
            yield core.Gone(self.gone.build())
        if self.checked:
            yield core.Checked(self.checked.build(), on=True)
        if self.unchecked:
            yield core.Checked(self.unchecked.build(), on=False)
        if self.value:
            yield core.ValueIs(self.value.of.build(), self.value.is_)
        if self.count:
            yield core.CountIs(self.count.of.build(), self.count.is_)

    def _about_state(self) -> Iterator[core.Condition]:
        if self.enabled:
            yield core.Enabled(self.enabled.build(), on=True)
        if self.disabled:
            yield core.Enabled(self.disabled.build(), on=False)
        if self.focused:
            yield core.Focused(self.focused.build())
        if self.text:
            yield core.TextFits(self.text.of.build(), self.text.patterns()[0])
        if it := self.attribute:
            yield core.AttributeFits(it.of.build(), it.name, next(iter(it.patterns()), None))

    def _others(self) -> Iterator[core.Condition]:
        if self.url:
            yield core.UrlHas(self.url)
        if self.title:
            yield core.TitleHas(self.title)
        if self.request:
            yield self.request
        if self.response:
            yield replace(self.response.to, status=self.response.status)
        if self.exception is not None:
            yield core.Threw(needing_text(self.exception))
        if self.download:
            yield core.Downloaded(self.download)
        if self.looks_like:
            masks = tuple(mask.build() for mask in self.looks_like.mask)
            yield core.LooksLike(self.looks_like.baseline, masks)
        if self.any:
            yield core.AnyOf(tuple(part.build() for part in self.any))
        if self.all:
            yield core.AllOf(tuple(part.build() for part in self.all))
        if self.not_:
            yield core.Not(self.not_.build())
