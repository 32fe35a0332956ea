"""A condition: a mapping whose entries must all hold."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from surefoot.core import conditions as core
from surefoot.core.variables import edit_start
from surefoot.scenarios.models.base import FormatModel, also_written_as, schema_rules
from surefoot.scenarios.models.paths import PNG_SCHEMA, BaselineFile
from surefoot.scenarios.models.targets import TargetModel
from surefoot.scenarios.models.values import (
    WORDS_SCHEMA,
    Text,
    Words,
    a_list,
    bounded,
    listed,
    not_empty,
    number,
    words,
)
from surefoot.scenarios.nodes import FormatError

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")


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
    count: CountModel | None = Field(None, description="How many elements match.")
    request: Request | None = Field(None, description="Sent since the action, answered under 400.")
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
        parts = (*self._about_targets(), *self._others())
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

    def _others(self) -> Iterator[core.Condition]:
        if self.url:
            yield core.UrlHas(self.url)
        if self.title:
            yield core.TitleHas(self.title)
        if self.request:
            yield self.request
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
