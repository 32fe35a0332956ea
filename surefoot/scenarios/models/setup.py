"""An entry of `setup` or `teardown`: a command, or a request."""

import re
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from surefoot.core.actions import Location
from surefoot.core.setup import ReplyPart, SetupEntry, SetupRequest
from surefoot.core.variables import edit_start
from surefoot.scenarios.models.base import Context, FormatModel, also_written_as, one_of
from surefoot.scenarios.models.http import Headers, JsonBody, Status
from surefoot.scenarios.models.paths import web_address
from surefoot.scenarios.models.values import (
    TEXT_SCHEMA,
    WORDS_SCHEMA,
    CommandWords,
    Fixed,
    Seconds,
    Text,
    VariableName,
    listed,
    not_empty,
    one_or_more,
    words,
)
from surefoot.scenarios.nodes import FormatError

_REQUEST = r"(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +(?=\S)"
_PARTS = ("json", "header", "cookie")


def _request(value: Any, info: ValidationInfo) -> tuple[str, str]:
    written = edit_start(words(value, info), str.lstrip)
    if not (found := re.match(_REQUEST, written, re.IGNORECASE)):
        raise FormatError("expected a method and a URL, such as POST /api/users.")
    if "#" in written:
        raise FormatError("the server never sees what follows a # in the URL. Write it as %23.")
    return found[1].upper(), web_address(edit_start(written, lambda it: it[found.end() :]), info)


class ReplyPartModel(FormatModel):
    model_config = also_written_as(WORDS_SCHEMA, oneOf=one_of(_PARTS))

    json_: Fixed | None = Field(None, alias="json", description="A path, such as items.0.id.")
    header: Fixed | None = None
    cookie: Fixed | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"json": data}

    @model_validator(mode="after")
    def _names_one_part(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise FormatError("give one of json, header and cookie.")
        return self

    def build(self) -> ReplyPart:
        if self.header:
            return ReplyPart("header", self.header)
        return (
            ReplyPart("cookie", self.cookie) if self.cookie else ReplyPart("json", self.json_ or "")
        )


_Texts = Annotated[tuple[Text, ...], BeforeValidator(listed), one_or_more(TEXT_SCHEMA)]


class RequestModel(FormatModel):
    request: Annotated[
        tuple[str, str], PlainValidator(_request), WithJsonSchema({"type": "string"})
    ] = Field(description="A method and a URL.")
    headers: Headers = Field({})
    json_: JsonBody = Field(None, alias="json", description="Sent as JSON.")
    form: dict[str, _Texts] | None = Field(None, description="Sent as a form.")
    body: Text = Field("", description="Sent as it is.")
    status: Annotated[
        tuple[Status, ...],
        BeforeValidator(listed),
        BeforeValidator(not_empty),
        one_or_more({"type": ["integer", "string"]}, least=1),
    ] = Field((), description="By default any 2xx. No redirect is followed.")
    read: dict[VariableName, ReplyPartModel] = Field({}, description="Variables from the reply.")
    within: Seconds = Field(30.0, description="How long the reply may take.")

    @model_validator(mode="after")
    def _has_one_body(self) -> Self:
        for second in self.given("json_", "form", "body")[1:]:
            raise FormatError("a request has only one of json, form and body.", second)
        return self


def setup_entry(entry: Any, context: Context, location: Location | None) -> SetupEntry:
    if not isinstance(entry, dict):
        argv: tuple[str, ...] = TypeAdapter(CommandWords).validate_python(entry, context=context)
        return argv
    model = RequestModel.model_validate(entry, context=context)
    return SetupRequest(
        method=model.request[0],
        url=model.request[1],
        headers=model.headers,
        json=(model.json_,) if model.given("json_") else (),
        form=model.form,
        body=model.body,
        status=model.status,
        read={name: part.build() for name, part in model.read.items()},
        within=model.within,
        location=location,
    )


def names_read(*entries: Any) -> set[str]:
    """Even by broken entries, so that each error is reported once."""
    reads = (entry.get("read") for entry in entries if isinstance(entry, dict))
    return {str(name) for read in reads if isinstance(read, dict) for name in read}
