"""A mock: what happens to those of the page's requests that fit a pattern."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from surefoot.core.actions import Location
from surefoot.core.interception import Mock
from surefoot.scenarios.models.base import FormatModel, one_of, schema_rules
from surefoot.scenarios.models.conditions import Request
from surefoot.scenarios.models.http import Headers, JsonBody, Status
from surefoot.scenarios.models.values import Flag, Seconds, Text, bounded, number
from surefoot.scenarios.nodes import FormatError

_REPLY = ("status", "json", "body", "headers")


class MockModel(FormatModel):
    model_config = schema_rules(anyOf=one_of((*_REPLY, "abort", "delay")))

    request: Request = Field(description="An optional method, and a URL in which * is any text.")
    status: Status | None = Field(None, description="Of the reply. By default 200.")
    json_: JsonBody = Field(None, alias="json", description="The reply, as JSON.")
    body: Text = Field("", description="The reply, as text.")
    headers: Headers = Field({}, description="Of the reply.")
    abort: Flag = Field(False, description="Fail the request, as a broken network does.")
    delay: Seconds = Field(0.0, description="Wait first. With no reply, the server then answers.")
    times: Annotated[int, number(1, 1_000_000), bounded(1, 1_000_000)] | None = Field(
        None, description="Take only so many requests."
    )
    keep_on_reload: Flag = Field(False, description="Answer in the tab of a reload check too.")

    @property
    def _reply_keys(self) -> list[str]:
        return [key.rstrip("_") for key in self.given("status", "json_", "body", "headers")]

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        keys = self._reply_keys
        if not (keys or self.abort or self.delay):
            raise FormatError("this mock does nothing. Give status, json, body, abort or delay.")
        if self.abort and keys:
            raise FormatError('a request that is aborted has no reply. Leave out "abort".', keys[0])
        if "json" in keys and "body" in keys:
            raise FormatError('a reply has "json" or "body", not both.', "body")
        if self.keep_on_reload and not keys:
            raise FormatError("this goes only with a reply.", "keep_on_reload")
        return self

    def build(self, location: Location | None) -> Mock:
        return Mock(
            request=self.request,
            status=self.status or (200 if self._reply_keys else None),
            json=(self.json_,) if self.given("json_") else (),
            body=self.body,
            headers=self.headers,
            abort=self.abort,
            delay=self.delay,
            times=self.times,
            keep_on_reload=self.keep_on_reload,
            location=location,
        )
