"""The values that requests and replies share."""

import json
import re
from typing import Annotated, Any

from pydantic import AfterValidator

from surefoot.scenarios.models.values import JsonValue, Text, bounded, number
from surefoot.scenarios.nodes import FormatError


def _headers(headers: dict[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise FormatError("this is not a header's name.", name)
        if re.search(r"[\r\n\0]", value.strip()):
            raise FormatError("a header's value must be on one line.", name)
    return headers


def _sendable(value: Any) -> Any:
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise FormatError("JSON has no NaN or infinity.") from None
    return value


Headers = Annotated[dict[str, Text], AfterValidator(_headers)]
JsonBody = Annotated[JsonValue, AfterValidator(_sendable)]
Status = Annotated[int, number(200, 599), bounded(200, 599)]
